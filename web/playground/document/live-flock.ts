// Makes the running flock what a document says, and notices what others do to it.
import type { BoidFlockElement } from '../../element.js';
import type { Viewer } from '../../editor.js';
import { isFitted } from '../../element/fit.js';
import { aspectOfSpace, shapeLayer } from '../../element/shape-layer.js';
import { FlockError, type Flock, type Scene, type SceneKeys, type Vector } from '../../index.js';
import { areEqual, differences, elementPointer, type SceneDocument } from './document.js';
import { LiveMeshes } from './live-meshes.js';
import { steered, unsteered } from './steering-layer.js';
import { shapeOfWord } from './word-shape.js';
import { influenceMoved, movedWithWorld } from './world-scaling.js';

/** Growing takes a moment, so it goes in large steps. */
const LEAST_GROWTH = 1.5;
const BOIDS_PER_GIGABYTE = { cpu: 250_000, gpu: 1_250_000 };
/** Only Chromium tells, and it never says more than 8. */
const GIGABYTES = Math.min(8, (navigator as { deviceMemory?: number }).deviceMemory ?? 4);

const IS_CAPACITY_FIXED = /[?&]capacity=/i.test(location.search);

/** All that says how many there are of each. */
const numbersOf = ({ count, species }: Scene): unknown => [
  count,
  species.map((one) => [one.count, one.share]),
];

/** `scene` with as many of each as `other` has. */
const withNumbersOf = (other: Scene, scene: Scene): Scene => ({
  ...scene,
  count: other.count,
  species: scene.species.map((one, at) =>
    one.count === undefined ? one : { ...one, count: other.species[at]?.count ?? one.count },
  ),
});

const losesBoids = ({ whenCaught }: Scene): boolean => whenCaught === 'remove';

export class LiveFlock {
  /** What the document's word adds to its scene. */
  layer: SceneKeys = {};
  /** Where the pointer was when it began to steer the hunters. */
  steeredFrom: Vector | undefined;
  readonly meshes: LiveMeshes;
  private readonly flock: Flock;
  /** As it was asked for. The element may have fitted it to the picture since. */
  private shown: Scene;
  private seen: Scene;
  private layerPlane = '';

  constructor(
    private readonly element: BoidFlockElement,
    private readonly viewer: Viewer,
    scene: Scene,
  ) {
    this.flock = viewer.flock;
    this.meshes = new LiveMeshes(this.flock);
    this.shown = scene;
    this.seen = this.flock.scene;
  }

  get mostBoids(): number {
    const allowed = IS_CAPACITY_FIXED ? 0 : BOIDS_PER_GIGABYTE[this.flock.mode.backend] * GIGABYTES;
    return Math.max(this.flock.capacity, allowed);
  }

  /** Whether the camera has moved since the word was set to face it. */
  get hasWordAskew(): boolean {
    return this.layerPlane !== '' && this.layerPlane !== this.planeKey();
  }

  get wasChangedByOthers(): boolean {
    return this.flock.scene !== this.seen;
  }

  /** Each change is told once. Boids that are caught and removed are no change. */
  takeChangesByOthers(): Partial<Scene> {
    const [before, now] = [this.seen, (this.seen = this.flock.scene)];
    const isByCatches =
      losesBoids(before) && now.count < before.count && areEqual(withNumbersOf(now, before), now);
    if (isByCatches) return {};
    const all: Partial<Scene> = differences(before, now);
    const changes = this.steeredFrom ? unsteered(all, this.shown) : all;
    if ('count' in changes) this.shown = { ...this.shown, count: now.count };
    const isReshaped = isFitted(now) && now.size[2] === before.size[2] && 'size' in changes;
    if (!isReshaped) return changes;
    return Object.fromEntries(
      Object.entries(changes).filter(([key]) => !['size', 'obstacles', 'influences'].includes(key)),
    );
  }

  /** For an edit that has itself brought the flock to the numbers of its scene. */
  expect(change: (shown: Scene) => Scene): void {
    this.shown = change(this.shown);
  }

  async reserveFor(count: number): Promise<void> {
    const { flock, mostBoids } = this;
    if (count <= flock.capacity) return;
    if (count > mostBoids) {
      const holder = IS_CAPACITY_FIXED ? 'This page’s address' : 'This device';
      throw new FlockError(`${holder} allows up to ${mostBoids.toLocaleString('en')} boids.`);
    }
    await flock.reserve(Math.min(mostBoids, Math.ceil(LEAST_GROWTH * count)));
  }

  async show(edited: SceneDocument, scene: Scene, restarts: boolean): Promise<void> {
    const { element, viewer } = this;
    await this.reserveFor(scene.count);
    await this.meshes.give(edited.meshes);
    element.pointer = elementPointer(edited.pointer);
    element.orbit = edited.orbit;
    if (restarts) {
      await viewer.restart(scene);
      this.shown = scene;
    }
    await this.showWith(edited, scene);
    // The word's own keys may have moved the camera that it has to face.
    if (edited.word) viewer.draw();
    if (this.hasWordAskew) await this.showWith(edited, scene);
  }

  private async showWith({ word, orbit, keys }: SceneDocument, scene: Scene): Promise<void> {
    const { flock, mostBoids, viewer } = this;
    const usualObstacles = word
      ? (await flock.resolve({ ...keys, obstacles: undefined })).obstacles
      : [];
    const setting = { plane: viewer.plane, zoom: orbit[2], mostBoids, usualObstacles };
    // Let go, a flock in an open world stays together.
    const stretch = word !== '' || this.layerPlane === '' || scene.boundary !== 'open';
    const shape = await shapeOfWord(
      word,
      aspectOfSpace(setting.plane.width / setting.plane.height),
    );
    this.layer = shape ? shapeLayer(scene, shape, setting) : {};
    this.layerPlane = word.trim() && this.planeKey();
    const wanted = {
      ...scene,
      ...this.layer,
      look: { ...scene.look, ...this.layer.look },
    } as Scene;
    await this.reserveFor(wanted.count);

    const now = flock.scene;
    const staysFitted = isFitted(wanted) && isFitted(now) && areEqual(wanted.size, this.shown.size);
    const fitted = staysFitted && {
      size: now.size,
      obstacles: movedWithWorld(wanted.obstacles, wanted.size, now.size),
      influences: wanted.influences.map((one) => influenceMoved(one, wanted.size, now.size)),
    };
    // The caught stay gone until an edit says how many there are.
    const keepsLosses =
      losesBoids(wanted) && losesBoids(now) && areEqual(numbersOf(wanted), numbersOf(this.shown));
    const left = { ...(keepsLosses ? withNumbersOf(now, wanted) : wanted), ...fitted };
    const changes = differences(now, this.steeredFrom ? steered(left, this.steeredFrom) : left);
    // Or the core would choose a count for them.
    if ('species' in changes && !keepsLosses) changes.count = wanted.count;
    if ('look' in changes) changes.look = differences(now.look, wanted.look);
    if ('homePoints' in changes) changes.homeLayout = wanted.homeLayout;
    if (Object.keys(changes).length > 0) await flock.set(changes, { stretch });
    this.shown = wanted;
    this.seen = flock.scene;
  }

  private planeKey(): string {
    const { toCamera, width, height } = this.viewer.plane;
    return [...toCamera, Math.log(width), Math.log(height)]
      .map((part) => Math.round(50 * part))
      .join();
  }
}
