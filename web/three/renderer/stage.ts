import { Scene as ThreeScene } from 'three';
import { FlockError, messageOf } from '../../flock/flock-error.js';
import type { Obstacle } from '../../flock/generated/schema.js';
import type { FrameSource } from '../../flock/types.js';
import { CameraRig } from '../camera/camera-rig.js';
import { Director } from '../camera/director.js';
import type { GpuLayer } from '../gpu/gpu-layer.js';
import type { BoidFeed } from '../mesh/boid-feed.js';
import { StageMesh } from '../mesh/stage-mesh.js';
import { setKeepOuts } from '../mesh/keep-out.js';
import type { PageColors } from '../look/palette.js';
import { Resolution } from './resolution.js';
import type { ObstacleSet } from '../scenery/obstacle-set.js';
import { disposeAll } from '../scenery/scenery.js';
import { ScreenSpace, type Corners } from '../camera/screen-space.js';
import { StageSet } from '../scenery/stage-set.js';
import { Styling, type Style } from '../look/styling.js';
import { surfaceOn, type Surface } from './surface.js';
import { castOf } from '../mesh/cast.js';
import { FlockTrails } from '../mesh/flock-trails.js';
import type { StageModels } from '../models/stage-models.js';
import type { Covered } from '../camera/view-types.js';

/** A picture that has not changed for this long is a still. */
const STILL_MS = 400;
const MAX_AVOIDED = 100;

/** What a stage needs to know of the page that it is on. */
export interface Page {
  colors: PageColors;
  corners: Corners;
  /** A `key` says that the error is about that key of the look. */
  report: (error: FlockError, key?: string) => void;
}

