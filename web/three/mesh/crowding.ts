import type { Scene } from '../../flock/scene.js';
import type { Frame } from '../../flock/types.js';

const SLOTS = 1 << 16;
/** Seconds over which estimates are blended. */
const BLEND_TIME = 0.15;

/**
 * Estimates how crowded each boid is, from the number that share its cell of a coarse grid. The
 * grid shifts on every frame and the estimates are blended, so that its cells do not show.
 */
export class Crowding {
  private readonly counts = new Uint32Array(SLOTS);
  private slots = new Uint16Array(0);
  private round = 0;
  private step = Infinity;

  /** Writes to every `stride`th number of `into`: 0.5 for a typical boid, less where it is sparser. */
  estimate({ boids, count, step }: Frame, scene: Scene, into: Float32Array, stride: number): void {
    if (this.slots.length < count) this.slots = new Uint16Array(2 * count);
    const { counts, slots } = this;
    const perLength = 1 / (3 * scene.separationRadius);
    const elapsed = (step - this.step) * scene.timeStep;
    const blend = elapsed > 0 ? 1 - Math.exp(-elapsed / BLEND_TIME) : 1;
    this.step = step;
    this.round++;
    // Positive, so that cutting off the fraction rounds down.
    const shift = (turn: number): number => 1e6 + ((this.round * turn) % 1);
    const [dx, dy, dz] = [shift(0.8192), shift(0.671), shift(0.5497)];
    let pairs = 0;
    counts.fill(0);
    /* eslint-disable @typescript-eslint/no-non-null-assertion -- every index is within the count */
    for (let id = 0, at = 0; id < count; id++, at += 9) {
      const x = (boids[at]! * perLength + dx) | 0;
      const y = (boids[at + 1]! * perLength + dy) | 0;
      const z = (boids[at + 2]! * perLength + dz) | 0;
      const slot = (x + 41 * y + 1657 * z) & (SLOTS - 1);
      slots[id] = slot;
      pairs += 2 * counts[slot]!++;
    }
    const perOther = 0.5 / Math.max(1, pairs / count);
    for (let id = 0, to = 0; id < count; id++, to += stride)
      into[to] = into[to]! + blend * ((counts[slots[id]!]! - 1) * perOther - into[to]!);
    /* eslint-enable @typescript-eslint/no-non-null-assertion */
  }
}
