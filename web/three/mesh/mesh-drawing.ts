// A flock is drawn fastest by a vertex shader that reads each boid from a texture. That needs
// WebGLRenderer and the mesh's own material, so any other render gets three's own instancing.
import type { BufferGeometry, Color, Intersection, Material, Raycaster } from 'three';
import { badValue, FlockError } from '../../flock/flock-error.js';
import { noFrame } from '../../flock/frames/layout.js';
import { speciesOf } from '../../flock/poses/species.js';
import type { FrameSource } from '../../flock/types.js';
import { disposeFigure, type Figure } from '../instances/figure.js';
import { canAnimate, InstancedFlock } from '../instances/instanced-flock.js';
import { boidsUnder } from '../instances/pick.js';
import { figureOfModel } from '../models/model-figure.js';
import { requireFlock } from '../require-flock.js';
import { beforeNextRender, type Pass } from './before-render.js';
import { BoidFeed } from './boid-feed.js';
import { SIZE_VARIATION } from './boid-shader.js';
import type { FromGpu } from './from-gpu.js';
import { creatureMaterial, giveShadows } from './materials.js';
import {
  allowInstancedMorphs,
  faultIn,
  placingCopyOf,
  requireMaterials,
  type Materials,
} from './mesh-material.js';
import { FROM_GPU, type FlockMeshOptions } from './mesh-options.js';
import { plainGeometry } from './plain-geometry.js';
import type { BoidMesh } from './species-mesh.js';

/** In a material's `userData`, so that its clones show the look's colours too. */
const TINTED = 'takesFlockColors';

let heldTime: number | undefined;

/** The wall clock, held for all the passes that make up one picture. */
function pictureTime(): number {
  if (heldTime === undefined) queueMicrotask(() => (heldTime = undefined));
  return (heldTime ??= performance.now() / 1000);
}

function requireSpecies(flock: FrameSource, name: string): void {
  const names = speciesOf(flock.scene).map((species) => species.name);
  if (names.includes(name)) return;
  const allowed =
    names.length > 0 ? `one of ${names.join(', ')}` : 'left out, as the scene has none';
  throw badValue('species', allowed, name);
}

function requireOptions(flock: FrameSource, options: FlockMeshOptions): void {
  const { geometry, model, material, species = [], sizeVariation = 0 } = options;
  requireFlock(flock, 'frame');
  for (const name of [species].flat()) requireSpecies(flock, name);
  if (material) requireMaterials(material);
  if (geometry && model) throw new FlockError('give a geometry or a model, but not both');
  if (!(typeof sizeVariation === 'number' && sizeVariation >= 0 && sizeVariation < 1))
    throw badValue('sizeVariation', 'a number from 0 to below 1', sizeVariation);
}

/** All that a FlockMesh keeps to itself. */
export class MeshDrawing {
  readonly feed: BoidFeed;
  readonly colors = new Map<number, Color>();
  private readonly instanced: InstancedFlock;
  private readonly model: Figure | undefined;
  private readonly firstShape: BufferGeometry | undefined;
  /** The material that places the boids, for as long as it has this hook. */
  private readonly placing: { material: Material; hook: unknown };
  private readonly owned: Material[];
  private readonly refused = new WeakSet<Materials>();
  private readonly fromGpu: FromGpu | undefined;
  private batch: BoidMesh['geometry'];
  private lastPass: Pass | undefined;

