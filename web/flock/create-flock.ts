import { Connection } from './connection.js';
import { badValue, FlockError, wholeNumber } from './flock-error.js';
import { MAX_CAPACITY, MAX_GPU_CAPACITY } from './memory.js';
import { node } from './node.js';
import { absoluteUrl } from './runtime-files.js';
import { sceneText, type SceneSource } from './scene.js';
import type { Request } from './start-engine.js';
import type { Flock, FlockOptions } from './types.js';
import { workerFlock } from './worker-flock.js';

function readBaseUrl(value: unknown): string {
  try {
    if (typeof value === 'string' || value instanceof URL) return absoluteUrl(String(value)).href;
  } catch {
    // Refused below, by name.
  }
  throw badValue('baseUrl', 'the URL of a folder', value);
}

/** @internal */
export function readOptions(
  options: unknown,
): Pick<Request, 'threads' | 'capacity' | 'baseUrl'> & Pick<FlockOptions, 'backend'> {
  if (typeof options !== 'object' || options === null)
    throw badValue('options', 'an object', options);
  const cores =
    node?.getBuiltinModule('node:os').availableParallelism() ?? navigator.hardwareConcurrency;
  const {
    backend = 'cpu',
    threads = Math.min(cores || 1, 8),
    capacity,
    baseUrl,
    ...others
  } = options as FlockOptions;
  const [unknown] = Object.keys(others);
  if (unknown) {
    const known = '"backend", "threads", "capacity" and "baseUrl"';
    throw new FlockError(`unknown option "${unknown}"; the options are ${known}`);
  }
  if (!['cpu', 'gpu', 'auto'].includes(backend))
    throw badValue('backend', '"cpu", "gpu" or "auto"', backend);
  const most = backend === 'cpu' ? MAX_CAPACITY : MAX_GPU_CAPACITY;
  return {
    backend,
    threads: wholeNumber('threads', threads, 1, 64),
    capacity: capacity === undefined ? undefined : wholeNumber('capacity', capacity, 0, most),
    baseUrl: baseUrl === undefined ? undefined : readBaseUrl(baseUrl),
  };
}

/** Starts a flock in a worker, paused. It runs on threads where memory can be shared. */
export async function createFlock(
  scene: SceneSource = {},
  options: FlockOptions = {},
): Promise<Flock> {
  const text = sceneText(scene);
  const { backend, ...resources } = readOptions(options);
  const request = { scene: text, ...resources, frame: undefined, reason: '' };
  if (backend !== 'cpu') {
    const { openOnGpu } = await import('../gpu/open.js');
    return workerFlock(await openOnGpu(request, backend === 'gpu'));
  }
  const connection = new Connection(request);
  await connection.open();
  return workerFlock(connection);
}
