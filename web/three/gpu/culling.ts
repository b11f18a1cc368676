// From boids on a GPU to what a picture needs of them, without leaving it: an instance for each
// creature that is near, and a colour for each speck.
import { Color, Matrix4, type BufferGeometry, type Camera, type Object3D } from 'three';
import type { Population } from '../../gpu/population.js';
import { constants, createBuffer, Program, submit } from '../../gpu/program.js';
import { Struct } from '../../gpu/struct.js';
import { PREDATORS } from '../../gpu/tables.js';
import { CREATURES } from '../creatures/creatures.js';
import { LOOK, MAX_COLORS } from '../look/look-keys.js';
import { COLLISION_COLORS } from '../look/look.js';
import type { BoidFeed } from '../mesh/boid-feed.js';
import { HUNTER_BEAT, PREDATOR_SIZE } from '../mesh/boid-shader.js';
import type { Role } from '../mesh/cast.js';
import { MAX_KEEP_OUTS } from '../mesh/keep-out.js';
import { isSketched } from '../mesh/troupe.js';
import cull from './cull.wgsl?raw';
import { measure, type Outline } from './outline.js';

/** A creature that is shorter than this covers less than one pixel. */
const SPECK_PIXELS = 2.5;
/** In one role. Any more are specks, however near. */
const MOST_CREATURES = 2 ** 20;

const VIEW = new Struct('View', {
  modelView: 'mat4x4f',
  projection: 'mat4x4f',
  keepOuts: `array<vec4f, ${MAX_KEEP_OUTS}>`,
  collisionColors: 'array<vec4f, 3>',
  predatorColor: 'vec3f',
  height: 'f32',
  time: 'f32',
  lag: 'f32',
  clearance: 'f32',
  total: 'u32',
  species: 'u32',
  isTinted: 'u32',
  hasGaps: 'u32',
  hasSpecks: 'u32',
  keepOutCount: 'u32',
  keepOutDeflects: 'u32',
});

const ROLE = new Struct('Role', {
  colors: `array<vec4f, ${MAX_COLORS}>`,
  gait: 'vec3f',
  bank: 'f32',
  level: 'vec3f',
  size: 'f32',
  sizeVariation: 'f32',
  length: 'f32',
  area: 'f32',
  shade: 'f32',
  minSpeed: 'f32',
  maxSpeed: 'f32',
  colorBy: 'u32',
  colorCount: 'u32',
  species: 'u32',
  first: 'u32',
});

const BINDINGS = {
  view: ['uniform', 'View'],
  role: ['uniform', 'Role'],
  boids: ['read', 'array<Boid>'],
  rows: ['read', 'array<Row>'],
  collisions: ['read', 'array<u32>'],
  specks: ['read_write', 'array<vec2u>'],
  matrices: ['read_write', 'array<mat4x4f>'],
  tints: ['read_write', 'array<vec4f>'],
  strokes: ['read_write', 'array<Stroke>'],
  draw: ['read_write', 'Draw'],
} as const;

export const BYTES = { speck: 8, matrix: 64, tint: 16, stroke: 32 };

/** The creatures of one role. It is replaced when its shape or its room changes. */
export interface Creatures extends Outline {
  geometry: BufferGeometry;
  buffers: Record<'role' | 'matrices' | 'tints' | 'strokes' | 'draw', GPUBuffer>;
  capacity: number;
  source: unknown;
}

export interface Culled {
  creatures: Creatures[];
  /** A colour for each of `boids`, if the flock is large enough to have specks. */
  specks: GPUBuffer | undefined;
  boids: GPUBuffer;
  total: number;
}

const speciesIn = ({ group }: Role): number => (group === undefined ? 2 ** 31 - 1 : 1 << group);

function countIn({ group }: Role, { census, count, predators }: Population): number {
  if (group === undefined) return count + predators;
  return group === PREDATORS ? predators : (census[group] ?? 0);
}

export class Culling {
  private readonly view: GPUBuffer;
  private specks: GPUBuffer | undefined;
  private creatures: Creatures[] = [];

  private constructor(
    readonly device: GPUDevice,
    private readonly program: Program<keyof typeof BINDINGS>,
    private readonly kernel: GPUComputePipeline,
  ) {
    this.view = createBuffer(device, VIEW.bytes);
  }

  static async on(device: GPUDevice): Promise<Culling> {
    const modes = LOOK.colorBy.choices.map((name, at) => [`BY_${name.toUpperCase()}`, at]);
    const sizes = Object.entries({ SPECK_PIXELS, PREDATOR_SIZE, HUNTER_BEAT });
    const program = new Program(device, BINDINGS, [
      constants(Object.fromEntries(modes) as object),
      ...sizes.map(([name, value]) => `const ${name} = ${value};`),
      VIEW.wgsl,
      ROLE.wgsl,
      cull,
    ]);
    return new Culling(device, program, await program.kernel('cull'));
  }

