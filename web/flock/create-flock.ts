import { Connection, EngineFailure, SpawnStalled } from './connection.js';
import { badValue, FlockError, messageOf, wholeNumber } from './flock-error.js';
import { MAX_CAPACITY } from './memory.js';
import { node } from './node.js';
import type { StartOptions } from './protocol.js';
import { sceneText, type SceneSource } from './scene.js';
import type { Flock, FlockOptions } from './types.js';
import { workerFlock } from './worker-flock.js';

/** @internal */
type Request = Pick<StartOptions, 'scene' | 'threads' | 'capacity'>;

/** @internal */
export function readOptions(options: unknown): Omit<Request, 'scene'> {
  if (typeof options !== 'object' || options === null)
    throw badValue('options', 'an object', options);
  const cores =
    node?.getBuiltinModule('node:os').availableParallelism() ?? navigator.hardwareConcurrency;
  const { threads = Math.min(cores || 1, 8), capacity, ...others } = options as FlockOptions;
  const [unknown] = Object.keys(others);
  if (unknown)
    throw new FlockError(`unknown option "${unknown}"; the options are "threads" and "capacity"`);
  return {
    threads: wholeNumber('threads', threads, 1, 64),
    capacity:
      capacity === undefined ? undefined : wholeNumber('capacity', capacity, 0, MAX_CAPACITY),
  };
}

function reasonNotToShare(): string {
  if (!node && !globalThis.crossOriginIsolated) {
    return 'the page is not cross-origin isolated: threads need HTTPS and the COOP and COEP headers';
  }
  return typeof SharedArrayBuffer === 'function' ? '' : 'SharedArrayBuffer is not available';
}

/** With a `reason` not to share memory, it starts the one-thread build. */
async function start(request: Request, reason: string, triesLeft = 2): Promise<Flock> {
  const sharedMemory = reason === '';
  const threads = sharedMemory ? request.threads : 1;
  const wasm = sharedMemory
    ? new URL('./generated/flockwork-threads.wasm', import.meta.url)
    : new URL('./generated/flockwork-single.wasm', import.meta.url);
  let connection: Connection | undefined;
  try {
    connection = new Connection();
    await connection.start(
      { ...request, threads, sharedMemory, wasmUrl: wasm.href },
      triesLeft > 0,
    );
    return workerFlock(connection, { threads, sharedMemory, reason });
  } catch (error) {
    await connection?.dispose();
    if (error instanceof SpawnStalled) return start(request, reason, triesLeft - 1);
    throw error instanceof FlockError
      ? error
      : new EngineFailure(`the flock's worker could not start: ${messageOf(error)}`);
  }
}

/** Starts a flock in a worker, paused. It runs on threads where memory can be shared. */
export async function createFlock(
  scene: SceneSource = {},
  options: FlockOptions = {},
): Promise<Flock> {
  const request = { scene: sceneText(scene), ...readOptions(options) };
  const reason = reasonNotToShare();
  try {
    return await start(request, reason);
  } catch (error) {
    if (reason || !(error instanceof EngineFailure)) throw error;
    return start(request, `threads with shared memory could not start (${error.message})`);
  }
}
