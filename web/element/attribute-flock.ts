// Keeps a flock in step with an element's attributes and its shape.
import { createFlock, readOptions } from '../flock/create-flock.js';
import { FlockError } from '../flock/flock-error.js';
import { defaultCapacity } from '../flock/memory.js';
import { sceneText, type Scene, type SceneSource, type SceneText } from '../flock/scene.js';
import { stepOf } from '../flock/solids.js';
import type { Flock, FlockOptions } from '../flock/types.js';
import { connectionOf } from '../flock/worker-flock.js';
import type { CameraRig } from '../three/camera/camera-rig.js';
import type { AttributeShape } from './attribute-shape.js';
import { AttributeReader, type Reading } from './attribute-reader.js';
import { ignored, overridesOf, type Attributes, type Report } from './attributes.js';
import { changesToFit, fitted, isFitted, shareOfBoidsFor } from './fit.js';
import { changesBetween } from './scene-changes.js';

/** The most boid-steps, steps and time to spend before the first frame. */
const WARM_UP_WORK = 750_000;
const WARM_UP_STEPS = 3600;
const WARM_UP_MS = 1500;
/** A flock that plays can finish forming in view, but a still picture cannot. */
const STILL_WARM_UP_MS = 5000;
const SLICE_MS = 250;
/** A flock of this many gets threads even if another on the page has some. */
const WORTH_THREADS = 5000;

export interface Host {
  report: Report;
  /** The picture's width over its height, if it has any. */
  aspect(): number | undefined;
  /** In CSS pixels. */
  area(): number;
  isPlaying(): boolean;
  /** The text of the attribute `shape`. */
  shape(): string | null;
  /** Once the stage has placed it. */
  rig(): CameraRig | undefined;
  /** The flock has a new scene. Calls `runAhead` as soon as it can, and waits for it. */
  onRestart(runAhead: () => Promise<void>): Promise<void>;
}

export class AttributeFlock {
  /** Resolves once the changes so far are made. */
  queue = Promise.resolve();
  private waiting: Attributes | undefined;
  private seen: Attributes = new Map();
  private reading: Reading | undefined;
  private isUnformed = false;
  private share = 1;
  private shape: AttributeShape | undefined;
  private shapeSeen: { source: string | null; view: string } = { source: null, view: '' };
  private fitTried: unknown[] = [];
  private readonly reader: AttributeReader;

  private constructor(
    readonly flock: Flock,
    private readonly options: FlockOptions,
    private readonly host: Host,
  ) {
    const connection = connectionOf(flock);
    const resolve = async (file: SceneText, overrides: string): Promise<Scene> => {
      const scene = await connection.call('resolveWith', [file, overrides]);
      connection.requireSupport?.(scene);
      return scene;
    };
    this.reader = new AttributeReader(resolve, options.capacity ?? connection.mostBoids);
  }

  /** With no boids, until it is told to `begin`. `isSparing` holds back threads from a small one. */
  static async create(
    options: FlockOptions,
    isSparing: boolean,
    host: Host,
    signal: AbortSignal,
  ): Promise<AttributeFlock> {
    const defaults = { capacity: defaultCapacity(0), ...(isSparing && { threads: 1 }) };
    const flock = await createFlock({ count: 0 }, { ...defaults, ...options });
    const dispose = (): void => void flock.dispose();
    if (signal.aborted) dispose();
    signal.addEventListener('abort', dispose);
    return new AttributeFlock(flock, options, host);
  }

  /** Resolves once the flock has formed. */
  begin(attributes: Attributes): Promise<void> {
    return this.apply(attributes);
  }

  /** Changes that come faster than the flock takes them are merged. */
  follow(attributes: Attributes): void {
    this.waiting = attributes;
    this.enqueue(async () => {
      const { waiting } = this;
      this.waiting = undefined;
      if (waiting) await this.apply(waiting);
    });
  }

  /** Reshapes a world that asks for it. Cheap enough to call on every frame. */
  keepFit(): void {
    const now = [
      this.flock.scene,
      this.host.aspect(),
      shareOfBoidsFor(this.host.area()),
      this.viewOfShape(),
    ];
    if (now.every((part, at) => part === this.fitTried[at])) return;
    this.fitTried = now;
    this.enqueue(async () => {
      if (isFitted(this.flock.scene) || this.shape) await this.apply(this.seen);
      const changes = changesToFit(this.flock.scene, this.host.aspect());
      if (changes) await this.flock.set(changes, { stretch: true });
    });
  }

  /** Begins again with `source`, formed. If that is refused, the flock goes on as it was. */
  async restart(source: SceneSource): Promise<void> {
    const file = sceneText(source);
    await this.restartWith(await this.flock.resolve(file), file, '{}');
  }

  private async restartWith(scene: Scene, file: SceneText, overrides: string): Promise<void> {
    await this.reserveFor(scene);
    const text = JSON.stringify(fitted(scene, this.host.aspect()));
    await connectionOf(this.flock).call('restart', [text, file.slice(), overrides]);
    await this.host.onRestart(() => this.warmUp());
  }

