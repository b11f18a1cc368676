import { POSITION, STRIDE } from '../frames/boid-layout.js';
import type { Scene } from '../scene.js';
import type { Frame } from '../types.js';

const SLOTS = 1 << 16;
/** Seconds over which estimates are blended. */
const BLEND_TIME = 0.15;
/** A larger flock is estimated a part at a time. Each takes rows from end to end, and so from every species. */
const MAX_PART = 25_000;
/** Grids for a still picture. A flock of several parts gets fewer, because its cells look smaller. */
const STILL_ROUNDS = 8;

/** So that the cells that share a slot form no pattern, and are others in the next round. */
function scrambled(cell: number, round: number): number {
  const mixed = Math.imul(cell, 0x9e3779b1) + round;
  return Math.imul(mixed ^ (mixed >>> 15), 0x85ebca6b) >>> 16;
}

/**
 * Estimates how crowded each boid is, from the number that share its cell of a coarse grid. The
 * grid shifts on every frame and the estimates are blended, so that its cells do not show.
 */
export class Crowding {
  private readonly counts = new Uint16Array(SLOTS);
  private readonly slots = new Uint16Array(MAX_PART);
  private round = 0;
  private step = Infinity;

  /** Writes to every `stride`th number of `into`: 0.5 for a typical boid, less where it is sparser. */
  estimate({ boids, count, step }: Frame, scene: Scene, into: Float32Array, stride: number): void {
    const elapsed = (step - this.step) * scene.timeStep;
    const parts = Math.ceil(count / MAX_PART);
    const blendIn = (part: number, blend: number): void => {
      const total = Math.ceil((count - part) / parts);
      const perOther = this.count(boids.subarray(STRIDE * part), total, STRIDE * parts, scene);
      /* eslint-disable @typescript-eslint/no-non-null-assertion -- every index is within the count */
      for (let at = 0, to = part * stride; at < total; at++, to += parts * stride)
        into[to] = into[to]! + blend * ((this.counts[this.slots[at]!]! - 1) * perOther - into[to]!);
    };
    this.step = step;
    if (count === 0) return;
    if (elapsed > 0) {
      blendIn(++this.round % parts, 1 - Math.exp(-elapsed / BLEND_TIME));
      return;
    }
    // A still picture has no frames to blend, so it takes the mean of the first few grids.
    for (this.round = 1; this.round <= Math.ceil(STILL_ROUNDS / parts); this.round++)
      for (let part = 0; part < parts; part++) blendIn(part, 1 / this.round);
  }

  /** Fills the counts and slots, and returns the crowding that each other boid in a cell stands for. */
  private count(boids: Float64Array, total: number, stride: number, scene: Scene): number {
    const { counts, slots } = this;
    const perLength = 1 / (3 * scene.separationRadius);
    const cellsAlong = (side: number): number => Math.ceil(side * perLength) + 1;
    const [columns, rows] = [cellsAlong(scene.size[0]), cellsAlong(scene.size[1])];
    const layers = scene.dimensions === 2 ? 1 : cellsAlong(scene.size[2]);
    const hasSlotForEachCell = columns * rows * layers <= SLOTS;
    // Positive, so that cutting off the fraction rounds down.
    const shift = (turn: number): number => 1e6 + ((this.round * turn) % 1);
    const [dx, dy, dz] = [shift(0.8192), shift(0.671), shift(0.5497)];
    let pairs = 0;
    counts.fill(0);
    for (let id = 0, at = POSITION; id < total; id++, at += stride) {
      const x = (boids[at]! * perLength + dx) | 0;
      const y = (boids[at + 1]! * perLength + dy) | 0;
      const z = (boids[at + 2]! * perLength + dz) | 0;
      const cell = x + Math.imul(columns, y + Math.imul(rows, z));
      const slot = (hasSlotForEachCell ? cell : scrambled(cell, this.round)) & (SLOTS - 1);
      slots[id] = slot;
      pairs += 2 * counts[slot]!++;
    }
    /* eslint-enable @typescript-eslint/no-non-null-assertion */
    return 0.5 / Math.max(1, pairs / total);
  }
}