  /** For a picture of the feed's mesh that is `height` pixels high. */
  cull(feed: BoidFeed, population: Population, picture: Picture): Culled {
    const { device, view, program, kernel } = this;
    const { roles, isLarge } = feed.drawn;
    const { whole: boids, rows, collisions } = population;
    const total = population.count + population.predators;
    const speckBytes = BYTES.speck * (isLarge ? Math.max(1, total) : 1);
    if (this.specks?.size !== speckBytes) {
      this.specks?.destroy();
      this.specks = createBuffer(device, speckBytes);
    }
    const { specks } = this;
    device.queue.writeBuffer(view, 0, packView(feed, population, picture));

    const before = this.creatures;
    this.creatures = roles.map((role, at) =>
      this.creaturesOf(feed, role, countIn(role, population), before[at]),
    );
    for (const old of before) if (!this.creatures.includes(old)) destroy(old);
    const dispatches = this.creatures.map((creatures, at) => {
      const role = roles[at] as Role;
      const { buffers, corners } = creatures;
      const first = role.group === PREDATORS ? population.count : 0;
      device.queue.writeBuffer(buffers.role, 0, packRole(feed, role, creatures, first));
      device.queue.writeBuffer(buffers.draw, 0, new Uint32Array([corners, 0]));
      const bound = program.bind({ view, boids, rows, collisions, specks, ...buffers });
      return { kernel, bound, threads: total - first };
    });
    submit(device, dispatches);
    const hasSpecks = isLarge && roles.length > 0;
    return { creatures: this.creatures, specks: hasSpecks ? specks : undefined, boids, total };
  }

  destroy(): void {
    this.view.destroy();
    this.specks?.destroy();
    this.creatures.forEach(destroy);
  }

  private creaturesOf(feed: BoidFeed, role: Role, count: number, old?: Creatures): Creatures {
    const { own, isLarge } = feed.drawn;
    const { sketch, shape } = CREATURES[role.look.creature];
    const make = isSketched(role, isLarge) ? sketch : shape;
    const source = own?.geometry ?? make;
    const capacity = Math.min(MOST_CREATURES, 2 ** Math.ceil(Math.log2(Math.max(64, count))));
    if (old?.source === source && old.capacity === capacity) return old;
    const geometry = own?.geometry ?? make();
    const sized = createBuffer.bind(undefined, this.device);
    const buffers = {
      role: sized(ROLE.bytes),
      matrices: sized(BYTES.matrix * capacity),
      tints: sized(BYTES.tint * capacity),
      strokes: sized(BYTES.stroke * capacity),
      // The five numbers of an indexed draw.
      draw: sized(20),
    };
    return { geometry, buffers, capacity, source, ...measure(geometry) };
  }
}

function destroy({ buffers }: Creatures): void {
  for (const buffer of Object.values(buffers)) buffer.destroy();
}

interface Picture {
  mesh: Object3D;
  camera: Camera;
  height: number;
  /** Whether its material takes the look's colours. */
  isTinted: boolean;
}

function packView(feed: BoidFeed, population: Population, picture: Picture): ArrayBuffer {
  const { uniforms, drawn } = feed;
  const { count, predators, ids } = population;
  const { mesh, camera, height } = picture;
  return VIEW.pack([
    {
      modelView: new Matrix4().multiplyMatrices(camera.matrixWorldInverse, mesh.matrixWorld)
        .elements,
      projection: camera.projectionMatrix.elements,
      keepOuts: uniforms.keepOuts.value.flatMap(({ x, y, z, w }) => [x, y, z, w]),
      keepOutCount: uniforms.keepOutCount.value,
      keepOutDeflects: Number(uniforms.keepOutDeflects.value),
      collisionColors: COLLISION_COLORS.flatMap(({ from, color }) => [...new Color(color), from]),
      predatorColor: [...uniforms.boidPredatorColor.value],
      height,
      time: feed.time,
      lag: feed.lag,
      clearance: uniforms.boidClearance.value,
      total: count + predators,
      species: drawn.roles.reduce((set, role) => set | speciesIn(role), 0),
      isTinted: Number(picture.isTinted),
      hasGaps: Number(ids.at(-1) !== count - 1),
      hasSpecks: Number(drawn.isLarge),
    },
  ]);
}

function packRole(feed: BoidFeed, role: Role, outline: Outline, first: number): ArrayBuffer {
  const { own } = feed.drawn;
  const { look, colors, speeds, hunts, group } = role;
  const [sway, flap, beats] = own ? [0, 0, 0] : CREATURES[look.creature].gait;
  const { bank, isFromAbove } = feed.posture.species[group ?? PREDATORS] ?? feed.posture;
  return ROLE.pack([
    {
      ...outline,
      colors: colors.slice(0, MAX_COLORS).flatMap((color) => [...color, 1]),
      colorCount: Math.min(colors.length, MAX_COLORS),
      colorBy: LOOK.colorBy.choices.indexOf(look.colorBy),
      gait: [sway, flap, beats * (hunts ? HUNTER_BEAT : 1)],
      bank: isFromAbove ? 0 : bank,
      level: isFromAbove ? [0, 0, 1] : [0, 1, 0],
      size: look.creatureSize / (own?.size ?? 1),
      sizeVariation: feed.uniforms.boidSizeVariation.value,
      minSpeed: speeds[0],
      maxSpeed: speeds[1],
      species: speciesIn(role),
      first,
    },
  ]);
}
