// A flock behind a headline.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { presets } from '../../dist/lib/index.js';
import { eventually, launch } from '../support/browser.js';
import { embed } from '../support/embed.js';
import { pictureOf, shareOf, untilDrawn } from '../support/pictures.js';

const browser = await launch();
after(() => browser.close());

const hero = (t, attributes, options) =>
  embed(
    t,
    browser,
    `<style>::part(pause) { display: none }</style>
     <boid-flock style="position: fixed; inset: 0" avoid="h1" pointer="none" ${attributes}></boid-flock>
     <h1 style="position: fixed; inset: 40% 28%; margin: 0"></h1>`,
    options,
  );
const isDrawn = (r, g, b) => r + g + b < 735;

const isRed = (r, g, b) => r > g + 40 && r > b + 40;

async function underHeadline(page, test = isDrawn) {
  const { x, y, width, height } = await page.locator('h1').boundingBox();
  return shareOf(
    await pictureOf(page, { x: x + 1, y: y + 1, width: width - 2, height: height - 2 }),
    test,
  );
}

/** Steps taken while the element still runs ahead would give each machine another flock. */
const untilStill = (page) =>
  eventually(async () => {
    const step = () => page.evaluate(() => flock.step(0).then(() => flock.frame().step));
    const before = await step();
    await untilDrawn(page);
    assert.equal(await step(), before);
  });

test('the hero takes the shape of a desktop and of a phone, and roams all of each', async (t) => {
  const page = await hero(t, 'preset="hero" paused');
  const lengths = [];
  for (const [width, height] of [
    [1440, 700],
    [390, 700],
  ]) {
    await page.setViewportSize({ width, height });
    await page.waitForFunction(
      (aspect) => Math.abs(flock.scene.size[0] / flock.scene.size[1] / aspect - 1) < 0.01,
      width / height,
    );
    const visited = new Set();
    for (let look = 0; look < 40 && visited.size < 16; look++) {
      await page.evaluate(() => flock.step(100));
      const covered = shareOf(await pictureOf(page), (r, g, b, at) => {
        const [x, y] = [(at / 4) % width, at / 4 / width];
        return (
          isDrawn(r, g, b) &&
          visited.add(`${Math.floor((4 * x) / width)} ${Math.floor((4 * y) / height)}`)
        );
      });
      assert.ok(covered > 0.03 && covered < 0.15, `${covered} at ${width}`);
    }
    assert.equal(visited.size, 16);
    assert.equal(await underHeadline(page), 0);
    lengths.push(
      await page.evaluate(() => (flock.scene.look.creatureSize * innerWidth) / flock.scene.size[0]),
    );
  }
  assert.ok(
    lengths.every((pixels) => pixels > 15 && pixels < 40),
    String(lengths),
  );
  assert.deepEqual(page.problems, []);
});

test('any scene can ask to fit, and take it back', async (t) => {
  const page = await hero(t, 'preset="aquarium" count="200" paused', {
    viewport: { width: 200, height: 400 },
  });
  const before = await page.evaluate(() => flock.scene);
  await page.evaluate(() => (element.fit = true));
  await page.waitForFunction(() => Math.abs(flock.scene.size[1] / flock.scene.size[0] - 2) < 0.01);
  await page.evaluate(() => (element.fit = undefined));
  await eventually(async () => assert.deepEqual(await page.evaluate(() => flock.scene), before));
});

test('a flock that is still clears the headline after a resize', async (t) => {
  const tag =
    'dimensions="2" size="40 30" count="900" cohesion="0" alignment="0" scenery="none" background="white"';
  const page = await hero(t, tag, { reducedMotion: 'reduce' });
  const [step, boids] = await page.evaluate(() => [
    flock.frame().step,
    String(flock.frame().boids),
  ]);
  await page.setViewportSize({ width: 400, height: 900 });
  await page.waitForFunction((before) => String(flock.frame().boids) !== before, boids);
  assert.equal(await underHeadline(page), 0);
  assert.equal(await page.evaluate(() => flock.frame().step), step);
});

