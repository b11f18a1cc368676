// Two ways in which Firefox can lose the threads of a flock that is starting.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { after, test } from 'node:test';
import { dist, launch, launchFirefox, open } from '../support/browser.js';
import { ISOLATION, serverFor } from '../support/server.js';

const firefox = await launchFirefox();
after(() => firefox.close());

const WORKER = '/lib/generated/flockwork-worker.js';

/** Runs in a worker: each message to a child is followed by garbage, while the answer waits. */
function collectAfterMessages() {
  const { postMessage } = Worker.prototype;
  Worker.prototype.postMessage = function (...args) {
    postMessage.apply(this, args);
    setTimeout(() => {
      for (const end = performance.now() + 700; performance.now() < end;) new ArrayBuffer(2 ** 24);
    });
  };
}

/** Runs in a worker: making a child takes this long. */
function stallSpawns(ms) {
  self.Worker = class extends Worker {
    constructor(...args) {
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms);
      super(...args);
    }
  };
}

/** `prelude()` gives code to run first, each time that the worker's script is fetched. */
async function assertStartsOnThreads(t, prelude, browser = firefox) {
  const server = await serverFor(t, {
    folders: { '/lib/': `${dist}/lib` },
    pages: {
      '/index.html': '<!doctype html>',
      get [WORKER]() {
        return `${prelude()}; ${readFileSync(dist + WORKER)}`;
      },
    },
    headers: ISOLATION,
  });
  const page = await open(t, browser, server.url);
  const mode = await page.evaluate(async () => {
    const { createFlock } = await import('/lib/index.js');
    const flock = await createFlock({ count: 20 }, { threads: 2 });
    await flock.step();
    return flock.mode;
  });
  assert.deepEqual(mode, { backend: 'cpu', threads: 2, sharedMemory: true, reason: '' });
  assert.deepEqual(page.problems, []);
}

test('a garbage collection while the threads start does not lose them', (t) =>
  assertStartsOnThreads(t, () => `(${collectAfterMessages})()`));

test('a spawn that never returns is tried again', (t) => {
  const preludes = [`(${stallSpawns})(Infinity)`];
  return assertStartsOnThreads(t, () => preludes.pop() ?? '');
});

// Not in Firefox, where the last try might stall in earnest.
test('spawns that are only slow are waited for in the end', async (t) => {
  const chromium = await launch();
  await assertStartsOnThreads(t, () => `(${stallSpawns})(2300)`, chromium).finally(() =>
    t.after(() => chromium.close()),
  );
});
