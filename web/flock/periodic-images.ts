import type { Vector } from './entries.js';
import type { Scene } from './scene.js';

const AXES = [0, 1, 2] as const;

/**
 * The centre of an obstacle, and of its copy across each seam of a wrapping world that it
 * overhangs. These must be the solids that `addPeriodicImages` makes in the core.
 */
export function centersOfImages(
  center: Vector,
  extent: Vector,
  { dimensions, size }: Scene,
): Vector[] {
  const centers = [center];
  for (const axis of AXES.slice(0, dimensions)) {
    const [at, side] = [center[axis], size[axis]];
    const [near, far] = [Math.abs(at) - extent[axis] / 2, Math.abs(at) + extent[axis] / 2];
    if (near >= side / 2) return [center];
    if (far <= side / 2 || extent[axis] >= side) continue;
    for (const image of [...centers]) {
      const across: [number, number, number] = [...image];
      across[axis] -= Math.sign(at) * side;
      centers.push(across);
    }
  }
  return centers;
}
