import { createFlock } from '../../dist/lib/index.js';
import { evenScene, medianTimes, printTable } from './workload.js';

const COUNT = 50_000;
// So slow that the boids stay evenly spread under every model.
const SLOW = { minSpeed: 0.005, maxSpeed: 0.01, angularNoise: 100, boundary: 'wrap' };
const inPlane = (density) => {
  const side = Math.sqrt(COUNT / density);
  return { dimensions: 2, size: [side, side] };
};
const WORLDS = {
  '3D, 30 neighbours': {},
  '2D, 4 boids a square unit': inPlane(4),
  '2D, 1 boid a square unit': inPlane(1),
};

export async function modelCosts() {
  console.log(
    `A step of ${COUNT} boids on one thread, against the three rules with the same radii`,
  );
  const rows = [];
  for (const [world, keys] of Object.entries(WORLDS)) {
    const flocks = [];
    for (const model of ['reynolds', 'vicsek', 'couzin']) {
      const scene = { ...evenScene(COUNT), ...SLOW, ...keys, model };
      flocks.push(await createFlock(scene, { threads: 1, capacity: COUNT }));
      await flocks.at(-1).step(10);
    }
    const times = await medianTimes(
      flocks.map((flock) => () => flock.step(2)),
      31,
    );
    await Promise.all(flocks.map((flock) => flock.dispose()));
    const cost = (at) => `${(times[at] / times[0]).toFixed(2)}x`;
    rows.push({ world, Vicsek: cost(1), Couzin: cost(2) });
  }
  printTable(rows);
}
