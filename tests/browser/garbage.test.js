// Firefox collects a worker's idle child worker, though a message from it is still on its way.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { dist, launchFirefox, open } from '../support/browser.js';
import { ISOLATION, serverFor } from '../support/server.js';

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

test('in Firefox, a garbage collection while the threads start does not lose them', async (t) => {
  const server = await serverFor(t, {
    folders: { '/lib/': `${dist}/lib` },
    pages: {
      '/index.html': '<!doctype html>',
      [WORKER]: `(${collectAfterMessages})(); ${readFileSync(dist + WORKER)}`,
    },
    headers: ISOLATION,
  });
  const browser = await launchFirefox();
  t.after(() => browser.close());
  const page = await open(t, browser, server.url);
  const mode = await page.evaluate(async () => {
    const { createFlock } = await import('/lib/index.js');
    return (await createFlock({ count: 20 }, { threads: 2 })).mode;
  });
  assert.deepEqual(mode, { threads: 2, sharedMemory: true, reason: '' });
});
