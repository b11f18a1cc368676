// Gets an engine running in a new worker, on threads if at all possible.
import { fullEngineBeside, LOAD_LIMIT_SECONDS } from './downloads.js';
import { EngineFailure, FlockError, messageOf } from './flock-error.js';
import { noFrame, readFrame, type FrameReader } from './frames/layout.js';
import { sharedFrameReader } from './frames/shared.js';
import { TransferredReader } from './frames/transferred.js';
import { MAX_CAPACITY } from './memory.js';
import { node } from './node.js';
import { readPoses, type Poses } from './poses/layout.js';
import type { FromWorker, Started, StartOptions } from './protocol.js';
import { placesOfFiles, type Locate } from './runtime-files.js';
import { spawnWorker, type WorkerHandle } from './spawn-worker.js';
import { stallTimer } from './stall-timer.js';
import type { Mode } from './types.js';

export interface Request extends Pick<
  StartOptions,
  'scene' | 'threads' | 'capacity' | 'meshBytes' | 'frame' | 'kept'
> {
  baseUrl: string | undefined;
  /** A reason not to share memory, or ''. */
  reason: string;
  /** Why `auto` did not take the GPU. */
  whyNotGpu?: string;
  /** Whether a lean engine has been found, and was not enough. */
  hasOutgrownLean?: boolean | undefined;
  code?: StartOptions['code'];
}

export interface RunningEngine extends WorkerHandle {
  mode: Mode;
  capacity: number;
  isLean: boolean;
  hasOutgrownLean: Request['hasOutgrownLean'];
  frames: FrameReader;
  poses: TransferredReader<Poses | undefined>;
}

interface Owner {
  /** Hears of the scene at once, and of all but frames and poses once the engine runs. */
  receive(message: FromWorker): void;
  /** Ends a start that is under way. */
  signal: AbortSignal;
}

/**
 * While a debugger is attached, Firefox now and then never returns from making a worker's own
 * worker. A second try will most likely work.
 */
class SpawnStalled extends EngineFailure {}

class Outgrown extends EngineFailure {}

const SPAWN_LIMIT_MS = 2000;

export const engineFailure = (cause: string): EngineFailure =>
  new EngineFailure(`the flock's engine failed: ${cause}`);

function reasonNotToShare({ capacity = 0 }: Request): string {
  if (capacity > MAX_CAPACITY) return 'so many boids do not fit in shared memory';
  if (!node && !globalThis.crossOriginIsolated) {
    return 'the page is not cross-origin isolated: threads need HTTPS and the COOP and COEP headers';
  }
  return typeof SharedArrayBuffer === 'function' ? '' : 'SharedArrayBuffer is not available';
}

/** Returns a function that stops listening. */
function listenForCrashes(name: string, receive: Owner['receive']): () => void {
  const channel = new BroadcastChannel(name);
  channel.onmessage = ({ data }: MessageEvent<string>) => {
    receive({ kind: 'failed', message: data });
  };
  if (node) (channel as unknown as { unref(): void }).unref();
  return channel.close.bind(channel);
}

