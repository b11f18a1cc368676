// A flock on the GPU behind the same interface, on the software adapter.
/* global createFlock, failureOf, onGpu, until, gapsBetween, watched */
import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import { launch, launchWithWebGpu } from '../support/browser.js';
import { gpuPage, judgeOnGpu } from '../support/gpu-page.js';

let browser;
before(async () => (browser = await launchWithWebGpu()));
after(() => browser.close());

/** Runs in the page. The software adapter then passes for a graphics card. */
function disguiseAdapter() {
  const info = { vendor: 'test', architecture: '', description: '', isFallbackAdapter: false };
  Object.defineProperty(GPUAdapter.prototype, 'info', { get: () => info });
}

async function inPage(t, run, options) {
  const page = await gpuPage(t, browser, options);
  const result = await page.evaluate(run);
  assert.deepEqual(page.problems, []);
  return result;
}

const downloadsOf = ({ server }) => server.requests.filter((path) => /\/(open|gpu)/.test(path));

test('a flock on the CPU downloads nothing for the GPU, and `auto` no kernels for a software adapter', async (t) => {
  const page = await gpuPage(t, browser);
  const modeOf = (backend) =>
    page.evaluate(async (backend) => (await createFlock({ count: 9 }, { backend })).mode, backend);
  assert.equal((await modeOf(undefined)).backend, 'cpu');
  assert.deepEqual(downloadsOf(page), []);
  const { backend, reason } = await modeOf('auto');
  assert.equal(backend, 'cpu');
  assert.match(reason, /^the only WebGPU adapter is a software one; the page is not cross-origin/);
  assert.equal(downloadsOf(page).length, 1);
  assert.equal((await modeOf('gpu')).backend, 'gpu');
  assert.ok(downloadsOf(page).length > 1);
});

test('without WebGPU, `gpu` is refused and `auto` says why it took the CPU', async (t) => {
  const plain = await launch(['--disable-features=WebGPUService']);
  t.after(() => plain.close());
  const page = await gpuPage(t, plain, { before: () => delete Navigator.prototype.gpu });
  const [refused, mode, misspelt] = await page.evaluate(async () => [
    await failureOf(onGpu({})),
    (await onGpu({}, { backend: 'auto', capacity: 9e6 })).mode,
    await failureOf(onGpu({}, { backend: 'webgpu' })),
  ]);
  assert.match(refused, /^FlockError: WebGPU is not available/);
  assert.match(`${mode.backend} ${mode.reason}`, /^cpu WebGPU is not available/);
  assert.match(misspelt, /backend must be "cpu", "gpu" or "auto", but is "webgpu"/);
});

test('what the GPU lacks is refused by its key, wherever it comes from, and nothing changes', async (t) => {
  const results = await inPage(t, async () => {
    const lacking = {
      draft: { species: [{ name: 'goose', draft: 1 }] },
      model: { model: 'vicsek' },
      obstacles: { obstacles: [{ shape: 'mesh', mesh: 'rock', center: [0, 0, 0] }] },
      formation: { formation: 1, formationPoints: [[0, 0, 0]] },
      timeline: { timeline: [{ at: 1, set: { cohesion: 2 } }] },
      whenCaught: { whenCaught: 'remove', influences: [{ kind: 'point', catchRadius: 1 }] },
    };
    const flock = await onGpu({ count: 200 });
    await flock.step(3);
    const state = () => JSON.stringify([flock.scene, flock.mode, flock.frame()]);
    const [results, was] = [[], state()];
    for (const [key, scene] of Object.entries(lacking)) {
      const snapshot = await (await createFlock(scene)).snapshot();
      const calls = [onGpu(scene), flock.set({ ...scene, count: 7 }), flock.restore(snapshot)];
      results.push([key, await Promise.all(calls.map(failureOf)), state() === was]);
    }
    const others = [flock.set({ cohesian: 1 }), flock.restore(new Uint8Array(9)), flock.spawn(1e6)];
    return { results, others: await Promise.all(others.map(failureOf)), same: state() === was };
  });
  for (const [key, failures, isUnchanged] of results.results) {
    for (const failure of failures)
      assert.match(failure, new RegExp(`^FlockError: the GPU back end does not support "${key}"`));
    assert.ok(isUnchanged, key);
  }
  assert.match(results.others.join('\n'), /"cohesion".*\n.*snapshot.*\n.*capacity/);
  assert.ok(results.same);
});

