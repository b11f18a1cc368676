// Steps boids on a GPU, in submissions that are short enough for the driver's watchdog.
import type { WholeFrame } from '../flock/frames/layout.js';
import type { Scene } from '../flock/scene.js';
import { finenessFor } from './grids.js';
import { windsAt } from './influences.js';
import { CATCH_BYTES, CATCHES_AT, Planner, type Plan } from './plan.js';
import { Population } from './population.js';
import { checked, GROUP, readBuffer, submit, type Dispatch } from './program.js';
import { Programs, SLICE } from './programs.js';
import { streamsAt } from './random.js';

/** Watchdogs wait two seconds or more. */
const SUBMISSION_MS = 100;
/** The work of a submission, in pairs of boids. It begins at what a software adapter can do. */
const LEAST_BUDGET = 2e7;
const MOST_BUDGET = 4e9;
/** Between two looks at the status. */
const MOST_STEPS = 64;
const NO_LIMIT = 3e38;

const [STEPS_AT, HEADER_BYTES] = [8, 16];
const BY_INFLUENCE = 2 ** 31;

export interface Listener {
  /** Whether a step that is taken in slices should be given up. */
  isInterrupted(): boolean;
  /** Hears of catches as flock/catches.ts reads them. Without it, none is logged. */
  onCatches: ((numbers: Float64Array) => void) | undefined;
}

export class Stepper {
  /** These two are set by `load`. */
  population!: Population;
  private scene!: Scene;
  private readonly programs: Programs;
  private readonly planner: Planner;
  private plan: Plan | undefined;
  private budget = LEAST_BUDGET;
  private fineness = 1;
  /** The sum over cells of the square of their count, as of the last sort. */
  private squares = 0;

  constructor(readonly device: GPUDevice) {
    this.programs = new Programs(device);
    this.planner = new Planner(this.programs);
  }

  async load(scene: Scene, frame: WholeFrame, forces: Uint8Array | undefined): Promise<void> {
    (this.population as Population | undefined)?.destroy();
    this.squares = 0;
    this.follow(scene);
    await checked(this.device, () => {
      this.population = new Population(this.programs, frame, forces);
    });
  }

  follow(scene: Scene): void {
    [this.scene, this.plan] = [scene, undefined];
  }

  /** Compiles what the scene needs. */
  async prepare(): Promise<Plan> {
    return (this.plan ??= await this.planner.plan(this.scene, this.population, this.fineness));
  }

  /** Puts boids that are within an obstacle out of it. */
  async admit(): Promise<void> {
    if (this.scene.obstacles.length === 0) return;
    const plan = await this.prepare();
    const admit = await plan.admit();
    const slices = this.slicesFor(admit.threads * plan.workOfBoid);
    for (let slice = 0; slice < slices; slice++) this.submitSlice(plan, admit, slice, slices);
  }

  /** Takes up to `most` steps, in about the time of one submission or one step. It may take none. */
  async advance(most: number, listener: Listener): Promise<void> {
    const plan = await this.prepare();
    const work = this.workOf(plan);
    if (work > this.budget) await this.stepInSlices(plan, listener);
    else await this.stepWhole(plan, Math.min(most, Math.floor(this.budget / work)), listener);
    const others = this.squares / Math.max(1, this.population.count) - 1;
    const fineness = finenessFor(plan.kinds, this.fineness, others);
    if (fineness !== this.fineness)
      [this.fineness, this.plan, this.squares] = [fineness, undefined, 0];
  }

  destroy(): void {
    (this.population as Population | undefined)?.destroy();
    this.planner.destroy();
  }

  private workOf({ visits, workOfBoid }: Plan): number {
    const { count } = this.population;
    return Math.min(this.squares * visits, 2 * count * count) + (count + 1) * workOfBoid;
  }

  private slicesFor(work: number): number {
    const groups = Math.ceil(this.population.count / GROUP);
    return Math.max(1, Math.min(groups, Math.ceil(work / this.budget)));
  }

  private noteSpeed(work: number, since: number): void {
    const fitting = (work * SUBMISSION_MS) / Math.max(0.1, performance.now() - since);
    // A little work mostly measures the wait for the answer, and is no sign of a slow GPU.
    if (fitting < this.budget && work < this.budget / 4) return;
    this.budget = Math.min(MOST_BUDGET, 4 * this.budget, Math.max(LEAST_BUDGET, fitting));
  }

