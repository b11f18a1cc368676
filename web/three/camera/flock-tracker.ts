import { Vector3 } from 'three';
import { POSITION, STRIDE, VELOCITY } from '../../flock/frames/boid-layout.js';
import { rowOf } from '../../flock/poses/roster.js';
import type { Scene } from '../../flock/scene.js';
import type { Frame } from '../../flock/types.js';

const SAMPLES = 200;
/** Seconds in which the camera catches up with a flock that has turned, and with one that has grown. */
const PAN_TIME = 0.8;
const ZOOM_TIME = 3;
/** In separation radii: the gap between the boids of a flock that is too thin to see as a whole. */
const SCATTERED = 5;
/** How many times wider than its main body a flock may be, before its strays are left out. */
const STRAYED = 8;

const placeOf = (boids: Frame['boids'], row: number): Vector3 =>
  new Vector3().fromArray(boids, STRIDE * row + POSITION);

const median = (values: number[]): number =>
  Float64Array.from(values).sort()[values.length >> 1] ?? 0;

function measure(
  boids: Frame['boids'],
  rows: number[],
): { middle: Vector3; velocity: Vector3; spread: number } {
  const [sample, middle, velocity] = [new Vector3(), new Vector3(), new Vector3()];
  let meanSquare = 0;
  for (const row of rows) {
    const at = STRIDE * row;
    middle.addScaledVector(sample.fromArray(boids, at + POSITION), 1 / rows.length);
    meanSquare += sample.lengthSq() / rows.length;
    velocity.addScaledVector(sample.fromArray(boids, at + VELOCITY), 1 / rows.length);
  }
  return { middle, velocity, spread: Math.sqrt(Math.max(0, meanSquare - middle.lengthSq())) };
}

/** A few boids far from the rest would have the camera zoom out until none could be seen. */
function withoutStrays(boids: Frame['boids'], rows: number[], gap: number): number[] {
  const places = rows.map((row) => placeOf(boids, row));
  const middle = new Vector3(
    ...[0, 1, 2].map((axis) => median(places.map((place) => place.getComponent(axis)))),
  );
  const distances = places.map((place) => place.distanceTo(middle));
  const reach = STRAYED * (median(distances) + gap);
  return measure(boids, rows).spread > reach
    ? rows.filter((_, at) => (distances[at] ?? 0) <= reach)
    : rows;
}

/** A box that travels smoothly with the flock, for a camera to frame. */
export class FlockTracker {
  readonly centre = new Vector3();
  readonly size = new Vector3(1, 1, 1);
  private time = -Infinity;
  private step = 0;
  private sampled = { ids: [] as number[], among: 0 };

  /** `time` is the simulated time being shown, which is a little behind the frame. */
  follow(frame: Frame, scene: Scene, time: number): void {
    const { boids, count, step } = frame;
    // Boids from a GPU come late, so they may leap after the time has.
    const leap = Math.abs(step - this.step) * scene.timeStep;
    const elapsed =
      time >= this.time ? Math.max(time - this.time, leap > PAN_TIME ? leap : 0) : Infinity;
    if (count === 0 || elapsed === 0) return;
    [this.time, this.step] = [time, step];

    const rows = withoutStrays(boids, this.sampleOf(frame), scene.separationRadius);
    let { middle, velocity, spread } = measure(boids, rows);
    const farthest = Math.max(
      Math.hypot(...scene.size),
      SCATTERED * scene.separationRadius * count ** (1 / scene.dimensions),
    );
    // To frame all of a flock that has come apart would show none of it.
    if (spread > farthest)
      ({ middle, velocity, spread } = measure(boids, this.partNear(boids, rows, farthest / 2)));
    const width = 3.1 * spread + 2 * scene.separationRadius;

    const caughtUp = (seconds: number): number => 1 - Math.exp(-elapsed / seconds);
    middle.addScaledVector(velocity, time - step * scene.timeStep);
    this.centre
      .addScaledVector(velocity, Math.min(elapsed, PAN_TIME))
      .lerp(middle, caughtUp(PAN_TIME));
    this.size.lerp(new Vector3(1.3 * width, 0.7 * width, 0.5 * width), caughtUp(ZOOM_TIME));
  }

  /** The rows within `radius` of the boid that is nearest to the box's centre. */
  private partNear(boids: Frame['boids'], rows: number[], radius: number): number[] {
    const nearest = rows
      .map((row) => placeOf(boids, row))
      .reduce((a, b) => (a.distanceTo(this.centre) < b.distanceTo(this.centre) ? a : b));
    return rows.filter((row) => placeOf(boids, row).distanceTo(nearest) < radius);
  }

  /** The rows of the same boids as last time, or each removal would shake the picture. */
  private sampleOf({ count, ids }: Frame): number[] {
    const length = Math.min(count, SAMPLES);
    const left = this.sampled.ids.flatMap((id) => rowOf(id, count, ids) ?? []);
    if (count <= this.sampled.among && 2 * left.length > length) return left;
    const rows = Array.from({ length }, (_, taken) => Math.floor((taken * count) / length));
    this.sampled = { ids: rows.map((row) => ids?.[row] ?? row), among: count };
    return rows;
  }
}
