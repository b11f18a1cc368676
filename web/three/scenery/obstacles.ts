import {
  BoxGeometry,
  CylinderGeometry,
  Group,
  IcosahedronGeometry,
  InstancedMesh,
  Matrix4,
  Vector3,
  type BufferGeometry,
} from 'three';
import type { Obstacle } from '../../flock/generated/schema.js';
import type { Scenery } from './scenery.js';

/** Each fills a cube of side 1. */
const SHAPES: Record<Obstacle['shape'], (isFine: boolean) => BufferGeometry> = {
  sphere: (isFine) => new IcosahedronGeometry(0.5, isFine ? 11 : 3),
  box: () => new BoxGeometry(),
  cylinder: (isFine) => new CylinderGeometry(0.5, 0.5, 1, isFine ? 48 : 16),
};

const MAX_FINE = 50;

export function extentOf(obstacle: Obstacle): Vector3 {
  if (obstacle.shape === 'box') return new Vector3(...obstacle.size);
  const width = 2 * obstacle.radius;
  return new Vector3(width, obstacle.shape === 'cylinder' ? obstacle.height : width, width);
}

/** One draw call for each shape. With `flatDepth`, for 2D, they are pressed that thin. */
export function obstacleMeshes(
  obstacles: readonly Obstacle[],
  { solid, guises }: Scenery,
  flatDepth?: number,
): Group {
  const group = new Group();
  for (const shape of Object.keys(SHAPES) as Obstacle['shape'][]) {
    const alike = obstacles.filter((obstacle) => obstacle.shape === shape);
    if (alike.length === 0) continue;
    const { geometry = SHAPES[shape], material = solid } = guises?.[shape] ?? {};
    const mesh = new InstancedMesh(geometry(alike.length <= MAX_FINE), material, alike.length);
    alike.forEach((obstacle, at) => {
      const extent = extentOf(obstacle);
      const [x, y, z] = obstacle.center;
      const placement = new Matrix4().makeScale(extent.x, extent.y, flatDepth ?? extent.z);
      mesh.setMatrixAt(at, placement.setPosition(x, y, flatDepth ? 0 : z));
    });
    group.add(mesh);
  }
  return group;
}
