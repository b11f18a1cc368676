// Takes the pictures that the docs and the playground's gallery show.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { root } from '../../scripts/shell.js';
import { presets } from '../../dist/lib/index.js';
import { dist, launch, open, untilReady } from '../support/browser.js';
import { openSection, press } from '../support/playground.js';
import { ISOLATION, serve } from '../support/server.js';

/** Simulated seconds at which each looks its best. */
const SECONDS = {
  starlings: 14,
  murmuration: 33,
  mill: 50,
  geese: 60,
  'vicsek-bands': 40,
  couzin: 150,
};

const HERO = `<!doctype html><script type="module" src="/embed/boid-flock.js"></script>
  <body style="margin: 0; display: grid; place-items: center; height: 100vh; background: #0f172a">
  <boid-flock preset="hero" avoid="h1" paused style="position: fixed"></boid-flock>
  <h1 style="color: white; font: bold 76px system-ui">Fly around me</h1>`;

export async function takePictures() {
  const server = await serve({
    folders: { '/embed/': `${dist}/embed`, '/': `${dist}/site` },
    pages: { '/hero.html': HERO },
    headers: ISOLATION,
  });
  const browser = await launch();
  async function take(file, path, { seconds = 20, viewport, scale, zoom = 1, prepare }) {
    const page = await untilReady(
      await open({ after() {} }, browser, server.url + path, { viewport }),
    );
    const content = 'html.bare { background: #0f172a } boid-flock::part(pause) { display: none }';
    await page.addStyleTag({ content });
    await page.evaluate((time) => flock.step(Math.round(time / flock.scene.timeStep)), seconds);
    await prepare?.(page);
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
      `/?paused&preset=${name}&interface=hidden`,
      options,
    );
  }
  await take('docs/images/playground.webp', '/?paused', {
    viewport: { width: 1440, height: 810 },
    scale: 1,
  });
  await take('docs/images/sweep.webp', '/?paused&preset=vicsek', {
    viewport: { width: 1200, height: 760 },
    scale: 1,
    async prepare(page) {
      await openSection(page, 'Measure');
      await press(page, 'Vicsek’s transition');
      await page.getByRole('button', { name: 'Stop', exact: true }).waitFor();
      await page.getByRole('button', { name: 'Start', exact: true }).waitFor({ timeout: 300_000 });
    },
  });
  await take('docs/images/hero.webp', '/hero.html', {
    viewport: { width: 1440, height: 640 },
    scale: 1,
  });
  await browser.close();
  server.close();
}
