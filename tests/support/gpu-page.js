// A page that has the library and the tests' own modules, for a browser with WebGPU.
import { fileURLToPath } from 'node:url';
import { open } from './browser.js';
import { serverFor } from './server.js';

const folderOf = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));

/** Runs in the page. It keeps what the GPU is asked for, so that tests can count it or lose a device. */
export function watchGpu() {
  const watched = (window.watched = { devices: [], bytesRead: 0, largestRead: 0, submissions: 0 });
  const wrap = (prototype, name, note) => {
    const original = prototype[name];
    prototype[name] = function (...given) {
      return note.call(this, original.apply(this, given));
    };
  };
  if (!window.GPUAdapter) return;
  wrap(GPUAdapter.prototype, 'requestDevice', async (asked) => {
    watched.devices.push(await asked);
    return asked;
  });
  wrap(GPUBuffer.prototype, 'mapAsync', function (mapping) {
    watched.bytesRead += this.size;
    watched.largestRead = Math.max(watched.largestRead, this.size);
    return mapping;
  });
  wrap(GPUQueue.prototype, 'submit', () => void watched.submissions++);
}

/** Runs in the page, and leaves its parts in globals. */
async function setUp() {
  const { createFlock } = await import('/dist/lib/index.js');
  const onGpu = (scene, options) => createFlock(scene, { backend: 'gpu', ...options });
  const failureOf = (promise) =>
    promise.then(
      () => 'no failure',
      ({ name, message }) => `${name}: ${message}`,
    );
  const until = async (test) => {
    while (!(await test())) await new Promise((resolve) => setTimeout(resolve, 10));
  };

  /** For each boid and predator, the most by which its position or velocity differs, in ascending order. */
  function gapsBetween(one, other) {
    const [a, b] = [one, other].map((flock) => flock.frame());
    if (a.step !== b.step || a.count !== b.count) return [Infinity];
    const [ours, theirs] = [a, b].map(({ boids, predators }) => [...boids, ...predators]);
    const gaps = new Float64Array(ours.length / 9);
    for (const [at, value] of ours.entries()) {
      const row = Math.floor(at / 9);
      gaps[row] = Math.max(gaps[row], Math.abs(value - theirs[at]));
    }
    return [...gaps.sort()];
  }

  Object.assign(window, { createFlock, onGpu, failureOf, until, gapsBetween });
}

/** It is not isolated, as most sites are not. */
export async function gpuPage(t, browser, { body = '', before = [], ...options } = {}) {
  const imports = {
    three: '/three/build/three.module.js',
    'three/webgpu': '/three/build/three.webgpu.js',
    'three/addons/': '/three/examples/jsm/',
  };
  const head = `<!doctype html><script type="importmap">${JSON.stringify({ imports })}</script>`;
  const server = await serverFor(t, {
    folders: {
      '/dist/': folderOf('dist'),
      '/tests/': folderOf('tests'),
      '/three/': folderOf('node_modules/three'),
    },
    pages: { '/index.html': head + body },
  });
  const page = await open(t, browser, server.url, {
    before: [watchGpu, before].flat(),
    ...options,
  });
  await page.evaluate(setUp);
  return Object.assign(page, { server });
}

/** As `judge` in preset-claims.js. */
export const judgeOnGpu = (page, ...given) =>
  page.evaluate(async (given) => {
    const { judge } = await import('/tests/support/preset-claims.js');
    return judge(...given, 'gpu');
  }, given);
