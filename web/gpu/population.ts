// The boids on a GPU, and the way there from a frame and back.
import { boidCountOf, HOME, POSITION, STRIDE, VELOCITY } from '../flock/frames/boid-layout.js';
import type { WholeFrame } from '../flock/frames/layout.js';
import { BOID_BYTES, bufferOf, createBuffer, readBuffer, submit } from './program.js';
import { CHOICE, type Programs } from './programs.js';
import { PREDATORS } from './tables.js';

/** In a Boid, a Row or a Gathered, each of which is two vectors with a word after each. */
const WORDS = BOID_BYTES / 4;
const [FIRST, TAG, SECOND] = [0, 3, 4];

function copyVector(
  to: Float32Array | Float64Array,
  toAt: number,
  from: Float32Array | Float64Array,
  fromAt: number,
): void {
  to[toAt] = from[fromAt] as number;
  to[toAt + 1] = from[fromAt + 1] as number;
  to[toAt + 2] = from[fromAt + 2] as number;
}

export class Population {
  readonly count: number;
  readonly predators: number;
  /** How many there are of each species. */
  readonly census = new Array<number>(PREDATORS).fill(0);
  readonly boids: GPUBuffer;
  /** The same boids by cell, as they were before the step. */
  readonly sorted: GPUBuffer;
  readonly rows: GPUBuffer;
  readonly collisions: GPUBuffer;
  /** That of `boids`, once all that has been submitted is done. */
  step: number;
  /** While a step is taken in slices, only `sorted` holds a whole one. */
  isHalfStepped = false;
  hasForces = false;
  private isDestroyed = false;
  // What no step changes stays here, as exact as the core gave it.
  private readonly homes: Float64Array;
  readonly ids: Uint32Array;
  readonly species: Uint8Array;

  constructor(
    private readonly programs: Programs,
    frame: WholeFrame,
    forces: Uint8Array | undefined,
  ) {
    const { device } = programs;
    const { count } = frame;
    [this.count, this.predators, this.step] = [count, boidCountOf(frame.predators), frame.step];
    [this.ids, this.species] = [frame.ids.slice(), frame.species.slice()];
    const total = count + this.predators;
    this.homes = new Float64Array(3 * total);
    const floats = new Float32Array(WORDS * Math.max(1, total));
    const words = new Uint32Array(floats.buffer);
    for (let row = 0; row < total; row++) {
      const from = row < count ? frame.boids : frame.predators;
      const at = STRIDE * (row < count ? row : row - count);
      const species = row < count ? (this.species[row] as number) : PREDATORS;
      copyVector(floats, WORDS * row + FIRST, from, at + POSITION);
      copyVector(floats, WORDS * row + SECOND, from, at + VELOCITY);
      copyVector(this.homes, 3 * row, from, at + HOME);
      words[WORDS * row + TAG] = row | (species << 24);
      if (row < count) (this.census[species] as number)++;
    }
    this.boids = bufferOf(device, floats.buffer);
    this.sorted = createBuffer(device, floats.byteLength);
    this.rows = createBuffer(device, floats.byteLength);
    this.collisions = bufferOf(device, frame.collisions.slice().buffer, floats.byteLength / WORDS);
    this.setForces(forces);
  }

  get device(): GPUDevice {
    return this.programs.device;
  }

  /** The newest whole step. */
  get whole(): GPUBuffer {
    return this.isHalfStepped ? this.sorted : this.boids;
  }

  /** `forces` are as the core keeps them: an id and three float32 each, in the order of the ids. */
  setForces(forces: Uint8Array | undefined): void {
    const { count, ids, homes } = this;
    const given = new Float32Array(forces?.slice().buffer ?? new ArrayBuffer(0));
    const givenIds = new Uint32Array(given.buffer);
    const floats = new Float32Array(this.rows.size / 4);
    const words = new Uint32Array(floats.buffer);
    for (let row = 0, at = 0; row < count + this.predators; row++) {
      const id = row < count ? (ids[row] as number) : row - count;
      copyVector(floats, WORDS * row + FIRST, homes, 3 * row);
      words[WORDS * row + TAG] = id;
      while (at < given.length && (givenIds[at] as number) < id) at += 4;
      if (at < given.length && givenIds[at] === id)
        copyVector(floats, WORDS * row + SECOND, given, at + 1);
    }
    this.programs.device.queue.writeBuffer(this.rows, 0, floats);
    this.hasForces = given.length > 0;
  }

  /** One row in `stride`. The frame is made when it is first asked for, which may be never. */
  async read(stride = 1): Promise<() => WholeFrame> {
    const { programs, count, predators, collisions } = this;
    const { device } = programs;
    const program = programs.gather();
    const kernel = await program.kernel('gather');
    if (this.isDestroyed) throw new Error('these boids are gone');
    const { step } = this;
    const choice = bufferOf(device, CHOICE.pack([{ count, predators, stride }]));
    const rows = Math.max(1, Math.ceil(count / stride) + predators);
    const gathered = createBuffer(device, BOID_BYTES * rows);
    const bound = program.bind({ choice, boids: this.whole, collisions, gathered });
    submit(device, [{ kernel, bound, threads: count + predators }]);
    const reading = readBuffer(device, gathered);
    for (const buffer of [choice, gathered]) buffer.destroy();
    let result: ArrayBuffer | WholeFrame = await reading;
    return () => (result = 'step' in result ? result : this.frameOf(result, step, stride));
  }

  destroy(): void {
    this.isDestroyed = true;
    for (const buffer of [this.boids, this.sorted, this.rows, this.collisions]) buffer.destroy();
  }

  private frameOf(gathered: ArrayBuffer, step: number, stride: number): WholeFrame {
    const [floats, words] = [new Float32Array(gathered), new Uint32Array(gathered)];
    const count = Math.ceil(this.count / stride);
    const numbers = new Float64Array(STRIDE * (count + this.predators));
    const collisions = new Uint32Array(count);
    for (let at = 0; at < count + this.predators; at++) {
      const row = at < count ? at * stride : this.count + at - count;
      copyVector(numbers, STRIDE * at + POSITION, floats, WORDS * at + FIRST);
      copyVector(numbers, STRIDE * at + VELOCITY, floats, WORDS * at + SECOND);
      copyVector(numbers, STRIDE * at + HOME, this.homes, 3 * row);
      if (at < count) collisions[at] = words[WORDS * at + TAG] as number;
    }
    const chosen = (column: ArrayLike<number>) => (_: number, at: number) =>
      column[at * stride] as number;
    return {
      step,
      count,
      boids: numbers.subarray(0, STRIDE * count),
      predators: numbers.subarray(STRIDE * count),
      collisions,
      ids: stride === 1 ? this.ids : new Uint32Array(count).map(chosen(this.ids)),
      species: stride === 1 ? this.species : new Uint8Array(count).map(chosen(this.species)),
    };
  }
}
