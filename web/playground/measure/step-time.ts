// Times a step of an even flock, for the benchmark.
import { createFlock, type Flock, type FlockOptions } from '../../index.js';

const median = (times: number[]): number => times.sort((a, b) => a - b)[times.length >> 1] ?? 0;

async function timeOf(flock: Flock, steps: number): Promise<number> {
  const start = performance.now();
  await flock.step(steps);
  return performance.now() - start;
}

async function onCpu(flock: Flock, count: number): Promise<number> {
  // Enough steps in a round that the messages around them do not count.
  const steps = Math.ceil(30_000 / count);
  const times = [];
  await flock.step(Math.ceil(400_000 / count));
  for (let round = 0; round < 7; round++) times.push((await timeOf(flock, steps)) / steps);
  return median(times);
}

/** Each call ends by reading the boids, which play does not. The time of one step takes that out. */
async function onGpu(flock: Flock): Promise<number> {
  await flock.step(3);
  const times = [];
  for (let round = 0; round < 3; round++) {
    const ofOne = await timeOf(flock, 1);
    const more = Math.min(200, Math.max(4, Math.ceil(500 / ofOne)));
    times.push(Math.max(0.01, ((await timeOf(flock, 1 + more)) - ofOne) / more));
  }
  return median(times);
}

/** In milliseconds. `signal` ends it at once. */
export async function stepTime(
  count: number,
  options: FlockOptions,
  signal: AbortSignal,
): Promise<number> {
  // 30 boids to a sphere of radius 1.
  const side = Math.cbrt((count * 4 * Math.PI) / 3 / 30);
  const senses = { separationRadius: 0.4, alignmentRadius: 1, cohesionRadius: 1, fieldOfView: 360 };
  // So slow that the boids stay evenly spread.
  const motion = { minSpeed: 0.005, maxSpeed: 0.01, boundary: 'wrap' } as const;
  const flock = await createFlock(
    { count, size: [side, side, side], ...senses, ...motion },
    { ...options, capacity: count },
  );
  const dispose = (): void => void flock.dispose();
  signal.addEventListener('abort', dispose);
  try {
    signal.throwIfAborted();
    if (options.backend !== 'gpu') return await onCpu(flock, count);
    const time = await onGpu(flock);
    if (flock.mode.backend !== 'gpu') throw new Error(flock.mode.reason);
    return time;
  } finally {
    dispose();
  }
}
