import { Vector3, type BufferGeometry } from 'three';
import { workerPosesOf, type WorkerPoses } from '../../flock/poses/from-worker.js';
import { FLOATS_PER_POSE, type Poses } from '../../flock/poses/layout.js';
import { Poser, type Posture } from '../../flock/poses/poser.js';
import type { Scene } from '../../flock/scene.js';
import { gpuOf } from '../../flock/solids.js';
import type { Frame, FrameSource } from '../../flock/types.js';
import type { Population } from '../../gpu/population.js';
import type { Sampler } from '../../gpu/sampler.js';
import { createUniforms, type BoidUniforms } from './boid-shader.js';
import { poseTexture, rosterTexture } from './boid-texture.js';
import { castOf, postureOf, type MeshStyle, type Role } from './cast.js';
import { DisplayClock, lagWithinStep } from './display-clock.js';
import { ownStyleOf } from './own-style.js';
import { SpeciesMesh, type BoidMesh } from './species-mesh.js';
import { Troupe, type OwnShape } from './troupe.js';

/** Above this many boids, creatures are drawn as sketches, and posed by their worker. */
const MAX_DETAILED = 12_000;

/** Who a mesh draws, and as what. */
export interface Drawn {
  roles: readonly Role[];
  isLarge: boolean;
  own: OwnShape | undefined;
}

/**
 * For a flock that is on a GPU: the few boids that take the place of its frames while it is drawn
 * from its buffers, or undefined if it cannot be.
 */
type StandIn = (population: Population, sampler: Sampler) => Frame | undefined;

/** Keeps a mesh's shapes, textures and uniforms up to date with a flock. */
export class BoidFeed {
  private readonly textures = { poses: poseTexture(), roster: rosterTexture() };
  readonly uniforms: BoidUniforms = createUniforms(
    this.textures.poses.uniform,
    this.textures.roster.uniform,
  );
  drawn: Drawn = { roles: [], isLarge: false, own: undefined };
  standIn: StandIn | undefined;
  /** While the boids are to be drawn from there. */
  population: Population | undefined;
  /** Simulated seconds by which the picture is behind the newest step. */
  lag = 0;
  private remembers = true;
  fixedTime: number | undefined;
  private readonly clock = new DisplayClock();
  private readonly shown: { scene?: Scene; poses?: Poses; style?: MeshStyle } = {};
  private style: MeshStyle | undefined;
  posture: Posture = { bank: 0, isFromAbove: false, species: [], showsCrowding: false };
  private readonly name = Symbol();
  private readonly worker: WorkerPoses | undefined;
  /** While the worker's poses are not to be had. */
  private onPage: { poser: Poser; frame: Frame; poses: Poses } | undefined;
  private readonly troupe: Troupe;
  private readonly speciesMeshes: SpeciesMesh[] = [];

  constructor(
    readonly flock: FrameSource,
    private readonly mesh: BoidMesh,
    private customShape?: BufferGeometry,
    private readonly onlySpecies?: readonly string[],
  ) {
    // eslint-disable-next-line @typescript-eslint/unbound-method -- it is only a key
    this.worker = workerPosesOf.get(flock.frame);
    this.troupe = new Troupe(mesh);
  }

  /** The simulated time that is being shown. */
  get time(): number {
    return this.uniforms.boidTime.value;
  }

  /** Unless it `remembers` how boids bank and beat, a picture then owes nothing to earlier ones. */
  fixTime(seconds: number | undefined, remembers = seconds === undefined): void {
    this.remembers = remembers;
    if ((seconds === undefined) !== (this.fixedTime === undefined))
      this.style = this.shown.scene = undefined;
    this.fixedTime = seconds;
  }

  setShape(shape: BufferGeometry | undefined): void {
    [this.customShape, this.style] = [shape, undefined];
  }

  get step(): number | undefined {
    return this.population?.step ?? this.shown.poses?.step;
  }

  /** The flock's, or what stands in for it. */
  frame(): Frame {
    const gpu = gpuOf(this.flock);
    const population = gpu?.stepper?.population;
    const few = population && this.standIn?.(population, gpu.sampler);
    this.population = few && population;
    return few ?? this.flock.frame();
  }

  /** Those being shown. A frame would not do: it ends once anyone asks the flock for a newer one. */
  get poses(): Poses | undefined {
    const { poses } = this.shown;
    // Another mesh of this flock has moved on, and given them back.
    return poses?.floats.length === 0 ? this.worker?.newest() : poses;
  }

