// A large flock is posed by its worker, and any other on the page. The two must agree.
import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { FlockMesh } from '../../dist/lib/three.js';
import { BUILDS, flockFor } from '../support/flock.js';

const SCENE = { preset: 'starlings', count: 13_000 };
const SPECIES = [{ name: 'starling' }, { name: 'goose', maxSpeed: 6, look: { creature: 'goose' } }];

function uniformsOf(mesh) {
  mesh.updateMatrixWorld();
  const shader = { uniforms: {}, vertexShader: '', fragmentShader: '' };
  mesh.material.onBeforeCompile(shader);
  return shader.uniforms;
}

/** What it would hand to the GPU now. */
function floatsOf(mesh) {
  const { boidData, boidCount } = uniformsOf(mesh);
  return boidData.value.image.data.subarray(0, 12 * boidCount.value);
}

/** Copies of the poses, by id. Those of predators are numbered from -1 down. */
function posesOf(mesh, flock) {
  const floats = floatsOf(mesh);
  const { ids, count } = flock.frame();
  return new Map(
    Array.from({ length: floats.length / 12 }, (_, row) => [
      ids[row] ?? count - 1 - row,
      floats.slice(12 * row, 12 * row + 12),
    ]),
  );
}

/** The worker's poses lie behind a header. */
const isFromWorker = (mesh) => floatsOf(mesh).byteOffset > 0;

const onPage = (flock) =>
  new FlockMesh({
    get scene() {
      return flock.scene;
    },
    frame: () => flock.frame(),
  });

function assertAlike(mesh, other, lanes = 12) {
  const [some, others] = [floatsOf(mesh), floatsOf(other)];
  assert.equal(some.length, others.length);
  const at = some.findIndex((one, at) => at % 12 < lanes && !(Math.abs(one - others[at]) < 1e-3));
  assert.equal(at, -1, `${some[at]} against ${others[at]}, in lane ${at % 12}`);
}

/** A mesh that changes its source of poses starts its beat and roll afresh. */
const assertInPlace = (mesh, flock) => assertAlike(mesh, onPage(flock), 7);

for (const [build, create] of Object.entries(BUILDS)) {
  describe(`poses, in the ${build} build`, () => {
    const start = (t, scene) => flockFor(t, { ...SCENE, ...scene }, { threads: 2 }, create);

    for (const scene of [
      {},
      { species: SPECIES },
      { dimensions: 2 },
      { look: { fit: true, camera: 'orbit' } },
    ]) {
      test(`the worker's are the page's, with ${JSON.stringify(scene)}`, async (t) => {
        const flock = await start(t, scene);
        const [mesh, plain] = [new FlockMesh(flock), onPage(flock)];
        for (let turn = 0; turn < 5; turn++) {
          await (turn === 3 ? flock.spawn(1500) : flock.step(4));
          assert.ok(isFromWorker(mesh) && !isFromWorker(plain));
          assertAlike(mesh, plain);
        }
      });
    }

    for (const [count, scene] of [
      [300, {}],
      [12_002, { species: SPECIES }],
      [14_000, {}],
    ]) {
      test(`among ${count}, no boid's pose changes when others are removed`, async (t) => {
        const flock = await start(t, { ...scene, count, predators: 2 });
        const mesh = new FlockMesh(flock);
        for (const gone of [[0], [5, 6, 7, 200], [count - 1]]) {
          await flock.step(2);
          const before = posesOf(mesh, flock);
          await flock.remove(gone);
          const after = posesOf(mesh, flock);
          assert.equal(after.size, before.size - gone.length);
          for (const [id, now] of after) {
            const was = before.get(id);
            assert.ok(
              was.every((one, at) => Math.abs(one - now[at]) < 1e-5),
              `${id}: ${was} to ${now}`,
            );
          }
        }
      });
    }

    test('crowding shows at once, and then comes from the worker', async (t) => {
      const flock = await start(t);
      const mesh = new FlockMesh(flock);
      await flock.set({ look: { colorBy: 'crowding' } });
      for (const expected of [false, true]) {
        assert.equal(isFromWorker(mesh), expected);
        assertAlike(mesh, onPage(flock));
        assert.ok(floatsOf(mesh).some((value, at) => at % 12 === 11 && value > 0.5));
        await flock.setSpeed(1);
      }
    });

    test('they follow a flock that shrinks, grows, moves to a new worker and ends', async (t) => {
      const flock = await start(t);
      const [mesh, second] = [new FlockMesh(flock), new FlockMesh(flock)];
      for (const [change, expected] of [
        [() => second.dispose(), true],
        [() => flock.set({ count: 100 }), false],
        [() => flock.set({ count: 20_000 }), true],
        [() => flock.reserve(150_000), true],
        [() => mesh.dispose(), true],
      ]) {
        await change();
        assertInPlace(mesh, flock);
        await flock.step();
        assert.equal(isFromWorker(mesh), expected, String(change));
        assertInPlace(mesh, flock);
      }
      await flock.dispose();
      assertInPlace(mesh, flock);
    });
  });
}

