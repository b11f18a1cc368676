// Influences as kernels/influences.wgsl reads them.
import type { Influence, Vector } from '../flock/entries.js';
import type { Scene } from '../flock/scene.js';
import { gustAt } from './random.js';
import { Struct, type ValuesOf } from './struct.js';
import { includes, perAxis, PREDATORS, setOf } from './tables.js';

export const MOST_INFLUENCES = 256;

export const INFLUENCE = new Struct('Influence', {
  position: 'vec3f',
  radius: 'f32',
  weight: 'f32',
  catchRadius: 'f32',
  species: 'u32',
  length: 'f32',
  loops: 'u32',
  firstSegment: 'u32',
  endSegment: 'u32',
});

export const SEGMENT = new Struct('Segment', {
  middle: 'vec3f',
  halfLength: 'f32',
  direction: 'vec3f',
  along: 'f32',
});

type Segment = ValuesOf<typeof SEGMENT>;

/** In a resolved scene, only these may be left out. */
type Resolved<Given = Influence> = Given extends Influence
  ? Required<Omit<Given, 'id' | 'species'>> & Pick<Given, 'species'>
  : never;

const flattened = ({ dimensions }: Scene, vector: Vector): Vector =>
  perAxis((axis) => (axis < dimensions ? vector[axis] : 0));

const speciesUnder = (scene: Scene, { species }: Resolved): number =>
  species?.length ? setOf(scene, species) : 0xffff;

/** As in cpp/core/step/path.cpp. */
function segmentsOf(
  scene: Scene,
  { points, position, loop }: Resolved & { kind: 'path' },
): { segments: Segment[]; length: number } {
  const placed = points.map((point) =>
    flattened(
      scene,
      perAxis((axis) => point[axis] + position[axis]),
    ),
  );
  let length = 0;
  const segments = placed.slice(0, loop ? undefined : -1).map((from, at) => {
    const to = placed[(at + 1) % placed.length] as Vector;
    const own = Math.hypot(...perAxis((axis) => to[axis] - from[axis]));
    length += own;
    return {
      middle: perAxis((axis) => (from[axis] + to[axis]) / 2),
      direction: perAxis((axis) => own && (to[axis] - from[axis]) / own),
      halfLength: own / 2,
      along: length - own / 2,
    };
  });
  return { segments, length };
}

/** Each keeps its index. A wind acts on no species here, because `windsAt` has it. */
export function influencesOf(scene: Scene): {
  influences: ValuesOf<typeof INFLUENCE>[];
  segments: Segment[];
} {
  const segments: Segment[] = [];
  const influences = (scene.influences as Resolved[]).map((one) => {
    const none = { radius: 0, catchRadius: 0, length: 0, loops: 0, firstSegment: 0, endSegment: 0 };
    if (one.kind === 'wind') return { ...none, position: [0, 0, 0], weight: 0, species: 0 };
    const position = flattened(scene, one.position);
    const point = { ...none, ...one, position, species: speciesUnder(scene, one) };
    if (one.kind === 'point') return point;
    const { segments: own, length } = segmentsOf(scene, one);
    const firstSegment = segments.length;
    const endSegment = segments.push(...own);
    return { ...point, length, loops: Number(one.loop), firstSegment, endSegment };
  });
  return { influences, segments };
}

/** Four numbers for each species: its winds, each times its weight. */
export function windsAt(scene: Scene, step: number): number[] {
  const sums = new Array<number>(4 * PREDATORS).fill(0);
  for (const [index, wind] of (scene.influences as Resolved[]).entries()) {
    if (wind.kind !== 'wind') continue;
    const periods = (step * scene.timeStep) / wind.gustPeriod;
    const [period, phase] = [Math.floor(periods), periods % 1];
    const eased = phase * phase * (3 - 2 * phase);
    const [from, to] = [gustAt(scene, index, period), gustAt(scene, index, period + 1)];
    const steady = flattened(scene, wind.velocity);
    const strength = wind.gust * Math.hypot(...steady);
    const now = perAxis(
      (axis) => steady[axis] + strength * (from[axis] * (1 - eased) + to[axis] * eased),
    );
    const species = speciesUnder(scene, wind);
    for (const [at, sum] of sums.entries())
      if (includes(species, at >> 2)) sums[at] = sum + wind.weight * (now[at % 4] ?? 0);
  }
  return sums;
}
