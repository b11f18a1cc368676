// The models, sweeps and tables in the playground.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { eventually } from '../support/browser.js';
import { flockFor } from '../support/flock.js';
import { itemsIn, joinedLines, partitionOf, truthOf } from '../support/items.js';
import {
  drop,
  openSection,
  PLAIN,
  playground,
  press,
  reload,
  saved,
  sceneOf,
  untilScene,
} from '../support/playground.js';
import { mean } from '../support/shapes.js';

const { visit } = await playground();
const VICSEK = 'paused&preset=vicsek&count=60&scenery=none';

const rowsIn = ({ bytes }) =>
  String(bytes)
    .trim()
    .split('\n')
    .map((line) => line.split(','));

async function fillSweep(page, fields) {
  for (const [name, value] of Object.entries(fields))
    await page.locator(`#sweep-${name}`).fill(value);
}

async function runSweep(page) {
  await press(page, 'Start');
  await page.waitForFunction(() => document.querySelector('#run-sweep').textContent === 'Start');
}

test('the panel shows the keys of the model, and a link keeps the model beside that of a creature', async (t) => {
  const page = await visit(t, `paused&${PLAIN}&count=50`);
  const shown = () =>
    Promise.all(
      ['cohesion', 'angular noise', 'turn rate'].map((name) =>
        page.getByLabel(name, { exact: true }).isVisible(),
      ),
    );
  assert.deepEqual(await shown(), [true, false, false]);
  await page.locator('summary', { hasText: 'Model' }).click();
  await page.getByLabel('model', { exact: true }).selectOption('vicsek');
  await eventually(async () => assert.deepEqual(await shown(), [false, true, false]));
  assert.ok(await page.locator('summary', { hasText: 'Rules' }).isHidden());
  assert.ok(await page.getByLabel('alignment radius', { exact: true }).isVisible());
  await page.getByRole('searchbox').fill('cruise');
  await page.getByText('The model vicsek has no use for that setting.').waitFor();

  await page.evaluate(() => flock.set({ look: { model: 'absent.glb' } }));
  await page.getByText(/absent.glb could not be used/).waitFor();
  const before = page.url();
  await page.evaluate(() => flock.set({ angularNoise: 30 }));
  await eventually(() => assert.notEqual(page.url(), before));
  await reload(page);
  const { model, look } = await sceneOf(page);
  assert.deepEqual([model, look.creatureModel], ['vicsek', 'absent.glb']);
});

test('a sweep draws true means, and a click on a point opens its scene', async (t) => {
  const page = await visit(t, VICSEK);
  await openSection(page, 'Measure');
  await page.locator('#groups').getByText('largest group').waitFor();
  await press(page, 'Sweep this scene…');
  await fillSweep(page, { 'to-0': '400', 'values-0': '3', settle: '100', steps: '10', seeds: '2' });
  await runSweep(page);
  assert.match(
    await page.locator('#sweep-problem').textContent(),
    /^To: Type a number from 0 to 360/,
  );
  await fillSweep(page, { 'to-0': '300' });
  await runSweep(page);

  const [heading, ...rows] = rowsIn(await saved(page, 'Export the runs'));
  assert.deepEqual(heading.slice(0, 3), ['angularNoise', 'seed', 'polarization']);
  assert.equal(rows.length, 6);
  const same = await flockFor(t, { preset: 'vicsek', count: 60, angularNoise: 150, seed: 2 });
  await same.step(100);
  const orders = [];
  while (orders.length < 10) orders.push((await same.step().then(same.metrics)).polarization);
  assert.deepEqual(rows[3].slice(0, 3).map(Number), [150, 2, mean(orders)]);

  const middle = page.getByRole('button', { name: /^angular noise 150: polarization/ });
  const [, shown] = /polarization ([\d.]+) ±/.exec(await middle.textContent());
  assert.ok(Math.abs(shown - (+rows[2][2] + +rows[3][2]) / 2) < 0.001);
  await middle.click();
  await untilScene(page, { angularNoise: 150, count: 60 });

  await press(page, 'Sweep this scene…');
  await page.getByRole('combobox', { name: 'And' }).selectOption('count');
  await fillSweep(page, { 'values-0': '2', 'values-1': '2', seeds: '1' });
  await runSweep(page);
  assert.equal(await page.locator('#sweep rect').count(), 4);
  await page.getByRole('button', { name: /^angular noise 300, count 120:/ }).press('Enter');
  await untilScene(page, { angularNoise: 300, count: 120 });

  await press(page, 'Couzin’s phases');
  await page
    .getByRole('button', { name: /^alignment radius 1, cohesion radius 8: milling/ })
    .waitFor();
  await press(page, 'Stop');
  await press(page, 'Close');
  await untilScene(page, { preset: 'couzin' });
  await eventually(() => assert.ok(page.workers().length <= 2));
  assert.deepEqual(page.problems, []);
});

test('a table of boids starts the flock, one of distances sorts itself, and neither costs a download before', async (t) => {
  const page = await visit(t, VICSEK);
  const fetched = () =>
    page.evaluate(() =>
      performance
        .getEntriesByType('resource')
        .map(({ name }) => name)
        .join(),
    );
  assert.doesNotMatch(await fetched(), /table/);

  await drop(page, ['fish.csv', 'x;y\r\n1,5;2\r\n0;oops\r\n']);
  await page.getByText('fish.csv was not opened: line 3, column 2: y is "oops"').waitFor();
  await drop(page, ['fish.csv', 'X;Y;vx;vy\r\n1,5;1;0;1,8\r\n-1;0,25;1,8;0\r\n']);
  await untilScene(page, { count: 2, model: 'vicsek' });
  const boids = await page.evaluate(() => [...flock.frame().boids]);
  assert.deepEqual(
    [boids.slice(0, 5), boids.slice(9, 14)],
    [
      [1.5, 1, 0, 0, 1.8],
      [-1, 0.25, 0, 1.8, 0],
    ],
  );
  assert.match(await fetched(), /table/);

  const items = itemsIn([8, 5, 3]).map((item) => ({ ...item, name: `<b>${item.name}` }));
  await drop(page, ['genes.lds', joinedLines(items)]);
  await page.getByText('16 items, 3 groups').waitFor();
  const file = await saved(page, 'Save groups');
  assert.equal(file.name, 'genes-groups.csv');
  assert.deepEqual(partitionOf(rowsIn(file).slice(1)), truthOf(items));

  await page.getByRole('slider', { name: 'Frame' }).fill('500');
  await page.getByText('step 500').waitFor();
  const label = page.locator('#item-name');
  for (let spot = 0; spot < 400 && (await label.isHidden()); spot++) {
    await page.mouse.move(180 + 24 * (spot % 20), 70 + 24 * Math.floor(spot / 20));
    await page.evaluate(() => new Promise(requestAnimationFrame));
  }
  const [, name, group] = /^(.*) · group (\d)$/.exec(await label.textContent());
  assert.equal(rowsIn(file).find((row) => row[0] === name)[1], group);
  await press(page, 'Close');
  assert.ok(await label.isHidden());
  assert.deepEqual(page.problems, []);
});