/** Draws a flock on a canvas, with the scenery and camera that its scene asks for. */
export class Stage {
  private readonly redraw = (): void => void (this.stale = true);
  readonly rig = new CameraRig(this.redraw);
  readonly director = new Director(this.rig);
  readonly resolution = new Resolution();
  readonly screen: ScreenSpace;
  readonly styling: Styling;
  private mesh: StageMesh | undefined;
  private surface: Surface | undefined;
  private readonly world = new ThreeScene();
  private readonly time = { value: 0 };
  private size = { width: 1, height: 1 };
  private covered: Covered = { left: 0, top: 0, bottom: 0 };
  private style: Style | undefined;
  private set: StageSet | undefined;
  private setKey = '';
  /** Kept until the next picture is drawn, which can then reuse their compiled shaders. */
  private readonly oldSets: StageSet[] = [];
  private trails: FlockTrails | undefined;
  /** Downloaded once a look names a model. */
  private models: Promise<StageModels | undefined> | undefined;
  /** Downloaded once the flock is on a GPU. */
  private painted: { device: GPUDevice; layer?: GpuLayer } | undefined;
  private avoidedKey = '';
  private stale = true;
  private isTiled = false;
  private movedAt = -Infinity;

  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly page: Page,
  ) {
    this.screen = new ScreenSpace(page.corners, this.rig);
    this.styling = new Styling(page.colors, page.report);
  }

  get feed(): BoidFeed | undefined {
    return this.mesh?.feed;
  }

  get obstacles(): ObstacleSet | undefined {
    return this.set?.obstacles;
  }

  /** Throws if there is no WebGL. */
  openSurface(): Surface {
    // Sized first, because it is slow to resize a canvas that has a context.
    if (!this.surface) this.fitCanvas(false);
    return (this.surface ??= surfaceOn(this.canvas, this.redraw));
  }

  show(flock: FrameSource): void {
    this.mesh?.removeFromParent().dispose();
    this.dropModels();
    this.mesh = new StageMesh(flock);
    if (this.trails) disposeAll(this.trails.removeFromParent());
    this.trails = new FlockTrails(this.mesh.feed);
    this.world.add(this.mesh, this.trails);
    this.style = undefined;
    this.avoidedKey = '';
    this.dress();
  }

  resize(width: number, height: number): void {
    if (width < 1 || height < 1) return;
    this.size = { width, height };
    this.resolution.reset();
    this.cover(this.covered);
  }

  cover(covered: Covered): void {
    const { width, height } = this.size;
    this.covered = covered;
    const left = Math.min(covered.left, width / 2);
    const share = Math.min(1, (0.8 * height) / (covered.top + covered.bottom));
    this.rig.setPicture(width, height, {
      left,
      top: share * covered.top,
      bottom: share * covered.bottom,
    });
    this.stale = true;
  }

  setInteractive(interactive: boolean): void {
    this.rig.listenOn(interactive ? this.canvas : undefined).catch((error: unknown) => {
      const message = `the camera's controls could not be loaded: ${messageOf(error)}`;
      this.page.report(new FlockError(message));
    });
  }

  /**
   * Keeps boids out of these rectangles of the page, and returns the obstacles that the flock
   * needs for it. A camera that follows the flock would drag obstacles along with it, and chase
   * what they scatter. So it gets none, and boids are drawn to one side instead.
   */
  avoid(rectangles: readonly DOMRect[]): Obstacle[] {
    const { feed, screen, style } = this;
    if (!feed || !style) return [];
    const parts = rectangles.length > 0 ? screen.partsUnder(rectangles).slice(0, MAX_AVOIDED) : [];
    const { camera, creatureSize } = style.look;
    const key = JSON.stringify([parts, camera]);
    if (key !== this.avoidedKey) this.stale = true;
    this.avoidedKey = key;
    setKeepOuts(feed.uniforms, parts, camera !== 'orbit');
    if (camera !== 'orbit') return [];
    return parts.flatMap((part) => screen.boxesBehind(part, style.scene, creatureSize / 2));
  }

  /** Makes the next `draw` draw, and at full resolution. */
  keepSharp(): void {
    this.resolution.reset();
    this.stale = true;
  }

  /** Gives back the canvas's memory, until the next `draw`. */
  releasePixels(): void {
    this.canvas.width = this.canvas.height = 1;
  }

  /** Catches up with the flock's scene. Until its scenery has come, the last one stays. */
  dress(): void {
    const { feed } = this;
    const style = feed && this.styling.styleOf(feed.flock.scene);
    if (!feed || !style || style === this.style) return;
    feed.setStyle((this.style = style));
    this.stale = true;
    const key = StageSet.keyOf(style);
    if (!this.set || key !== this.setKey) {
      if (this.set) this.oldSets.push(this.set.hide());
      this.set = new StageSet(this.world, style, this.time);
      this.setKey = key;
    }
    this.set.obstacles.follow(feed.flock);
    const cast = castOf(style);
    this.director.prepare(cast, this.set);
    this.trails?.dress(cast);
    if (cast.some(({ look }) => look.creatureModel)) this.models ??= this.loadModels();
    void this.models?.then((models) => models?.dress(cast));
  }

  /** Does the slow part of a first `draw` ahead of time. */
  rehearse(): void {
    this.rig.update();
    if (this.feed?.update()) this.stale = true;
    this.openSurface().rehearse(this.world, this.rig.camera);
  }

  /** Draws only if something has changed. */
  draw(): void {
    this.dress();
    const { feed, style } = this;
    if (!feed || style?.scene !== feed.flock.scene) return;
    this.rig.update();
    const { step } = feed;
    const moved = feed.update();
    if (!this.isTiled) this.fitCanvas(feed.step !== step);
    if (this.set?.obstacles.follow(feed.flock)) this.stale = true;
    if (!moved && !this.stale) return;
    this.stale = false;
    this.time.value = feed.time;
    this.director.follow(feed);
    if (moved) this.trails?.follow();
    this.set?.placeHaze(this.rig);
    this.paint(this.mesh as StageMesh);
    this.openSurface().draw(this.world, this.rig.camera, style.palette.background);
    for (const set of this.oldSets.splice(0)) set.dispose();
  }

  /** Resolves once the scenery and the models of the flock's scene have come, or failed to. */
  async untilLoaded(): Promise<void> {
    this.dress();
    await this.styling.loaded;
    this.dress();
    await (await this.models)?.loaded();
  }

  /** Draws one part of a picture of `width` by `height` pixels, whatever the page is like. */
  drawTile(
    width: number,
    height: number,
    ...tile: [left: number, top: number, width: number, height: number]
  ): void {
    this.isTiled = this.stale = true;
    this.fitCanvasTo(tile[2], tile[3]);
    this.rig.setPicture(width, height, { left: 0, top: 0, bottom: 0 });
    this.rig.widenFor(this.feed?.flock.scene.formationPoints ?? []);
    this.rig.camera.setViewOffset(width, height, ...tile);
    this.avoid([]);
    this.draw();
  }

  /** A `resize` must follow. */
  endTiles(): void {
    this.isTiled = false;
    this.rig.widenFor([]);
    this.feed?.fixTime(undefined);
  }

  dispose(): void {
    this.setInteractive(false);
    this.mesh?.dispose();
    this.dropModels();
    this.dropLayer();
    disposeAll(this.world);
    for (const set of this.oldSets) set.dispose();
    this.surface?.dispose();
  }

  private async loadModels(): Promise<StageModels | undefined> {
    const { mesh, page, redraw } = this;
    try {
      const { StageModels } = await import('../models/stage-models.js');
      return mesh && new StageModels(mesh, page.report, redraw);
    } catch (error) {
      page.report(new FlockError(`the reader of models could not be loaded: ${messageOf(error)}`));
      return undefined;
    }
  }

  private paint(mesh: StageMesh): void {
    const device = mesh.feed.population?.device;
    mesh.visible = !device;
    if (device && device !== this.painted?.device) void this.loadLayer(mesh, device);
    this.painted?.layer?.paint(mesh, this.world, this.rig.camera, this.canvas);
  }

  private async loadLayer(mesh: StageMesh, device: GPUDevice): Promise<void> {
    this.dropLayer();
    const painted: Stage['painted'] = (this.painted = { device });
    try {
      const { GpuLayer } = await import('../gpu/gpu-layer.js');
      painted.layer = await GpuLayer.on(device);
      if (painted === this.painted) this.world.add(painted.layer);
      else painted.layer.dispose();
    } catch (error) {
      mesh.mayPaint = false;
      this.page.report(new FlockError(`the GPU cannot draw the flock: ${messageOf(error)}`));
    }
    this.redraw();
  }

  private dropLayer(): void {
    this.painted?.layer?.removeFromParent().dispose();
    this.painted = undefined;
  }

  private dropModels(): void {
    void this.models?.then((models) => models?.dispose());
    this.models = undefined;
  }

  private fitCanvas(moved: boolean): void {
    const { resolution, size } = this;
    const now = performance.now();
    if (!moved && now - this.movedAt > STILL_MS) resolution.reset();
    else resolution.noteFrame(now);
    if (moved) this.movedAt = now;
    this.fitCanvasTo(size.width * resolution.ratio, size.height * resolution.ratio);
  }

  private fitCanvasTo(width: number, height: number): void {
    const { canvas } = this;
    for (const side of ['width', 'height'] as const) {
      const pixels = Math.max(1, Math.floor({ width, height }[side]));
      if (canvas[side] === pixels) continue;
      canvas[side] = pixels;
      this.stale = true;
    }
  }
}
