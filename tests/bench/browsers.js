import { readFileSync } from 'node:fs';
import { BROWSERS, dist, open } from '../support/browser.js';
import { ISOLATION, serve } from '../support/server.js';
import { printTable } from './workload.js';

/** Runs in Node, or in a page. */
async function stepTimes([library, workload]) {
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
  const [one, two] = await medianTimes(
    flocks.map((flock) => () => flock.step().then(flock.frame)),
    41,
  );
  await Promise.all(flocks.map((flock) => flock.dispose()));
  return { '1 thread': one.toFixed(1), '2 threads': two.toFixed(1) };
}

export async function browsers() {
  console.log('Milliseconds per step of 100,000 boids, in each engine');
  const pages = {
    '/index.html': '<!doctype html>',
    '/workload.js': readFileSync(new URL('./workload.js', import.meta.url)),
  };
  const server = await serve({ folders: { '/lib/': `${dist}/lib` }, pages, headers: ISOLATION });
  const rows = [
    { engine: 'Node', ...(await stepTimes(['../../dist/lib/index.js', './workload.js'])) },
  ];
  for (const [name, launch] of Object.entries(BROWSERS)) {
    const browser = await launch();
    const page = await open({ after() {} }, browser, server.url);
    rows.push({
      engine: `${name} ${browser.version()}`,
      ...(await page.evaluate(stepTimes, ['/lib/index.js', '/workload.js'])),
    });
    await browser.close();
  }
  server.close();
  printTable(rows);
}
