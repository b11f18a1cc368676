// A scene's numbers as the kernels read them: for the world, and for each species.
import {
  parameterTypes,
  type SceneParameters,
  type Species,
  type Vector,
} from '../flock/generated/schema.js';
import { speedsOf } from '../flock/poses/species.js';
import type { Scene } from '../flock/scene.js';
import { Struct, type FieldType, type ValuesOf } from './struct.js';

/** The index of the predators, after any species. */
export const PREDATORS = 16;
/** As in the core. */
const RESPONSE_TIME = 0.5;
const EDGE_OF_SPACE = 10_000;

const WGSL_TYPES: Record<string, FieldType> = { number: 'f32', integer: 'u32', vector: 'vec3f' };

/** The parameters that the kernels follow. */
export const KEYS_OF_KERNELS = [
  ...['separation', 'alignment', 'cohesion', 'view', 'home', 'level', 'cruise'],
  ...['separationRadius', 'alignmentRadius', 'cohesionRadius', 'viewRadius'],
  ...['fieldOfView', 'maxNeighbors', 'minSpeed', 'maxSpeed', 'maxForce', 'noise'],
  ...['obstacles', 'avoidance', 'lookAhead', 'alarmRadius'],
  ...['predators', 'flee', 'fleeRadius', 'attraction', 'attractor', 'attractorRadius'],
  ...['dimensions', 'size', 'boundary', 'timeStep', 'seed', 'species', 'influences'],
] as (keyof SceneParameters)[];

/** Those that are numbers or vectors, with their types from the core's table. */
export const PARAMS = new Struct(
  'Params',
  Object.fromEntries(
    KEYS_OF_KERNELS.flatMap((name) => {
      const own = WGSL_TYPES[parameterTypes[name]];
      return own ? [[name, own]] : [];
    }),
  ),
);

export const RULES = new Struct('Rules', {
  calm: 'vec3f',
  edgeOfSight: 'f32',
  urgencyPerDepth: 'vec3f',
  reach: 'f32',
  reachAmongOthers: 'f32',
  mates: 'u32',
  prey: 'u32',
  feared: 'u32',
  shelter: 'f32',
  chase: 'f32',
  huntRadius: 'f32',
  catchRadius: 'f32',
});

type Rules = ValuesOf<typeof RULES>;

/** One species, or the whole flock if it has none. */
export interface Kind {
  params: Scene;
  rules: Rules;
}

export const perAxis = (value: (axis: 0 | 1 | 2) => number): Vector => [
  value(0),
  value(1),
  value(2),
];

/** A bit for each. */
export const setOf = ({ species }: Scene, names: readonly string[] = []): number =>
  species.reduce((set, { name }, at) => (names.includes(name) ? set | (1 << at) : set), 0);

export const includes = (set: number, species: number): boolean => ((set >> species) & 1) === 1;

/** As in cpp/core/world/edge.hpp. */
function marginOf({
  size,
  boundary,
  maxSpeed,
  maxForce,
}: Scene): Pick<Rules, 'calm' | 'urgencyPerDepth'> {
  const force = Math.max(1e-9, Math.min(maxForce, (2 * maxSpeed) / RESPONSE_TIME));
  const margin = perAxis((axis) =>
    Math.min(size[axis] / 4, maxSpeed * RESPONSE_TIME + (2 * maxSpeed ** 2) / force),
  );
  return {
    calm: perAxis((axis) => size[axis] / 2 - (boundary === 'walls' ? margin[axis] : 0)),
    urgencyPerDepth: perAxis((axis) => (margin[axis] > 0 ? 1.5 / margin[axis] : 0)),
  };
}

function rulesOf(params: Scene, scene: Scene, at: number): Rules {
  const species: Partial<Species> = scene.species[at] ?? {};
  const radiusOf = (rule: 'separation' | 'view' | 'alignment' | 'cohesion'): number =>
    params[rule] === 0 ? 0 : params[`${rule}Radius`];
  const reachAmongOthers = Math.max(radiusOf('separation'), radiusOf('view'));
  const cosine = Math.cos((params.fieldOfView * Math.PI) / 360);
  const hunters = scene.species.filter(({ hunts }) => hunts?.includes(species.name ?? ''));
  return {
    ...marginOf(params),
    edgeOfSight: params.fieldOfView >= 360 ? -2 : cosine * Math.abs(cosine),
    reach: Math.max(reachAmongOthers, radiusOf('alignment'), radiusOf('cohesion')),
    reachAmongOthers,
    mates: setOf(scene, species.flocksWith) | (1 << at),
    prey: setOf(scene, species.hunts),
    feared: setOf(scene, [...(species.flees ?? []), ...hunters.map(({ name }) => name)]),
    shelter: species.shelter ?? 0,
    chase: species.chase ?? 0,
    huntRadius: species.huntRadius ?? 0,
    catchRadius: species.catchRadius ?? 0,
  };
}

export function kindsOf(scene: Scene): Kind[] {
  if (scene.species.length === 0) return [{ params: scene, rules: rulesOf(scene, scene, 0) }];
  return scene.species.map((species, at) => {
    const [minSpeed, maxSpeed] = speedsOf(scene, species);
    const params = { ...scene, ...species, minSpeed, maxSpeed } as Scene;
    return { params, rules: rulesOf(params, scene, at) };
  });
}

/** As in cpp/core/step/predators.cpp. They heed the boids' margin. */
function predatorsOf(scene: Scene): Kind {
  const params = {
    ...scene,
    seed: ~scene.seed >>> 0,
    minSpeed: 0.9 * scene.maxSpeed,
    maxSpeed: 1.3 * scene.maxSpeed,
    separationRadius: 2 * scene.separationRadius,
    lookAhead: 1.5 * scene.lookAhead,
    noise: 0,
  };
  return { params, rules: rulesOf(scene, scene, PREDATORS) };
}

export function packKinds(scene: Scene, kinds: Kind[]): Record<'params' | 'rules', ArrayBuffer> {
  const predators = predatorsOf(scene);
  const all = Array.from({ length: PREDATORS + 1 }, (_, at) => kinds[at] ?? predators);
  return {
    params: PARAMS.pack(all.map(({ params }) => params as unknown as ValuesOf<typeof PARAMS>)),
    rules: RULES.pack(all.map(({ rules }) => rules)),
  };
}

export const WORLD = new Struct('World', {
  limit: 'vec3f',
  skin: 'f32',
  perSize: 'vec3f',
  widestMargin: 'f32',
  count: 'u32',
  predators: 'u32',
  species: 'u32',
  solids: 'u32',
  influences: 'u32',
  parts: 'u32',
});

/** So that a boid at the limit is within the world in float64 too. */
function roundedDown(length: number): number {
  const rounded = Math.fround(length);
  return rounded > length ? Math.fround(rounded * (1 - 2 ** -23)) : rounded;
}

export function edgeOf(
  { boundary, size }: Scene,
  kinds: Kind[],
): Pick<ValuesOf<typeof WORLD>, 'limit' | 'perSize' | 'skin' | 'widestMargin'> {
  const limit = perAxis((axis) =>
    boundary === 'open' ? EDGE_OF_SPACE : roundedDown(size[axis] / 2),
  );
  return {
    limit,
    perSize: perAxis((axis) => 0.5 / limit[axis]),
    // The gap that boids keep from a surface must be some steps of a float32.
    skin: 2 ** -20 * Math.max(...size),
    widestMargin: Math.max(...kinds.map(({ params }) => params.separationRadius / 2)),
  };
}