for (const size of [
  [160, 100, 8],
  [8, 300, 100],
  [1000, 40, 400],
]) {
  test(`an even flock is as crowded in every part of a world of ${size.join(' by ')}`, async (t) => {
    const flock = await flockFor(t, { count: 24_000, size, look: { colorBy: 'crowding' } });
    const { boids, count } = flock.frame();
    const floats = floatsOf(onPage(flock));
    const axis = size.indexOf(Math.max(...size));
    const strips = Array.from({ length: 8 }, () => []);
    for (let id = 0; id < count; id++)
      strips[Math.floor(8 * (boids[9 * id + axis] / size[axis] + 0.5))].push(floats[12 * id + 11]);
    const means = strips.map((strip) => strip.reduce((sum, one) => sum + one) / strip.length);
    assert.ok(Math.max(...means) < 1.3 * Math.min(...means), String(means));
  });
}

test('a crowd that is still has no boid coloured as a stray, however often it is drawn', async (t) => {
  const look = { colorBy: 'crowding' };
  const flock = await flockFor(t, { count: 0, size: [40, 40], dimensions: 2, look });
  const mesh = new FlockMesh(flock);
  const side = (flock.scene.separationRadius * 1.5) / 14;
  const crowdingAt = async (x, y) => {
    const crowd = Array.from({ length: 196 }, (_, at) => [at % 14, Math.floor(at / 14)]);
    await flock.setBoids(
      crowd.flatMap(([column, row]) => [x + side * column, y + side * row, 0, 1, 0, 0, 0, 0, 0]),
    );
    return floatsOf(mesh).filter((_, at) => at % 12 === 11);
  };
  const first = await crowdingAt(0, 0);
  assert.equal(first.length, 196);
  for (let place = 1; place <= 30; place++) {
    const least = Math.min(...(await crowdingAt(0.37 * place, -0.23 * place)));
    assert.ok(least > 0.25, `${least} at place ${place}`);
  }
  const again = await crowdingAt(0, 0);
  assert.ok(again.every((value, at) => Math.abs(value - first[at]) < 1e-6));
});

test('a species beats and banks by its own top speed', async (t) => {
  const species = [{ name: 'slow', minSpeed: 1, maxSpeed: 2 }];
  const flock = await flockFor(t, { count: 200, size: [20, 20, 20], maxSpeed: 20, species });
  const scene = { ...flock.scene, species: undefined, maxSpeed: 2 };
  const [mesh, plain] = [
    new FlockMesh(flock),
    new FlockMesh({ scene, frame: () => flock.frame() }),
  ];
  for (let turn = 0; turn < 3; turn++) {
    await flock.step(10);
    assertAlike(mesh, plain);
  }
});

test('a mesh of one species needs its name, and a clone has each species once', async (t) => {
  const flock = await flockFor(t, { count: 10, species: SPECIES });
  assert.throws(
    () => new FlockMesh(flock, { species: 'gose' }),
    /species must be one of starling, goose, but is "gose"/,
  );
  assert.throws(() => new FlockMesh(flock, { species: ['goose', 'tern'] }), /but is "tern"/);
  assert.throws(() => new FlockMesh(Promise.resolve(flock)), /await createFlock.* Promise/);
  const mesh = new FlockMesh(flock);
  assert.throws(() => new FlockMesh(flock, { geometry: mesh }), /BufferGeometry.* of type Mesh/);
  assert.equal(mesh.clone().children.length, 2);
  await flock.set({ species: [] });
  mesh.updateMatrixWorld();
  assert.equal(mesh.children.length, 0);
});
