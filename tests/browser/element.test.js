import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { dist, launch, open, untilReady } from '../support/browser.js';
import { ISOLATION, serve } from '../support/server.js';

const browser = await launch();
after(() => browser.close());

async function embed(t, html, options) {
  const pages = {
    '/index.html': `<!doctype html><script type="module" src="/embed/boid-flock.js"></script>${html}`,
  };
  const server = await serve({
    folders: { '/embed/': `${dist}/embed` },
    pages,
    headers: ISOLATION,
  });
  t.after(server.close);
  return untilReady(await open(t, browser, server.url, options));
}

test('attributes set the scene, and change it without a restart', async (t) => {
  const page = await embed(
    t,
    '<boid-flock preset="aquarium" count="40" max-speed="9" size="30 20 10"></boid-flock>',
  );
  const { count, maxSpeed, size } = await page.evaluate(() => flock.scene);
  assert.deepEqual([count, maxSpeed, size], [40, 9, [30, 20, 10]]);

  await page.evaluate(() => element.setAttribute('count', '60'));
  await page.waitForFunction(() => flock.frame().count === 60);
  await page.evaluate(() => element.removeAttribute('max-speed'));
  await page.waitForFunction(() => flock.scene.maxSpeed !== 9);
  assert.ok(await page.evaluate(() => element.flock === flock && flock.scene.count === 60));
  assert.deepEqual(page.problems, []);
});

test('a whole flock is one draw call', async (t) => {
  const before = () => {
    const proto = WebGL2RenderingContext.prototype;
    for (const name of Object.getOwnPropertyNames(proto).filter((key) =>
      /^(draw(Arrays|Elements)|clear$)/.test(key),
    )) {
      const original = proto[name];
      proto[name] = function (...args) {
        window.draws = name === 'clear' ? 0 : window.draws + 1;
        return original.apply(this, args);
      };
    }
  };
  const page = await embed(
    t,
    '<boid-flock count="3000" creature="fish" scenery="none" background="transparent"></boid-flock>',
    { before },
  );
  assert.equal(await page.evaluate(() => window.draws), 1);
});

test('a move keeps the flock, and removal disposes of it', async (t) => {
  const page = await embed(t, '<boid-flock count="10"></boid-flock><div></div>');
  await page.evaluate(() => document.querySelector('div').append(element));
  assert.ok(await page.evaluate(() => flock.step().then(() => element.flock === flock)));
  await page.evaluate(() => element.remove());
  assert.match(await page.evaluate(() => flock.step().catch((error) => error.message)), /disposed/);
  assert.deepEqual(page.problems, []);
});
