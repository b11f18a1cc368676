// The playground's one document: typed values, undo, links and kept scenes.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { presets } from '../../dist/lib/index.js';
import { eventually, untilReady } from '../support/browser.js';
import { embed } from '../support/embed.js';
import { changedShare, pictureOf } from '../support/pictures.js';
import {
  openSection,
  PLAIN,
  playground,
  press,
  sceneOf,
  type,
  untilScene,
} from '../support/playground.js';

const { browser, visit: visitWith } = await playground();
const visit = (t, query, options) => visitWith(t, `paused&${query}`, options);
const SMALL = { viewport: { width: 720, height: 480 } };

test('a typed value applies on Enter or on leaving the field, as it was meant', async (t) => {
  const page = await visit(t, `count=30&${PLAIN}`);
  await page.getByLabel('count', { exact: true }).fill('');
  await page.keyboard.type('2,100');
  await pictureOf(page);
  assert.equal((await sceneOf(page)).count, 30);
  await page.keyboard.press('Tab');
  await untilScene(page, { count: 2100 });
  for (const [text, cohesion] of [
    ['0,5', 0.5],
    [' 50 ', 50],
    ['1.250', 1.25],
  ]) {
    await type(page, 'cohesion', text);
    await untilScene(page, { cohesion });
  }
  for (const [text, message] of [
    ['1,250', /could mean 1250 or 1.250/],
    ['lots', /from 0 to 100/],
    ['101', /from 0 to 100/],
  ]) {
    await type(page, 'cohesion', text);
    await page.getByRole('alert').getByText(message).waitFor();
    await untilScene(page, { cohesion: 1.25 });
  }
});

test('speeds that cross are refused, with advice that the panel can follow', async (t) => {
  const page = await visit(t, `count=30&min-speed=4&max-speed=8&${PLAIN}`);
  for (const [name, value, advice] of [
    ['min speed', 9, /above the max speed of 8. Raise/],
    ['max speed', 2, /below the min speed of 4. Lower/],
  ]) {
    await type(page, name, value);
    await page.getByRole('alert').getByText(advice).waitFor();
    await untilScene(page, { minSpeed: 4, maxSpeed: 8 });
  }
});

test('going there and back restores the scene', async (t) => {
  const page = await visit(t, 'scenery=none&creature=dart&creature-size=0.1', SMALL);
  await openSection(page, 'Build');
  await page.getByRole('button', { name: 'Box' }).press('Enter');
  await page.waitForFunction(() => flock.scene.obstacles.length === 10);
  await openSection(page, 'Flock');
  const before = await sceneOf(page);
  const roundTrip = async (name, key, there, scene) => {
    await type(page, name, there);
    await untilScene(page, { [key]: there });
    await type(page, name, scene[key]);
    await untilScene(page, scene);
  };
  await roundTrip('max speed', 'maxSpeed', 1, before);
  await roundTrip('count', 'count', 7777, before);
  await page.getByLabel('Boids to spawn').fill('8000');
  await page.getByRole('button', { name: 'Spawn' }).click();
  await untilScene(page, { count: 10_000, size: before.size });
  await type(page, 'count', 2000);
  await untilScene(page, before);

  await press(page, 'geese');
  await untilScene(page, { preset: 'geese' });
  await type(page, 'creature size', 0.01);
  await page.waitForFunction(() => flock.scene.look.creatureSize === 0.01);
  await roundTrip('count', 'count', 100_000, await sceneOf(page));
});

test('a crowd of geese is offered its nearest neighbours alone', async (t) => {
  const page = await visit(t, `preset=geese&creature=dart&creature-size=0.01&${PLAIN}`, SMALL);
  await type(page, 'count', 6000);
  await press(page, 'Use the 20 nearest');
  await untilScene(page, { count: 6000, maxNeighbors: 20 });
});

test('a count beyond the capacity gets room, and one beyond the device is explained in view', async (t) => {
  const page = await visit(t, `count=10&creature=dart&creature-size=0.01&${PLAIN}`, SMALL);
  await type(page, 'count', 50_000_000);
  const problem = page.getByText(/^Type a whole number from 0 to [\d,]{7,9}.$/);
  assert.ok((await problem.boundingBox()).y < 460);
  await type(page, 'count', 300_000);
  await page.waitForFunction(() => flock.frame().count === 300_000);
});

test('a changed control is marked and can be reset, and so can the view', async (t) => {
  const page = await visit(t, `count=30&cohesion=4&${PLAIN}`);
  assert.equal(await page.getByRole('button', { name: 'Reset alignment' }).count(), 0);
  await press(page, 'Reset cohesion');
  await untilScene(page, { cohesion: presets.aquarium.cohesion });
  await page.getByRole('button', { name: 'Reset cohesion' }).waitFor({ state: 'hidden' });

  const world = { x: 330, y: 170, width: 450, height: 300 };
  const usual = await pictureOf(page, world);
  await page.mouse.move(600, 300);
  await page.mouse.down();
  await page.mouse.move(500, 330, { steps: 3 });
  await page.mouse.up();
  await page.waitForURL(/orbit=/);
  assert.ok(changedShare(usual, await pictureOf(page, world)) > 0.002);
  await press(page, 'Reset the view');
  await eventually(async () => assert.equal(changedShare(usual, await pictureOf(page, world)), 0));
});

