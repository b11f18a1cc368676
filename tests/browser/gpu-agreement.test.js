// From the same state, a step on the GPU is the core's step, but for rounding.
/* global onGpu, createFlock, gpu, cpu, gapsBetween */
import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import { launchWithWebGpu } from '../support/browser.js';
import { gpuPage } from '../support/gpu-page.js';

let browser, page;
const cleanUps = [];
before(async () => {
  browser = await launchWithWebGpu();
  page = await gpuPage({ after: (cleanUp) => cleanUps.push(cleanUp) }, browser);
  await page.evaluate(async () => {
    window.gpu = await onGpu({ count: 0 });
    window.cpu = await createFlock({ count: 0 });
  });
});
after(async () => {
  for (const cleanUp of cleanUps) await cleanUp();
  await browser.close();
});

const BASE = { count: 1500, size: [30, 24, 20], seed: 7 };
const ALONE = { separation: 0, alignment: 0, cohesion: 0 };
const TURNED = [0.2, 0.4, 0.1, 0.89];
const OBSTACLES = [
  { shape: 'sphere', center: [-7, 0, 0], radius: 4 },
  { shape: 'box', center: [6, 4, 1], size: [6, 3, 8], rotation: TURNED },
  { shape: 'cylinder', center: [14, -6, 0], radius: 2.5, height: 9, rotation: TURNED },
];
const LOOP = [
  [-9, -6, 0],
  [9, -5, 3],
  [3, 8, -3],
];
const HUNT = [
  { name: 'sprat', shelter: 1 },
  { name: 'herring', flocksWith: ['sprat'], maxSpeed: 9, cohesionRadius: 5 },
  { name: 'smelt', count: 200, flees: ['herring'], maxNeighbors: 5 },
  { name: 'pike', count: 30, hunts: ['sprat', 'smelt'], catchRadius: 1, maxSpeed: 12 },
];

/** Each is a scene, and the keys that turn off what it is about. */
const CASES = {
  separation: [{ ...ALONE, separation: 2 }, ALONE],
  alignment: [{ ...ALONE, alignment: 2 }, ALONE],
  cohesion: [{ ...ALONE, cohesion: 2 }, ALONE],
  view: [{ view: 2 }, { view: 0 }],
  home: [{ home: 1, homeLayout: 'ring' }, { home: 0 }],
  level: [{ level: 2 }, { level: 0 }],
  cruise: [{ cruise: 2 }, { cruise: 0 }],
  attraction: [{ attraction: -2, attractor: [3, 1, 2], attractorRadius: 20 }, { attraction: 0 }],
  noise: [{ noise: 0.5 }, { noise: 0 }],
  'a narrow field of view': [{ fieldOfView: 100 }, { fieldOfView: 360 }],
  'the nearest seven': [{ maxNeighbors: 7, cohesionRadius: 12 }, { maxNeighbors: 0 }],
  'the nearest forty, across seams': [
    { maxNeighbors: 40, cohesionRadius: 20, boundary: 'wrap' },
    { maxNeighbors: 0 },
  ],
  walls: [{ boundary: 'walls', maxForce: 3 }, { boundary: 'wrap' }],
  wrap: [{ boundary: 'wrap' }, { boundary: 'open' }],
  'a reach of more than half the world': [
    { boundary: 'wrap', count: 400, cohesionRadius: 14 },
    { boundary: 'open' },
  ],
  'open space': [{ boundary: 'open', size: [9, 9, 9] }, { size: [90, 90, 90] }],
  'a vast world': [{ size: [900, 900, 900], start: 'group', boundary: 'wrap' }, ALONE],
  '2D': [{ dimensions: 2, count: 500, noise: 0.2 }, ALONE],
  predators: [{ predators: 5, flee: 3 }, { flee: 0 }],
  obstacles: [{ obstacles: OBSTACLES, alarmRadius: 0, predators: 2 }, { avoidance: 0 }],
  warnings: [{ obstacles: OBSTACLES, alarmRadius: 3 }, { alarmRadius: 0 }],
  bounces: [
    { obstacles: OBSTACLES, avoidance: 0, timeStep: 0.1, minSpeed: 25, maxSpeed: 30 },
    { obstacles: [] },
  ],
  'obstacles across a seam': [{ obstacles: OBSTACLES, boundary: 'wrap' }, { obstacles: [] }],
  'obstacles in 2D': [{ obstacles: OBSTACLES, dimensions: 2, count: 500 }, { obstacles: [] }],
  'a point': [
    { influences: [{ kind: 'point', position: [2, 0, 0], radius: 12, weight: 4, catchRadius: 7 }] },
    { influences: [] },
  ],
  paths: [
    {
      influences: [
        { kind: 'path', points: LOOP, loop: true, radius: 3 },
        { kind: 'path', points: LOOP, position: [0, 2, 0], loop: false, weight: 0.3 },
      ],
    },
    { influences: [] },
  ],
  'a gusty wind': [
    { influences: [{ kind: 'wind', velocity: [3, 0, 1], gust: 1, gustPeriod: 0.3 }] },
    { influences: [] },
  ],
  species: [{ species: HUNT, homeLayout: 'ring' }, { species: [] }],
  'a wind on one species': [
    { species: HUNT, influences: [{ kind: 'wind', velocity: [0, 9, 0], species: ['herring'] }] },
    { influences: [] },
  ],
};

