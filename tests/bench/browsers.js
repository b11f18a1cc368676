import { readFileSync } from 'node:fs';
import { BROWSERS, dist, open } from '../support/browser.js';
import { ISOLATION, serve } from '../support/server.js';
import { median, printTable } from './workload.js';

const MORE_RULES = { view: 1, viewRadius: 1, home: 0.01, noise: 0.05, fieldOfView: 270 };
const CASES = [
  { count: 100_000, threads: 1, rounds: 61 },
  { count: 100_000, threads: 2, rounds: 61 },
  { count: 100_000, threads: 2, rounds: 61, keys: MORE_RULES },
  { count: 15_000, threads: 2, rounds: 61 },
  { count: 1_000_000, threads: 2, rounds: 15 },
];

/** Runs in Node, or in a page. Then `timeStep()` there times a step of this case. */
async function prepare([library, workload, { count, threads, keys }]) {
  const [{ createFlock }, { evenBoids, evenScene, medianTimes }] = [
    await import(library),
    await import(workload),
  ];
  await globalThis.flock?.dispose();
  const scene = { ...evenScene(count), ...keys };
  const flock = (globalThis.flock = await createFlock(scene, { threads, capacity: count }));
  if (flock.mode.threads !== threads) throw new Error(flock.mode.reason);
  await flock.step(count > 100_000 ? 5 : 30);
  await flock.setBoids(evenBoids(scene));
  globalThis.timeStep = async () =>
    (await medianTimes([() => flock.step().then(flock.frame)], 1))[0];
}

async function rowFor(engines, wanted) {
  for (const { run, modules } of engines) await run(prepare, [...modules, wanted]);
  const times = engines.map(() => []);
  for (let round = 0; round < wanted.rounds; round++) {
    for (const [at, { run }] of engines.entries())
      times[at].push(await run(() => globalThis.timeStep()));
  }
  const figures = (own) => {
    const ratio = median(own.map((ms, round) => ms / times[0][round]));
    return `${median(own).toFixed(1)} (${ratio.toFixed(2)}x Node's)`;
  };
  return {
    boids: wanted.count.toLocaleString('en') + (wanted.keys ? ', more rules' : ''),
    threads: wanted.threads,
    ...Object.fromEntries(engines.map(({ name }, at) => [name, figures(times[at])])),
  };
}

export async function browsers() {
  console.log('Milliseconds per step in each engine, which take turns');
  const pages = {
    '/index.html': '<!doctype html>',
    '/workload.js': readFileSync(new URL('./workload.js', import.meta.url)),
  };
  const server = await serve({ folders: { '/lib/': `${dist}/lib` }, pages, headers: ISOLATION });
  const engines = [
    {
      name: 'Node',
      run: (work, given) => work(given),
      modules: ['../../dist/lib/index.js', './workload.js'],
    },
  ];
  for (const [name, launch] of Object.entries(BROWSERS)) {
    const browser = await launch();
    const page = await open({ after() {} }, browser, server.url);
    engines.push({
      name: `${name} ${browser.version()}`,
      browser,
      run: (work, given) => page.evaluate(work, given),
      modules: ['/lib/index.js', '/workload.js'],
    });
  }
  const rows = [];
  for (const wanted of CASES) rows.push(await rowFor(engines, wanted));
  await globalThis.flock.dispose();
  for (const { browser } of engines) await browser?.close();
  server.close();
  printTable(rows);
}
