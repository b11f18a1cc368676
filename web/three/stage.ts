import { Scene as ThreeScene, Vector3, WebGLRenderer } from 'three';
import { FlockError, messageOf } from '../flock/flock-error.js';
import type { Scene } from '../flock/scene.js';
import type { Flock } from '../flock/types.js';
import { CameraRig } from './camera-rig.js';
import { FlockTracker } from './flock-tracker.js';
import { readLook } from './look.js';
import { FlockMesh } from './mesh/flock-mesh.js';
import { ScreenSpace } from './screen-space.js';
import { StageSet } from './stage-set.js';

function createRenderer(canvas: HTMLCanvasElement): WebGLRenderer {
  // Asked for here, because three would log its own errors on top of ours.
  const context = canvas.getContext('webgl2', { alpha: true, antialias: true });
  if (!context) throw new FlockError('WebGL 2 is not available, so the flock cannot be drawn');
  return new WebGLRenderer({ canvas, context, alpha: true });
}

/** Draws a flock on a canvas, with the scenery and camera that its scene asks for. */
export class Stage {
  readonly screen: ScreenSpace;
  private readonly renderer: WebGLRenderer;
  private readonly world = new ThreeScene();
  private readonly time = { value: 0 };
  private readonly rig = new CameraRig(() => (this.stale = true));
  private cast: { flock: Flock; mesh: FlockMesh } | undefined;
  private scene: Scene | undefined;
  private set: StageSet | undefined;
  private setKey = '';
  private tracker: FlockTracker | undefined;
  private stale = true;

  constructor(
    private readonly canvas: HTMLCanvasElement,
    /** A `key` says that the error is about that key of the look. */
    private readonly report: (error: FlockError, key?: string) => void,
  ) {
    this.renderer = createRenderer(canvas);
    this.screen = new ScreenSpace(canvas, this.rig);
    canvas.addEventListener('webglcontextrestored', () => (this.stale = true));
  }

  show(flock: Flock): void {
    this.cast = { flock, mesh: new FlockMesh(flock) };
    this.world.add(this.cast.mesh);
    this.dress(flock.scene);
  }

  resize(width: number, height: number): void {
    if (width < 1 || height < 1) return;
    this.renderer.setDrawingBufferSize(width, height, Math.min(devicePixelRatio, 2));
    this.rig.setAspect(width / height);
    this.stale = true;
  }

  setInteractive(interactive: boolean): void {
    this.rig.listenOn(interactive ? this.canvas : undefined).catch((error: unknown) => {
      this.report(new FlockError(`the camera's controls could not be loaded: ${messageOf(error)}`));
    });
  }

  /** Draws only if something has changed. */
  draw(): void {
    if (!this.cast) return;
    const { flock, mesh } = this.cast;
    const oldSet = this.set;
    if (flock.scene !== this.scene) this.dress(flock.scene);
    this.rig.update();
    if (!mesh.update() && !this.stale) return;
    this.stale = false;
    this.time.value = mesh.time;
    const { tracker, set, rig } = this;
    if (tracker) {
      tracker.follow(flock.frame(), flock.scene, mesh.time);
      rig.frame(tracker.centre, tracker.size);
    }
    set?.placeHaze(rig.distance, (tracker ?? set).size);
    this.renderer.render(this.world, rig.camera);
    // Only now, so that the new set could reuse its compiled shaders.
    if (oldSet !== set) oldSet?.dispose();
  }

  dispose(): void {
    this.setInteractive(false);
    this.cast?.mesh.dispose();
    this.set?.dispose();
    this.renderer.dispose();
    // Browsers allow few contexts, and would free this one only when it is garbage collected.
    if (!this.renderer.getContext().isContextLost()) this.renderer.forceContextLoss();
  }

  private dress(scene: Scene): void {
    const isFirst = !this.scene;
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
    this.rig.lookFrom(this.set.elevation);
    this.tracker = look.camera === 'follow' ? (this.tracker ?? new FlockTracker()) : undefined;
    if (!this.tracker || isFirst) this.rig.frame(new Vector3(), this.set.size);
  }
}