test('scrolling does not sweep a background flock away', async (t) => {
  const cards = '<p style="height: 300px; margin: 90px 24px"></p>'.repeat(8);
  const tag =
    '<boid-flock preset="hero" avoid="p" paused style="position: fixed; inset: 0"></boid-flock>';
  const page = await embed(t, browser, tag + cards, { viewport: { width: 390, height: 700 } });
  const boids = () => page.evaluate(() => flock.step(0).then(() => String(flock.frame().boids)));
  const before = await boids();
  for (let top = 50; top <= 600; top += 50) {
    await page.evaluate((y) => scrollTo(0, y), top);
    await untilDrawn(page);
  }
  assert.equal(await boids(), before);
  await eventually(async () => {
    await page.evaluate(() => flock.step(30));
    assert.ok(
      shareOf(await pictureOf(page, { x: 40, y: 0, width: 310, height: 700 }), isDrawn) > 0.02,
    );
  });
});

test('no trail crosses a headline when its ends are drawn to either side', async (t) => {
  const page = await hero(
    t,
    `preset="homing" count="300" trails="4" camera="ride" creature-size="0.5"
     color-by="creature" background="white" scenery="none" color="red" paused`,
    { viewport: { width: 320, height: 200 } },
  );
  for (let look = 0; look < 10; look++) {
    await page.evaluate(() => flock.step(30));
    assert.equal(await underHeadline(page), 0, `look ${look}`);
  }
  assert.ok(shareOf(await pictureOf(page), isRed) > 0.02);
  assert.deepEqual(page.problems, []);
});

test('a camera that follows the flock stays with it when a few boids stray', async (t) => {
  const page = await hero(
    t,
    'preset="geese" color-by="creature" background="white" scenery="none" color="red" paused',
  );
  const together = shareOf(await pictureOf(page), isRed);
  assert.ok(together > 0.0005, String(together));
  for (const strays of [1, 3, 9]) {
    await page.evaluate(async (count) => {
      const boids = flock.frame().boids.slice();
      for (let row = 0; row < count; row++) boids[9 * row + 1] = boids[9 * 20 + 1] + 400 + row;
      await flock.setBoids(boids);
      await flock.step(600);
    }, strays);
    const share = shareOf(await pictureOf(page), isRed);
    assert.ok(share > together / 4, `${share} with ${strays} strays, and ${together} with none`);
  }
});

test('with every preset and camera, a headline leaves the flock in view for ten minutes', async (t) => {
  const page = await hero(
    t,
    'count="21" color-by="creature" background="white" scenery="none" color="red" paused',
    { viewport: { width: 320, height: 200 } },
  );
  for (const preset of Object.keys(presets)) {
    for (const camera of ['orbit', 'follow', 'ride']) {
      // Nothing holds Couzin's group in its open world, so it leaves a camera that stays there.
      if (preset === 'couzin' && camera === 'orbit') continue;
      // From as far as its whole sky, a goose is smaller than a pixel.
      const creatureSize = preset === 'geese' && camera === 'orbit' ? 150 : undefined;
      await page.evaluate((keys) => void Object.assign(element, keys), {
        preset,
        camera,
        creatureSize,
      });
      await page.waitForFunction(
        ([name, kind]) => flock.scene.preset === name && flock.scene.look.camera === kind,
        [preset, camera],
      );
      await untilStill(page);
      await page.evaluate(async () => {
        for (let look = 0; look < 12; look++) {
          await flock.step(3000);
          await new Promise(requestAnimationFrame);
        }
      });
      await eventually(async () => {
        await page.evaluate(() => flock.step(30));
        await untilDrawn(page);
        assert.ok(shareOf(await pictureOf(page), isRed) > 0.0005, `${preset}, ${camera}`);
      });
      assert.equal(await underHeadline(page, isRed), 0, `${preset}, ${camera}`);
    }
  }
  assert.deepEqual(page.problems, []);
});
