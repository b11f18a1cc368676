// Where a flock's boids are: on a GPU, in the core, or in both.
import type { Connection } from '../flock/connection.js';
import { FlockError, messageOf } from '../flock/flock-error.js';
import type { WholeFrame } from '../flock/frames/layout.js';
import type { Scene } from '../flock/scene.js';
import { sceneInForce } from './changes.js';
import { requestDevice } from './device.js';
import { Sampler } from './sampler.js';
import { Stepper } from './stepper.js';
import { mostBoidsOn, refusalOf } from './support.js';

/** A GPU that fails more often than this is left alone. */
const MOST_RECOVERIES = 2;

const lost = new WeakSet<GPUDevice>();

export class Residence {
  /** While the boids are on a GPU. */
  stepper: Stepper | undefined;
  /** Why they are not. */
  reason = '';
  disturbance: Partial<Scene> = {};
  readonly sampler = new Sampler();
  /** Undefined while the core's own frame is the newest that the page has. */
  private lastRead: (() => WholeFrame) | undefined;
  private isAheadOfRead = false;
  private isCoreBehind = false;
  /** Undefined once the GPU has been given up. */
  private device: GPUDevice | undefined;
  private isBorrowed = false;
  private loss: string | undefined;
  private offered: GPUDevice | undefined;
  private recoveries = 0;
  private work: Promise<unknown> | undefined;

  /** `onNews` hears that `mindDevice` has something to do. */
  constructor(
    private readonly core: Connection,
    device: GPUDevice,
    private readonly allowsSoftware: boolean,
    private readonly onNews: () => void,
  ) {
    this.take(device, false);
  }

  get hasNews(): boolean {
    return (this.loss ?? this.offered) !== undefined;
  }

  get hasDevice(): boolean {
    return this.device !== undefined;
  }

  frame(): WholeFrame {
    return this.lastRead?.() ?? this.core.frames.newest();
  }

  /** Why this scene cannot be on the GPU, or ''. */
  refusalOf(scene: Scene): string {
    return this.device ? refusalOf(scene, mostBoidsOn(this.device)) : this.reason;
  }

  /** Asks the boids to move to a renderer's device. Says whether they are there, or soon will be. */
  offer(device: GPUDevice): boolean {
    if (device === this.device) return true;
    if (this.isBorrowed || !this.stepper || lost.has(device)) return false;
    if (this.core.scene.count > mostBoidsOn(device)) return false;
    this.offered = device;
    this.onNews();
    return true;
  }

  /** If the GPU fails at it, the boids go back to the last state read, on a new device or in the core. */
  async tryOnGpu(work: (stepper: Stepper) => Promise<unknown>): Promise<void> {
    try {
      if (this.stepper) await (this.work = work(this.stepper));
    } catch (error) {
      if (this.device) await this.recover(this.loss ?? messageOf(error));
    }
  }

  /** For work that moves boids. */
  async change(work: (stepper: Stepper) => Promise<unknown>): Promise<void> {
    this.isAheadOfRead = true;
    await this.tryOnGpu(work);
  }

  async read(): Promise<void> {
    if (!this.isAheadOfRead) return;
    await this.tryOnGpu(async ({ population }) => {
      this.lastRead = await population.read();
      [this.isAheadOfRead, this.isCoreBehind] = [false, true];
    });
  }

  /** Gives the core the boids as they are now. */
  async updateCore(): Promise<void> {
    await this.read();
    await this.resumeCore();
  }

  /** The core has the newest boids. They go to the GPU, if that can step its scene. */
  async followCore(): Promise<void> {
    const { core, device } = this;
    [this.lastRead, this.isAheadOfRead, this.isCoreBehind] = [undefined, false, false];
    this.reason = this.refusalOf(core.scene);
    if (this.reason || !device) {
      this.leaveGpu();
      return;
    }
    try {
      const stepper = this.stepper ?? new Stepper(device);
      await stepper.load(this.scene(), core.frames.newest(), core.kept.forces);
      if (this.device) this.stepper = stepper;
      else stepper.destroy();
    } catch (error) {
      if (this.device) await this.recover(this.loss ?? messageOf(error));
    }
  }

  /** For a change that leaves the boids to the GPU. */
  async followScene(hasNewObstacles: boolean): Promise<void> {
    this.stepper?.follow(this.scene());
    if (hasNewObstacles) await this.change((stepper) => stepper.admit());
  }

  async mindDevice(): Promise<void> {
    if (this.loss !== undefined) await this.recover(this.loss);
    if (!this.offered) return;
    await this.updateCore();
    const { offered } = this;
    this.offered = undefined;
    if (!this.stepper) return;
    this.release();
    this.take(offered, true);
    await this.followCore();
  }

  /** Gives up the GPU for good, unless `take` follows. */
  release(): void {
    const { device } = this;
    this.leaveGpu();
    [this.device, this.loss] = [undefined, undefined];
    if (!this.isBorrowed) device?.destroy();
  }

  private scene(): Scene {
    return sceneInForce(this.core, this.disturbance);
  }

  private leaveGpu(): void {
    const { stepper } = this;
    this.stepper = undefined;
    // Work under way would use the buffers, and a renderer's device would report that.
    void Promise.allSettled([this.work]).then(() => stepper?.destroy());
  }

  private take(device: GPUDevice, isBorrowed: boolean): void {
    [this.device, this.isBorrowed] = [device, isBorrowed];
    void device.lost.then(({ message, reason }) => {
      lost.add(device);
      // A renderer that was disposed is no sign of a bad GPU.
      if (isBorrowed && reason === 'destroyed') this.recoveries--;
      if (this.device !== device) return;
      this.loss = `the device was lost: ${message || reason}`;
      this.onNews();
    });
  }

  private async resumeCore(): Promise<void> {
    if (!this.isCoreBehind) return;
    const { nextId, forces } = this.core.kept;
    await this.core.call('resume', [{ frame: this.frame(), nextId, forces }]);
    this.isCoreBehind = false;
  }

  private async recover(cause: string): Promise<void> {
    this.release();
    this.reason = `the GPU failed (${cause})`;
    await this.resumeCore();
    try {
      if (this.recoveries++ < MOST_RECOVERIES)
        this.take(await requestDevice(this.allowsSoftware), false);
    } catch (error) {
      if (error instanceof FlockError) this.reason += `, and then ${error.message}`;
    }
    await this.followCore();
  }
}
