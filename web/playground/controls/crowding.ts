// Offers a way out of a scene whose boids each have thousands of neighbours.
import type { Scene } from '../../index.js';
import { setKey } from '../document/edits.js';
import { showNotice } from '../page.js';
import type { Workbench } from '../workbench.js';

const TOO_MANY_NEIGHBORS = 5000;
const NEAREST = 20;

/** A flock that starts as a group is as dense as its separation radius allows. */
function isCrowded(scene: Scene): boolean {
  const { start, maxNeighbors, count, cohesionRadius, separationRadius, dimensions } = scene;
  const inReach = Math.min(count, (cohesionRadius / separationRadius) ** dimensions);
  return (
    scene.model === 'reynolds' &&
    start === 'group' &&
    maxNeighbors === 0 &&
    inReach > TOO_MANY_NEIGHBORS
  );
}

export function warnOfCrowding(bench: Workbench): void {
  let wasCrowded = false;
  bench.onChange(() => {
    const isNowCrowded = isCrowded(bench.store.scene);
    if (isNowCrowded && !wasCrowded) {
      showNotice('Each boid has thousands of neighbours, which is slow', {
        [`Use the ${NEAREST} nearest`]: () => setKey(bench, 'maxNeighbors', NEAREST),
      });
    }
    wasCrowded = isNowCrowded;
  });
}