  /** Boids nearer to the camera than this shrink away, so as not to fill the picture. */
  set clearance(distance: number) {
    this.uniforms.boidClearance.value = distance;
  }

  /** Where the boid in a row of `poses` is being shown, which is a little behind its frame. */
  positionIn(row: number, into = new Vector3()): Vector3 {
    const floats = this.poses?.floats;
    const lag = this.uniforms.boidLag.value;
    const along = (at: number): number => (floats?.[at] ?? 0) - lag * (floats?.[at + 4] ?? 0);
    const first = row * FLOATS_PER_POSE;
    return into.set(along(first), along(first + 1), along(first + 2));
  }

  /** Catches up with the flock. Returns whether the picture has changed. */
  update(now = performance.now() / 1000): boolean {
    const { scene } = this.flock;
    const { shown, uniforms, textures } = this;
    if (scene !== this.style?.scene) this.setStyle(ownStyleOf(scene, this.style));
    const poses = this.newestPoses(scene);
    const isNew = this.style !== shown.style || poses !== shown.poses;
    if (poses !== shown.poses) {
      textures.poses.show(poses.floats);
      if (poses.roster) textures.roster.show(poses.roster);
      uniforms.boidHasRoster.value = poses.roster !== undefined;
      uniforms.boidCount.value = poses.count;
    }
    if (isNew) {
      for (const { troupe } of this.speciesMeshes) troupe.show(poses);
      this.troupe.show(poses);
      this.troupe.takeStage(uniforms);
      Object.assign(shown, { scene, poses, style: this.style });
    }
    const { time: before, fixedTime, clock } = this;
    const step = this.population?.step ?? poses.step;
    const simulated = step * scene.timeStep;
    this.lag =
      fixedTime === undefined
        ? clock.advance(simulated, scene.timeStep, now)
        : lagWithinStep(simulated - fixedTime, scene.timeStep);
    uniforms.boidLag.value = this.lag - (step - poses.step) * scene.timeStep;
    uniforms.boidTime.value = fixedTime ?? clock.time;
    return isNew || this.time !== before;
  }

  dispose(): void {
    this.textures.poses.dispose();
    this.textures.roster.dispose();
    this.keepSpeciesMeshes(0);
    this.worker?.want(this.name);
    this.style = undefined;
  }

  setStyle(style: MeshStyle): void {
    const { mesh, troupe, uniforms, onlySpecies, customShape: geometry } = this;
    const [usual, ...species] = castOf((this.style = style));
    const [role, ...others] = onlySpecies
      ? species.filter(({ name = '' }) => onlySpecies.includes(name))
      : [usual, ...species];
    const isLarge = style.scene.count > MAX_DETAILED;
    const measure = onlySpecies?.length === 1 && role ? role : usual;
    const own = geometry && { geometry, size: measure.look.creatureSize };
    troupe.play(role, isLarge, own);
    this.keepSpeciesMeshes(others.length);
    others.forEach((other, at) => {
      const child = (this.speciesMeshes[at] ??= new SpeciesMesh(mesh, troupe, uniforms));
      child.troupe.play(other, isLarge, own);
    });
    this.drawn = { roles: role ? [role, ...others] : [], isLarge, own };
    this.posture = postureOf(style);
    const byWorker = isLarge && this.fixedTime === undefined;
    this.worker?.want(this.name, byWorker ? this.posture : undefined);
    uniforms.boidPredatorColor.value.copy(style.palette.predator);
  }

  private keepSpeciesMeshes(count: number): void {
    for (const mesh of this.speciesMeshes.splice(count)) mesh.removeFromParent().geometry.dispose();
  }

  private newestPoses(scene: Scene): Poses {
    const { posture, onPage } = this;
    const made = this.fixedTime === undefined && this.worker?.newest();
    if (made) {
      this.onPage = this.population = undefined;
      return made;
    }
    const frame = this.frame();
    if (frame === onPage?.frame && scene === this.shown.scene) return onPage.poses;
    const poser = onPage?.poser ?? new Poser();
    if (!this.remembers) poser.forget();
    else if (!onPage && this.shown.poses?.floats.length) poser.takeOver(this.shown.poses);
    this.onPage = { poser, frame, poses: poser.posesOf(frame, scene, posture) };
    return this.onPage.poses;
  }
}