  /** Runs ahead, so that the next frame shows a formed flock. */
  private async warmUp(): Promise<void> {
    const connection = connectionOf(this.flock);
    const { count, timeline } = this.flock.scene;
    // A timeline is for watching from its start.
    const steps =
      timeline.length > 0 ? 0 : Math.min(WARM_UP_STEPS, Math.floor(WARM_UP_WORK / (count + 1)));
    const mostMs = this.host.isPlaying() ? WARM_UP_MS : STILL_WARM_UP_MS;
    const end = performance.now() + mostMs;
    const left = (): number => (performance.now() < end ? steps - stepOf(this.flock) : 0);
    // A little at a time, so that a newer change need not wait for all of it. At the start there can
    // be none, and the page is too busy to ask for more.
    do await connection.call('runAhead', [left(), this.reading ? SLICE_MS : mostMs]);
    while (left() > 0 && !this.waiting);
    this.isUnformed = left() > 0;
  }

  private enqueue(task: () => Promise<void>): void {
    this.queue = this.queue.then(task).catch((error: unknown) => {
      this.host.report(error as FlockError);
    });
  }

  private async apply(attributes: Attributes): Promise<void> {
    const { flock, host, seen, reading: before } = this;
    this.seen = attributes;
    const isNew = (name: string): boolean => attributes.get(name) !== seen.get(name);
    const changed = [...new Set([...attributes.keys(), ...seen.keys()])].filter(isNew);
    const share = shareOfBoidsFor(host.area());
    const isShapeSame =
      host.shape() === this.shapeSeen.source && this.viewOfShape() === this.shapeSeen.view;
    if (before && changed.length === 0 && share === this.share && isShapeSame && !this.isUnformed)
      return;
    this.share = share;
    const plain = await this.reader.read(
      attributes,
      before?.taken ?? new Map(),
      share,
      (name, message) => {
        // With neither a scene nor a preset, there is nothing of what the page meant to show.
        if (!before && name === 'scene' && !attributes.has('preset')) throw new FlockError(message);
        if (isNew(name)) host.report(ignored(name, message));
      },
    );
    const after = { ...plain, scene: await this.withShape(plain) };
    const differs = (name: string): boolean => before?.taken.get(name) !== after.taken.get(name);
    try {
      // Another animal in another world starts from its own opening positions.
      if (
        !before ||
        differs('scene') ||
        (differs('preset') && after.scene.preset !== flock.scene.preset)
      ) {
        await this.restartWith(after.scene, after.file, overridesOf(after.taken));
      } else {
        await this.reserveFor(after.scene);
        const changes = changesBetween(before, after, flock.scene, host.aspect());
        await flock.set(changes, { stretch: !differs('size') });
        if (this.isUnformed) await this.warmUp();
      }
    } catch (error) {
      throw before ? ignored(changed.join(' or '), error) : error;
    }
    this.reading = after;
  }

  /** All that the place of a shape depends on. */
  private viewOfShape(): string {
    const rig = this.shape && this.host.rig();
    if (!rig) return '';
    const lengths = [rig.fittedDistance, rig.camera.aspect].map((one) =>
      Math.round(30 * Math.log(one)),
    );
    return [rig.usualAngles, rig.orbit, lengths].join();
  }

  private async withShape({ scene, taken }: Reading): Promise<Scene> {
    const { host, flock } = this;
    const [source, aspect] = [host.shape(), host.aspect() ?? 16 / 9];
    const isNew = source !== this.shapeSeen.source;
    const refuse = (error: unknown): void => {
      if (isNew) host.report(ignored('shape', error));
    };
    try {
      if (source === null) this.shape = undefined;
      else this.shape ??= new (await import('./attribute-shape.js')).AttributeShape();
      await this.shape?.read(source ?? '', aspect);
    } catch (error) {
      refuse(error);
    }
    this.shapeSeen = { source, view: this.viewOfShape() };
    const shaped =
      this.shape?.layOver(
        fitted(scene, host.aspect()),
        taken,
        host.rig(),
        aspect,
        flock.capacity,
      ) ?? scene;
    try {
      connectionOf(flock).requireSupport?.(shaped);
      return shaped;
    } catch (error) {
      refuse(error);
      return scene;
    }
  }

  /** As much as it would have been given at the start, unless its attributes set a limit. */
  private async reserveFor({ count }: Scene): Promise<void> {
    const connection = connectionOf(this.flock);
    const needsCapacity = count > connection.capacity && this.options.capacity === undefined;
    const needsThreads = count >= WORTH_THREADS && connection.mode.sharedMemory;
    await connection.reserve({
      capacity: needsCapacity ? defaultCapacity(count, connection.mostBoids) : 0,
      threads: needsThreads ? readOptions(this.options).threads : 0,
    });
  }
}
