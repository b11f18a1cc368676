import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { presets } from '../../dist/lib/index.js';
import { BUILDS, boidsOf, flockFor } from '../support/flock.js';
import { readWhilePlaying } from '../support/torn-frames.js';

async function untilStep(flock, step) {
  while (flock.frame().step < step) await sleep(5);
}

for (const [build, create] of Object.entries(BUILDS)) {
  const start = (t, scene, options) => flockFor(t, scene, options, create);

  /** Lasts as long as it takes a playing flock to move, however busy the machine is. */
  async function whileAnotherPlays(t) {
    const other = await start(t, { count: 1 }, { threads: 1 });
    other.play();
    await untilStep(other, 5);
  }

  describe(`the ${build} build`, () => {
    test('says which mode it is in', async (t) => {
      const flock = await start(t, { count: 10 }, { threads: 3 });
      const shared = build === 'threads';
      assert.equal(flock.frame().boids.buffer instanceof SharedArrayBuffer, shared);
      const reason = shared ? '' : 'SharedArrayBuffer is not available';
      const threads = shared ? 3 : 1;
      assert.deepEqual(flock.mode, { backend: 'cpu', threads, sharedMemory: shared, reason });
    });

    test('starts paused, and steps exactly as asked', async (t) => {
      const flock = await start(t, { count: 50 });
      const before = boidsOf(flock);
      await whileAnotherPlays(t);
      assert.equal(flock.frame().step, 0);
      await flock.step();
      await flock.step(10);
      const { step, count, boids, collisions } = flock.frame();
      assert.deepEqual([step, count, boids.length, collisions.length], [11, 50, 450, 50]);
      assert.ok(boids instanceof Float64Array && collisions instanceof Uint32Array);
      assert.notDeepEqual(boids, before);
    });

    test('plays, and pauses', async (t) => {
      const flock = await start(t, { count: 50 });
      flock.play();
      await untilStep(flock, 12);
      flock.pause();
      await flock.metrics();
      const { step } = flock.frame();
      await whileAnotherPlays(t);
      assert.equal(flock.frame().step, step);
    });

    test('set changes the scene and leaves boids where they are', async (t) => {
      const flock = await start(t, { preset: 'aquarium', count: 50 });
      const before = boidsOf(flock);
      await flock.set({ cohesion: 2, count: 80, look: { color: 'red' } });
      assert.equal(flock.scene.cohesion, 2);
      assert.deepEqual(flock.scene.look, { ...presets.aquarium.look, color: 'red' });
      assert.deepEqual(boidsOf(flock).slice(0, 450), before);
      await flock.set({ count: 20 });
      assert.deepEqual(boidsOf(flock), before.slice(0, 180));
    });

    test('setBoids keeps every bit, and spawn adds around a point', async (t) => {
      const flock = await start(t, { size: [100, 100, 100] });
      const given = Float64Array.from({ length: 18 }, (_, at) => Math.PI / (at + 1));
      await flock.setBoids(given);
      await flock.spawn(50, [20, -10, 5]);
      const { boids, count } = flock.frame();
      assert.deepEqual([count, flock.scene.count], [52, 52]);
      assert.deepEqual(boids.slice(0, 18), given);
      for (let at = 18; at < boids.length; at += 9) {
        assert.ok(Math.hypot(boids[at] - 20, boids[at + 1] + 10, boids[at + 2] - 5) < 2);
      }
    });

    test('inspect and metrics describe the flock, across a wrap seam too', async (t) => {
      const flock = await start(t, { size: [40, 40, 40], boundary: 'wrap', fieldOfView: 360 });
      await flock.setBoids([19.75, -19.75, 0].flatMap((x) => [x, 0, 0, 0, 3, 0, 0, 0, 0]));
      const { neighbors, forces } = await flock.inspect(0);
      assert.deepEqual(neighbors, [1]);
      assert.ok(forces.separation[0] < 0 && forces.cohesion[0] > 0);
      const { polarization, milling, spacing } = await flock.metrics();
      assert.equal(polarization, 1);
      // The two at the seam are on one side of the centre, and the third is on the other.
      assert.ok(Math.abs(milling - 1 / 3) < 1e-9 && Math.abs(spacing - 0.5) < 1e-6);
    });

    test('calls that are not awaited take effect in order', async (t) => {
      const flock = await start(t, { count: 5 });
      await Promise.all([
        flock.spawn(5),
        flock.step(3),
        flock.set({ count: 7 }),
        flock.spawn(1),
        flock.step(),
      ]);
      assert.deepEqual([flock.frame().count, flock.frame().step], [8, 4]);
    });

    test('writing into a frame does not reach the flock', async (t) => {
      const flock = await start(t, { count: 5 });
      flock.frame().boids.fill(NaN);
      await flock.step();
      assert.ok(flock.frame().boids.every(Number.isFinite));
    });

    test('a busy reader never sees a torn frame', async (t) => {
      assert.equal(await readWhilePlaying(await start(t, {}, { threads: 2 })), 0);
    });
  });
}

