// The Build and Measure sections.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertMoves, dist, eventually, open, untilReady } from '../support/browser.js';
import { pictureOf, shareOf, untilDrawn } from '../support/pictures.js';
import { ORIGIN, PHONE, PLAIN, playground, press, saved, sceneOf } from '../support/playground.js';
import { serverFor } from '../support/server.js';

const { browser, visit } = await playground();
const until = (page, test) => page.waitForFunction(`(${test})(flock.scene.obstacles)`);
const middleOf = async (locator) => {
  const { x, y, width, height } = await locator.boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
};

async function handsFor(page, byTouch) {
  const session = await page.context().newCDPSession(page);
  const touch = (type, ...touchPoints) =>
    session.send('Input.dispatchTouchEvent', { type, touchPoints });
  return async (from, right = 0, down = 0) => {
    const to = { x: from.x + right, y: from.y + down };
    if (byTouch)
      return touch('touchStart', from)
        .then(() => touch('touchMove', to))
        .then(() => touch('touchEnd'));
    await page.mouse.move(from.x, from.y);
    await page.mouse.down();
    await page.mouse.move(to.x, to.y, { steps: 2 });
    await page.mouse.up();
  };
}

for (const [hand, options, spot] of [
  ['pointer', {}, ORIGIN],
  ['touch', PHONE, { x: 170, y: 200 }],
]) {
  test(`an obstacle is placed, dragged, resized and deleted by ${hand}`, async (t) => {
    const page = await visit(t, `count=20&paused&${PLAIN}`, options);
    const drag = await handsFor(page, hand === 'touch');
    await press(page, 'Build');
    await press(page, 'Sphere');
    await drag(spot);
    await until(page, (obstacles) => obstacles.length === 1);
    const [placed] = (await sceneOf(page)).obstacles;
    const frame = page.getByRole('group', { name: 'Selected obstacle' });
    const drawn = await middleOf(frame);
    assert.ok(Math.hypot(drawn.x - spot.x, drawn.y - spot.y) < 2);

    await drag({ x: spot.x - 100, y: spot.y });
    await frame.waitFor({ state: 'hidden' });
    await drag(spot, 50, 0);
    await until(page, `([{ center }]) => center[0] > ${placed.center[0] + 1}`);
    await pictureOf(page);
    await drag(await middleOf(page.getByTitle('Drag to resize')), 30, 30);
    await until(page, `([{ radius }]) => radius > ${1.5 * placed.radius}`);
    await press(page, 'Delete the obstacle');
    await until(page, (obstacles) => obstacles.length === 0);
    assert.deepEqual(page.problems, []);
  });
}

test('and by keyboard', async (t) => {
  const page = await visit(t, `count=20&paused&${PLAIN}`);
  await press(page, 'Build');
  await page.getByRole('button', { name: 'Box' }).press('Enter');
  await until(page, (obstacles) => obstacles.length === 1);
  const [{ size }] = (await sceneOf(page)).obstacles;
  for (const key of ['ArrowUp', '+']) await page.keyboard.press(key);
  await until(page, `([box]) => box.center[1] > 0 && box.size[0] > ${size[0]}`);
  await page.keyboard.press('Delete');
  await until(page, (obstacles) => obstacles.length === 0);
});

test('the flock spells a typed word, and is itself again without it', async (t) => {
  const page = await visit(t, `count=500&size=60,30,30&color=red&creature-size=1&paused&${PLAIN}`);
  const before = await sceneOf(page);
  await press(page, 'Build');
  await page.getByLabel('Spell a word').pressSequentially('O');
  await page.waitForFunction(() => flock.scene.formation === 1);
  await page.evaluate(() => flock.step(1200));
  const redIn = async (width) =>
    shareOf(
      await pictureOf(page, { x: ORIGIN.x - 12 - width / 2, y: 295, width, height: 20 }),
      (r, g) => r > 2 * g,
    );
  assert.equal(await redIn(16), 0, 'the hole of the O');
  assert.ok((await redIn(180)) > 0.1, 'its sides');

  await page.getByLabel('Spell a word').fill('');
  await page.waitForFunction(() => flock.scene.formation === 0);
  assert.deepEqual(await sceneOf(page), before);

  await page.getByLabel('Spell a word').fill('Hi');
  await page.waitForFunction(() => location.search.includes('word=Hi'));
  await untilReady(await page.reload().then(() => page));
  await page.waitForFunction(() => flock.scene.formation === 1);
  await press(page, 'Build');
  await press(page, 'Let them go');
  await page.waitForFunction(() => flock.scene.formation === 0);
  assert.deepEqual(await sceneOf(page), before);
});

test('a clicked boid shows its neighbours, rays, warnings and forces', async (t) => {
  const wall = '[{"shape":"box","center":[7,0,0],"size":[2,9,9]}]';
  const page = await visit(t, `preset=obstacle-course&count=0&size=40,40&obstacles=${wall}&paused`);
  await page.evaluate(() =>
    flock.setBoids(
      [
        [1, 2],
        [0, 0],
        [1, -1],
        [-15, 0],
      ].flatMap(([x, y]) => [x, y, 0, 8, 0, 0, 0, 0, 0]),
    ),
  );
  const separationArrow = async () =>
    shareOf(
      await pictureOf(page, { x: 400, y: 190, width: 200, height: 200 }),
      (r, g, b) => r === 0xff && g === 0x7a && b === 0x70,
    );
  assert.equal(await separationArrow(), 0);
  await page.mouse.click(ORIGIN.x, ORIGIN.y);
  const card = page.getByRole('region', { name: 'Inspected boid' });
  await card.waitFor();
  assert.match(
    await card.innerText(),
    /Boid 1.*neighbours\s+2\s+rays that hit\s+[1-9] of \d+\s+warned by\s+2\s+separation\s+[1-9]/s,
  );
  await eventually(async () => assert.ok((await separationArrow()) > 0.001));
  await page.keyboard.press('Escape');
  assert.equal(await separationArrow(), 0);
});

