// The dispatches of a step, and the buffers that they need, for one scene and its boids.
import { maxPredators } from '../flock/generated/schema.js';
import type { Scene } from '../flock/scene.js';
import { GRID, gridsOf } from './grids.js';
import { INFLUENCE, influencesOf, MOST_INFLUENCES, SEGMENT } from './influences.js';
import type { Population } from './population.js';
import { BOID_BYTES, checked, createBuffer, type Dispatch, type Program } from './program.js';
import { featuresOf, MOST_PARTS, RADIX, SLICE, SUM, type Programs } from './programs.js';
import { SOLID, solidsOf } from './solids.js';
import { hasCatchers } from './support.js';
import { edgeOf, kindsOf, packKinds, PREDATORS, WORLD, type Kind } from './tables.js';

/** Where `catches` begins in a Status. */
export const CATCHES_AT = 16 + 8 * maxPredators * MOST_PARTS;
export const CATCH_BYTES = 32;
const LEAST_CATCHES = 65_536;

// In the unit of work, which is to test one pair of boids.
const WORK_OF_BOID = 100;
const WORK_OF_SOLID = 20;

export interface Plan {
  scene: Scene;
  kinds: Kind[];
  slice: GPUBuffer;
  status: GPUBuffer;
  sort: Dispatch[];
  /** Each has a thread for every boid, and may be taken in slices. */
  stages: Dispatch[];
  finish: Dispatch[];
  /** Compiles the stage that puts boids out of obstacles. */
  admit: () => Promise<Dispatch>;
  /** The work of a step is this much for each pair of boids that share a cell, */
  visits: number;
  /** and this much for each boid. */
  workOfBoid: number;
  /** How many catches the log has room for, or 0 if there can be none. */
  mostCatches: number;
}

interface Tables {
  tables: Record<'world' | 'params' | 'rules' | 'solids' | 'segments' | 'influences', GPUBuffer>;
  /** Into how many a predator's search divides the flock. */
  parts: number;
  workOfBoid: number;
}

type Kernels = Record<string, GPUComputePipeline | undefined>;

async function compile(program: Program<string>, names: (string | false)[]): Promise<Kernels> {
  const wanted = names.filter((name) => name !== false);
  const compiled = wanted.map(async (name) => [name, await program.kernel(name)]);
  return Object.fromEntries(await Promise.all(compiled)) as Kernels;
}

const run = (kernel: Kernels[string], bound: GPUBindGroup, threads: number): Dispatch[] =>
  kernel ? [{ kernel, bound, threads }] : [];

/** It keeps its buffers from one plan to the next, since a moving obstacle needs one each frame. */
export class Planner {
  private readonly buffers = new Map<string, GPUBuffer>();

  constructor(private readonly programs: Programs) {}

