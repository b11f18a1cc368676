// The native command, on the workload of the other benchmarks. It rewrites the plot in the docs.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { root } from '../../cpp/tools/shell.js';
import { createFlock } from '../../dist/lib/index.js';
import { Folder, onRanks, settings } from '../support/command.js';
import { logChart } from './chart.js';
import { evenBoids, evenScene, median, printTable, timesOf } from './workload.js';

const WAYS = {
  serial: [['--threads', 1], []],
  'OpenMP, 2 threads': [['--threads', 2], []],
  'MPI, 2 ranks': [['--threads', 1], onRanks(2)],
};
const STEPS = 40;

/** A new flock fills nine tenths of its world's width, so this gives it the workload's density. */
function evenSettings(count) {
  const scene = evenScene(count);
  return settings({ ...scene, size: scene.size.map((side) => side / 0.9) });
}

async function speedUps(folder) {
  const scene = evenScene(100_000);
  const flock = await createFlock(scene, { threads: 1 });
  await flock.step(20);
  await flock.setBoids(evenBoids(scene));
  const start = await flock.snapshot();
  writeFileSync(folder.file('start'), start);

  const rounds = [];
  for (let round = 0; round < 15; round++) {
    await flock.restore(start);
    const times = [(await timesOf([() => flock.step(STEPS)], 1))[0][0] / STEPS];
    for (const [args, launcher] of Object.values(WAYS))
      times.push(
        (await folder.run(['--resume', 'start', '--steps', STEPS, ...args], launcher)).msPerStep,
      );
    rounds.push(times);
  }
  await flock.dispose();
  console.log('100,000 boids: medians of 15 rounds that take turns');
  printTable(
    ['WebAssembly, 1 thread', ...Object.keys(WAYS)].map((way, at, names) => ({
      way,
      'ms a step': median(rounds.map((times) => times[at])).toFixed(1),
      'speed-up':
        at > 0
          ? `${median(rounds.map((times) => times[Math.min(at - 1, 1)] / times[at])).toFixed(2)}x ${names[Math.min(at - 1, 1)]}`
          : '-',
    })),
  );
}

async function plotSizes(folder) {
  const series = {};
  for (const count of [1e2, 1e3, 1e4, 1e5, 1e6, 1e7]) {
    const steps = Math.max(3, Math.min(STEPS, 1e7 / count));
    for (const [way, [args, launcher]] of Object.entries(WAYS)) {
      const times = [];
      while (times.length < (count < 1e6 ? 3 : 1))
        times.push(
          (await folder.run([...evenSettings(count), '--steps', steps, ...args], launcher))
            .msPerStep,
        );
      (series[way] ??= []).push([count, median(times)]);
    }
  }
  writeFileSync(join(root, 'docs', 'images', 'native.svg'), logChart(series, 'boids', 'ms a step'));
  printTable(
    series.serial.map(([count], at) => ({
      boids: count,
      ...Object.fromEntries(
        Object.entries(series).map(([way, points]) => [way, points[at][1].toPrecision(3)]),
      ),
    })),
  );
}

async function memory(folder) {
  console.log('10,000,000 boids');
  const rows = [];
  for (const ranks of [1, 2, 4, 8]) {
    const summary = await folder.run(
      [...evenSettings(1e7), '--steps', 3, '--threads', 1],
      onRanks(ranks),
    );
    rows.push({
      ranks,
      'peak MB a rank': (Math.max(...summary.peakBytesByRank) / 1e6).toFixed(0),
      'boids a rank': Math.max(...summary.boidsByRank).toLocaleString('en'),
      'ghosts a rank': Math.max(...summary.ghostsByRank).toLocaleString('en'),
    });
  }
  printTable(rows);
}

export async function native() {
  const folder = new Folder({ after: (remove) => process.on('exit', remove) });
  for (const part of [speedUps, plotSizes, memory]) await part(folder);
}
