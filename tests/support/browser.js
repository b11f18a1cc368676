import { fileURLToPath } from 'node:url';
import { chromium } from 'playwright-core';
import { findBrowser } from '../../cpp/tools/browser.js';

export const dist = fileURLToPath(new URL('../../dist', import.meta.url));

export async function launch(args = []) {
  // Software WebGL, so that results do not depend on the machine's GPU.
  const flags = ['--enable-unsafe-swiftshader', '--use-angle=swiftshader', '--disable-quic'];
  return chromium.launch({ executablePath: await findBrowser(), args: [...flags, ...args] });
}

/** Opens a page that is closed with the test. `page.problems` collects its errors and warnings. */
export async function open(t, browser, url, { before, ...options } = {}) {
  const page = await browser.newPage({ viewport: { width: 800, height: 600 }, ...options });
  t.after(() => page.close());
  page.problems = [];
  page.on('pageerror', (error) => page.problems.push(error.message));
  page.on('console', (message) => {
    // The software driver remarks on screenshots; that is not the page's doing.
    const isOurs = !/GL Driver Message.*ReadPixels/.test(message.text());
    if (isOurs && ['error', 'warning'].includes(message.type())) page.problems.push(message.text());
  });
  if (before) await page.addInitScript(before);
  await page.goto(url);
  return page;
}

/** Waits for the first <boid-flock>, and leaves it and its flock in the page's `element` and `flock`. */
export async function untilReady(page) {
  await page.evaluate(async () => {
    await customElements.whenDefined('boid-flock');
    window.element = document.querySelector('boid-flock');
    await window.element.ready;
    window.flock = window.element.flock;
  });
  return page;
}