  async plan(scene: Scene, population: Population, fineness: number): Promise<Plan> {
    const { programs } = this;
    const kinds = kindsOf(scene);
    const features = featuresOf(scene, kinds, population.hasForces);
    const senses = features.HAS_OBSTACLES || features.HAS_HUNT;
    const hasPredators = population.predators > 0;
    const [sort, scan, step] = [programs.sort(features), programs.scan(), programs.step(features)];
    const compiled = await Promise.all([
      compile(sort, ['tallyCells', 'sumCells', 'startCells', 'scatter']),
      compile(scan, ['sumUp', 'spreadDown']),
      compile(step, [senses && 'sense', 'steer', 'finish']),
      compile(step, hasPredators ? ['findPrey', 'movePredators'] : []),
    ]);
    const kernels = Object.assign({}, ...compiled) as Kernels;

    return checked(programs.device, () => {
      const { count, predators } = population;
      const { grids, keys, visits } = gridsOf(scene, kinds, population.census, fineness);
      const { tables, parts, workOfBoid } = this.tablesOf(scene, kinds, population);
      const mostCatches = hasCatchers(scene) ? Math.max(count, LEAST_CATCHES) : 0;
      // There is one key more, for the end of the last cell.
      const sums = Math.ceil((keys + 1) / RADIX);
      const { boids, sorted, rows, collisions } = population;
      const all = {
        ...{ boids, sorted, rows, collisions, ...tables },
        grids: this.filled('grids', GRID.pack(grids), PREDATORS * GRID.bytes),
        tally: this.sized('tally', 4 * RADIX * sums),
        starts: this.sized('starts', 4 * RADIX * sums),
        upper: this.sized('level 0', SUM.bytes * sums),
        senses: this.sized('senses', senses ? boids.size : BOID_BYTES),
        slice: this.sized('slice', SLICE.bytes),
        status: this.sized('status', CATCHES_AT + CATCH_BYTES * Math.max(1, mostCatches)),
      };
      const [toSort, toStep] = [sort.bind(all), step.bind(all)];
      const { slice, status } = all;
      return {
        ...{ scene, kinds, slice, status, visits, workOfBoid, mostCatches },
        sort: [
          ...run(kernels.tallyCells, toSort, count),
          ...run(kernels.sumCells, toSort, sums),
          ...this.scanOf(kernels, all.upper, status, 1),
          ...run(kernels.startCells, toSort, sums),
          ...run(kernels.scatter, toSort, count + predators),
        ],
        stages: [...run(kernels.sense, toStep, count), ...run(kernels.steer, toStep, count)],
        finish: [
          ...run(kernels.findPrey, toStep, predators * parts),
          ...run(kernels.movePredators, toStep, predators),
          ...run(kernels.finish, toStep, 1),
        ],
        admit: async () => ({
          kernel: await step.kernel('admit'),
          bound: toStep,
          threads: count + predators,
        }),
      };
    });
  }

  destroy(): void {
    for (const buffer of this.buffers.values()) buffer.destroy();
  }

  private tablesOf(scene: Scene, kinds: Kind[], { count, predators }: Population): Tables {
    const solids = solidsOf(scene);
    const { influences, segments } = influencesOf(scene);
    const { params, rules } = packKinds(scene, kinds);
    const parts = Math.min(MOST_PARTS, Math.ceil(Math.sqrt(count)));
    const world = {
      ...{ ...edgeOf(scene, kinds), count, predators, parts, species: kinds.length },
      ...{ solids: solids.length, influences: influences.length },
    };
    const lists = WORK_OF_SOLID * solids.length + 2 * (influences.length + segments.length);
    return {
      parts,
      workOfBoid: WORK_OF_BOID + lists + 2 * predators,
      tables: {
        world: this.filled('world', WORLD.pack([world])),
        params: this.filled('params', params),
        rules: this.filled('rules', rules),
        solids: this.filled('solids', SOLID.pack(solids)),
        segments: this.filled('segments', SEGMENT.pack(segments)),
        influences: this.filled(
          'influences',
          INFLUENCE.pack(influences),
          MOST_INFLUENCES * INFLUENCE.bytes,
        ),
      },
    };
  }

  /** Up to the root, which is the start of `status`, and down again. */
  private scanOf(kernels: Kernels, lower: GPUBuffer, status: GPUBuffer, level: number): Dispatch[] {
    const sums = Math.ceil(lower.size / SUM.bytes / RADIX);
    const upper = sums > 1 ? this.sized(`level ${level}`, SUM.bytes * sums) : undefined;
    const root = { buffer: status, size: SUM.bytes };
    const bound = this.programs.scan().bind({ lower, upper: upper ?? root });
    return [
      ...run(kernels.sumUp, bound, sums),
      ...(upper ? this.scanOf(kernels, upper, status, level + 1) : []),
      ...run(kernels.spreadDown, bound, sums),
    ];
  }

  private sized(name: string, size: number): GPUBuffer {
    const before = this.buffers.get(name);
    if (before?.size === size) return before;
    before?.destroy();
    const buffer = createBuffer(this.programs.device, size);
    this.buffers.set(name, buffer);
    return buffer;
  }

  private filled(name: string, data: ArrayBuffer, size = data.byteLength): GPUBuffer {
    const buffer = this.sized(name, size);
    this.programs.device.queue.writeBuffer(buffer, 0, data);
    return buffer;
  }
}
