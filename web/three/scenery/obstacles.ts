import type { Obstacle } from '../../flock/generated/schema.js';
import { centersOfImages } from '../../flock/periodic-images.js';
import type { Scene } from '../../flock/scene.js';
import { extentOf } from './shapes.js';

/** The obstacle, and its copy across each seam of a wrapping world that it overhangs. */
export function periodicImages(obstacle: Obstacle, scene: Scene): Obstacle[] {
  if (scene.boundary !== 'wrap') return [obstacle];
  const centers = centersOfImages(obstacle.center, extentOf(obstacle, scene.dimensions), scene);
  return centers.map((center) => ({ ...obstacle, center }));
}
