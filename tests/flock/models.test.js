// What the papers of Vicsek and Couzin report, and the measures that they report it in.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertRefused, boidsOf, flockFor } from '../support/flock.js';
import { mean } from '../support/shapes.js';
import { importSource } from '../support/source.js';

const { parameters } = await importSource('flock/generated/parameters.ts');
const ONE_THREAD = { threads: 1, capacity: 6000 };

async function meansOf(flock, settle, samples, every = 20) {
  await flock.step(settle);
  const rows = [];
  while (rows.length < samples) rows.push(await flock.step(every).then(flock.metrics));
  const meanOf = (key) => mean(rows.map((row) => row[key]));
  return { polarization: meanOf('polarization'), milling: meanOf('milling') };
}

// By noise in radians, from two all-pairs programs that share no code with this one.
for (const [count, side, orders] of [
  [400, 10, [0.94, 0.79, 0.57, 0.29, 0.07]],
  [100, 5, [0.95, 0.81, 0.61, 0.34, 0.12]],
]) {
  test(`Vicsek's order for ${count} boids falls with noise as it should`, async (t) => {
    for (const [at, expected] of orders.entries()) {
      const scene = {
        ...{ model: 'vicsek', count, dimensions: 2, size: [side, side], boundary: 'wrap' },
        ...{
          alignmentRadius: 1,
          maxSpeed: 0.03,
          timeStep: 1,
          angularNoise: ((at + 1) * 180) / Math.PI,
        },
      };
      const { polarization } = await meansOf(await flockFor(t, scene, ONE_THREAD), 800, 150);
      assert.ok(Math.abs(polarization - expected) < 0.06, `${at + 1} radians: ${polarization}`);
    }
  });
}

test("Couzin's flock is a swarm, a torus or parallel, and remembers which it was", async (t) => {
  const flock = await flockFor(t, { preset: 'couzin' }, ONE_THREAD);
  const states = [];
  for (const width of [0, 1, 1.5, 4.5, 1.5, 0]) {
    await flock.set({ alignmentRadius: 1 + width, cohesionRadius: 15 + width });
    const { polarization, milling } = await meansOf(flock, 1500, 15);
    states.push(polarization > 0.7 ? 'parallel' : milling > 0.7 ? 'torus' : 'swarm');
  }
  assert.deepEqual(states, ['swarm', 'torus', 'torus', 'parallel', 'parallel', 'swarm']);
});

for (const model of ['reynolds', 'vicsek', 'couzin']) {
  test(`the keys that ${model} is said to ignore change nothing, and its own do`, async (t) => {
    const obstacles = [{ shape: 'sphere', center: [0, 0, 0], radius: 2 }];
    const scene = { model, count: 200, size: [14, 14, 14], obstacles, angularNoise: 20 };
    const flock = await flockFor(t, scene, ONE_THREAD);
    const start = await flock.snapshot();
    const runWith = async (keys) => {
      await flock.restore(start);
      await flock.set(keys);
      await flock.step(20);
      return boidsOf(flock).filter((_, at) => at % 9 < 6);
    };
    const usual = await runWith({});
    for (const { name, type, group, ignoredBy } of parameters) {
      if (!['number', 'integer'].includes(type)) continue;
      const changed = { [name]: flock.scene[name] === 3 ? 2 : 3 };
      if (ignoredBy.includes(model)) assert.deepEqual(await runWith(changed), usual, name);
      else if (model !== 'reynolds' && ['Senses', 'Motion', 'Model'].includes(group))
        assert.notDeepEqual(await runWith(changed), usual, name);
      await flock.restore(start);
    }
  });
}

test('the model can change in flight, and a formation suspends it', async (t) => {
  const flock = await flockFor(t, { count: 100, homeLayout: 'ring' }, ONE_THREAD);
  const speed = async (keys, steps) => {
    await flock.set(keys);
    await flock.step(steps);
    return (await flock.metrics()).speed;
  };
  assert.ok(Math.abs((await speed({ model: 'Couzin', maxSpeed: 1.5 }, 1)) - 1.5) < 1e-6);
  assert.ok((await speed({ formation: 1, maxSpeed: 9 }, 900)) < 0.1);
  assert.ok(Math.abs((await speed({ formation: 0, model: 'vicsek' }, 1)) - 9) < 1e-6);
  await assertRefused(
    flock.set({ model: 'vicsec' }),
    /model must be "reynolds", "vicsek" or "couzin"/,
  );
});

test('groups are counted across seams, largest first, within a radius or the reach', async (t) => {
  const flock = await flockFor(t, { count: 0, boundary: 'wrap', size: [40, 40, 40] }, ONE_THREAD);
  assert.deepEqual([...(await flock.groups()).sizes], []);
  await flock.setBoids([0, 19, -19.5, -16, 8].flatMap((x) => [x, 0, 0, 2, 0, 0, 0, 0, 0]));
  const { sizes, labels } = await flock.groups();
  assert.deepEqual(
    [[...sizes], [...labels]],
    [
      [3, 1, 1],
      [1, 0, 0, 0, 2],
    ],
  );
  assert.deepEqual([...(await flock.groups(2)).sizes], [2, 1, 1, 1]);
  await assertRefused(flock.groups(0), /radius must be a number from 0.01 to 10000/);
  await assertRefused(flock.groups('2'), /radius must be a number/);
});

test('a wave of velocity has a cosine as its correlation, and a quarter of it as its length', async (t) => {
  const flock = await flockFor(t, { count: 0, boundary: 'wrap', size: [40, 5, 5] }, ONE_THREAD);
  // The larger flock is sampled. With these counts, no distance lies on the edge of a bin.
  for (const count of [503, 5003]) {
    const xs = Array.from({ length: count }, (_, at) => 40 * (at / count - 0.5));
    await flock.setBoids(xs.flatMap((x) => [x, 0, 0, 3, Math.sin((x * Math.PI) / 20), 0, 0, 0, 0]));
    const { distances, values, length } = await flock.correlation();
    assert.equal(values.length, 50);
    for (const [at, distance] of distances.entries())
      assert.ok(Math.abs(values[at] - Math.cos((distance * Math.PI) / 20)) < 0.03);
    assert.ok(Math.abs(length - 10) < 0.05, String(length));
  }
  assert.equal((await flock.correlation(5)).length, NaN);
  await flock.setBoids([1, 2].flatMap((x) => [x, 0, 0, 3, 0, 0, 0, 0, 0]));
  assert.equal((await flock.correlation()).length, 0);
});
