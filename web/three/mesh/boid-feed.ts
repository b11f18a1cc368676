import { Vector3, type BufferGeometry, type InstancedBufferGeometry } from 'three';
import type { Scene } from '../../flock/scene.js';
import type { Frame, FrameSource } from '../../flock/types.js';
import { LOOK_CHOICES, readLook } from '../look.js';
import { batchOf } from './batch-geometry.js';
import { createUniforms, type BoidUniforms } from './boid-shader.js';
import { BoidTexture } from './boid-texture.js';
import { CREATURES } from './creatures.js';
import { Crowding } from './crowding.js';
import { DisplayClock } from './display-clock.js';

/** Above this many boids, creatures are drawn as sketches. */
const MAX_DETAILED = 12_000;

/** Keeps a mesh's shape, texture and uniforms up to date with a flock. */
export class BoidFeed {
  private readonly texture = new BoidTexture();
  readonly uniforms: BoidUniforms = createUniforms(this.texture.uniform);
  private readonly clock = new DisplayClock();
  private readonly shown: { scene?: Scene; frame?: Frame; shape?: unknown } = {};
  private bank = 0;
  private crowding: Crowding | undefined;

  constructor(
    readonly flock: FrameSource,
    private readonly mesh: { geometry: InstancedBufferGeometry },
    private readonly customShape: BufferGeometry | undefined,
  ) {}

  /** The simulated time that is being shown. */
  get time(): number {
    return this.clock.time;
  }

  /** Boids nearer to the camera than this shrink away, so as not to fill the picture. */
  set clearance(distance: number) {
    this.uniforms.boidClearance.value = distance;
  }

  /** Where a boid is being shown, which is a little behind its frame. */
  positionOf(id: number, into = new Vector3()): Vector3 {
    // Not from the frame, which ends as soon as anyone asks the flock for a newer one.
    return this.texture.positionOf(id, this.uniforms.boidLag.value, into);
  }

  /** Catches up with the flock. Returns whether the picture has changed. */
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
      this.mesh.geometry.instanceCount = Math.ceil(count / uniforms.boidsPerInstance.value);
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

  dispose(): void {
    this.texture.dispose();
  }

  private applyLook(scene: Scene): void {
    const look = readLook(scene);
    const creature = CREATURES[look.creature];
    const { uniforms } = this;
    const custom = this.customShape;
    const shape = custom ?? (scene.count > MAX_DETAILED ? creature.sketch : creature.shape);
    if (shape !== this.shown.shape) {
      const { geometry, copies } = batchOf(typeof shape === 'function' ? shape() : shape);
      this.mesh.geometry.dispose();
      this.mesh.geometry = geometry;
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