test('`auto` moves to the CPU and back as the scene needs, and plays on', async (t) => {
  const seen = await inPage(
    t,
    async () => {
      const flock = await onGpu({ count: 300 }, { backend: 'auto' });
      const seen = [];
      flock.play();
      for (const changes of [{}, { draft: 1 }, { cohesion: 2 }, { draft: 0 }]) {
        const before = flock.frame().step;
        await flock.set(changes);
        const { step } = flock.frame();
        await until(() => flock.frame().step > step + 5);
        seen.push(`${flock.mode.backend} ${step >= before} ${flock.mode.reason.split(';')[0]}`);
      }
      flock.pause();
      await flock.step(0);
      const { step } = flock.frame();
      await new Promise((resolve) => setTimeout(resolve, 200));
      await flock.step(2);
      return [...seen, flock.frame().step - step];
    },
    { before: disguiseAdapter },
  );
  const onCpu = 'cpu true the GPU back end does not support "draft"';
  assert.deepEqual(seen, ['gpu true ', onCpu, onCpu, 'gpu true ', 2]);
});

test('every method does to a flock on the GPU what it does to one on the CPU', async (t) => {
  const gaps = await inPage(t, async () => {
    const scene = {
      count: 300,
      size: [20, 20, 20],
      homeLayout: 'ring',
      home: 0.2,
      obstacles: [{ id: 'rock', shape: 'sphere', center: [5, 0, 0], radius: 2 }],
      influences: [{ id: 'bait', kind: 'point', radius: 20 }],
    };
    const flocks = [await onGpu(scene), await createFlock(scene)];
    const calls = {
      start: () => undefined,
      set: (flock) => flock.set({ cohesion: 3, alignmentRadius: 5 }),
      spawn: (flock) => flock.spawn(20, [0, 5, 0]),
      remove: (flock) => flock.remove([3, 4, 100]),
      setForces: (flock) => flock.setForces(new Float32Array(3 * 317).map((_, at) => at % 7)),
      'move a point': (flock) => flock.move('bait', { position: [-8, 8, 0] }),
      'move an obstacle': (flock) => flock.move('rock', { position: [4.5, 0, 0] }),
      stretch: (flock) => flock.set({ size: [30, 20, 20] }, { stretch: true }),
      shrink: (flock) => flock.set({ count: 120, predators: 2 }),
      near: (flock) => flock.near([0, 0, 0], 6),
      neighbors: async (flock) => (await flock.neighbors()).ids,
      groups: async (flock) => (await flock.groups()).sizes,
      inspect: async (flock) => (await flock.inspect(9)).neighbors,
      metrics: async (flock) => (await flock.metrics()).polarization.toFixed(3),
      reserve: (flock) => flock.reserve(150_000),
      resetCollisions: (flock) => flock.resetCollisions(),
      setBoids: (flock) => flock.setBoids([1, 2, 3, 4, 0, 0, 0, 0, 0.1]),
      empty: (flock) => flock.set({ count: 0 }),
    };
    const gaps = {};
    for (const [name, call] of Object.entries(calls)) {
      const told = [];
      for (const flock of flocks) {
        const result = await call(flock);
        await flock.step();
        const { ids, species, collisions } = flock.frame();
        told.push(JSON.stringify([result, ids, species, collisions, flock.scene, flock.capacity]));
      }
      gaps[name] = told[0] === told[1] ? gapsBetween(...flocks).at(-1) : told;
    }
    return gaps;
  });
  for (const [name, gap] of Object.entries(gaps)) assert.ok(gap < 0.002, `${name}: ${gap}`);
});

