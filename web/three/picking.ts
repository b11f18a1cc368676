// What is where in the picture, for the playground's tools.
import { Box3, Spherical, Vector3 } from 'three';
import type { Obstacle, Vector } from '../flock/generated/schema.js';
import { extentOf } from './scenery/obstacles.js';
import type { Spot } from './screen-space.js';
import type { Stage } from './stage.js';

/** In CSS pixels from the corner of the viewport. */
export interface Projected {
  x: number;
  y: number;
  /** Pixels to a world unit there. Negative behind the camera. */
  scale: number;
}

/** How far a click may miss a boid by, in CSS pixels. */
const REACH = 36;

export class Picking {
  constructor(
    private readonly stage: Stage,
    private readonly canvas: HTMLCanvasElement,
  ) {}

  /** A function that is good until the camera or the canvas moves. */
  projection(): (point: Vector) => Projected {
    const { camera } = this.stage.rig;
    const { left, top, width, height } = this.canvas.getBoundingClientRect();
    const focal = (camera.projectionMatrix.elements[5] * height) / 2;
    const seen = new Vector3();
    return (point) => {
      const depth = -seen.fromArray(point).applyMatrix4(camera.matrixWorldInverse).z;
      const { x, y } = seen.applyMatrix4(camera.projectionMatrix);
      return {
        x: left + ((1 + x) * width) / 2,
        y: top + ((1 - y) * height) / 2,
        scale: focal / depth,
      };
    };
  }

  positionOf(id: number): Vector {
    return this.stage.feed?.positionOf(id).toArray() ?? [0, 0, 0];
  }

  /** What lies under the spot, as far from the camera as `depthOf`, or else the scene's middle, is. */
  pointAt(spot: Spot, depthOf?: Vector): Vector {
    return this.stage.screen.pointAt(spot, depthOf && new Vector3(...depthOf)).toArray();
  }

  /** The boid drawn nearest to the spot, if any is within `reach`. */
  boidAt({ clientX, clientY }: Spot, reach = REACH): number | undefined {
    const project = this.projection();
    const count = this.stage.feed?.flock.scene.count ?? 0;
    let best: number | undefined;
    for (let id = 0; id < count; id++) {
      const { x, y, scale } = project(this.positionOf(id));
      const miss = Math.hypot(x - clientX, y - clientY);
      if (scale > 0 && miss < reach) [best, reach] = [id, miss];
    }
    return best;
  }

  /** The index of the nearest obstacle whose bounds lie under the spot. */
  obstacleAt(spot: Spot, obstacles: readonly Obstacle[]): number | undefined {
    const ray = this.stage.screen.rayAt(spot);
    const distances = obstacles.map((obstacle) => {
      const centre = new Vector3(...obstacle.center);
      if (obstacle.shape === 'sphere' && ray.distanceToPoint(centre) > obstacle.radius)
        return Infinity;
      const bounds = new Box3().setFromCenterAndSize(centre, extentOf(obstacle));
      return ray.intersectBox(bounds, centre)?.distanceTo(ray.origin) ?? Infinity;
    });
    const nearest = Math.min(...distances);
    return nearest < Infinity ? distances.indexOf(nearest) : undefined;
  }

  /** Orbits and zooms by a keypress's worth. */
  nudgeCamera(right: number, up: number, closer: number): void {
    const { camera, centre, isFlat } = this.stage.rig;
    const orbit = new Spherical().setFromVector3(camera.position.clone().sub(centre));
    if (!isFlat)
      orbit.set(orbit.radius, orbit.phi - 0.08 * up, orbit.theta + 0.1 * right).makeSafe();
    orbit.radius *= 0.9 ** closer;
    camera.position.setFromSpherical(orbit).add(centre);
  }

  /** The half width and half height of an obstacle's picture, roughly, in world units. */
  halfSizeOf(obstacle: Obstacle): [number, number] {
    const { x, y, z } = extentOf(obstacle);
    const facing = this.stage.rig.camera.getWorldDirection(new Vector3());
    return [(Math.abs(facing.x) > Math.abs(facing.z) ? z : x) / 2, y / 2];
  }
}
