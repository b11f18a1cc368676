// Puts the kernels together. What a scene does not use is compiled out.
import type { Scene } from '../flock/scene.js';
import { GRID } from './grids.js';
import { INFLUENCE, MOST_INFLUENCES, SEGMENT } from './influences.js';
import avoidance from './kernels/avoidance.wgsl?raw';
import edge from './kernels/edge.wgsl?raw';
import gather from './kernels/gather.wgsl?raw';
import grid from './kernels/grid.wgsl?raw';
import hunt from './kernels/hunt.wgsl?raw';
import influences from './kernels/influences.wgsl?raw';
import motion from './kernels/motion.wgsl?raw';
import neighbors from './kernels/neighbors.wgsl?raw';
import obstacles from './kernels/obstacles.wgsl?raw';
import random from './kernels/random.wgsl?raw';
import rules from './kernels/rules.wgsl?raw';
import scan from './kernels/scan.wgsl?raw';
import sort from './kernels/sort.wgsl?raw';
import step from './kernels/step.wgsl?raw';
import walk from './kernels/walk.wgsl?raw';
import { constants, Program, type Bindings } from './program.js';
import { SOLID } from './solids.js';
import { Struct } from './struct.js';
import { PARAMS, PREDATORS, RULES, WORLD, type Kind } from './tables.js';

/** The children of a node in the scan. */
export const RADIX = 32;
/** The most parts into which a predator's search divides the flock. */
export const MOST_PARTS = 2048;

export const SUM = new Struct('Sum', { count: 'u32', squares: 'f32' });
export const CHOICE = new Struct('Choice', { count: 'u32', predators: 'u32', stride: 'u32' });

/** What differs from one submission to the next. */
export const SLICE = new Struct('Slice', {
  index: 'u32',
  count: 'u32',
  mostSquares: 'f32',
  logsCatches: 'u32',
  streams: 'array<vec4u, 6>',
  winds: 'array<vec4f, 16>',
});

/** The constants of the kernels, by name. */
export type Features = Record<string, boolean | number> &
  Record<'HAS_OBSTACLES' | 'HAS_HUNT', boolean>;

export function featuresOf(scene: Scene, kinds: Kind[], hasForces: boolean): Features {
  const any = (test: (params: Scene) => unknown): boolean =>
    kinds.some(({ params }) => test(params));
  const nearest = Math.max(...kinds.map(({ params }) => params.maxNeighbors));
  return {
    HAS_SPECIES: kinds.length > 1,
    IS_FLAT: scene.dimensions === 2,
    WRAPS: scene.boundary === 'wrap',
    HAS_WALLS: scene.boundary === 'walls',
    HAS_VIEW: any(({ view }) => view),
    HAS_OWN_RULES: any(
      (own) => own.home || own.level || own.cruise || own.attraction || own.predators,
    ),
    HAS_BLIND_SPOT: any(({ fieldOfView }) => fieldOfView < 360),
    HAS_NEAREST: nearest > 0,
    // Rounded up, so that a slider seldom needs another shader.
    MOST_NEAREST: nearest | 7,
    HAS_OBSTACLES: scene.obstacles.length > 0,
    HAS_HUNT: kinds.some(({ rules: { prey, feared } }) => prey | feared),
    HAS_INFLUENCES: scene.influences.length > 0,
    HAS_FORCES: hasForces,
    HAS_NOISE: any(({ noise }) => noise),
  };
}

const TO_SORT = {
  world: ['uniform', 'World'],
  grids: ['uniform', `array<Grid, ${PREDATORS}>`],
  boids: ['read_write', 'array<Boid>'],
  sorted: ['read_write', 'array<Boid>'],
  tally: ['read_write', 'array<atomic<u32>>'],
  starts: ['read_write', 'array<u32>'],
  upper: ['read_write', 'array<Sum>'],
  collisions: ['read_write', 'array<u32>'],
} as const;

const TO_SCAN = {
  lower: ['read_write', 'array<Sum>'],
  upper: ['read_write', 'array<Sum>'],
} as const;

// Eight storage buffers are all that every adapter allows.
const TO_STEP = {
  world: TO_SORT.world,
  grids: TO_SORT.grids,
  params: ['uniform', `array<Params, ${PREDATORS + 1}>`],
  rules: ['uniform', `array<Rules, ${PREDATORS + 1}>`],
  influences: ['uniform', `array<Influence, ${MOST_INFLUENCES}>`],
  slice: ['uniform', 'Slice'],
  boids: TO_SORT.boids,
  sorted: ['read', 'array<Boid>'],
  starts: ['read', 'array<u32>'],
  rows: ['read', 'array<Row>'],
  solids: ['read', 'array<Solid>'],
  segments: ['read', 'array<Segment>'],
  senses: ['read_write', 'array<Sense>'],
  status: ['read_write', 'Status'],
} as const;

const TO_GATHER = {
  choice: ['uniform', 'Choice'],
  boids: ['read', 'array<Boid>'],
  collisions: ['read', 'array<u32>'],
  gathered: ['read_write', 'array<Gathered>'],
} as const;

/** Those of one device, each made once. */
export class Programs {
  private readonly made = new Map<string, Program<string>>();

  constructor(readonly device: GPUDevice) {}

  sort({ HAS_SPECIES }: Features): Program<keyof typeof TO_SORT> {
    return this.once('sort', TO_SORT, { HAS_SPECIES, RADIX }, [WORLD, GRID, SUM], [grid, sort]);
  }

  scan(): Program<keyof typeof TO_SCAN> {
    return this.once('scan', TO_SCAN, { RADIX }, [SUM], [scan]);
  }

  step(features: Features): Program<keyof typeof TO_STEP> {
    const structs = [WORLD, GRID, SUM, PARAMS, RULES, INFLUENCE, SEGMENT, SOLID, SLICE];
    const search = [grid, walk, neighbors];
    const steering = [rules, avoidance, hunt, influences];
    const sources = [random, edge, obstacles, ...search, ...steering, motion, step];
    return this.once('step', TO_STEP, { ...features, MOST_PARTS }, structs, sources);
  }

  gather(): Program<keyof typeof TO_GATHER> {
    return this.once('gather', TO_GATHER, {}, [CHOICE], [gather]);
  }

  private once<Name extends string>(
    name: string,
    bindings: Bindings<Name>,
    values: object,
    structs: { wgsl: string }[],
    sources: string[],
  ): Program<Name> {
    const head = constants(values);
    const program =
      this.made.get(name + head) ??
      new Program<string>(this.device, bindings, [
        head,
        ...structs.map(({ wgsl }) => wgsl),
        ...sources,
      ]);
    this.made.set(name + head, program);
    return program as Program<Name>;
  }
}
