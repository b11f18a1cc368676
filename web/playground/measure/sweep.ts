// Runs a scene for each combination of some keys' values, on this device.
import { createFlock, type Flock, type SceneKeys } from '../../index.js';

export const MEASURES = [
  ...(['polarization', 'milling', 'localAlignment', 'neighbors', 'spacing', 'speed'] as const),
  ...(['collisions', 'groups', 'largestGroup', 'correlationLength'] as const),
];

export type Measure = (typeof MEASURES)[number];

export interface Axis {
  key: string;
  values: number[];
}

export interface Plan {
  axes: [Axis] | [Axis, Axis];
  seeds: number[];
  settle: number;
  steps: number;
}

/** One value of each axis. */
export interface Point {
  values: number[];
  /** The means of each seed's run, once that is finished. */
  runs: (Record<Measure, number> | undefined)[];
}

/** How often a run is measured, and the slow measures one time in so many. */
const SAMPLES = 50;
const SLOW_EVERY = 10;

export const pointsOf = ({ axes: [first, second] }: Plan): Point[] =>
  first.values
    .flatMap((value) => second?.values.map((other) => [value, other]) ?? [[value]])
    .map((values) => ({ values, runs: [] }));

export const keysAt = ({ axes }: Plan, { values }: Point, seed: number | undefined): SceneKeys => ({
  ...Object.fromEntries(axes.map(({ key }, at) => [key, values[at]])),
  seed,
});

async function meansOf(
  flock: Flock,
  { settle, steps }: Plan,
  signal: AbortSignal,
): Promise<Record<Measure, number>> {
  const samples: Partial<Record<Measure, number>>[] = [];
  const count = Math.min(steps, SAMPLES);
  await flock.step(settle, { signal });
  for (let sample = 1; sample <= count; sample++) {
    await flock.step(settle + Math.round((sample * steps) / count) - flock.frame().step, {
      signal,
    });
    samples.push(await flock.metrics());
    if ((count - sample) % SLOW_EVERY !== 0) continue;
    const [{ sizes }, { length }] = [await flock.groups(), await flock.correlation()];
    samples.push({ groups: sizes.length, largestGroup: sizes[0] ?? 0, correlationLength: length });
  }
  const meanOf = (measure: Measure): number => {
    const values = samples.flatMap((sample) => sample[measure] ?? []);
    return values.reduce((sum, value) => sum + value, 0) / values.length;
  };
  return Object.fromEntries(MEASURES.map((measure) => [measure, meanOf(measure)])) as never;
}

interface Work {
  plan: Plan;
  points: Point[];
  /** The whole scene, with these keys changed. */
  sceneWith: (keys: SceneKeys) => SceneKeys;
  /** The most boids in any run. */
  capacity: number;
  onRun: (share: number) => void;
}

/** Fills in the points' runs. Every point has its first seed before any has its second. */
export async function runSweep(
  { plan, points, sceneWith, capacity, onRun }: Work,
  signal: AbortSignal,
): Promise<void> {
  const queue = plan.seeds.flatMap((seed, at) => points.map((point) => ({ point, seed, at })));
  const total = queue.length;
  let done = 0;
  const work = async (): Promise<void> => {
    for (let run = queue.shift(); run && !signal.aborted; run = queue.shift()) {
      const flock = await createFlock(sceneWith(keysAt(plan, run.point, run.seed)), {
        threads: 1,
        capacity,
      });
      try {
        run.point.runs[run.at] = await meansOf(flock, plan, signal);
      } finally {
        await flock.dispose();
      }
      onRun(++done / total);
    }
  };
  const workers = Math.max(
    1,
    Math.min(navigator.hardwareConcurrency, 8, Math.floor(1e6 / capacity)),
  );
  await Promise.all(Array.from({ length: workers }, work));
}

/** With a row for each finished run, as the native command writes it. */
export function sweepCsv({ axes, seeds }: Plan, points: Point[]): string {
  const rows = points.flatMap(({ values, runs }) =>
    runs.flatMap((run, at) =>
      run ? [[...values, seeds[at], ...MEASURES.map((one) => run[one])]] : [],
    ),
  );
  const heading = [...axes.map(({ key }) => key), 'seed', ...MEASURES];
  return [heading, ...rows].map((row) => `${row.join()}\n`).join('');
}
