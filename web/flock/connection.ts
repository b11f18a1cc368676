import { FlockError } from './flock-error.js';
import type { FrameReader } from './frames/layout.js';
import { sharedFrameReader } from './frames/shared.js';
import { TransferredFrameReader } from './frames/transferred.js';
import { node } from './node.js';
import type { Calls, FromWorker, Pace, StartOptions } from './protocol.js';
import { deepFreeze, type Scene } from './scene.js';
import { spawnWorker } from './spawn-worker.js';

/** The worker or its engine failed, as opposed to the input being bad. */
export class EngineFailure extends FlockError {}

/**
 * While a debugger is attached, Firefox now and then never returns from making a worker's own
 * worker. A second try will most likely work.
 */
export class SpawnStalled extends EngineFailure {}

const SPAWN_LIMIT_MS = 2000;

/** A download can stall without ever failing. */
const START_LIMIT_SECONDS = 20;

interface Pending {
  promise: Promise<unknown>;
  resolve(value: unknown): void;
  reject(error: FlockError): void;
}

/** The main thread's end of a worker: calls go out; results, frames and the scene come back. */
export class Connection {
  /** Set by the time that `start` resolves. */
  scene!: Scene;
  capacity = 0;
  frames: FrameReader;
  pace: Pace | undefined;
  /** Hears of a failure that comes while no call may be waiting, as in the middle of play. */
  onFailure: ((error: EngineFailure) => void) | undefined;
  private readonly worker = spawnWorker((message) => {
    this.receive(message);
  });
  private readonly transferred = new TransferredFrameReader(this.worker.send);
  private readonly pending: Pending[] = [];
  private onSpawning: ((isUnderWay: boolean) => void) | undefined;
  private playing = false;
  private closed: { error: FlockError; done: Promise<void> } | undefined;

  constructor() {
    this.frames = this.transferred;
  }

  /** If it `mayTryAgain`, a spawn that stalls is given up early. */
  async start(options: StartOptions, mayTryAgain: boolean): Promise<void> {
    const giveUp = (): void => {
      this.fail(`its worker and ${options.wasmUrl} did not load in ${START_LIMIT_SECONDS} seconds`);
    };
    const timer = node ? undefined : setTimeout(giveUp, 1000 * START_LIMIT_SECONDS);
    let spawnTimer: typeof timer;
    this.onSpawning = (isUnderWay) => {
      clearTimeout(spawnTimer);
      if (isUnderWay && mayTryAgain)
        spawnTimer = setTimeout(() => void this.close(new SpawnStalled()), SPAWN_LIMIT_MS);
    };
    try {
      const { capacity, shared } = await this.call('start', [options]);
      this.capacity = capacity;
      if (shared) this.frames = sharedFrameReader(shared);
    } finally {
      clearTimeout(timer);
      clearTimeout(spawnTimer);
    }
  }

  /** Any typed array among the arguments is given away. */
  call<Name extends keyof Calls>(
    name: Name,
    args: Parameters<Calls[Name]>,
  ): Promise<ReturnType<Calls[Name]>> {
    if (this.closed) return Promise.reject(this.closed.error);
    const transfer = args.flatMap((arg) =>
      ArrayBuffer.isView(arg) ? [arg.buffer as ArrayBuffer] : [],
    );
    this.worker.send(
      name === 'step' ? (args[0] as number) : { kind: 'call', name, args },
      transfer,
    );
    this.worker.keepAlive(true);
    let settlers!: Omit<Pending, 'promise'>;
    const promise = new Promise<ReturnType<Calls[Name]>>(
      (resolve, reject) => (settlers = { resolve, reject }),
    );
    this.pending.push({ promise, ...settlers });
    return promise;
  }

  setPlaying(playing: boolean): void {
    this.playing = playing;
    // It can fail only once the flock has ended, and then there is nothing to play or pause.
    this.call(playing ? 'play' : 'pause', []).catch(() => undefined);
  }

  dispose(): Promise<void> {
    // Calls that the user chose to cut short should not count as unhandled rejections.
    for (const { promise } of this.pending) promise.catch(() => undefined);
    return this.close(new FlockError('this flock has been disposed'));
  }

  private fail(cause: string): void {
    const error = new EngineFailure(`the flock's engine failed: ${cause}`);
    void this.close(error);
    this.onFailure?.(error);
  }

  private close(error: FlockError): Promise<void> {
    this.closed ??= { error, done: this.worker.terminate() };
    for (const call of this.pending.splice(0)) call.reject(error);
    return this.closed.done;
  }

  private receive(message: FromWorker): void {
    if (this.closed) return;
    switch (message?.kind) {
      case 'frame':
        this.transferred.receive(message.buffer);
        return;
      case 'scene':
        this.scene = deepFreeze(JSON.parse(message.text) as Scene);
        return;
      case 'spawning':
        this.onSpawning?.(message.isUnderWay);
        return;
      case 'pace':
        this.pace = message.pace;
        return;
      case 'failed':
        this.fail(message.message);
        return;
      case undefined:
      case 'done':
        this.pending.shift()?.resolve(message?.value);
        break;
      case 'rejected':
        this.pending.shift()?.reject(new FlockError(message.message));
    }
    this.worker.keepAlive(this.playing || this.pending.length > 0);
  }
}
