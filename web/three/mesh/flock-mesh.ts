import {
  DoubleSide,
  Mesh,
  MeshDepthMaterial,
  MeshDistanceMaterial,
  MeshPhongMaterial,
  InstancedBufferGeometry,
  RGBADepthPacking,
  Vector3,
  type BufferGeometry,
  type Material,
} from 'three';
import type { Scene } from '../../flock/scene.js';
import type { FrameSource, Frame } from '../../flock/types.js';
import { LOOK_CHOICES, readLook } from '../look.js';
import { batchOf } from './batch-geometry.js';
import { createUniforms, drawBoidsWith, type BoidUniforms } from './boid-shader.js';
import { BoidTexture } from './boid-texture.js';
import { CREATURES } from './creatures.js';
import { Crowding } from './crowding.js';
import { DisplayClock } from './display-clock.js';

export interface FlockMeshOptions {
  /** One boid, facing +z with its back to +y, in world units. By default the scene's creature. */
  geometry?: BufferGeometry;
  /** Any built-in mesh material. It is copied: make later changes to `mesh.material`. */
  material?: Material;
}

/** Above this many boids, creatures are drawn as sketches. */
const MAX_DETAILED = 12_000;

function ownCopyOf(material: Material): Material {
  const copy = material.clone();
  copy.onBeforeCompile = material.onBeforeCompile.bind(material);
  copy.customProgramCacheKey = material.customProgramCacheKey.bind(material);
  return copy;
}

/** Draws a whole flock and its predators in one call. Add it to a scene: it follows the flock at each render. */
export class FlockMesh extends Mesh<InstancedBufferGeometry, Material> {
  private readonly texture = new BoidTexture();
  private readonly uniforms: BoidUniforms = createUniforms(this.texture.uniform);
  private readonly clock = new DisplayClock();
  private shown: { scene?: Scene; frame?: Frame; shape?: unknown } = {};
  private bank = 0;
  private crowding: Crowding | undefined;

  constructor(
    private readonly flock: FrameSource,
    private readonly options: FlockMeshOptions = {},
  ) {
    super(new InstancedBufferGeometry());
    const { geometry, material } = options;
    const creatureMaterial = (): Material =>
      new MeshPhongMaterial({
        vertexColors: !geometry || geometry.hasAttribute('color'),
        side: DoubleSide,
        shininess: 40,
        specular: 0x555555,
      });
    this.material = drawBoidsWith(
      material ? ownCopyOf(material) : creatureMaterial(),
      this.uniforms,
      !material,
    );
    // Older versions of three read shadow maps in this packing.
    const depth = new MeshDepthMaterial({ depthPacking: RGBADepthPacking });
    this.customDepthMaterial = drawBoidsWith(depth, this.uniforms, false);
    this.customDistanceMaterial = drawBoidsWith(new MeshDistanceMaterial(), this.uniforms, false);
    // Its geometry's bounds are those of one boid at the origin, and say nothing about the flock.
    this.frustumCulled = false;
    this.update();
  }

  /** @internal The simulated time that is being shown. */
  get time(): number {
    return this.clock.time;
  }

  /** @internal Boids nearer to the camera than this shrink away, so as not to fill the picture. */
  set clearance(distance: number) {
    this.uniforms.boidClearance.value = distance;
  }

  /** @internal Where a boid is being shown, which is a little behind its frame. */
  positionOf(id: number, into = new Vector3()): Vector3 {
    const { boids = [] } = this.shown.frame ?? {};
    const lag = this.uniforms.boidLag.value;
    const along = (at: number): number => (boids[at] ?? 0) - lag * (boids[at + 3] ?? 0);
    return into.set(along(9 * id), along(9 * id + 1), along(9 * id + 2));
  }

  /** @internal Catches up with the flock. Returns whether the picture has changed. */
  update(): boolean {
    const { scene } = this.flock;
    const frame = this.flock.frame();
    const { shown, uniforms } = this;
    const isNew = scene !== shown.scene || frame !== shown.frame;
    if (scene !== shown.scene) this.applyLook(scene);
    if (isNew) {
      this.texture.update(frame, scene, this.bank, this.crowding);
      const { count } = this.texture;
      uniforms.boidCount.value = count;
      this.geometry.instanceCount = Math.ceil(count / uniforms.boidsPerInstance.value);
      shown.scene = scene;
      shown.frame = frame;
    }
    const before = this.clock.time;
    uniforms.boidLag.value = this.clock.advance(
      frame.step * scene.timeStep,
      scene.timeStep,
      performance.now() / 1000,
    );
    uniforms.boidTime.value = this.clock.time;
    return isNew || this.clock.time !== before;
  }

  // The renderer calls this before it collects what to draw, so shadows and all passes agree.
  override updateMatrixWorld(force?: boolean): void {
    this.update();
    super.updateMatrixWorld(force);
  }

  /** Boids are placed on the GPU, where a ray cannot find them. */
  override raycast(): void {
    return;
  }

  /** Frees what it holds on the GPU. The flock itself goes on. */
  override dispose(): void {
    const owned = [
      this.geometry,
      this.material,
      this.customDepthMaterial,
      this.customDistanceMaterial,
      this.texture,
    ];
    for (const resource of owned) resource?.dispose();
    if ('dispose' in Mesh.prototype) super.dispose(); // not in older versions of three
  }

  private applyLook(scene: Scene): void {
    const look = readLook(scene);
    const creature = CREATURES[look.creature];
    const { uniforms } = this;
    const custom = this.options.geometry;
    const shape = custom ?? (scene.count > MAX_DETAILED ? creature.sketch : creature.shape);
    if (shape !== this.shown.shape) {
      const { geometry, copies } = batchOf(typeof shape === 'function' ? shape() : shape);
      this.geometry.dispose();
      this.geometry = geometry;
      uniforms.boidsPerInstance.value = copies;
      this.shown.shape = shape;
    }
    this.bank = creature.bank;
    this.crowding = look.colorBy === 'crowding' ? (this.crowding ?? new Crowding()) : undefined;
    uniforms.boidPredatorColor.value.set(creature.predatorColor);
    uniforms.boidSize.value = custom ? 1 : look.creatureSize;
    uniforms.boidGait.value.fromArray(custom ? [0, 0, 0] : creature.gait);
    uniforms.boidSpeeds.value = [scene.minSpeed, scene.maxSpeed];
    uniforms.boidColorBy.value = LOOK_CHOICES.colorBy.indexOf(look.colorBy);
    uniforms.boidColorCount.value = look.color.length;
    look.color.forEach((color, at) => uniforms.boidColors.value[at]?.copy(color));
  }
}
