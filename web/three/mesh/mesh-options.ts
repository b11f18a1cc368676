import type { AnimationClip, BufferGeometry, Material, Mesh, Object3D } from 'three';
import type { Facing } from '../look/look-keys.js';
import type { FromGpu } from './from-gpu.js';

/** @internal */
export const FROM_GPU = Symbol();

export interface ModelOptions {
  /** A loaded glTF, or any object with meshes under it. It is scaled to the look's `creatureSize`. */
  model?: Object3D | { scene: Object3D; animations?: AnimationClip[] };
  /**
   * What the model plays: one of its clips, the name of one, or the built-in "swim" or "flap".
   * By default its first clip. With null or "none" it is rigid.
   */
  clip?: AnimationClip | string | null;
  /** Which way the model faces as it is. By default "+z", as glTF asks. */
  facing?: Facing;
}

export interface FlockMeshOptions extends ModelOptions {
  /** One boid, facing +z with its back to +y, in world units. By default the scene's creature. */
  geometry?: BufferGeometry;
  /** Whatever a Mesh takes. One of three's built-in materials is copied, so make later changes to `mesh.material`. */
  material?: Material | Material[];
  /** The species to draw, by name. By default it draws all, and the predators. */
  species?: string | readonly string[];
  /** The share by which a boid may be smaller or larger. By default 0.15 for a creature, and else 0. */
  sizeVariation?: number;
  /** Whether a Raycaster hits the boids. Each hit has a `boidId`. */
  pickable?: boolean;
  /** @internal */
  [FROM_GPU]?: (mesh: Mesh) => FromGpu;
}
