// A flock on the GPU is drawn from its buffers, and looks as it does on the CPU.
/* global THREE, FlockMesh, createFlock, gpu, copy, draw, box, settled, sceneOf, watched */
import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import { dist, eventually, launchWithWebGpu, open, untilReady } from '../support/browser.js';
import { embed, errorsOf } from '../support/embed.js';
import { watchGpu } from '../support/gpu-page.js';
import { PLAIN, openSection, press } from '../support/playground.js';
import { serverFor } from '../support/server.js';
import { threePage } from '../support/three-page.js';

let browser;
before(async () => (browser = await launchWithWebGpu()));
after(() => browser.close());

/** Leaves a copy of the page's nine boids on the GPU in `gpu`. */
async function pageWithGpuFlock(t, backend) {
  const page = await threePage(t, browser, { backend });
  await page.evaluate(watchGpu);
  await page.evaluate(async () => {
    window.gpu = await createFlock({}, { backend: 'gpu' });
    window.copy = async () => gpu.restore(await flock.snapshot());
    await copy();
    window.settled = async (scene) => {
      const isFromBuffers = ({ children }) => children.some(({ geometry }) => geometry?.indirect);
      while (draw(scene) && !scene.children.some(isFromBuffers))
        await new Promise((resolve) => setTimeout(resolve, 30));
      return draw(scene);
    };
  });
  return page;
}

test("a WebGPURenderer draws the same picture from the buffers as from frames, on the renderer's device", async (t) => {
  const page = await pageWithGpuFlock(t, 'webgpu');
  const seen = await page.evaluate(async () => {
    const look = { creature: 'fish', creatureSize: 6, color: 'red lime' };
    await flock.set({ look, species: [{ name: 'a' }, { name: 'b', look: { creature: 'dart' } }] });
    await copy();
    const material = new THREE.MeshBasicMaterial({ color: 'blue' });
    const seen = [];
    for (const options of [{}, { species: 'b' }, { geometry: box(), material }]) {
      const pictures = [];
      for (const source of [flock, gpu]) {
        const mesh = Object.assign(new FlockMesh(source, options), { time: 0.3 });
        mesh.position.x = 1;
        const scene = sceneOf(mesh);
        pictures.push(draw(scene));
        if (source === gpu) pictures.push(await settled(scene));
        mesh.dispose();
      }
      const [expected, ...fromGpu] = pictures;
      seen.push(...fromGpu.map((picture) => expected.differs(picture, 60) < 0.15 * expected.lit));
    }
    const own = await watched.devices[0].lost;
    await gpu.step(2);
    return [...seen, own.reason, gpu.mode.backend, gpu.frame().step];
  });
  const alike = [true, true]; // the very first picture, and one from the buffers
  assert.deepEqual(seen, [...alike, ...alike, ...alike, 'destroyed', 'gpu', 2]);
  assert.deepEqual(page.problems, []);
});

test('far boids are specks, and none is read while a WebGPURenderer draws them in play', async (t) => {
  const page = await pageWithGpuFlock(t, 'webgpu');
  const seen = await page.evaluate(async () => {
    await gpu.set({ count: 0, size: [20, 20, 20], look: { creatureSize: 0.3, color: 'red' } });
    await gpu.set({ count: 13_000, separationRadius: 0.2, alignment: 0, cohesion: 0 });
    const scene = sceneOf(new FlockMesh(gpu));
    const first = await settled(scene);
    const read = watched.bytesRead;
    gpu.play();
    while (draw(scene).differs(first, 20) < 500)
      await new Promise((resolve) => setTimeout(resolve, 50));
    const bytes = watched.bytesRead - read;
    const points = scene.getObjectByProperty('isPoints', true);
    points.material.visible = false;
    return { red: first.red, bytes, withoutSpecks: draw(scene).lit };
  });
  assert.ok(seen.red > 2000, String(seen.red));
  assert.ok(seen.bytes < 13_000, String(seen.bytes));
  assert.equal(seen.withoutSpecks, 0);
  assert.deepEqual(page.problems, []);
});

test("a flock that is disposed in the middle of a step leaves a renderer's device without errors", async (t) => {
  const page = await pageWithGpuFlock(t, 'webgpu');
  const boids = await page.evaluate(async () => {
    const scene = sceneOf(new FlockMesh(gpu, { geometry: box() }));
    await settled(scene);
    await gpu.set({ cohesion: 2 });
    void gpu.step(1e6);
    await new Promise((resolve) => setTimeout(resolve));
    await gpu.dispose();
    await new Promise((resolve) => setTimeout(resolve, 1500));
    return draw(scene).boids;
  });
  assert.equal(boids, 9);
  assert.deepEqual(page.problems, []);
});

