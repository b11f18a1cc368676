import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { describe, test } from 'node:test';
import { cmakeBuild } from '../../scripts/cmake.js';
import { findEmulation } from '../../scripts/system.js';
import { cmakeEnvironment } from '../../scripts/toolchain.js';
import { presets } from '../../dist/lib/index.js';
import { Folder, onRanks, settings } from '../support/command.js';
import { flockFor } from '../support/flock.js';
import { hashOf, PINNED, PINNED_STEPS } from '../support/pinned.js';

const EVERYTHING = {
  preset: 'aquarium',
  count: 500,
  predators: 2,
  view: 1,
  draft: 0.1,
  home: 0.1,
  homeLayout: 'ring',
};

/** Returns a function that runs the scene natively, and compares all its state with WebAssembly's. */
async function against(t, scene, steps) {
  const flock = await flockFor(t, scene);
  await flock.step(steps);
  const expected = Buffer.from(await flock.snapshot());
  const folder = new Folder(t);
  return async (args, launcher, command) => {
    const summary = await folder.run(
      [...settings(scene), '--steps', steps, '--snapshot', 'end', ...args],
      launcher,
      command,
    );
    assert.ok(
      folder.read('end').equals(expected),
      `${summary.ranks} ranks, ${summary.threads} threads, ${summary.vectors}`,
    );
    return summary;
  };
}

async function assertPinned(t, args, launcher, command) {
  const folder = new Folder(t);
  for (const [name, { scene, hash }] of Object.entries(PINNED)) {
    await folder.run(
      [...settings(scene), '--steps', PINNED_STEPS, '--snapshot', 'end', ...args],
      launcher,
      command,
    );
    assert.equal(hashOf(folder.read('end')), hash, name);
  }
}

test('the widest kernel, the portable one and three ranks give the pinned results', async (t) => {
  await assertPinned(t, []);
  await assertPinned(t, ['--vectors', 'portable']);
  await assertPinned(t, [], onRanks(3));
});

for (const preset of Object.keys(presets)) {
  test(`${preset} has the same bits on any threads and ranks`, async (t) => {
    const count = Math.min(presets[preset].count, 3000);
    const assertSame = await against(t, { preset, count, seed: 5 }, 130);
    for (const threads of [1, 3])
      assert.equal((await assertSame(['--threads', threads])).threads, threads);
    for (const ranks of [1, 2, 3, 4, 8])
      assert.equal(
        (await assertSame(['--threads', ranks === 2 ? 2 : 1], onRanks(ranks))).ranks,
        ranks,
      );
  });
}

const box = { shape: 'box', center: [19, 0, 0], size: [2, 9, 9] };
for (const [name, scene] of Object.entries({
  'every rule at once': EVERYTHING,
  'empty ranks': { count: 3, predators: 1 },
  'no boids': { count: 0, predators: 1 },
  'wrap seams, with warnings across them': {
    count: 1000,
    boundary: 'wrap',
    obstacles: [box],
    alarmRadius: 7,
    predators: 2,
  },
  'a wrapping world of under three cells': { count: 200, boundary: 'wrap', size: [9, 30, 5] },
  'regions thinner than the largest radius': { count: 400, size: [30, 3, 3], cohesionRadius: 12 },
  'a crowd of more than one batch': { count: 2500, size: [14, 4, 4] },
  'the nearest few across seams': {
    count: 600,
    boundary: 'wrap',
    maxNeighbors: 5,
    cohesionRadius: 13,
  },
  'boids that cross several regions in a step': {
    count: 500,
    boundary: 'wrap',
    timeStep: 1,
    minSpeed: 20,
    maxSpeed: 40,
  },
  'hundreds of hunters, across seams': {
    count: 900,
    boundary: 'wrap',
    size: [30, 20, 12],
    species: [
      { name: 'a', share: 2, flees: ['a'], fleeRadius: 2 },
      { name: 'b', hunts: ['a'], catchRadius: 0.7 },
    ],
  },
  'a rare species that sees far': {
    count: 1500,
    size: [60, 20, 20],
    species: [
      { name: 'a' },
      { name: 'b', count: 12, cohesionRadius: 25 },
      { name: 'c', count: 12, separationRadius: 6 },
    ],
  },
  'a flock that is eaten up': {
    count: 40,
    whenCaught: 'remove',
    influences: [{ kind: 'point', radius: 60, weight: 3, catchRadius: 32 }],
  },
  "Vicsek's model between walls, with an attractor": {
    model: 'vicsek',
    count: 900,
    size: [20, 10, 10],
    angularNoise: 200,
    attraction: 1,
  },
  'no rule that needs neighbours': { count: 100, separation: 0, alignment: 0, cohesion: 0 },
})) {
  test(`so it has with ${name}`, async (t) => {
    const assertSame = await against(t, scene, 70);
    for (const ranks of [3, 8]) await assertSame([], onRanks(ranks));
  });
}

