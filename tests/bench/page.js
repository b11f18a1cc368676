// What the playground costs the main thread.
import { dist, launch, open, untilReady } from '../support/browser.js';
import { ISOLATION, serve } from '../support/server.js';
import { printTable } from './workload.js';

const FRAMES = 10_000;

/** Runs in the page: leaves out the draw calls, and lets `timeFrames` time all that is left. */
function instrument() {
  const proto = WebGL2RenderingContext.prototype;
  for (const name of Object.getOwnPropertyNames(proto))
    if (/^(draw(Arrays|Elements)|clear$)/.test(name)) proto[name] = () => {};
  const { texSubImage2D } = proto;
  let uploaded = false;
  proto.texSubImage2D = function (...args) {
    uploaded = true;
    texSubImage2D.apply(this, args);
  };
  const request = window.requestAnimationFrame;
  let note;
  window.requestAnimationFrame = (task) =>
    request((now) => {
      const start = performance.now();
      task(now);
      note?.(performance.now() - start);
    });
  window.timeFrames = (frames) =>
    new Promise((resolve) => {
      const times = [];
      note = (ms) => {
        // Only a frame with a new step has boids to copy, so the others would flatter the figure.
        if (uploaded) times.push(ms);
        uploaded = false;
        if (--frames > 0) return;
        note = undefined;
        times.sort((a, b) => a - b);
        resolve([0.5, 0.95].map((share) => times[Math.floor(share * times.length)].toFixed(1)));
      };
    });
}

export async function pageCosts() {
  console.log(
    'Main-thread script time for a frame with a new step: 100,000 fish, draw calls left out',
  );
  const server = await serve({ folders: { '/': `${dist}/site` }, headers: ISOLATION });
  const browser = await launch();
  const url = `${server.url}/?count=100000&threads=1&obstacles=[]`;
  const page = await untilReady(await open({ after() {} }, browser, url, { before: instrument }));
  const session = await page.context().newCDPSession(page);
  const heap = async () => {
    await session.send('HeapProfiler.collectGarbage');
    return (await session.send('Runtime.getHeapUsage')).usedSize;
  };
  const time = (frames) => page.evaluate((count) => window.timeFrames(count), frames);

  const rows = [];
  await time(2000);
  const before = await heap();
  for (const [colorBy, frames] of [
    ['creature', FRAMES],
    ['crowding', 600],
  ]) {
    await page.evaluate((look) => flock.set({ look }), { colorBy });
    const [median, high] = await time(frames);
    rows.push({ colorBy, frames, 'median ms': median, '95th percentile': high });
    if (frames === FRAMES)
      console.log(
        `Heap: ${before >> 10} KB before, ${(await heap()) >> 10} KB after ${FRAMES} frames`,
      );
  }
  printTable(rows);
  await browser.close();
  server.close();
}