test('a drag is undone at once, and Back undoes a preset', async (t) => {
  const page = await visit(t, `count=30&${PLAIN}`);
  const slider = page.getByLabel('Stay together');
  await slider.scrollIntoViewIfNeeded();
  const { x, y, width } = await slider.boundingBox();
  await page.mouse.move(x + width / 2, y + 10);
  await page.mouse.down();
  await page.mouse.move(x + width, y + 10, { steps: 8 });
  await page.mouse.up();
  await untilScene(page, { cohesion: 5 });
  await page.keyboard.press('Control+z');
  await untilScene(page, { cohesion: presets.aquarium.cohesion });
  await page.keyboard.press('Control+Shift+z');
  await untilScene(page, { cohesion: 5 });

  const tuned = await sceneOf(page);
  await press(page, 'geese');
  await page.waitForURL(/preset=geese/);
  await page.goBack();
  await untilScene(page, tuned);
  await page.goForward();
  await untilScene(page, { preset: 'geese' });
  assert.ok(await page.evaluate(() => element.flock === flock));
});

test('Back and Forward lose no edit that was still waiting', async (t) => {
  const page = await visit(t, `count=30&${PLAIN}`);
  await page.evaluate(async () => {
    const field = document.querySelector('#settings > div').shadowRoot.querySelector('#separation');
    const type = (value) => {
      field.value = value;
      for (const name of ['input', 'blur']) field.dispatchEvent(new Event(name));
    };
    type(2);
    [...document.querySelectorAll('.tile')].find((tile) => tile.textContent === 'homing').click();
    type(3);
    history.back();
    await new Promise((resolve) => addEventListener('popstate', resolve));
  });
  await untilScene(page, { preset: 'aquarium', separation: 2 });
  await page.goForward();
  await untilScene(page, { preset: 'homing', separation: 3 });
  await page.goBack();
  await untilScene(page, { preset: 'aquarium', separation: 2 });
  await page.waitForURL(/preset=aquarium/);
});

test('the tag has only what differs, follows each edit, and gives the same scene', async (t) => {
  const page = await visit(t, 'preset=mill&count=40&cohesion=2&pointer=flee');
  await openSection(page, 'Share');
  await press(page, 'Tag');
  const box = page.getByLabel('The text to copy');
  assert.match(
    await box.inputValue(),
    /\n<boid-flock preset="mill" count="40" cohesion="2"><\/boid-flock>$/,
  );
  await press(page, 'React');
  assert.match(await box.inputValue(), /<boid-flock preset="mill" count=\{40\} cohesion=\{2\} \/>/);
  await press(page, 'Tag');
  const assertSameScene = () =>
    eventually(async () => {
      const other = await embed(
        t,
        browser,
        (await box.inputValue()).replace(/.*\n/, '').replace('>', ' paused>'),
      );
      const scene = await sceneOf(other);
      await other.close();
      assert.deepEqual(scene, await sceneOf(page));
    });
  await page.keyboard.press('Space');
  await untilScene(page, { count: 90 });
  await assertSameScene();
  await openSection(page, 'Build');
  await page.getByLabel('Spell a word').fill('"<');
  await untilScene(page, { formation: 1 });
  await openSection(page, 'Share');
  // The element fits the shape to its own picture, with as many boids as the playground added.
  const shaped = await embed(t, browser, (await box.inputValue()).replace(/.*\n/, ''));
  const [{ count, formation }, own] = [await sceneOf(shaped), await sceneOf(page)];
  assert.deepEqual([await shaped.evaluate(() => element.shape), formation], ['"<', 1]);
  assert.ok(count === own.count && count > 90, `${count} and ${own.count}`);
});

test('a scene can be kept in the gallery by name, and a deleted one brought back', async (t) => {
  const page = await visit(t, `count=30&cohesion=3&pointer=attract&${PLAIN}`, { hasTouch: false });
  const [kept, name] = [await sceneOf(page), '<b>Mine</b>'];
  await openSection(page, 'Share');
  await page.getByLabel('Name this scene').fill(name);
  await press(page, 'Keep');
  await page.goto(page.url().replace(/\?.*/, '?preset=geese&paused'));
  await untilReady(page);
  await press(page, `Delete ${name}`);
  await press(page, 'Bring it back');
  await press(page, name);
  await untilScene(page, kept);
  assert.equal(await page.evaluate(() => element.pointer), 'attract');
});

test('shortcuts work wherever the focus was left, and can be switched off', async (t) => {
  const page = await visit(t, 'count=10&scenery=none', { hasTouch: false });
  await page.keyboard.press('o');
  await press(page, 'Build');
  await press(page, 'Build');
  await page.keyboard.press('Delete');
  await page.waitForFunction(() => flock.scene.obstacles.length === 8);
  await page.getByLabel('Boids to spawn').press('h');
  await page.keyboard.press('Space');
  await untilScene(page, { count: 60 });
  await page.keyboard.press('h');

  await page.keyboard.press('?');
  await page.getByLabel(/Use shortcuts/).uncheck();
  await page.waitForURL(/spawned=50/);
  await untilReady(await page.reload().then(() => page));
  await page.getByRole('navigation').waitFor();
  for (const key of ['Space', 'n']) await page.keyboard.press(key);
  await type(page, 'cohesion', 2);
  await untilScene(page, { cohesion: 2, count: 60, seed: 1 });
});

test('a selection and an inspected boid end with their run, and Escape ends a ride', async (t) => {
  const page = await visit(t, 'count=10&scenery=none');
  const [frame, card] = [
    page.getByRole('group', { name: 'Selected obstacle' }),
    page.getByRole('region', { name: 'Inspected boid' }),
  ];
  await page.keyboard.press('i');
  await press(page, 'Ride along');
  await page.waitForFunction(() => flock.scene.look.camera === 'ride');
  await page.keyboard.press('Escape');
  await page.waitForFunction(() => flock.scene.look.camera === 'orbit');
  for (const key of ['i', 'o']) await page.keyboard.press(key);
  await Promise.all([frame.waitFor(), card.waitFor()]);
  await press(page, 'obstacle course');
  await Promise.all([frame, card].map((one) => one.waitFor({ state: 'hidden' })));
});
