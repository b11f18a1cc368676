import {
  BufferAttribute,
  BufferGeometry,
  Color,
  LineSegments,
  ShaderMaterial,
  Vector3,
} from 'three';
import type { BoidFeed } from './boid-feed.js';
import type { Role } from './cast.js';
import { KEEP_OUT, KEEP_OUT_UNIFORMS, type KeepOutUniforms } from './keep-out.js';
import { idIn, rowAt, spanOf } from './shown-poses.js';

const SEGMENTS = 20;
/** Two ends, each x, y, z and the time at which the boid was there. */
const FLOATS_PER_SEGMENT = 8;

/** The recent path of each boid in one role, as a ring of fading segments of which the newest grows. */
export class Trails extends LineSegments<BufferGeometry, ShaderMaterial> {
  private readonly ends: BufferAttribute;
  /** By a boid's id, where in each part of the ring its segment lies. */
  private slots = new Map<number, number>();
  private readonly free: number[];
  private readonly now = { value: 0 };
  private readonly tint = { value: new Color() };
  private newest = 0;
  private begunAt = 0;

  constructor(
    /** The most that it follows. Ids owe nothing to place, so the first are a fair sample. */
    readonly boids: number,
    readonly seconds: number,
    { keepOuts, keepOutCount, keepOutDeflects }: KeepOutUniforms,
  ) {
    super();
    this.free = Array.from({ length: boids }, (_, at) => boids - 1 - at);
    this.ends = new BufferAttribute(
      new Float32Array(this.boids * SEGMENTS * FLOATS_PER_SEGMENT),
      4,
    );
    this.geometry.setAttribute('end', this.ends).setDrawRange(0, this.ends.count);
    this.material = new ShaderMaterial({
      uniforms: {
        now: this.now,
        seconds: { value: seconds },
        tint: this.tint,
        ...{ keepOuts, keepOutCount, keepOutDeflects },
      },
      vertexShader: /* glsl */ `${KEEP_OUT}
        attribute vec4 end; uniform float now, seconds; varying float age; varying vec4 clip;
        void main() {
          vec3 place = end.xyz;
          // So old that nothing shows of a segment with a hidden end.
          age = keepOut(place, 1e-3) < 1.0 ? 1e3 : (now - end.w) / seconds;
          gl_Position = clip = projectionMatrix * viewMatrix * vec4(place, 1.0);
        }`,
      // A segment may cross a keep-out although both its ends are clear of it.
      fragmentShader: /* glsl */ `${KEEP_OUT_UNIFORMS}
        uniform vec3 tint; varying float age; varying vec4 clip;
        void main() {
          for (int at = 0; at < keepOutCount; at++)
            if (all(lessThan(abs(clip.xy / clip.w - keepOuts[at].xy), keepOuts[at].zw))) discard;
          gl_FragColor = vec4(tint, 0.4 * clamp(1.0 - age, 0.0, 1.0));
        }`,
      transparent: true,
      depthWrite: false,
    });
    this.frustumCulled = false;
  }

  setColor(color: Color | undefined): void {
    if (color) this.tint.value.copy(color).convertLinearToSRGB();
  }

  follow(feed: BoidFeed, { group, speeds: [, maxSpeed] }: Role): void {
    const { poses } = feed;
    if (!poses) return;
    const { boids, slots: before } = this;
    const [first, end] = spanOf(poses, group);
    const length = Math.min(boids, end - first, poses.boidCount - first);
    const rows = Array.from({ length }, (_, at) => rowAt(poses, first + at));
    this.assignSlots(rows.map((row) => idIn(poses, row)));
    const data = this.ends.array;
    const time = feed.time;
    const elapsed = time - this.now.value;
    if (elapsed < 0 || elapsed > this.seconds) {
      data.fill(0);
      this.begunAt = -Infinity;
    }
    const previous = this.newest;
    const isNewSegment = this.now.value - this.begunAt > this.seconds / (SEGMENTS - 1);
    if (isNewSegment) {
      this.newest = (previous + 1) % SEGMENTS;
      this.begunAt = this.now.value;
    }
    const [head, last] = [new Vector3(), new Vector3()];
    for (const row of rows) {
      const id = idIn(poses, row);
      const slot = this.slots.get(id) ?? 0;
      const from = (previous * boids + slot) * FLOATS_PER_SEGMENT + 4;
      const at = (this.newest * boids + slot) * FLOATS_PER_SEGMENT;
      last.fromArray(data, from);
      if (isNewSegment) data.copyWithin(at, from, from + 4);
      feed.positionIn(row, head).toArray(data, at + 4);
      data[at + 7] = time;
      // A jump, as across a wrap seam or to be respawned, leaves no streak.
      if (!before.has(id) || data[at + 3] === 0 || head.distanceTo(last) > 2 * maxSpeed * elapsed)
        data.copyWithin(at, at + 4, at + 8);
    }
    this.now.value = time;
    this.ends.needsUpdate = true;
  }

  /** A boid keeps its slot. The trail of one that is gone fades as it is. */
  private assignSlots(ids: readonly number[]): void {
    const { slots, free } = this;
    if (ids.length === slots.size && ids.every((id) => slots.has(id))) return;
    const staying = new Set(ids);
    for (const [id, slot] of slots) if (!staying.has(id)) free.push(slot);
    this.slots = new Map(ids.map((id) => [id, slots.get(id) ?? free.pop() ?? 0]));
  }
}
