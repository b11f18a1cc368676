import { availableParallelism } from 'node:os';
import { CLAIMS, judge } from '../support/preset-claims.js';
import { printTable } from './workload.js';

const SEEDS = 10;
const SECONDS = 600;

async function judgeSeeds(name) {
  const seeds = Array.from({ length: SEEDS }, (_, at) => at + 1);
  const results = [];
  const work = async () => {
    for (let seed = seeds.pop(); seed; seed = seeds.pop())
      results.push(await judge(name, { seed }, SECONDS));
  };
  await Promise.all(Array.from({ length: availableParallelism() }, work));
  return results;
}

export async function presetClaims() {
  for (const [name, { limits }] of Object.entries(CLAIMS)) {
    const results = await judgeSeeds(name);
    const passed = results.filter(({ failures }) => failures.length === 0).length;
    console.log(`${name}: ${passed} of ${SEEDS} seeds pass over ${SECONDS} simulated seconds`);
    if (passed < 0.8 * SEEDS) process.exitCode = 1;
    printTable(
      Object.keys(results[0].figures).map((figure) => {
        const values = results.map(({ figures }) => Number(figures[figure].toPrecision(3)));
        return {
          figure,
          'must be': limits[figure]?.text,
          least: Math.min(...values),
          most: Math.max(...values),
        };
      }),
    );
  }
}
