// Which scenes the GPU can step.
import { parameters } from '../flock/generated/parameters.js';
import { maxPredators } from '../flock/generated/schema.js';
import type { Scene } from '../flock/scene.js';
import { BOID_BYTES } from './program.js';
import { SHAPES } from './solids.js';
import { KEYS_OF_KERNELS, kindsOf } from './tables.js';

/** The core places the boids and their homes. The rest do nothing unless a key that is refused does. */
const KEYS_OF_NO_CONCERN = [
  ...['count', 'start', 'homeLayout', 'homePoints'],
  ...['angularNoise', 'turnRate', 'formationPoints', 'timelineLoop', 'whenCaught'],
];

/** Any other must have its default. So a rule that is added to the core is not ignored in silence. */
function keysLackingFor(scene: Scene): string[] {
  const kinds = kindsOf(scene);
  return parameters
    .filter(({ name }) => ![...KEYS_OF_KERNELS, ...KEYS_OF_NO_CONCERN].includes(name))
    .filter(({ name, initial }) =>
      kinds.some(({ params }) => JSON.stringify(params[name]) !== JSON.stringify(initial)),
    )
    .map(({ name, type }) =>
      type === 'choice' ? `"${name}": ${JSON.stringify(scene[name])}` : `"${name}"`,
    );
}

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
  const lacking = keysLackingFor(scene);
  const shape = scene.obstacles.find((one) => !SHAPES.includes(one.shape))?.shape;
  if (shape) lacking.push(`"obstacles" of the shape "${shape}"`);
  if (scene.whenCaught === 'remove' && hasCatchers(scene)) lacking.push('"whenCaught": "remove"');
  if (lacking.length > 0) return `the GPU back end does not support ${lacking.join(' or ')}`;
  return scene.count > mostBoids
    ? `"count" is ${scene.count}, but this GPU has room for ${mostBoids} boids`
    : '';
}