test('a flock stays on the GPU however many renderers come and go', async (t) => {
  const page = await pageWithGpuFlock(t, 'webgpu');
  const seen = await page.evaluate(async () => {
    const seen = [];
    for (let round = 0; round < 4; round++) {
      const renderer = await new THREE.WebGPURenderer().init();
      const scene = sceneOf(new FlockMesh(gpu, { geometry: box() }));
      const own = watched.devices.at(-2);
      renderer.render(scene, new THREE.PerspectiveCamera());
      await own.lost;
      await gpu.step(2);
      renderer.dispose();
      await gpu.step(1);
      seen.push(`${gpu.mode.backend} ${gpu.frame().step}`);
    }
    return seen;
  });
  assert.deepEqual(seen, ['gpu 3', 'gpu 6', 'gpu 9', 'gpu 12']);
});

test('what cannot be drawn from the buffers is drawn from frames', async (t) => {
  const onWebGpu = await pageWithGpuFlock(t, 'webgpu');
  const colored = await onWebGpu.evaluate(async () => {
    const mesh = new FlockMesh(gpu, { geometry: box() });
    const scene = sceneOf(mesh);
    const before = await settled(scene);
    mesh.setColorAt(4, 'red');
    const after = draw(scene);
    mesh.setColorAt(4, null);
    return [before, after, await settled(scene)].map(({ boids, red }) => [boids, red > 0]);
  });
  assert.deepEqual(colored.flat(), [9, false, 9, true, 9, false]);
  assert.deepEqual(onWebGpu.problems, []);

  for (const backend of [undefined, 'webgl']) {
    const page = await pageWithGpuFlock(t, backend);
    const boids = await page.evaluate(async () => {
      const { FlockMesh } = await import('/lib/webgpu.js').catch(() => window);
      return draw(new FlockMesh(gpu, { geometry: box() })).boids;
    });
    assert.equal(boids, 9);
  }
});

/** The share of the pixels of a page that are mostly red, in each of its thirds from the left. */
async function rednessOf(page) {
  const png = (await page.screenshot()).toString('base64');
  return page.evaluate(async (png) => {
    const image = await createImageBitmap(
      await (await fetch(`data:image/png;base64,${png}`)).blob(),
    );
    const { width, height } = image;
    const context = new OffscreenCanvas(width, height).getContext('2d', {
      willReadFrequently: true,
    });
    context.drawImage(image, 0, 0);
    return [0, 1, 2].map((third) => {
      const { data } = context.getImageData((third * width) / 3, 0, width / 3, height);
      return (
        (4 * data.filter((red, at) => at % 4 === 0 && red > data[at + 1] + 40).length) / data.length
      );
    });
  }, png);
}

const SMALL = { viewport: { width: 300, height: 200 }, before: watchGpu, site: { headers: {} } };
const FILL = 'style="position: fixed; inset: 0; width: 100%; height: 100%"';
const RED = `color="red" color-by="creature" scenery="none" background="white" ${FILL}`;

test('the element draws as on the CPU, behind obstacles too, and again after a lost device', async (t) => {
  const wall = JSON.stringify([{ shape: 'box', center: [-12, 0, 8], size: [20, 40, 1] }]);
  const scene = `{"count":300,"size":[40,24,20],"obstacles":${wall},"look":{"creatureSize":2}}`;
  const tag = (backend) => `<boid-flock scene='${scene}' backend="${backend}" paused ${RED}>`;
  const cpu = await embed(t, browser, tag('cpu'), SMALL);
  const snapshot = await cpu.evaluate(async () => [...(await flock.snapshot())]);
  const expected = await rednessOf(cpu);
  assert.ok(Math.max(...expected) > 0.02, String(expected));
  assert.ok(!cpu.server.requests.some((path) => /gpu|open-/.test(path)));

  const page = await embed(t, browser, tag(' GPU '), SMALL);
  await page.evaluate((bytes) => flock.restore(new Uint8Array(bytes)), snapshot);
  const looksAlike = () =>
    eventually(async () => {
      const found = await rednessOf(page);
      const isNear = (share, at) => Math.abs(share - expected[at]) < 0.002 + 0.1 * expected[at];
      assert.ok(found.every(isNear), `${found} against ${expected}`);
    });
  await looksAlike();
  await page.evaluate(() => watched.devices[0].destroy());
  await page.waitForFunction(() => watched.devices.length === 2);
  await page.evaluate(() => flock.step(0));
  await looksAlike();
  assert.equal(await page.evaluate(() => flock.mode.backend), 'gpu');
});