async function startOnce(
  { reason, whyNotGpu, hasOutgrownLean, code, ...request }: Request,
  locate: Locate,
  owner: Owner,
  mayTryAgain: boolean,
): Promise<RunningEngine> {
  const sharedMemory = reason === '';
  const threads = sharedMemory ? request.threads : 1;
  const [workerUrl, { href }] = await Promise.all([
    locate('flockwork-worker.js', sharedMemory),
    locate(sharedMemory ? 'flockwork-threads.wasm' : 'flockwork-single.wasm'),
  ]);
  const wasmUrl = hasOutgrownLean ? fullEngineBeside(href) : href;
  owner.signal.throwIfAborted();

  let listener: Owner['receive'] | undefined;
  const receive = (message: FromWorker): void => {
    if (message?.kind !== 'frame' && message?.kind !== 'poses') listener?.(message);
    else if (listener) readers[message.kind].receive(message.buffer);
  };
  const worker = spawnWorker(workerUrl, receive);
  const readers = {
    frame: new TransferredReader('frame', worker.send, readFrame, noFrame()),
    poses: new TransferredReader<Poses | undefined>('poses', worker.send, readPoses, undefined),
  };
  const crashChannel = `flockwork ${Math.random()}`;
  const stopListening = threads > 1 ? listenForCrashes(crashChannel, receive) : undefined;
  const terminate = (): Promise<void> => {
    listener = undefined;
    stopListening?.();
    return worker.terminate();
  };

  const cancels: Partial<Record<'load' | 'spawn' | 'abort', () => void>> = {};
  try {
    const started = await new Promise<Started>((resolve, reject) => {
      const stalled = `${workerUrl.href} and ${wasmUrl} did not load in ${LOAD_LIMIT_SECONDS} seconds`;
      if (!node)
        cancels.load = stallTimer(
          1000 * LOAD_LIMIT_SECONDS,
          reject.bind(0, engineFailure(stalled)),
        );
      owner.signal.addEventListener('abort', reject);
      cancels.abort = owner.signal.removeEventListener.bind(owner.signal, 'abort', reject);
      listener = (message) => {
        if (message?.kind === 'done') resolve(message.value as Started);
        else if (message?.kind === 'rejected') reject(new FlockError(message.message));
        else if (message?.kind === 'failed') reject(engineFailure(message.message));
        else if (message?.kind === 'outgrown') reject(new Outgrown(`${wasmUrl} is a lean engine`));
        else if (message?.kind !== 'spawning') owner.receive(message);
        else if (!message.isUnderWay) cancels.spawn?.();
        else if (mayTryAgain)
          cancels.spawn = stallTimer(SPAWN_LIMIT_MS, reject.bind(0, new SpawnStalled()));
      };
      const options = { ...request, threads, sharedMemory, wasmUrl, code, crashChannel };
      worker.send({ kind: 'start', options });
    });
    listener = owner.receive.bind(owner);
    return {
      ...worker,
      terminate,
      mode: Object.freeze({
        backend: 'cpu',
        threads,
        sharedMemory,
        reason: [whyNotGpu, reason].filter(Boolean).join('; '),
      }),
      capacity: started.capacity,
      isLean: started.isLean,
      hasOutgrownLean,
      frames: started.shared ? sharedFrameReader(started.shared) : readers.frame,
      poses: readers.poses,
    };
  } catch (error) {
    await terminate();
    throw error;
  } finally {
    for (const cancel of Object.values(cancels)) cancel();
  }
}

async function startFrom(
  request: Request,
  locate: Locate,
  owner: Owner,
  triesLeft = 2,
): Promise<RunningEngine> {
  try {
    return await startOnce(request, locate, owner, triesLeft > 0);
  } catch (cause) {
    owner.signal.throwIfAborted();
    if (cause instanceof SpawnStalled) return startFrom(request, locate, owner, triesLeft - 1);
    if (cause instanceof Outgrown && !request.hasOutgrownLean)
      return startFrom({ ...request, hasOutgrownLean: true }, locate, owner);
    const error =
      cause instanceof FlockError
        ? cause
        : new EngineFailure(`the flock's worker could not start: ${messageOf(cause)}`);
    if (request.reason || !(error instanceof EngineFailure)) throw error;
    const reason = `threads with shared memory could not start (${error.message})`;
    return startFrom({ ...request, reason, code: undefined }, locate, owner);
  }
}

export async function startEngine(request: Request, owner: Owner): Promise<RunningEngine> {
  const reason = request.reason || reasonNotToShare(request);
  const failures: string[] = [];
  for (const locate of placesOfFiles(request.baseUrl)) {
    try {
      return await startFrom({ ...request, reason }, locate, owner);
    } catch (error) {
      if (!(error instanceof EngineFailure)) throw error;
      failures.push(error.message);
    }
  }
  throw new EngineFailure(failures.join('; then '));
}
