// What a renderer must know of a flock, beyond what its scene and frames say.
import type { FlockConnection } from './connection.js';
import type { Place, Triangles } from './protocol.js';
import type { FrameSource } from './types.js';

/** By a flock's `frame`, so that a source that gives other frames has none. */
export const connectionsByFrame = new WeakMap<FrameSource['frame'], FlockConnection>();

const builtIn = new Map<string, Triangles>();

// eslint-disable-next-line @typescript-eslint/unbound-method -- it is only a key
const connectionBehind = ({ frame }: FrameSource): FlockConnection | undefined =>
  connectionsByFrame.get(frame);

export const gpuOf = (source: FrameSource): FlockConnection['gpu'] => connectionBehind(source)?.gpu;

/** As `frame().step`, but it has no boids read from a GPU. */
export const stepOf = (source: FrameSource): number =>
  gpuOf(source)?.stepper?.population.step ?? source.frame().step;

/**
 * Where the obstacle or influence with this id has been moved. What it lacks is as in the scene.
 * It is the same object until the next move or change, and is cheap enough for every frame.
 */
export const placeOf = (source: FrameSource, id: string | undefined): Place | undefined =>
  id === undefined ? undefined : connectionBehind(source)?.kept.moves.get(id);

/** Those from `setMesh` or a snapshot. The map is replaced when one of them is. */
export const givenMeshesOf = (source: FrameSource): ReadonlyMap<string, Triangles> | undefined =>
  connectionBehind(source)?.kept.meshes;

/** A source that is no flock has only the built-in meshes that some flock has been asked for. */
export async function meshOf(source: FrameSource, name: string): Promise<Triangles | undefined> {
  const known = givenMeshesOf(source)?.get(name) ?? builtIn.get(name);
  if (known) return known;
  const mesh = await connectionBehind(source)?.call('builtInMesh', [name]);
  if (mesh) builtIn.set(name, mesh);
  return mesh;
}
