import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { presets } from '../../dist/lib/index.js';
import { assertMoves, eventually, launch } from '../support/browser.js';
import { countDrawing, embed as embedIn, errorsOf } from '../support/embed.js';
import { assertChanges, changedShare, pictureOf, shareOf } from '../support/pictures.js';
import { press, type } from '../support/playground.js';

const browser = await launch();
after(() => browser.close());
const embed = (t, html, options) => embedIn(t, browser, html, options);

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

test('a removed attribute undoes only itself, and a refused one is taken once it fits', async (t) => {
  const tag = '<boid-flock preset="gnats" count="20" trails creature="goose" noise="1" paused>';
  const page = await embed(t, tag);
  await page.evaluate(async () => {
    await Promise.all([flock.set({ cohesion: 3.5 }), flock.spawn(5)]);
    for (const name of ['trails', 'creature', 'noise']) element.removeAttribute(name);
  });
  await page.waitForFunction(() => flock.scene.noise !== 1);
  const { cohesion, count, noise, look } = await page.evaluate(() => flock.scene);
  const { gnats } = presets;
  assert.deepEqual([cohesion, count, noise, look], [3.5, 25, gnats.noise, gnats.look]);

  await page.evaluate(() => element.setAttribute('min-speed', '1'));
  await page.waitForFunction(() => flock.scene.minSpeed === 1);
  await page.evaluate(() => element.setAttribute('max-speed', '0.02'));
  await page.waitForFunction(() => window.errors.length > 0);
  await page.evaluate(() => element.setAttribute('alignment', '2'));
  await page.waitForFunction(() => flock.scene.alignment === 2);
  await page.evaluate(() => element.setAttribute('min-speed', '0.01'));
  await page.waitForFunction(() => flock.scene.maxSpeed === 0.02);
  assert.equal((await errorsOf(page)).length, 1);
});