test('so it has with boids on one point, among others', async (t) => {
  const flock = await flockFor(t, { count: 600, size: [20, 20, 20] });
  const boids = flock.frame().boids.slice();
  for (let at = 0; at < boids.length; at += 9 * 5) boids.copyWithin(at + 9, at, at + 3);
  await flock.setBoids(boids);
  const folder = new Folder(t);
  writeFileSync(folder.file('start'), await flock.snapshot());
  await flock.step(5);
  await folder.run(['--resume', 'start', '--steps', 5, '--snapshot', 'end']);
  assert.ok(folder.read('end').equals(await flock.snapshot()));
});

test('ranks stay balanced as a flock moves, and none holds it all', async (t) => {
  const { boidsByRank, ghostsByRank } = await new Folder(t).run(
    [
      '--preset',
      'starlings',
      '--set',
      'count=20000',
      '--set',
      'cohesionRadius=5',
      '--set',
      'alignmentRadius=5',
      '--steps',
      201,
    ],
    onRanks(4),
  );
  for (const [rank, boids] of boidsByRank.entries())
    assert.ok(
      Math.abs(boids - 5000) < 500 && boids + ghostsByRank[rank] < 14_000,
      `${boidsByRank} ${ghostsByRank}`,
    );
});

test('snapshots pass between the library and the command, on any ranks', async (t) => {
  const [flock, other] = [await flockFor(t, EVERYTHING), await flockFor(t, { count: 0 })];
  const folder = new Folder(t);
  await flock.step(40);
  writeFileSync(folder.file('saved'), await flock.snapshot());
  for (const ranks of [3, 2])
    await folder.run(['--resume', 'saved', '--steps', 20, '--snapshot', 'saved'], onRanks(ranks));
  await other.restore(folder.read('saved'));
  await Promise.all([flock.step(50), other.step(10)]);
  assert.deepEqual(await other.snapshot(), await flock.snapshot());
});

const isX86Linux = process.platform === 'linux' && process.arch === 'x64';
describe('other CPUs', { skip: !isX86Linux && 'they are emulated only on x86-64 Linux' }, () => {
  test('the same binary picks what an older x86 can run, with the same bits', async (t) => {
    const { x86 } = await findEmulation();
    const assertSame = await against(t, EVERYTHING, 30);
    assert.equal((await assertSame([], [x86, '-cpu', 'qemu64'])).vectors, 'portable');
    assert.equal((await assertSame([], [x86, '-cpu', 'Haswell'])).vectors, 'avx2');
    assert.equal((await assertSame(['--vectors', 'portable'])).vectors, 'portable');
  });

  test('it builds for 64-bit ARM, without MPI, and gives the same bits', async (t) => {
    const { arm, armCompiler } = await findEmulation();
    const options = {
      CMAKE_SYSTEM_NAME: 'Linux',
      CMAKE_SYSTEM_PROCESSOR: 'aarch64',
      CMAKE_CXX_COMPILER: armCompiler,
      CMAKE_DISABLE_FIND_PACKAGE_MPI: 'ON',
    };
    const folder = await cmakeBuild('arm', { env: await cmakeEnvironment(), options });
    for (const scene of [EVERYTHING, { preset: 'starlings', count: 300 }])
      await (
        await against(t, scene, 30)
      )([], [arm, '-L', '/usr/aarch64-linux-gnu'], `${folder}/flockwork`);
    await assertPinned(t, [], [arm, '-L', '/usr/aarch64-linux-gnu'], `${folder}/flockwork`);
  });
});
