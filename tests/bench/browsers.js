import { readFileSync } from 'node:fs';
import { BROWSERS, dist, open } from '../support/browser.js';
import { ISOLATION, serve } from '../support/server.js';
import { median, printTable } from './workload.js';

const ROUNDS = 61;

/** Runs in Node, or in a page. Then `timeSteps()` there times a step on one thread and on two. */
async function prepare([library, workload]) {
  const [{ createFlock }, { evenBoids, evenScene, medianTimes }] = [
    await import(library),
    await import(workload),
  ];
  const scene = evenScene(100_000);
  const flocks = await Promise.all([1, 2].map((threads) => createFlock(scene, { threads })));
  for (const flock of flocks) {
    await flock.step(30);
    await flock.setBoids(evenBoids(scene));
  }
  globalThis.timeSteps = () =>
    medianTimes(
      flocks.map((flock) => () => flock.step().then(flock.frame)),
      1,
    );
}

export async function browsers() {
  console.log('Milliseconds per step of 100,000 boids, in each engine');
  const pages = {
    '/index.html': '<!doctype html>',
    '/workload.js': readFileSync(new URL('./workload.js', import.meta.url)),
  };
  const server = await serve({ folders: { '/lib/': `${dist}/lib` }, pages, headers: ISOLATION });
  await prepare(['../../dist/lib/index.js', './workload.js']);
  const engines = [{ name: 'Node', time: globalThis.timeSteps, rounds: [] }];
  for (const [name, launch] of Object.entries(BROWSERS)) {
    const browser = await launch();
    const page = await open({ after() {} }, browser, server.url);
    await page.evaluate(prepare, ['/lib/index.js', '/workload.js']);
    const time = () => page.evaluate(() => globalThis.timeSteps());
    engines.push({ name: `${name} ${browser.version()}`, browser, time, rounds: [] });
  }
  for (let round = 0; round < ROUNDS; round++) {
    for (const { time, rounds } of engines) rounds.push(await time());
  }
  for (const { browser } of engines) await browser?.close();
  server.close();
  const [node] = engines;
  const figures = (rounds, at) => {
    const ratio = median(rounds.map((times, round) => times[at] / node.rounds[round][at]));
    return `${median(rounds.map((times) => times[at])).toFixed(1)} (${ratio.toFixed(2)}x Node's)`;
  };
  printTable(
    engines.map(({ name, rounds }) => ({
      engine: name,
      '1 thread': figures(rounds, 0),
      '2 threads': figures(rounds, 1),
    })),
  );
}