test('an attribute that the GPU lacks is ignored by name, and the others apply', async (t) => {
  const page = await embed(
    t,
    browser,
    '<boid-flock backend="gpu" count="4000" draft="1" paused>',
    SMALL,
  );
  await page.evaluate(() => Object.assign(element, { preset: 'geese', shape: 'Hi', count: 30 }));
  await page.waitForFunction(() => flock.scene.count === 30);
  const errors = (await errorsOf(page)).map((text) =>
    /attribute (\S*) .*support "(\w+)"/.exec(text)?.slice(1).join(),
  );
  assert.deepEqual(errors, ['draft,draft', 'preset,draft', 'shape,formation']);
  assert.equal(await page.evaluate(() => flock.mode.backend), 'gpu');
});

test('the element plays a large flock as specks, reads only a sample, and keeps out of text', async (t) => {
  const keys = 'count="30000" size="90 60 60" creature-size="0.7" alignment="0" cohesion="0"';
  const text = '<p style="position: fixed; inset: 0 33% 0 33%; margin: 0"></p>';
  const html = `<boid-flock ${keys} separation-radius="0.3" backend="gpu" avoid="p" camera="follow" ${RED}></boid-flock>${text}`;
  const page = await embed(t, browser, html, SMALL);
  await eventually(async () => {
    const [left, middle, right] = await rednessOf(page);
    assert.ok(left + right > 0.02 && middle < 0.001, String([left, middle, right]));
  });
  const largest = await page.evaluate(async () => {
    watched.largestRead = 0;
    for (const { pace } = flock; flock.pace === pace;) await new Promise(requestAnimationFrame);
    return watched.largestRead;
  });
  assert.ok(largest > 0 && largest <= 32 * 2048, String(largest));
  assert.deepEqual([await errorsOf(page), page.problems], [[], []]);
});

test('a camera that follows finds the flock after a jump in time, while paused', async (t) => {
  const keys = 'count="200" size="20 20 20" start="group" boundary="open" alignment="9" home="0"';
  const html = `<boid-flock ${keys} backend="gpu" camera="follow" paused ${RED}></boid-flock>`;
  const page = await embed(t, browser, html, SMALL);
  const isInTheMiddle = () =>
    eventually(async () => {
      const [left, middle, right] = await rednessOf(page);
      assert.ok(middle > 0.01 + Math.max(left, right), String([left, middle, right]));
    });
  await isInTheMiddle();
  await page.evaluate(async () => {
    await flock.set({ influences: [{ kind: 'wind', velocity: [40, 0, 0] }] });
    await flock.step(600);
  });
  await isInTheMiddle();
});

test('the playground switches to the GPU with its scene, and its benchmark times both', async (t) => {
  const server = await serverFor(t, { folders: { '/': `${dist}/site` } });
  const page = await open(t, browser, `${server.url}/?paused&count=200&draft=1&${PLAIN}`, {
    serviceWorkers: 'block',
    viewport: { width: 900, height: 600 },
  });
  const arrive = async () => {
    await page.locator('#interface.ready').waitFor();
    await untilReady(page);
  };
  await arrive();
  await page.getByLabel('Runs on').selectOption('GPU');
  await page.getByText('does not support "draft"').waitFor();
  await press(page, 'A million starlings');
  await page.getByText('adapter is a software one').waitFor();

  await page.evaluate(() => flock.set({ draft: 0, cohesion: 2.5 }));
  await page.waitForURL(/#/);
  await page.getByLabel('Runs on').selectOption('GPU');
  await page.waitForURL(/backend=gpu/);
  await arrive();
  await page.getByText('200 boids · GPU').waitFor();
  assert.equal(await page.evaluate(() => flock.scene.cohesion), 2.5);

  await openSection(page, 'Measure');
  await press(page, 'Benchmark this device');
  await press(page, 'Start');
  const rows = page.locator('#benchmark tr');
  await eventually(async () => {
    assert.match((await rows.allInnerTexts()).join('\n'), /1 thread\tGPU\n1,000\t\S+ ms\t\S+ ms/);
  });
});

test("the playground's address from a GPU leads a visitor without one to the CPU", async (t) => {
  const server = await serverFor(t, { folders: { '/': `${dist}/site` } });
  const page = await open(t, browser, `${server.url}/?paused&count=200&backend=gpu&${PLAIN}`, {
    serviceWorkers: 'block',
    before: () => delete Navigator.prototype.gpu,
  });
  const link = page.getByRole('link', { name: 'Open it on the CPU' });
  await link.waitFor();
  assert.equal(await page.locator('#problems li').count(), 0);
  await link.click();
  await page.getByText('200 boids · 1 thread').waitFor();
});