test('a snapshot from the GPU restores on the CPU to the same frame, and the other way round', async (t) => {
  const gaps = await inPage(t, async () => {
    const [gpu, cpu] = [await onGpu({ preset: 'bait-ball', count: 400 }), await createFlock()];
    await gpu.step(20);
    await cpu.restore(await gpu.snapshot());
    const there = gapsBetween(gpu, cpu).at(-1);
    await cpu.step(20);
    await gpu.restore(await cpu.snapshot());
    return [there, gapsBetween(gpu, cpu).at(-1), gpu.frame().step];
  });
  assert.deepEqual(gaps, [0, 0, 40]);
});

test('no boid is read while it plays, whatever a game sends, until a frame is asked for', async (t) => {
  const seen = await inPage(t, async () => {
    const obstacles = [{ id: 'ship', shape: 'sphere', center: [0, 0, 0], radius: 3 }];
    const flock = await onGpu({ count: 1000, size: [30, 30, 30], obstacles });
    flock.play();
    const read = watched.bytesRead;
    for (let at = 0; at < 12 || !flock.pace; at++) {
      await flock.move('ship', { position: [(at % 12) - 6, 0, 0] });
      await flock.set({ cohesion: 1 + (at % 3) });
    }
    const bytes = watched.bytesRead - read;
    const stale = flock.frame().step;
    await until(() => flock.frame().step > stale);
    await flock.move('ship', { position: [0, 0, 0] });
    flock.pause();
    return { bytes, stale, inside: (await flock.near([0, 0, 0], 2.999)).length, pace: flock.pace };
  });
  assert.ok(seen.bytes < 32 * 1000, `${seen.bytes} bytes were read`);
  assert.deepEqual([seen.stale, seen.inside], [0, 0]);
  assert.ok(seen.pace.stepMs > 0 && seen.pace.keptUp > 0);
});

test('over many steps, no boid leaves the walls or enters an obstacle, and collisions count as on the CPU', async (t) => {
  const [gpu, cpu] = await inPage(t, async () => {
    const obstacles = [{ shape: 'box', center: [0, 0, 0], size: [6, 6, 0.05] }];
    const scene = { count: 400, size: [14.3, 14.3, 14.3], obstacles, avoidance: 0, maxForce: 4 };
    const results = [];
    for (const flock of [await onGpu(scene), await createFlock(scene)]) {
      let astray = 0;
      for (let look = 0; look < 30; look++) {
        await flock.step(10);
        const { boids } = flock.frame();
        for (let at = 0; at < boids.length; at += 9) {
          const [x, y, z] = [...boids.subarray(at, at + 3)].map(Math.abs);
          if (!(Math.max(x, y, z) <= 7.15) || (x < 3 && y < 3 && z < 0.025)) astray++;
        }
      }
      results.push({ astray, collisions: (await flock.metrics()).collisions });
    }
    return results;
  });
  assert.equal(gpu.astray, 0);
  assert.ok(Math.abs(Math.log(gpu.collisions / cpu.collisions)) < 0.2, JSON.stringify([gpu, cpu]));
});

test('a collapsed flock is stepped in slices to the same result, and an abort leaves a whole step', async (t) => {
  const seen = await inPage(t, async () => {
    const scene = { count: 12_000, size: [1.5, 1.5, 1.5], separation: 0, boundary: 'wrap' };
    const [gpu, cpu] = [await onGpu(scene), await createFlock(scene)];
    const aborter = new AbortController();
    const first = watched.submissions;
    const stepping = failureOf(gpu.step(5, { signal: aborter.signal }));
    await until(() => watched.submissions > first + 6);
    aborter.abort();
    const aborted = [await stepping, gpu.frame().step, gapsBetween(gpu, cpu).at(-1) < 1e-6];
    const before = watched.submissions;
    for (const flock of [gpu, cpu]) await flock.step();
    return { aborted, submissions: watched.submissions - before, gaps: gapsBetween(gpu, cpu) };
  });
  assert.match(seen.aborted.join(), /^AbortError.*,0,true$/);
  assert.ok(seen.submissions > 8, String(seen.submissions));
  assert.ok(seen.gaps.at(-20) < 1e-4, String(seen.gaps.at(-20)));
});

