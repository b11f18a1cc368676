import assert from 'node:assert/strict';
import { createFlock, FlockError } from '../../dist/lib/index.js';

/** Creates a flock on the one-thread build, by hiding SharedArrayBuffer as an old host would. */
export function createFallbackFlock(scene, options) {
  const { SharedArrayBuffer } = globalThis;
  delete globalThis.SharedArrayBuffer;
  try {
    return createFlock(scene, options);
  } finally {
    globalThis.SharedArrayBuffer = SharedArrayBuffer;
  }
}

export const BUILDS = { threads: createFlock, fallback: createFallbackFlock };

/** A flock that is disposed of with the test. */
export async function flockFor(t, scene, options, create = createFlock) {
  const flock = await create(scene, options);
  t.after(() => flock.dispose());
  return flock;
}

export const boidsOf = (flock) => flock.frame().boids.slice();

export function assertRefused(promise, pattern) {
  return assert.rejects(promise, (error) => {
    assert.ok(error instanceof FlockError, `${error} is not a FlockError`);
    assert.match(error.message, pattern);
    return true;
  });
}
