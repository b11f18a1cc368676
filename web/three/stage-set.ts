import { Color, Fog, Group, Vector3, type Scene as ThreeScene } from 'three';
import type { Scene } from '../flock/scene.js';
import type { CameraRig } from './camera-rig.js';
import type { Look } from './look.js';
import { aquarium } from './scenery/aquarium.js';
import { backdrop } from './scenery/backdrop.js';
import { diagram } from './scenery/diagram.js';
import { obstacleMeshes } from './scenery/obstacles.js';
import { dusk, fields, glade, ocean } from './scenery/outdoors.js';
import { box, none } from './scenery/plain.js';
import { disposeAll, type Scenery, type Setting } from './scenery/scenery.js';

const SCENERIES: Record<Look['scenery'], (setting: Setting) => Scenery> = {
  box,
  aquarium,
  ocean,
  dusk,
  fields,
  glade,
  diagram,
  none,
};

const DEFAULT_ELEVATION = 7.5;

/** All that is drawn apart from the flock: scenery, backdrop, haze and obstacles. */
export class StageSet {
  /** The world's extent; in 2D, with a little depth for the creatures' bodies. */
  readonly size: Vector3;
  readonly elevation: number | 'flat';
  private readonly group = new Group();
  private readonly scenery: Scenery;
  private readonly fog: Fog | null;

  /** Two sets with the same key look the same. */
  static keyOf(scene: Scene, look: Look): string {
    const { size, dimensions, obstacles } = scene;
    return JSON.stringify([
      size,
      dimensions,
      obstacles,
      look.scenery,
      look.background,
      look.creatureSize,
    ]);
  }

  constructor(world: ThreeScene, scene: Scene, look: Look, time: Setting['time']) {
    const flat = scene.dimensions === 2;
    this.size = new Vector3(...scene.size);
    if (flat) this.size.z = look.creatureSize;
    this.scenery = SCENERIES[look.scenery]({ size: this.size, time });
    const { objects, sky, haze, elevation = DEFAULT_ELEVATION } = this.scenery;
    this.elevation = flat ? 'flat' : elevation;

    this.group.add(
      ...objects,
      obstacleMeshes(scene.obstacles, this.scenery, flat ? this.size.z / 2 : undefined),
    );
    if (look.background === undefined) this.group.add(backdrop(sky, time));
    world.background = look.background instanceof Color ? look.background : null;
    world.fog = this.fog = haze && !flat ? new Fog(haze.color) : null;
    world.add(this.group);
  }

  /** The haze begins where the framed box does, however far away the camera is. */
  placeHaze({ distance, size, isRiding }: CameraRig): void {
    if (!this.fog || !this.scenery.haze) return;
    // A camera that rides along frames one boid, but sees far beyond it.
    const framed = isRiding ? this.size : size;
    const depth = (framed.x + 3 * framed.z) / 4;
    this.fog.near = Math.max(0, distance - depth * 0.6);
    this.fog.far = this.fog.near + (1.2 * depth) / this.scenery.haze.share;
  }

  hide(): void {
    this.group.removeFromParent();
  }

  dispose(): void {
    disposeAll(this.group);
  }
}
