import { Box3, MathUtils, Plane, Ray, Vector3 } from 'three';
import type { Obstacle } from '../flock/generated/schema.js';
import type { Scene } from '../flock/scene.js';
import type { CameraRig } from './camera-rig.js';

/** A place in the browser's viewport, as a pointer event gives it. */
export interface Spot {
  clientX: number;
  clientY: number;
}

/** Perspective widens what a rectangle hides. This many boxes, one behind another, follow that. */
const SLICES = 6;
const THINNEST = 0.01;

/** From places on the page to places in the world. */
export class ScreenSpace {
  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly rig: CameraRig,
  ) {}

  holds({ clientX, clientY }: Spot): boolean {
    const { left, right, top, bottom } = this.canvas.getBoundingClientRect();
    return clientX >= left && clientX < right && clientY >= top && clientY < bottom;
  }

  rayAt({ clientX, clientY }: Spot): Ray {
    const { camera } = this.rig;
    const { left, top, width, height } = this.canvas.getBoundingClientRect();
    const far = new Vector3((2 * (clientX - left)) / width - 1, 1 - (2 * (clientY - top)) / height);
    return new Ray(camera.position.clone(), far.unproject(camera).sub(camera.position).normalize());
  }

  /** What lies under the spot, as far from the camera as `depthOf` is. */
  pointAt(spot: Spot, depthOf = this.rig.centre): Vector3 {
    const facing = this.rig.camera.getWorldDirection(new Vector3());
    const plane = new Plane().setFromNormalAndCoplanarPoint(facing, depthOf);
    return this.rayAt(spot).intersectPlane(plane, new Vector3()) ?? depthOf.clone();
  }

  /** In world units, at the middle of the scene. */
  shorterSide(): number {
    const { camera, distance } = this.rig;
    return 2 * distance * Math.tan(MathUtils.degToRad(camera.fov / 2)) * Math.min(1, camera.aspect);
  }

  /** Boxes that fill the part of the world that a rectangle of the page covers. */
  boxesBehind(covering: DOMRect, scene: Scene): Obstacle[] {
    const rays = this.cornerRays(covering);
    if (rays.length === 0) return [];
    const { camera, centre, distance, size } = this.rig;
    const facing = camera.getWorldDirection(new Vector3()).toArray().map(Math.abs);
    const axis = facing.indexOf(Math.max(...facing));
    const isFlat = scene.dimensions === 2;
    const slices = isFlat ? 1 : SLICES;
    // An open world's flock strays beyond the box that is framed.
    const framed = size.getComponent(axis) * (scene.boundary === 'open' ? 2 : 1.02);
    const depth = isFlat ? THINNEST : Math.min(framed, distance);

    return Array.from({ length: slices }, (_, slice) => {
      const box = new Box3();
      for (const side of [slice, slice + 1]) {
        const level = centre.getComponent(axis) + depth * (side / slices - 0.5);
        for (const ray of rays) {
          const along = (level - ray.origin.getComponent(axis)) / ray.direction.getComponent(axis);
          box.expandByPoint(ray.at(MathUtils.clamp(along, 0, 3 * distance), new Vector3()));
        }
      }
      return {
        shape: 'box',
        center: box.getCenter(new Vector3()).toArray(),
        size: box.getSize(new Vector3()).addScalar(THINNEST).toArray(),
      };
    });
  }

  /** None if the rectangle misses the canvas. */
  private cornerRays(covering: DOMRect): Ray[] {
    const own = this.canvas.getBoundingClientRect();
    const xs = [Math.max(covering.left, own.left), Math.min(covering.right, own.right)] as const;
    const ys = [Math.max(covering.top, own.top), Math.min(covering.bottom, own.bottom)] as const;
    if (xs[0] >= xs[1] || ys[0] >= ys[1]) return [];
    return xs.flatMap((clientX) => ys.map((clientY) => this.rayAt({ clientX, clientY })));
  }
}
