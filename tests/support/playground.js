import { readFileSync } from 'node:fs';
import { after } from 'node:test';
import { dist, launch, open, untilOrbitable, untilReady } from './browser.js';
import { ISOLATION, serve } from './server.js';

/** A browser and a server for the tests of one file. `visit` opens the playground with a query. */
export async function playground() {
  const server = await serve({ folders: { '/some/where/': `${dist}/site` }, headers: ISOLATION });
  const browser = await launch();
  after(() => Promise.all([browser.close(), server.close()]));
  const visit = async (t, query, options) => {
    const page = await open(t, browser, `${server.url}/some/where/?${query}`, options);
    await page.getByRole('navigation').waitFor();
    await untilReady(page);
    await untilOrbitable(page);
    return page;
  };
  return { browser, visit };
}

/** Scenery that is quick to draw in software. */
export const PLAIN = 'scenery=none&obstacles=[]';
export const PHONE = { viewport: { width: 390, height: 760 }, hasTouch: true, isMobile: true };

export const press = (page, name) => page.getByRole('button', { name, exact: true }).click();

export const sceneOf = (page) => page.evaluate(() => flock.scene);

/** The name and bytes of the file that pressing a button saves. */
export async function saved(page, button) {
  const [file] = await Promise.all([page.waitForEvent('download'), press(page, button)]);
  return { name: file.suggestedFilename(), bytes: readFileSync(await file.path()) };
}

/** Where the world's origin is drawn in an 800 by 600 page, beside the open sidebar. */
export const ORIGIN = { x: 555.5, y: 300 };