  constructor(
    private readonly mesh: BoidMesh,
    flock: FrameSource,
    private readonly options: FlockMeshOptions,
  ) {
    requireOptions(flock, options);
    const { geometry, material, species, sizeVariation } = options;
    this.firstShape = geometry && plainGeometry(geometry);
    this.model = options.model === undefined ? undefined : figureOfModel(options);
    this.feed = new BoidFeed(
      flock,
      mesh,
      undefined,
      species === undefined ? undefined : [species].flat(),
    );
    const fromGpu = (this.fromGpu = options[FROM_GPU]?.(mesh));
    const nobody = noFrame();
    this.feed.standIn = (population) =>
      fromGpu?.takes(this.feed, population) && !this.needsFrames() ? nobody : undefined;
    this.instanced = new InstancedFlock(mesh, this.feed, {
      modelOf: () => this.model,
      sizeVariation,
    });

    const { uniforms } = this.feed;
    const copy = material && placingCopyOf(material, uniforms);
    const fault = material && !copy && faultIn(material);
    if (fault) throw fault;
    const own = copy ?? creatureMaterial(uniforms);
    if (!copy) own.userData[TINTED] = true;
    // eslint-disable-next-line @typescript-eslint/unbound-method -- it is only compared
    this.placing = { material: own, hook: own.onBeforeCompile };
    this.owned = [own, ...giveShadows(mesh, uniforms)];
    mesh.material = (copy ?? material ?? own) as Material;
    // Its geometry's bounds are those of one boid at the origin, and say nothing about the flock.
    mesh.frustumCulled = false;
    this.batch = mesh.geometry;
    this.setShape(this.firstShape);
    this.catchUp();
  }

  catchUp(): void {
    const { mesh, batch } = this;
    const assigned: BufferGeometry = mesh.geometry;
    if (assigned !== batch) {
      mesh.geometry = batch;
      // One of its own comes back when react-three-fiber takes a child geometry away.
      this.setShape(
        assigned.hasAttribute('boidInBatch') ? this.firstShape : plainGeometry(assigned),
      );
    }
    this.feed.update(pictureTime());
    this.batch = mesh.geometry;
  }

  awaitRender(): void {
    // What is rendered may be no scene, and then the last pass is the best guess.
    if (!beforeNextRender(this.mesh, this.prepare)) this.prepare(this.lastPass);
  }

  boidsUnder(raycaster: Raycaster): Intersection[] {
    this.catchUp();
    return this.instanced
      .casts()
      .flatMap((cast) => boidsUnder(raycaster, this.mesh, this.feed, cast));
  }

  dispose(): void {
    for (const resource of [...this.owned, this.batch, this.instanced, this.feed])
      resource.dispose();
    if (this.model) disposeFigure(this.model);
    this.fromGpu?.dispose();
  }

  private needsFrames(): boolean {
    const { model, options, colors, feed, mesh } = this;
    const hasParts = Array.isArray(mesh.material);
    return (
      !!(model ?? options.pickable) || colors.size > 0 || feed.posture.showsCrowding || hasParts
    );
  }

  private setShape(shape: BufferGeometry | undefined): void {
    const { material } = this.placing;
    this.feed.setShape(shape);
    this.feed.uniforms.boidSizeVariation.value =
      this.options.sizeVariation ?? (shape ? 0 : SIZE_VARIATION);
    if (!material.userData[TINTED]) return;
    material.vertexColors = shape?.hasAttribute('color') ?? true;
    material.needsUpdate = true;
  }

  private readonly prepare = (pass: Pass | undefined): void => {
    const { mesh, placing, instanced, colors, refused } = this;
    this.lastPass = pass;
    const own: Materials = mesh.material;
    const override = pass?.scene.overrideMaterial;
    const isPlaced = own === placing.material && own.onBeforeCompile === placing.hook;
    const isWebGL = pass ? pass.renderer.isWebGLRenderer === true : true;
    const isTinted = [own].flat().some(({ userData }) => userData[TINTED]);
    this.fromGpu?.show(this.feed, this.needsFrames() ? undefined : pass, {
      isTinted,
      own: placing.material,
    });
    // That may have found that this renderer needs frames.
    if (this.feed.population && !this.fromGpu?.isPossible) this.catchUp();
    if (this.feed.population) {
      instanced.hide(true);
      return;
    }
    if (isPlaced && isWebGL && !override && !this.model && colors.size === 0) {
      instanced.hide();
      return;
    }
    const used = override ?? own;
    const fault = faultIn(used);
    if (fault) {
      instanced.hide(true);
      // Once, so that the rest of the scene is still drawn.
      if (refused.has(used)) return;
      refused.add(used);
      throw fault;
    }
    if (canAnimate) allowInstancedMorphs(used);
    const keepsModels = own === placing.material && !this.options.material;
    instanced.show({ pass, isTinted, colors }, (part) => (keepsModels && part ? part : own));
  };
}
