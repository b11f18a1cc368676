import { Color, Fog, Group, Scene as ThreeScene, Vector3, WebGLRenderer } from 'three';
import { FlockError } from '../flock/flock-error.js';
import type { Scene } from '../flock/scene.js';
import type { Flock } from '../flock/types.js';
import { CameraRig } from './camera-rig.js';
import { readLook, type Look } from './look.js';
import { FlockMesh } from './mesh/flock-mesh.js';
import { aquarium } from './scenery/aquarium.js';
import { backdrop } from './scenery/backdrop.js';
import { box, none } from './scenery/plain.js';
import { disposeAll, type Scenery, type Setting } from './scenery/scenery.js';

const SCENERIES: Record<Look['scenery'], (setting: Setting) => Scenery> = { aquarium, box, none };

function createRenderer(canvas: HTMLCanvasElement): WebGLRenderer {
  // Asked for here, because three would log its own errors on top of ours.
  const context = canvas.getContext('webgl2', { alpha: true, antialias: true });
  if (!context) throw new FlockError('WebGL 2 is not available, so the flock cannot be drawn');
  return new WebGLRenderer({ canvas, context, alpha: true });
}

/** Draws a flock on a canvas, with the scenery and camera that its scene asks for. */
export class Stage {
  private readonly renderer: WebGLRenderer;
  private readonly world = new ThreeScene();
  private readonly time = { value: 0 };
  private readonly rig = new CameraRig(() => (this.stale = true));
  private cast: { flock: Flock; mesh: FlockMesh } | undefined;
  private set: { group: Group; key: string; haze: Scenery['haze']; depth: number } | undefined;
  private scene: Scene | undefined;
  private readonly retired: Group[] = [];
  private stale = true;

  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly report: (error: FlockError) => void,
  ) {
    this.renderer = createRenderer(canvas);
    canvas.addEventListener('webglcontextrestored', () => (this.stale = true));
  }

  show(flock: Flock): void {
    this.cast = { flock, mesh: new FlockMesh(flock) };
    this.world.add(this.cast.mesh);
  }

  resize(width: number, height: number): void {
    if (width < 1 || height < 1) return;
    this.renderer.setDrawingBufferSize(width, height, Math.min(devicePixelRatio, 2));
    this.rig.setAspect(width / height);
    this.stale = true;
  }

  setInteractive(interactive: boolean): void {
    this.rig.listenOn(interactive ? this.canvas : undefined);
  }

  /** Draws only if something has changed. */
  draw(): void {
    if (!this.cast) return;
    const { flock, mesh } = this.cast;
    if (flock.scene !== this.scene) this.dress(flock.scene);
    this.rig.update();
    if (!mesh.update() && !this.stale) return;
    this.stale = false;
    this.time.value = mesh.time;
    this.placeHaze();
    this.renderer.render(this.world, this.rig.camera);
    // Only now, so that the new scenery could reuse their compiled shaders.
    this.retired.splice(0).forEach(disposeAll);
  }

  dispose(): void {
    this.rig.listenOn(undefined);
    this.cast?.mesh.dispose();
    if (this.set) disposeAll(this.set.group);
    this.renderer.dispose();
    // Browsers allow few contexts, and would free this one only when it is garbage collected.
    if (!this.renderer.getContext().isContextLost()) this.renderer.forceContextLoss();
  }

  private dress(scene: Scene): void {
    const isNewLook = JSON.stringify(scene.look) !== JSON.stringify(this.scene?.look);
    const look = readLook(scene, isNewLook ? this.report : undefined);
    this.scene = scene;
    const flat = scene.dimensions === 2;
    const size = new Vector3(...scene.size);
    if (flat) size.z = look.creatureSize;
    const key = JSON.stringify([size, flat, look.scenery, look.background]);
    if (key === this.set?.key) return;

    if (this.set) this.retired.push(this.set.group.removeFromParent());
    const { objects, sky, haze } = SCENERIES[look.scenery]({ size, time: this.time });
    const group = new Group().add(...objects);
    if (look.background === undefined) group.add(backdrop(sky));
    this.world.background = look.background instanceof Color ? look.background : null;
    this.world.fog = haze && !flat ? new Fog(haze.color) : null;
    this.world.add(group);
    this.set = { group, key, haze, depth: (size.x + 3 * size.z) / 4 };
    this.rig.setWorld(size, flat);
  }

  /** The haze begins where the world does, however far away the camera is. */
  private placeHaze(): void {
    const { fog } = this.world;
    if (!(fog instanceof Fog) || !this.set?.haze) return;
    fog.near = Math.max(0, this.rig.distance - this.set.depth * 0.6);
    fog.far = fog.near + (1.2 * this.set.depth) / this.set.haze.share;
  }
}
