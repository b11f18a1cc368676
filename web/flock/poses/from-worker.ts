import type { FlockConnection } from '../connection.js';
import type { FrameSource } from '../types.js';
import type { Poses } from './layout.js';
import type { Posture } from './poser.js';

/** By a flock's `frame`, so that a source that gives other frames gets none. */
export const workerPosesOf = new WeakMap<FrameSource['frame'], WorkerPoses>();

/** The poses that a flock's worker makes for as long as any mesh wants them. */
export class WorkerPoses {
  private readonly wanted = new Map<symbol, Posture>();
  private asked: string | undefined;
  private answered: string | undefined;

  constructor(private readonly connection: FlockConnection) {}

  /** Meshes of one flock share its look, and so its poses. With no posture, this one has left. */
  want(mesh: symbol, posture?: Posture): void {
    if (posture) this.wanted.set(mesh, posture);
    else this.wanted.delete(mesh);
    const [first] = this.wanted.values();
    const key = first && JSON.stringify(first);
    if (key === this.asked) return;
    [this.asked, this.answered] = [key, undefined];
    this.connection.call('setPosture', [first]).then(
      () => (this.answered = key),
      // For want of memory, or once the flock has ended. The page then makes its own.
      () => undefined,
    );
  }

  /** Undefined until they are as wanted. They are valid until the next call. */
  newest(): Poses | undefined {
    return this.asked && this.answered === this.asked ? this.connection.poses?.newest() : undefined;
  }
}