test("it keeps within an adapter's limits on dispatches and buffers", async (t) => {
  function shrinkLimits() {
    const limits = { maxComputeWorkgroupsPerDimension: 7, maxBufferSize: 2 ** 20 + 32 * 5032 };
    for (const [name, value] of Object.entries(limits))
      Object.defineProperty(GPUSupportedLimits.prototype, name, { get: () => value });
    const { dispatchWorkgroups } = GPUComputePassEncoder.prototype;
    GPUComputePassEncoder.prototype.dispatchWorkgroups = function (...sides) {
      if (Math.max(...sides) > 7) console.error(`dispatched ${sides}`);
      dispatchWorkgroups.apply(this, sides);
    };
  }
  const [gap, ...refusals] = await inPage(
    t,
    async () => {
      const flocks = [await onGpu({ count: 5000 }), await createFlock({ count: 5000 })];
      for (const flock of flocks) await flock.step();
      const larger = [flocks[0].spawn(1), onGpu({ count: 5001 })].map(failureOf);
      return [gapsBetween(...flocks).at(-9), ...(await Promise.all(larger))];
    },
    { before: shrinkLimits },
  );
  assert.ok(gap < 1e-4, String(gap));
  for (const refusal of refusals)
    assert.match(refusal, /"count" is 5001, but this GPU has room for 5000 boids/);
});

test('after a lost device it goes on from the last state read, and after three on the CPU', async (t) => {
  const seen = await inPage(t, async () => {
    const flock = await onGpu({ count: 500 });
    const lose = () => watched.devices.at(-1).destroy();
    const state = () => `${flock.mode.backend} ${flock.frame().step}`;
    await flock.step(10);
    const before = flock.frame().boids.join();
    lose();
    await until(() => watched.devices.length === 2);
    await flock.step(0);
    const seen = [state(), flock.frame().boids.join() === before];

    const stepping = flock.step(200);
    setTimeout(lose, 30);
    await stepping;
    seen.push(state(), watched.devices.length);

    flock.play();
    await until(() => flock.frame().step > 215);
    lose();
    await until(() => flock.mode.backend === 'cpu');
    const { step } = flock.frame();
    await until(() => flock.frame().step > step + 5);
    return [...seen, step > 215, flock.mode.reason];
  });
  assert.match(seen.pop(), /^the GPU failed \(/);
  assert.deepEqual(seen, ['gpu 10', true, 'gpu 210', 3, true]);
});

// `npm run bench -- gpu-presets` tries them all, which takes long on a software adapter.
for (const preset of ['hero', 'migration']) {
  test(`${preset} behaves as it should on the GPU`, async (t) => {
    const { failures } = await judgeOnGpu(await gpuPage(t, browser), preset, {}, 60);
    assert.deepEqual(failures, []);
  });
}

test('dispose rejects what waits, frees the device, and keeps the last frame', async (t) => {
  const seen = await inPage(t, async () => {
    const flock = await onGpu({ count: 500 });
    await flock.step(4);
    const calls = [flock.step(1e9), flock.metrics()].map(failureOf);
    await new Promise((resolve) => setTimeout(resolve, 100));
    await flock.dispose();
    const failures = await Promise.all([...calls, failureOf(flock.step())]);
    const { reason } = await watched.devices[0].lost;
    return [...new Set(failures), reason, watched.devices.length, flock.frame().step];
  });
  assert.deepEqual(seen, ['FlockError: this flock has been disposed', 'destroyed', 1, 4]);
});
