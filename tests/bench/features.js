import { createFlock } from '../../dist/lib/index.js';
import { evenBoids, evenScene, medianTimes, printTable } from './workload.js';

const scene = { ...evenScene(50_000), lookAhead: 2, alarmRadius: 1 };

/** Spheres spread through the world, which together fill a fiftieth of it. */
function spheres(count) {
  const [side] = scene.size;
  const radius = side * Math.cbrt(0.02 / count / ((4 / 3) * Math.PI));
  const spread = (at) => [0.8192, 0.671, 0.5497].map((turn) => (((at * turn) % 1) - 0.5) * side);
  return Array.from({ length: count }, (_, at) => ({
    shape: 'sphere',
    center: spread(at + 1),
    radius,
  }));
}

const FEATURES = {
  'three rules': {},
  view: { view: 1, viewRadius: 1 },
  draft: { draft: 1, viewRadius: 1 },
  'maxNeighbors 7': { maxNeighbors: 7 },
  '4 predators': { predators: 4 },
  '10 obstacles': { obstacles: spheres(10) },
  '100 obstacles': { obstacles: spheres(100) },
  '1,000 obstacles': { obstacles: spheres(1000) },
  '1,000 obstacles, no warnings': { obstacles: spheres(1000), alarmRadius: 0 },
};

export async function featureCosts() {
  console.log(`A step of ${scene.count} boids on one thread, with each feature added`);
  const flocks = [];
  for (const keys of Object.values(FEATURES)) {
    const flock = await createFlock({ ...scene, ...keys }, { threads: 1, capacity: scene.count });
    await flock.step(10);
    await flock.setBoids(evenBoids(scene));
    flocks.push(flock);
  }
  const times = await medianTimes(
    flocks.map((flock) => () => flock.step()),
    15,
  );
  await Promise.all(flocks.map((flock) => flock.dispose()));
  printTable(
    Object.keys(FEATURES).map((feature, at) => ({
      feature,
      cost: `${(times[at] / times[0]).toFixed(1)}x`,
    })),
  );
}
