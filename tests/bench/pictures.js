// Takes the pictures that the docs and the playground's gallery show.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { root } from '../../cpp/tools/shell.js';
import { presets } from '../../dist/lib/index.js';
import { dist, launch, open, untilReady } from '../support/browser.js';
import { ISOLATION, serve } from '../support/server.js';

/** Simulated seconds at which each looks its best. */
const SECONDS = { starlings: 14, mill: 50, geese: 60 };

export async function takePictures() {
  const server = await serve({ folders: { '/': `${dist}/site` }, headers: ISOLATION });
  const browser = await launch();
  async function take(file, query, { seconds = 20, viewport, scale, zoom = 1 }) {
    const page = await untilReady(
      await open({ after() {} }, browser, `${server.url}/?paused&${query}`, { viewport }),
    );
    await page.addStyleTag({ content: 'boid-flock::part(pause) { display: none }' });
    await page.evaluate((time) => flock.step(time * 60), seconds);
    await page.waitForTimeout(1500);
    const [width, height] = [viewport.width / zoom, viewport.height / zoom];
    const clip = {
      x: (viewport.width - width) / 2,
      y: (viewport.height - height) / 2,
      width,
      height,
      scale: scale * zoom,
    };
    const session = await page.context().newCDPSession(page);
    const { data } = await session.send('Page.captureScreenshot', {
      format: 'webp',
      quality: 82,
      clip,
    });
    writeFileSync(join(root, file), Buffer.from(data, 'base64'));
    await page.close();
  }
  for (const name of Object.keys(presets)) {
    const options = {
      seconds: SECONDS[name],
      viewport: { width: 960, height: 540 },
      scale: 0.4,
      zoom: 1.35,
    };
    await take(
      `web/playground/thumbnails/${name}.webp`,
      `preset=${name}&interface=hidden`,
      options,
    );
  }
  await take('docs/images/playground.webp', '', {
    viewport: { width: 1440, height: 810 },
    scale: 1,
  });
  await browser.close();
  server.close();
}
