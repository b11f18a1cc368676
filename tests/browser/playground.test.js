import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertMoves } from '../support/browser.js';
import { assertChanges, changedShare, pictureOf } from '../support/pictures.js';
import { playground, type } from '../support/playground.js';

const { visit } = await playground();

test('fish swim on threads, read from a SharedArrayBuffer, with a clean console', async (t) => {
  const page = await visit(t, 'count=300&threads=2');
  assert.ok(await page.evaluate(() => flock.frame().boids.buffer instanceof SharedArrayBuffer));
  assert.deepEqual(await page.evaluate(() => flock.mode), {
    backend: 'cpu',
    threads: 2,
    sharedMemory: true,
    reason: '',
  });
  assert.equal(await page.evaluate(() => flock.scene.preset), 'aquarium');
  await assertMoves(page);
  assert.deepEqual(page.problems, []);
});

test('the fish are really drawn', async (t) => {
  const page = await visit(t, 'count=300&paused');
  const region = { x: 340, y: 170, width: 400, height: 300 };
  const withFish = await pictureOf(page, region);
  await page.evaluate(() => flock.set({ count: 0 }));
  assert.ok(changedShare(withFish, await pictureOf(page, region)) > 0.01);
});

test('dragging a slider changes how the running flock behaves', async (t) => {
  const page = await visit(t, 'count=300');
  const before = await page.evaluate(async () => ({
    ...(await flock.metrics()),
    step: flock.frame().step,
  }));
  assert.ok(before.localAlignment > 0.8);

  const slider = await page.getByLabel('Match heading').boundingBox();
  await page.mouse.move(slider.x + slider.width / 2, slider.y + 5);
  await page.mouse.down();
  await page.mouse.move(slider.x - 10, slider.y + 5, { steps: 3 });
  await page.mouse.up();
  await page.waitForFunction(() => flock.scene.alignment === 0);
  assert.ok(
    await page.evaluate(
      (step) => element.flock === flock && flock.frame().step > step,
      before.step,
    ),
  );

  await page.evaluate(() => flock.step(900));
  assert.ok(
    (await page.evaluate(() => flock.metrics())).localAlignment < before.localAlignment - 0.2,
  );
  assert.deepEqual(page.problems, []);
});

test('the panel shows changes made elsewhere, and keeps the speeds in order', async (t) => {
  const page = await visit(t, 'count=20&paused');
  await page.evaluate(() => flock.set({ cohesion: 3.5 }));
  await page.waitForFunction(
    (input) => Number(input.value) === 3.5,
    await page.getByLabel('cohesion', { exact: true }).elementHandle(),
  );
  await type(page, 'max speed', '0.5');
  await page.waitForFunction(() => flock.scene.maxSpeed === 0.5 && flock.scene.minSpeed === 0.25);
});

test('dragging the picture orbits the camera', async (t) => {
  const page = await visit(t, 'count=20&paused');
  const before = await pictureOf(page);
  await page.mouse.move(600, 300);
  await page.mouse.down();
  await page.mouse.move(450, 330, { steps: 3 });
  await page.mouse.up();
  await assertChanges(page, before, 0.1);
});

test('the URL sets scene keys; bad ones are named and the rest still runs', async (t) => {
  const page = await visit(
    t,
    'count=25&maxSpeed=9&field-of-view=200&cohesion=<b>lots</b>&alinement=2&utm_source=x',
  );
  const { count, maxSpeed, fieldOfView } = await page.evaluate(() => flock.scene);
  assert.deepEqual([count, maxSpeed, fieldOfView], [25, 9, 200]);
  await page.getByText('did you mean "alignment"').waitFor();
  await page.getByText(/cohesion must be a number.*<b>lots<\/b>/).waitFor();
  assert.equal(await page.locator('#problems li').count(), 2);
});
