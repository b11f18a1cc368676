import { Scene as ThreeScene, WebGLRenderer } from 'three';
import { FlockError, messageOf } from '../flock/flock-error.js';
import type { Scene } from '../flock/scene.js';
import type { FrameSource } from '../flock/types.js';
import { CameraRig, type Covered } from './camera-rig.js';
import { Director } from './director.js';
import { readLook, type Look } from './look.js';
import type { BoidFeed } from './mesh/boid-feed.js';
import { feedOf, FlockMesh } from './mesh/flock-mesh.js';
import { Resolution } from './resolution.js';
import { disposeAll } from './scenery/scenery.js';
import { ScreenSpace } from './screen-space.js';
import { StageSet } from './stage-set.js';
import { Trails } from './trails.js';

/** A picture that has not changed for this long is a still. */
const STILL_MS = 400;

function createRenderer(canvas: HTMLCanvasElement): WebGLRenderer {
  // Asked for here, because three would log its own errors on top of ours.
  const context = canvas.getContext('webgl2', { alpha: true, antialias: true });
  if (!context) throw new FlockError('WebGL 2 is not available, so the flock cannot be drawn');
  return new WebGLRenderer({ canvas, context, alpha: true });
}

/** Draws a flock on a canvas, with the scenery and camera that its scene asks for. */
export class Stage {
  readonly rig = new CameraRig(() => (this.stale = true));
  readonly director = new Director(this.rig);
  readonly screen: ScreenSpace;
  private mesh: FlockMesh | undefined;
  private readonly renderer: WebGLRenderer;
  private readonly resolution = new Resolution();
  private readonly world = new ThreeScene();
  private readonly time = { value: 0 };
  private size = { width: 1, height: 1 };
  private covered: Covered = { left: 0, bottom: 0 };
  private scene: Scene | undefined;
  private set: StageSet | undefined;
  private setKey = '';
  private trails: Trails | undefined;
  private trailsKey = '';
  private stale = true;
  private movedAt = -Infinity;

  constructor(
    private readonly canvas: HTMLCanvasElement,
    /** A `key` says that the error is about that key of the look. */
    private readonly report: (error: FlockError, key?: string) => void,
  ) {
    this.renderer = createRenderer(canvas);
    this.screen = new ScreenSpace(canvas, this.rig);
    canvas.addEventListener('webglcontextrestored', () => (this.stale = true));
  }

  get feed(): BoidFeed | undefined {
    return this.mesh && feedOf(this.mesh);
  }

  show(flock: FrameSource): void {
    this.mesh?.removeFromParent().dispose();
    this.mesh = new FlockMesh(flock);
    this.world.add(this.mesh);
    const oldSet = this.set;
    this.dress(flock.scene);
    if (oldSet !== this.set) oldSet?.dispose();
  }

  resize(width: number, height: number): void {
    if (width < 1 || height < 1) return;
    this.size = { width, height };
    this.resolution.reset();
    this.fitCanvas();
    this.cover(this.covered);
  }

  cover(covered: Covered): void {
    const { width, height } = this.size;
    this.covered = covered;
    const left = Math.min(covered.left, width / 2);
    this.rig.setPicture(width, height, { left, bottom: Math.min(covered.bottom, height * 0.6) });
    this.stale = true;
  }

  setInteractive(interactive: boolean): void {
    this.rig.listenOn(interactive ? this.canvas : undefined).catch((error: unknown) => {
      this.report(new FlockError(`the camera's controls could not be loaded: ${messageOf(error)}`));
    });
  }

  /** Makes the next `draw` draw, and at full resolution. */
  keepSharp(): void {
    this.resolution.reset();
    this.stale = true;
  }

  /** Draws only if something has changed. */
  draw(): void {
    const { feed } = this;
    if (!feed) return;
    const { flock } = feed;
    const oldSet = this.set;
    if (flock.scene !== this.scene) this.dress(flock.scene);
    this.rig.update();
    const moved = feed.update();
    this.adaptResolution(moved);
    if (!moved && !this.stale) return;
    this.stale = false;
    this.time.value = feed.time;
    this.director.follow(feed);
    if (moved) this.trails?.follow(feed, flock.scene);
    this.set?.placeHaze(this.rig);
    this.renderer.render(this.world, this.rig.camera);
    // Only now, so that the new set could reuse its compiled shaders.
    if (oldSet !== this.set) oldSet?.dispose();
  }

  dispose(): void {
    this.setInteractive(false);
    this.mesh?.dispose();
    disposeAll(this.world);
    this.renderer.dispose();
    // Browsers allow few contexts, and would free this one only when it is garbage collected.
    if (!this.renderer.getContext().isContextLost()) this.renderer.forceContextLoss();
  }

  private adaptResolution(moved: boolean): void {
    const now = performance.now();
    if (!moved && now - this.movedAt > STILL_MS) this.resolution.reset();
    else this.resolution.noteFrame(now);
    if (moved) this.movedAt = now;
    if (this.resolution.ratio !== this.renderer.getPixelRatio()) this.fitCanvas();
  }

  private fitCanvas(): void {
    this.renderer.setDrawingBufferSize(this.size.width, this.size.height, this.resolution.ratio);
    this.stale = true;
  }

  private dress(scene: Scene): void {
    const isNewLook = JSON.stringify(scene.look) !== JSON.stringify(this.scene?.look);
    const look = readLook(scene, isNewLook ? this.report : undefined);
    this.scene = scene;
    this.stale = true;
    const key = StageSet.keyOf(scene, look);
    if (!this.set || key !== this.setKey) {
      this.set?.hide();
      this.set = new StageSet(this.world, scene, look, this.time);
      this.setKey = key;
    }
    this.director.prepare(look, this.set);
    this.dressTrails(scene, look);
  }

  private dressTrails({ count }: Scene, { trails, color: [color] }: Look): void {
    const key = Trails.keyOf(count, trails, color);
    if (key === this.trailsKey) return;
    this.trailsKey = key;
    if (this.trails) disposeAll(this.trails.removeFromParent());
    this.trails = trails > 0 ? new Trails(count, trails, color) : undefined;
    if (this.trails) this.world.add(this.trails);
  }
}
