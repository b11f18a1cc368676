import {
  Color,
  InstancedBufferGeometry,
  Mesh,
  Object3D,
  type ColorRepresentation,
  type Intersection,
  type Material,
  type Raycaster,
} from 'three';
import { badValue, wholeNumber } from '../../flock/flock-error.js';
import type { FrameSource } from '../../flock/types.js';
import { isColor, readColors } from '../look/css-colors.js';
import { MeshDrawing } from './mesh-drawing.js';
import type { FlockMeshOptions } from './mesh-options.js';
import { SpeciesMesh } from './species-mesh.js';

declare module 'three' {
  // eslint-disable-next-line @typescript-eslint/no-unused-vars -- it must match three's declaration
  interface Intersection<TIntersected extends Object3D = Object3D> {
    /** Of the boid that a ray has met in a pickable FlockMesh. A predator has none. */
    boidId?: number;
  }
}

function colorOf(given: ColorRepresentation): Color {
  const isValue = typeof given === 'number' || (given as Partial<Color> | undefined)?.isColor;
  if (isValue) return new Color(given);
  const [color] = typeof given === 'string' && isColor(given) ? readColors([given]) : [];
  if (!color) throw badValue('the colour', 'a CSS colour, a number, a Color or null', given);
  return color;
}

/** Draws a flock. Add it to a scene: it follows the flock at each render. */
export class FlockMesh extends Mesh<InstancedBufferGeometry, Material> {
  readonly #flock: FrameSource;
  readonly #options: FlockMeshOptions;
  readonly #drawing: MeshDrawing;
  #time: number | null = null;

  constructor(flock: FrameSource, options: FlockMeshOptions = {}) {
    super(new InstancedBufferGeometry());
    [this.#flock, this.#options] = [flock, options];
    this.#drawing = new MeshDrawing(this, flock, options);
  }

  /**
   * Your clock, in seconds. While it is set, a picture depends only on it and on the flock's step.
   * With null, the mesh follows the wall clock.
   */
  get time(): number | null {
    return this.#time;
  }

  set time(seconds: number | null | undefined) {
    if (!Number.isFinite(seconds ?? 0))
      throw badValue('time', 'a number of seconds or null', seconds);
    this.#time = seconds ?? null;
    this.#drawing.feed.fixTime(seconds ?? undefined);
  }

  /** Gives the boid with this id a colour of its own. With null, it has the look's again. */
  setColorAt(id: number, color: ColorRepresentation | null): void {
    const { colors } = this.#drawing;
    wholeNumber('the id', id, 0, 2 ** 32 - 1);
    if (color === null) colors.delete(id);
    else colors.set(id, colorOf(color));
  }

  /** Another mesh of the same flock, from the same options, in the same place. */
  override clone(recursive = true): this {
    const copy = new FlockMesh(this.#flock, this.#options);
    Object3D.prototype.copy.call(copy, this, false);
    copy.time = this.time;
    for (const child of recursive ? this.children : [])
      if (!(child instanceof SpeciesMesh || 'isBoidInstances' in child)) copy.add(child.clone());
    return copy as this;
  }

  // The renderer calls this before it collects what to draw, so shadows and all passes agree.
  override updateMatrixWorld(force?: boolean): void {
    this.#drawing.catchUp();
    super.updateMatrixWorld(force);
    this.#drawing.awaitRender();
  }

  /** A ray passes through, unless the mesh was made with `pickable`. */
  override raycast(raycaster: Raycaster, intersects: Intersection[]): void {
    if (this.#options.pickable) intersects.push(...this.#drawing.boidsUnder(raycaster));
  }

  /** Frees what it holds on the GPU. The flock itself goes on. */
  override dispose(): void {
    this.#drawing.dispose();
    if ('dispose' in Mesh.prototype) super.dispose(); // not in older versions of three
  }
}
