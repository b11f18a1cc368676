import { Vector3 } from 'three';
import { FLOATS_PER_POSE } from '../../flock/poses/layout.js';
import { rowOf } from '../../flock/poses/roster.js';
import type { CameraRig } from './camera-rig.js';
import { FlockTracker } from './flock-tracker.js';
import type { Look } from '../look/look-keys.js';
import type { BoidFeed } from '../mesh/boid-feed.js';
import type { Role } from '../mesh/cast.js';
import { idIn, rowOfBoid } from '../mesh/shown-poses.js';
import type { StageSet } from '../scenery/stage-set.js';

/** Seconds in which a riding camera comes round to its boid's heading. */
const TURN_TIME = 0.7;

/** Points the camera: at the world, at the flock, or over one boid's shoulder. */
export class Director {
  /** The id of the boid to ride along with. While there is none such, it rides with the first. */
  ridden = 0;
  private mode: Look['camera'] | undefined;
  private tracker = new FlockTracker();
  private readonly heading = new Vector3(1, 0, 0);
  private cast: readonly Role[] = [];
  private dip = 0;
  private time = -Infinity;

  constructor(private readonly rig: CameraRig) {}

  prepare(cast: readonly [Role, ...Role[]], set: StageSet): void {
    const [{ look }] = cast;
    const isNewMode = look.camera !== this.mode;
    this.mode = look.camera;
    this.cast = cast;
    this.dip = set.elevation === 'flat' ? 0 : set.elevation / 70;
    this.rig.depth = 2 * set.size.length();
    this.rig.fills = look.fit && this.mode === 'orbit';
    if (set.elevation === 'flat') this.rig.lookFrom('flat');
    else if (this.mode === 'ride') this.rig.lookFrom('behind');
    else this.rig.lookFrom(this.rig.fills ? 'front' : set.elevation);
    if (isNewMode) this.tracker = new FlockTracker();
    if (isNewMode) this.time = -Infinity;
    if (isNewMode || this.mode === 'orbit') this.rig.frame(new Vector3(), set.size);
  }

  follow(feed: BoidFeed): void {
    const { flock } = feed;
    const { rig, tracker } = this;
    const frame = feed.frame();
    feed.clearance = rig.isRiding ? 0.8 * rig.distance : 0;
    if (this.mode === 'orbit' || frame.count === 0) return;
    if (this.mode === 'follow') {
      tracker.follow(frame, flock.scene, feed.time);
      rig.frame(tracker.centre, tracker.size);
      return;
    }
    const { poses } = feed;
    if (!poses) return;
    const row = rowOfBoid(poses, this.ridden) ?? 0;
    const species = frame.species?.[rowOf(idIn(poses, row), frame.count, frame.ids) ?? 0] ?? 0;
    const size = (this.cast[species + 1] ?? this.cast[0])?.look.creatureSize ?? 1;
    const isFlat = flock.scene.dimensions === 2;
    const elapsed = feed.time >= this.time ? feed.time - this.time : Infinity;
    this.time = feed.time;
    rig.frame(feed.positionIn(row), new Vector3().setScalar(size * (isFlat ? 16 : 4)));
    if (isFlat || elapsed === 0) return;
    const ahead = new Vector3().fromArray(poses.floats, FLOATS_PER_POSE * row + 4).normalize();
    this.heading.lerp(ahead, 1 - Math.exp(-elapsed / TURN_TIME));
    // From the scenery's best side, and never from straight above or below, where the picture would spin.
    const level = this.heading.clone().setY(0).addScalar(1e-6).normalize();
    rig.lookAlong(level.setY(0.4 * this.heading.y - this.dip));
  }
}
