import { availableParallelism } from 'node:os';
import { createFlock } from '../../dist/lib/index.js';
import { evenBoids, evenScene, medianTimes, printTable } from './workload.js';
import { yukaFlock } from './yuka.js';

const COUNTS = [2000, 15_000, 100_000, 1_000_000];
const MOST_FOR_YUKA = 15_000;
const cores = Math.min(availableParallelism(), 64);
const THREADS = [...[1, 2, 4, 8, 16, 32].filter((threads) => threads < cores), cores];

async function measure(count) {
  const scene = evenScene(count);
  const boids = evenBoids(scene);
  const rounds = count > 300_000 ? 7 : 21;

  const flocks = [];
  const contestants = {};
  for (const threads of THREADS) {
    const flock = await createFlock(scene, { threads, capacity: count });
    await flock.step(Math.ceil(2e6 / count)); // lets the optimising compiler finish
    await flock.setBoids(boids);
    flocks.push(flock);
    contestants[`${threads} thread${threads > 1 ? 's' : ''}`] = () =>
      flock.step().then(flock.frame);
  }
  if (count <= MOST_FOR_YUKA) contestants.Yuka = yukaFlock(scene, boids);

  const times = await medianTimes(Object.values(contestants), rounds);

  const { neighbors } = await flocks[0].metrics();
  const bytes = flocks.at(-1).frame().boids.buffer.byteLength / count;
  await Promise.all(flocks.map((flock) => flock.dispose()));
  const medians = Object.keys(contestants).map((name, at) => [name, times[at]]);
  const { Yuka, '1 thread': ours } = Object.fromEntries(medians);
  return {
    boids: count.toLocaleString('en'),
    'neighbours each': neighbors.toFixed(1),
    ...Object.fromEntries(medians.map(([name, ms]) => [name, ms.toFixed(ms < 100 ? 1 : 0)])),
    'Yuka / 1 thread': Yuka && `${(Yuka / ours).toFixed(0)}x`,
    'bytes a boid': bytes.toFixed(0),
  };
}

export async function stepTimes() {
  console.log('Milliseconds per step, from the call to the frame (median)');
  const rows = [];
  for (const count of COUNTS) rows.push(await measure(count));
  printTable(rows);
}
