// Obstacles as kernels/obstacles.wgsl reads them.
import type { Obstacle, Vector } from '../flock/generated/schema.js';
import { centersOfImages } from '../flock/periodic-images.js';
import type { Scene } from '../flock/scene.js';
import { Struct, type ValuesOf } from './struct.js';
import { perAxis } from './tables.js';

export const SOLID = new Struct('Solid', {
  center: 'vec3f',
  shape: 'u32',
  half: 'vec3f',
  reach: 'vec3f',
  axes: 'mat3x3f',
});

export const SHAPES = ['sphere', 'box', 'cylinder'];

/** Its own x, y and z in the world. In 2D, only the turn about z counts. */
function axesOf({ rotation = [0, 0, 0, 1] }: Obstacle, isFlat: boolean): [Vector, Vector, Vector] {
  const [x, y, z, w] = isFlat ? [0, 0, rotation[2], rotation[3]] : rotation;
  const twice = 2 / (x * x + y * y + z * z + w * w || Infinity);
  return [
    [1 - twice * (y * y + z * z), twice * (x * y + z * w), twice * (x * z - y * w)],
    [twice * (x * y - z * w), 1 - twice * (x * x + z * z), twice * (y * z + x * w)],
    [twice * (x * z + y * w), twice * (y * z - x * w), 1 - twice * (x * x + y * y)],
  ];
}

function halfOf(obstacle: Obstacle, isFlat: boolean): Vector {
  if (obstacle.shape === 'box') {
    const [x, y, z] = obstacle.size;
    // Deep enough that its front and back are never the nearest faces.
    return [x / 2, y / 2, (isFlat ? x + y : z) / 2];
  }
  const { radius, height = 2 * radius } = obstacle as { radius: number; height?: number };
  return [radius, height / 2, radius];
}

export function solidsOf(scene: Scene): ValuesOf<typeof SOLID>[] {
  const isFlat = scene.dimensions === 2;
  return scene.obstacles.flatMap((obstacle) => {
    const [half, axes] = [halfOf(obstacle, isFlat), axesOf(obstacle, isFlat)];
    const reach = perAxis((axis) => {
      const [x, y, z] = perAxis((own) => Math.abs(axes[own][axis]) * half[own]);
      return obstacle.shape === 'box'
        ? x + y + z
        : obstacle.shape === 'cylinder'
          ? Math.hypot(x, z) + y
          : half[0];
    });
    const center = perAxis((axis) => (axis < scene.dimensions ? obstacle.center[axis] : 0));
    const extent = perAxis((axis) => 2 * reach[axis]);
    const centers = scene.boundary === 'wrap' ? centersOfImages(center, extent, scene) : [center];
    const shape = SHAPES.indexOf(obstacle.shape);
    const columns = axes.flatMap((axis) => [...axis, 0]);
    return centers.map((own) => ({ center: own, shape, half, reach, axes: columns }));
  });
}
