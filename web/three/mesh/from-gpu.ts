// Whether a FlockMesh can be drawn straight from the buffers of a flock that is on a GPU.
import { REVISION, type Mesh } from 'three';
import { messageOf } from '../../flock/flock-error.js';
import { gpuOf } from '../../flock/solids.js';
import type { Population } from '../../gpu/population.js';
import type { Dress, RendererDrawing } from '../gpu/renderer-drawing.js';
import type { Pass } from './before-render.js';
import type { BoidFeed } from './boid-feed.js';

/** The oldest three that this has been tried with. */
const LENDS_FROM = 184;

/** Only flockwork/webgpu has one, so that no other entry names three/webgpu. */
export type LoadDrawing = () => Promise<{ RendererDrawing: typeof RendererDrawing }>;

export class FromGpu {
  /** Until a render shows otherwise. */
  isPossible = parseInt(REVISION) >= LENDS_FROM;
  private device: GPUDevice | undefined;
  private drawing: RendererDrawing | undefined;
  private isDisposed = false;

  constructor(
    private readonly mesh: Mesh,
    private readonly load: LoadDrawing,
  ) {}

  /** While the boids are on their way to the renderer's device, frames do, unless they are large. */
  takes({ drawn }: BoidFeed, { device }: Population): boolean {
    return this.isPossible && (drawn.isLarge || (!!this.drawing && device === this.device));
  }

  /** With no `pass`, it stays out of the picture. */
  show(feed: BoidFeed, pass: Pass | undefined, dress: Dress): void {
    const { population } = feed;
    const gpu = gpuOf(feed.flock);
    if (!gpu?.stepper || !pass || !this.isPossible) {
      this.drawing?.hide();
      return;
    }
    const { device } = (pass.renderer as { backend?: { device?: GPUDevice } }).backend ?? {};
    const isFirst = (this.device ??= device && this.prepare(pass, device)) === device;
    if (!device || !isFirst || !gpu.offer(device)) this.isPossible = false;
    if (this.isPossible && population && population.device === device)
      this.drawing?.show(feed, population, pass, dress);
    else this.drawing?.hide();
  }

  dispose(): void {
    this.isDisposed = true;
    this.drawing?.dispose();
    this.drawing = undefined;
  }

  private prepare({ renderer }: Pass, device: GPUDevice): GPUDevice {
    this.load()
      .then(async ({ RendererDrawing }) => {
        this.drawing = await RendererDrawing.on(this.mesh, renderer, device);
        if (this.isDisposed) this.dispose();
      })
      .catch((error: unknown) => {
        console.warn(`flockwork: the flock is drawn from its frames, as ${messageOf(error)}`);
        this.isPossible = false;
      });
    return device;
  }
}
