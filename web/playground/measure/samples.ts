import { stepOf } from '../../flock/solids.js';
import type { Metrics } from '../../index.js';
import type { Workbench } from '../workbench.js';

/** As a row of the native command's CSV, with two more columns. A species' measures follow these. */
export interface Sample extends Omit<Metrics, 'species'> {
  /** Simulated seconds. */
  time: number;
  count: number;
  /** Collisions a second since the sample before, if there is one to go by. */
  collisionRate: number | null;
}

const MAX_SAMPLES = 5000;

/** Named as in `shark.speed`. */
function columnsOf(species: Metrics['species'] = {}): Record<string, number> {
  const columns = Object.entries(species).flatMap(([name, { count, ...measures }]) =>
    Object.entries({ count, ...measures }).map(
      ([key, value]) => [`${name}.${key}`, value] as const,
    ),
  );
  return Object.fromEntries(columns);
}

const quoted = (text: string): string =>
  /[",]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;

/** The measures of one run. */
export class Samples {
  rows: Sample[] = [];
  /** The flock's scene at the last row. */
  private scene: unknown;

  constructor(private readonly bench: Workbench) {
    bench.onRestart(() => (this.rows = []));
  }

  get isCurrent(): boolean {
    const { flock } = this.bench;
    return stepOf(flock) === this.rows.at(-1)?.step && flock.scene === this.scene;
  }

  async take(): Promise<void> {
    const { flock, store, viewer } = this.bench;
    await store.idle();
    const { rows } = this;
    const { step, species, ...metrics } = await flock.metrics();
    // An edit that came between may have begun another run.
    if (rows !== this.rows || store.isBusy) return;
    const { count, timeStep } = (this.scene = flock.scene);
    if (step < (rows.at(-1)?.step ?? 0)) rows.length = 0;
    if (step === rows.at(-1)?.step) rows.pop();
    const last = rows.at(-1);
    const collisions = metrics.collisions + viewer.clearedCollisions;
    // Boids that are taken away take their collisions along.
    const hasRate = last && count >= last.count && collisions >= last.collisions;
    const collisionRate = hasRate
      ? (collisions - last.collisions) / ((step - last.step) * timeStep)
      : null;
    const row = { step, time: step * timeStep, count, ...metrics, collisions, collisionRate };
    rows.push({ ...row, ...columnsOf(species) });
    if (rows.length > MAX_SAMPLES) rows.shift();
  }

  toCsv(): string {
    // Species may have come and gone during the run.
    const keys = [...new Set(this.rows.flatMap(Object.keys))];
    const cells = this.rows.map((row) => keys.map((key): unknown => Reflect.get(row, key)));
    const lines = [keys.map(quoted), ...cells];
    return lines.map((line) => `${line.join()}\n`).join('');
  }
}
