// Which scenes the GPU can step.
import { maxPredators, type SceneParameters } from '../flock/generated/schema.js';
import type { Scene } from '../flock/scene.js';
import { BOID_BYTES } from './program.js';
import { kindsOf } from './tables.js';

/** Returns what it has that the GPU lacks, beginning with the key. */
type Check = (scene: Scene) => string | false;

/** A new parameter does not compile until it is listed, so none can be ignored in silence. */
const CHECKS: Record<keyof SceneParameters, Check | 'kernels' | 'core' | 'with another key'> = {
  model: ({ model }) => model !== 'reynolds' && `"model": "${model}"`,
  angularNoise: 'with another key',
  turnRate: 'with another key',
  draft: (scene) => kindsOf(scene).some(({ params }) => params.draft !== 0) && '"draft"',
  obstacles: ({ obstacles }) =>
    obstacles.some(({ shape }) => shape === 'mesh') && '"obstacles" of the shape "mesh"',
  whenCaught: (scene) =>
    scene.whenCaught === 'remove' && hasCatchers(scene) && '"whenCaught": "remove"',
  formation: ({ formation }) => formation !== 0 && '"formation"',
  formationPoints: 'with another key',
  timeline: ({ timeline }) => timeline.length > 0 && '"timeline"',
  timelineLoop: 'with another key',

  // The core places the boids and their homes.
  count: 'core',
  start: 'core',
  homeLayout: 'core',
  homePoints: 'core',

  seed: 'kernels',
  separation: 'kernels',
  alignment: 'kernels',
  cohesion: 'kernels',
  view: 'kernels',
  home: 'kernels',
  level: 'kernels',
  cruise: 'kernels',
  avoidance: 'kernels',
  flee: 'kernels',
  attraction: 'kernels',
  separationRadius: 'kernels',
  alignmentRadius: 'kernels',
  cohesionRadius: 'kernels',
  viewRadius: 'kernels',
  alarmRadius: 'kernels',
  fleeRadius: 'kernels',
  attractorRadius: 'kernels',
  fieldOfView: 'kernels',
  maxNeighbors: 'kernels',
  minSpeed: 'kernels',
  maxSpeed: 'kernels',
  maxForce: 'kernels',
  noise: 'kernels',
  lookAhead: 'kernels',
  predators: 'kernels',
  attractor: 'kernels',
  dimensions: 'kernels',
  size: 'kernels',
  boundary: 'kernels',
  timeStep: 'kernels',
  species: 'kernels',
  influences: 'kernels',
};

export const hasCatchers = ({ species, influences }: Scene): boolean =>
  species.some(({ hunts, catchRadius }) => hunts?.length && catchRadius !== 0) ||
  influences.some((one) => one.kind === 'point' && one.catchRadius);

/** The largest buffer is the log of catches, which has less than this before its entries. */
const HEADER_BYTES = 2 ** 20;

export function mostBoidsOn({ limits }: GPUDevice): number {
  const bytes = Math.min(limits.maxBufferSize, limits.maxStorageBufferBindingSize);
  return Math.floor((bytes - HEADER_BYTES) / BOID_BYTES) - maxPredators;
}

/** Why the GPU cannot step this scene, or '' if it can. */
export function refusalOf(scene: Scene, mostBoids: number): string {
  const lacking = Object.values(CHECKS).flatMap(
    (check) => (typeof check === 'function' && check(scene)) || [],
  );
  if (lacking.length > 0) return `the GPU back end does not support ${lacking.join(' or ')}`;
  return scene.count > mostBoids
    ? `"count" is ${scene.count}, but this GPU has room for ${mostBoids} boids`
    : '';
}