test('a whole flock is one draw call', async (t) => {
  const page = await embed(
    t,
    '<boid-flock count="3000" creature="fish" scenery="none" background="transparent"></boid-flock>',
    { before: countDrawing },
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

test('every scene key is an attribute that changes live', async (t) => {
  const page = await embed(t, '<boid-flock count="20" paused></boid-flock>');
  const { version, preset, look, ...now } = await page.evaluate(() => flock.scene);
  assert.deepEqual([version, preset, look], [1, null, {}]);
  const next = {
    ...Object.fromEntries(Object.entries(now).map(([key, value]) => [key, value + 1])),
    ...{ dimensions: 2, timeStep: 0.02, boundary: 'wrap', start: 'group', homeLayout: 'ring' },
    ...{ size: [9, 8, 7], attractor: [1, 2, 3], homePoints: [[1, 1, 0]] },
    obstacles: [{ shape: 'sphere', center: [0, 0, 0], radius: 1 }],
    species: [{ name: 'tern', count: 21, maxSpeed: 6 }],
    model: 'couzin',
    whenCaught: 'remove',
    formationPoints: [[2, 2, 0]],
    timeline: [{ at: 1, over: 2, set: { home: 3 } }],
    influences: [{ kind: 'wind', velocity: [1, 0, 0], weight: 2, gust: 1, gustPeriod: 4 }],
  };
  await page.evaluate((keys) => {
    for (const [key, value] of Object.entries(keys)) {
      const name = key.replace(/[A-Z]/g, '-$&');
      element.setAttribute(name, typeof value === 'string' ? value : JSON.stringify(value));
    }
  }, next);
  await page.waitForFunction(() => flock.scene.count === 21);
  assert.deepEqual(await page.evaluate(() => flock.scene), { version, preset, look, ...next });
});

test('each attribute of the look changes the picture live', async (t) => {
  const page = await embed(t, '<body bgcolor="lime"><boid-flock count="400" paused></boid-flock>');
  const step = await page.evaluate(() => flock.frame().step);
  let before = await pictureOf(page);
  for (const [name, value] of [
    ['creature-size', '3'],
    ['creature', 'fish'],
    ['color', 'red'],
    ['color-by', 'heading'],
    ['camera', 'follow'],
    ['scenery', 'dusk'],
    ['background', 'navy'],
    ['background', 'transparent'],
  ]) {
    await page.evaluate((pair) => element.setAttribute(...pair), [name, value]);
    await page.evaluate(() => flock.step(0));
    // A scenery is downloaded when it is first used.
    before = await eventually(async () => {
      const now = await pictureOf(page);
      assert.ok(changedShare(before, now) > 0.003, `${name}=${value}`);
      return now;
    });
  }
  assert.ok(shareOf(before, (r, g, b) => r + b === 0 && g === 255) > 0.7);
  assert.equal(await page.evaluate(() => flock.frame().step), step);
  assert.deepEqual(page.problems, []);
});

test('the first frame shows a formed flock, and is announced', async (t) => {
  const before = () =>
    addEventListener(
      'ready',
      ({ target }) => (window.atReady = [window.pictures, target.flock.metrics()]),
      true,
    );
  const page = await embed(t, '<boid-flock preset="aquarium" paused></boid-flock>', {
    before: [countDrawing, before],
  });
  const [pictures, { localAlignment }] = await page.evaluate(() => Promise.all(window.atReady));
  assert.ok(pictures >= 1 && localAlignment > 0.8);
});

test('a flock that its worker poses is drawn, and moves, with threads and without', async (t) => {
  const tag = '<boid-flock count="13000" background="white" color="red" scenery="none" paused>';
  for (const site of [{}, { headers: {} }]) {
    const page = await embed(t, tag, { site, viewport: { width: 300, height: 200 } });
    await page.evaluate(() => flock.step());
    const before = await pictureOf(page);
    assert.ok(shareOf(before, (red, green) => red > green + 40) > 0.05);
    await page.evaluate(() => flock.step(30));
    await assertChanges(page, before, 0.02);
    assert.deepEqual(page.problems, []);
  }
});

test('the controls are downloaded only when asked for, and work', async (t) => {
  const page = await embed(t, '<boid-flock count="20" capacity="155"></boid-flock>');
  const hasPanel = () => page.server.requests.some((path) => path.includes('panel'));
  assert.equal(hasPanel(), false);
  await page.evaluate(() => element.toggleAttribute('controls'));
  await type(page, 'cohesion', '3,0');
  await page.waitForFunction(() => flock.scene.cohesion === 3);
  assert.equal(hasPanel(), true);
  await page.getByLabel('How many').press('End');
  await page.waitForFunction(() => flock.scene.count === 155);
  await type(page, 'count', 200);
  await page
    .getByRole('alert')
    .getByText(/from 0 to 155/)
    .waitFor();
  await press(page, 'Reset count');
  await page.waitForFunction(() => flock.scene.count === 20);
  assert.deepEqual(page.problems, []);
  await page.evaluate(() => element.toggleAttribute('controls'));
  await page.getByText('Controls').waitFor({ state: 'detached' });
});

test('a bad attribute is reported by name, as text, and the rest runs', async (t) => {
  const bad = {
    'max-speed': '<img src=x>',
    creature: 'yak',
    threads: 'many',
    pointer: 'x',
    avoid: '>>',
  };
  const attributes = Object.entries(bad).map(([name, value]) => `${name}="${value}"`);
  const page = await embed(
    t,
    `<boid-flock count="30" alt="<img src=y>" ${attributes.join(' ')}></boid-flock>`,
  );
  await assertMoves(page);
  await page.evaluate(() => {
    element.setAttribute('cohesion', '-1');
    element.setAttribute('count', '31');
  });
  await page.waitForFunction(() => flock.scene.count === 31 && window.errors.length > 5);
  const named = (await errorsOf(page)).map((message) => message.match(/attribute (\S+) was/)[1]);
  assert.deepEqual(named.sort(), [...Object.keys(bad), 'cohesion'].sort());
  assert.equal(await page.locator('img').count(), 0);
  await page.getByRole('img', { name: '<img src=y>' }).waitFor();
});