  private async stepWhole(plan: Plan, most: number, listener: Listener): Promise<void> {
    const { population } = this;
    const logsCatches = Number(plan.mostCatches > 0 && listener.onCatches !== undefined);
    const logged = logsCatches ? Math.floor(plan.mostCatches / population.count) : Infinity;
    const steps = Math.min(most, MOST_STEPS, logged);
    // If the flock has gathered more than was foreseen, the GPU leaves the step undone.
    const canBeTooCrowded = 2 * population.count ** 2 > this.budget && plan.visits > 0;
    const mostSquares = canBeTooCrowded ? (2 * this.budget) / plan.visits : NO_LIMIT;
    const [first, start] = [population.step, performance.now()];
    for (let step = 0; step < steps; step++) {
      this.writeSlice(plan, { index: 0, count: 1, mostSquares, logsCatches });
      submit(this.device, [...plan.sort, ...plan.stages, ...plan.finish]);
      population.step++;
    }
    const done = await this.takeStatus(plan, first, listener);
    this.noteSpeed(done * this.workOf(plan), start);
  }

  private async stepInSlices(plan: Plan, listener: Listener): Promise<void> {
    const { device, population } = this;
    submit(device, plan.sort);
    await this.takeStatus(plan, population.step, listener);
    const work = this.workOf(plan);
    const slices = this.slicesFor(work);
    const logsCatches = Number(plan.mostCatches > 0 && listener.onCatches !== undefined);
    population.isHalfStepped = true;
    for (const stage of plan.stages) {
      for (let slice = 0; slice < slices; slice++) {
        const start = performance.now();
        this.submitSlice(plan, stage, slice, slices, logsCatches);
        await device.queue.onSubmittedWorkDone();
        if (stage !== plan.stages.at(-1)) continue;
        this.noteSpeed(work / slices, start);
        const canBeFewer = slice === 0 && this.slicesFor(work) < slices / 3;
        if (canBeFewer || (slice + 1 < slices && listener.isInterrupted())) {
          this.giveUp(plan);
          return;
        }
      }
    }
    submit(device, plan.finish);
    population.isHalfStepped = false;
    await this.takeStatus(plan, population.step++, listener);
  }

  private giveUp({ status }: Plan): void {
    const { device, population } = this;
    const encoder = device.createCommandEncoder();
    encoder.copyBufferToBuffer(population.sorted, 0, population.boids, 0, population.boids.size);
    encoder.clearBuffer(status, 0, HEADER_BYTES);
    device.queue.submit([encoder.finish()]);
    population.isHalfStepped = false;
  }

  private submitSlice(
    plan: Plan,
    stage: Dispatch,
    index: number,
    count: number,
    logsCatches = 0,
  ): void {
    this.writeSlice(plan, { index, count, mostSquares: NO_LIMIT, logsCatches });
    submit(this.device, [{ ...stage, threads: stage.threads / count }]);
  }

  private writeSlice(
    { slice, scene }: Plan,
    own: Record<'index' | 'count' | 'mostSquares' | 'logsCatches', number>,
  ): void {
    const { step } = this.population;
    const values = { ...own, streams: streamsAt(step), winds: windsAt(scene, step) };
    this.device.queue.writeBuffer(slice, 0, SLICE.pack([values]));
  }

  /** Waits for the GPU, and returns how many steps it has finished since step `first`. */
  private async takeStatus({ status }: Plan, first: number, listener: Listener): Promise<number> {
    const { device, population } = this;
    const header = await readBuffer(device, status, 0, HEADER_BYTES);
    device.queue.writeBuffer(status, STEPS_AT, new Uint32Array(2));
    const [steps = 0, catches = 0] = new Uint32Array(header, STEPS_AT);
    this.squares = new Float32Array(header)[1] as number;
    population.step = first + steps;
    if (catches > 0) {
      const log = await readBuffer(device, status, CATCHES_AT, CATCH_BYTES * catches);
      listener.onCatches?.(this.catchesIn(log, first));
    }
    return steps;
  }

  private catchesIn(log: ArrayBuffer, first: number): Float64Array {
    const { ids, species } = this.population;
    const rows = Array.from({ length: log.byteLength / CATCH_BYTES }, (_, at) => {
      const position = new Float32Array(log, CATCH_BYTES * at, 3);
      const [row = 0, by = 0, step = 0] = new Uint32Array(log, CATCH_BYTES * at + 12, 3);
      const hunter = [by % BY_INFLUENCE, Number(by >= BY_INFLUENCE)];
      const numbers = [first + step + 1, ...hunter, ids[row] ?? 0, species[row] ?? 0, ...position];
      return { step, row, numbers };
    });
    rows.sort((a, b) => a.step - b.step || a.row - b.row);
    return new Float64Array(rows.flatMap(({ numbers }) => numbers));
  }
}