test("a scene file's text and bytes give the flock that its keys do", async (t) => {
  const first = await flockFor(t, { preset: 'aquarium', count: 30, seed: 5 });
  const text = JSON.stringify(first.scene);
  assert.equal(first.scene.version, 1);
  for (const source of [
    text,
    Buffer.from(`\ufeff${text}`),
    new TextEncoder().encode(text).buffer,
  ]) {
    const second = await flockFor(t, source);
    assert.deepEqual(second.scene, first.scene);
    assert.deepEqual(boidsOf(second), boidsOf(first));
  }
});

test('each entry of presets is the scene that its name gives', async (t) => {
  for (const [preset, keys] of Object.entries(presets)) {
    const [byName, byKeys] = [await flockFor(t, { preset }), await flockFor(t, keys)];
    assert.deepEqual(byName.scene, { ...byKeys.scene, preset });
  }
});

test('it makes room for more boids, and goes on to the same bits', async (t) => {
  const scene = { preset: 'starlings', count: 200 };
  const [grown, large] = [await flockFor(t, scene, { capacity: 200 }), await flockFor(t, scene)];
  await Promise.all([grown.step(30), grown.reserve(500), large.step(30)]);
  for (const flock of [grown, large]) await Promise.all([flock.spawn(300), flock.step(30)]);
  assert.equal(grown.capacity, 500);
  assert.deepEqual(await grown.snapshot(), await large.snapshot());
});

test('a call that follows reserve at once has the room', async (t) => {
  const flock = await flockFor(t, { count: 5 }, { capacity: 5 });
  await Promise.all([flock.step(5), flock.reserve(50), flock.spawn(45)]);
  assert.equal(flock.frame().count, 50);
});

test('measures say which step they describe, even in play', async (t) => {
  const [playing, still] = [await flockFor(t, { count: 300 }), await flockFor(t, { count: 300 })];
  await playing.setSpeed(20);
  playing.play();
  while (playing.frame().step < 50) await playing.metrics();
  const metrics = await playing.metrics();
  await still.step(metrics.step);
  assert.deepEqual(await still.metrics(), metrics);
});

test('resolve changes nothing, and stretch moves boids with their world', async (t) => {
  const flock = await flockFor(t, { count: 1, size: [10, 10, 10] });
  const { scene } = flock;
  assert.deepEqual(
    await flock.resolve({ preset: 'mill' }),
    (await flockFor(t, { preset: 'mill' })).scene,
  );
  assert.equal(flock.scene, scene);
  await flock.setBoids([1, 2, 3, 0, 0, 2, 0, 0, 0]);
  await flock.set({ size: [20, 10, 5] }, { stretch: true });
  assert.deepEqual([...flock.frame().boids], [2, 2, 1.5, 0, 0, 2, 0, 0, 0]);
});