test('a boid can be picked on one thread, after the frame that was drawn has gone back', async (t) => {
  const server = await serverFor(t, { folders: { '/': `${dist}/site` }, missing: /isolate\.js/ });
  const query = `count=0&size=40,40&dimensions=2&paused&${PLAIN}`;
  const page = await open(t, browser, `${server.url}/?${query}`);
  await page.getByRole('navigation').waitFor();
  await untilReady(page);
  assert.equal(await page.evaluate(() => flock.mode.sharedMemory), false);
  await page.evaluate(() =>
    flock.setBoids([15, 0, 0].flatMap((x, y) => [x, 9 * (y % 2), 0, 2, 0, 0, 0, 0, 0])),
  );
  await untilDrawn(page);
  await page.evaluate(async ({ x: clientX, y: clientY }) => {
    await flock.step(0);
    flock.frame();
    for (const type of ['pointerdown', 'pointerup'])
      element.shadowRoot.firstChild.dispatchEvent(
        new PointerEvent(type, {
          clientX,
          clientY,
          isPrimary: true,
          pointerId: 1,
          bubbles: true,
          composed: true,
        }),
      );
  }, ORIGIN);
  await page.getByRole('region', { name: 'Inspected boid' }).getByText('Boid 2').waitFor();
});

test('the plots follow the flock, and export as CSV', async (t) => {
  const page = await visit(t, `count=200&${PLAIN}`);
  await press(page, 'Measure');
  const section = page.getByRole('region', { name: 'Measure' });
  await section.getByText(/step time\d+\.\d ms/).waitFor();
  await section.getByText(/polarization\d/).waitFor();
  await assertMoves(page);
  await press(page, 'Pause');
  await page.evaluate(() => flock.step());
  const { polarization } = await page.evaluate(() => flock.metrics());
  await section.getByText(`polarization${polarization.toFixed(2)}`).waitFor();
  assert.match(
    await section.innerText(),
    /milling.*spacing.*collisions a second.*frame rate.*threads.*shared memory/s,
  );

  const [head, ...rows] = String((await saved(page, 'Export CSV')).bytes)
    .trim()
    .split('\n')
    .map((line) => line.split(','));
  assert.ok(
    rows.length > 1 &&
      rows.every(
        (row) => row.length === head.length && row.every((cell) => Number.isFinite(+cell)),
      ),
  );
  assert.equal(Number(rows.at(-1)[head.indexOf('polarization')]), polarization);
});

test('the benchmark times one thread beside all, shows progress, can be cancelled, and keeps its results', async (t) => {
  const page = await visit(t, `count=10&threads=2&${PLAIN}`);
  await press(page, 'Measure');
  await press(page, 'Benchmark this device');
  await press(page, 'Start');
  await page.getByRole('row', { name: /^1,000 [\d.]+ ms [\d.]+ ms –$/ }).waitFor();
  await press(page, 'Cancel');
  await page.getByRole('button', { name: 'Start', exact: true }).waitFor();
  const progress = await page.getByRole('progressbar').evaluate(({ value }) => value);
  assert.ok(progress > 0 && progress < 1);
  await press(page, 'Close');
  await page.getByRole('button', { name: 'Pause' }).waitFor();
  await press(page, 'Benchmark this device');
  await page.getByRole('row', { name: /^1,000 [\d.]+ ms [\d.]+ ms –$/ }).waitFor();
  await page.getByText('The GPU stopped at 1,000 boids: WebGPU is not available').waitFor();
  assert.equal(await page.locator('#problems li').count(), 0);
  assert.deepEqual(page.problems, ['No available adapters.']); // Chromium's own warning
});

test('an obstacle that overhangs a wrapping world is drawn and picked at the opposite side', async (t) => {
  const ball = '[{"shape":"sphere","center":[18,0,0],"radius":5}]';
  const world = 'dimensions=2&size=40,40&boundary=wrap&scenery=none&background=black';
  const page = await visit(t, `paused&count=0&${world}&obstacles=${ball}`);
  await press(page, 'Build');
  await press(page, 'Select the next obstacle');
  const frame = page.getByRole('group', { name: 'Selected obstacle' });
  const { x, y } = await middleOf(frame);
  await page.keyboard.press('Escape');
  await frame.waitFor({ state: 'hidden' });
  const opposite = { x: 2 * ORIGIN.x - x - 8, y };
  const litShare = async () =>
    shareOf(await pictureOf(page, { ...opposite, width: 4, height: 4 }), (r, g, b) => b > 20);
  assert.equal(await litShare(), 1);
  await page.mouse.click(opposite.x, opposite.y);
  await frame.waitFor();
  await page.evaluate(() => flock.set({ boundary: 'walls' }));
  await eventually(async () => assert.equal(await litShare(), 0));
});
