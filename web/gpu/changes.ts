// What a call will make of a scene, and what that means for boids that are on the GPU.
import type { Call } from '../flock/call-queue.js';
import type { Connection } from '../flock/connection.js';
import { boidCountOf } from '../flock/frames/boid-layout.js';
import type { ArgumentsOf, Place } from '../flock/protocol.js';
import type { Scene } from '../flock/scene.js';

/** The core alone knows what a change to one of these does to the boids. */
const KEYS_THAT_PLACE_BOIDS: (keyof Scene)[] = [
  'count',
  'species',
  'predators',
  'size',
  'boundary',
  'dimensions',
  'seed',
  'homeLayout',
  'homePoints',
];

export const differs = (before: Scene, after: Scene, key: keyof Scene): boolean =>
  before[key] !== after[key] && JSON.stringify(before[key]) !== JSON.stringify(after[key]);

export const placesBoids = (before: Scene, after: Scene): boolean =>
  KEYS_THAT_PLACE_BOIDS.some((key) => differs(before, after, key));

/** It is the last part before the tail: see docs/reference/formats.md. */
function sceneIn(snapshot: Uint8Array): Uint8Array<ArrayBuffer> {
  const header = new DataView(snapshot.buffer, snapshot.byteOffset);
  const end = snapshot.length - header.getUint32(36, true);
  return snapshot.slice(end - header.getUint32(28, true), end);
}

/** The scene as it will be if the core accepts this call. It changes nothing. */
export async function sceneAfter(core: Connection, { name, args }: Call): Promise<Scene> {
  const { scene } = core;
  switch (name) {
    case 'set': {
      const [changes] = args as ArgumentsOf<'set'>;
      return { ...scene, ...(await core.call('preview', [changes.slice()])) };
    }
    case 'restart':
      return core.call('resolve', [(args as ArgumentsOf<'restart'>)[0].slice()]);
    case 'restore':
      try {
        return await core.call('resolve', [sceneIn(args[0] as Uint8Array)]);
      } catch {
        // The core has better words for a damaged snapshot.
        return scene;
      }
    case 'spawn':
      return { ...scene, count: scene.count + (args[0] as number) };
    case 'setBoids':
      return { ...scene, count: boidCountOf(args[0] as Float64Array) };
    default:
      return scene;
  }
}

/** With what has been moved where it is now, and with the keys of `disturb` and `obstruct`. */
export function sceneInForce({ scene, kept }: Connection, disturbance: Partial<Scene>): Scene {
  const placeOf = ({ id }: { id?: string }): Place => (id && kept.moves.get(id)) || {};
  const obstacles = scene.obstacles.map((obstacle) => {
    const { position = obstacle.center, ...turned } = placeOf(obstacle);
    return { ...obstacle, ...turned, center: position };
  });
  return {
    ...scene,
    ...(disturbance.attraction ? disturbance : {}),
    obstacles: [...obstacles, ...(disturbance.obstacles ?? [])],
    influences: scene.influences.map((influence) => ({ ...influence, ...placeOf(influence) })),
  };
}