async function compare([scene, without]) {
  const settled = await createFlock(scene);
  await settled.step(45);
  const snapshot = await settled.snapshot();
  await settled.dispose();
  const heard = [];
  const listening = new AbortController();
  for (const [at, flock] of [gpu, cpu].entries()) {
    heard[at] = [];
    const hear = ({ detail }) => heard[at].push({ ...detail, position: undefined });
    flock.addEventListener('catch', hear, { signal: listening.signal });
    await flock.restore(snapshot);
    await flock.step();
  }
  listening.abort();
  const gaps = gapsBetween(gpu, cpu);
  await cpu.restore(snapshot);
  await cpu.set(without);
  await cpu.step();
  return { gaps, gapsWithout: gapsBetween(gpu, cpu), heard, mode: gpu.mode };
}

test('on a lattice, where many are equally near, it picks the same nearest as the core', async () => {
  const gaps = await page.evaluate(async () => {
    const scene = { count: 0, size: [16, 16, 16], maxNeighbors: 3, separationRadius: 2 };
    const place = (at) => [at % 8, (at >> 3) % 8, at >> 6].map((part) => part - 4);
    const boids = Array.from({ length: 512 }, (_, at) => [...place(at), 3, at % 3, 1, 0, 0, 0]);
    const flocks = [await onGpu(scene), await createFlock(scene)];
    for (const flock of flocks) {
      await flock.setBoids(boids.flat());
      await flock.step();
    }
    return gapsBetween(...flocks);
  });
  assert.ok(gaps.at(-1) < 1e-4, String(gaps.at(-1)));
});

const shareAbove = (gaps, limit) => gaps.filter((gap) => !(gap <= limit)).length / gaps.length;

for (const [name, [keys, without]] of Object.entries(CASES)) {
  test(`one step agrees with the core: ${name}`, async () => {
    const scene = { ...BASE, ...keys };
    const { gaps, gapsWithout, heard, mode } = await page.evaluate(compare, [scene, without]);
    assert.deepEqual([mode.backend, mode.reason], ['gpu', '']);
    // A neighbour on the very edge of a radius may count on one side and not on the other.
    // A bounce comes a few float32 steps short of the surface, which turns it a little on a sphere.
    assert.ok(
      shareAbove(gaps, name === 'bounces' ? 1e-3 : 1e-4) < 0.004,
      `the largest gaps are ${gaps.slice(-9)}`,
    );
    assert.ok(shareAbove(gapsWithout, 1e-3) > 0.02, 'it made no difference');
    assert.deepEqual(heard[0], heard[1]);
    if (name === 'a point' || name === 'species') assert.ok(heard[0].length > 0);
    assert.deepEqual(page.problems, []);
  });
}
