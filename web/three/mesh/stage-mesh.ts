import { InstancedBufferGeometry, Mesh, type Material } from 'three';
import type { FrameSource } from '../../flock/types.js';
import { BoidFeed } from './boid-feed.js';
import { creatureMaterial } from './materials.js';

/** What a stage needs of a FlockMesh. It knows its renderer and material, and updates the feed. */
export class StageMesh extends Mesh<InstancedBufferGeometry, Material> {
  readonly feed: BoidFeed;

  /** Whether a flock that is on a GPU may be drawn there. */
  mayPaint = true;

  /** Called before each render. */
  onUpdate: (() => void) | undefined;

  constructor(flock: FrameSource) {
    super(new InstancedBufferGeometry());
    this.feed = new BoidFeed(flock, this);
    this.material = creatureMaterial(this.feed.uniforms);
    this.frustumCulled = false;
    this.feed.standIn = (population, sampler) =>
      this.canPaint() ? sampler.newest(population) : undefined;
    this.feed.update();
  }

  override updateMatrixWorld(force?: boolean): void {
    super.updateMatrixWorld(force);
    this.onUpdate?.();
  }

  /** A film needs every part of its picture to be of one step, which a sample may not be. */
  private canPaint(): boolean {
    const { fixedTime, drawn, posture } = this.feed;
    const hasModels = drawn.roles.some(({ look }) => look.creatureModel);
    return this.mayPaint && fixedTime === undefined && !hasModels && !posture.showsCrowding;
  }

  override dispose(): void {
    for (const resource of [this.geometry, this.material, this.feed]) resource.dispose();
  }
}
