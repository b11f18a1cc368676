import type { Residence } from '../gpu/residence.js';
import { CallQueue, traitsOf, type Call, type Pending } from './call-queue.js';
import { Catches } from './catches.js';
import { FlockError, messageOf, withoutFullEngine } from './flock-error.js';
import { fixedFrameReader, type FrameReader } from './frames/layout.js';
import { bytesForMesh, FREE_MESH_BYTES, MAX_CAPACITY, reportGarbage } from './memory.js';
import {
  buffersOf,
  type ArgumentsOf,
  type CommandName,
  type FromWorker,
  type Kept,
  type ResultOf,
  type Triangles,
} from './protocol.js';
import { deepFreeze, type Scene } from './scene.js';
import { engineFailure, startEngine, type Request, type RunningEngine } from './start-engine.js';
import type { Mode, Pace } from './types.js';

type Resources = Partial<Pick<Request, 'capacity' | 'threads' | 'meshBytes'>>;

/** What a flock's public face needs. On a GPU, there is more behind it than a worker. */
export type FlockConnection = Omit<Connection, 'open'> & {
  readonly gpu?: Residence;
  /** Throws what a change to this scene would. */
  requireSupport?(scene: Scene): void;
};

/**
 * The main thread's end of a flock: calls go out; results, frames and the scene come back. It
 * outlives its worker, because a new one can go on from the last frame.
 */
export class Connection {
  /** These are set by the time that `open` resolves. */
  scene!: Scene;
  mode!: Mode;
  frames!: FrameReader;
  poses: RunningEngine['poses'] | undefined;
  capacity = 0;
  /** The most that `capacity` can be raised to. */
  readonly mostBoids: number = MAX_CAPACITY;
  pace: Pace | undefined;
  /** Those that were counted, and then reset, since the boids were placed. */
  clearedCollisions = 0;
  readonly catches = new Catches();
  /** An entry of its `moves` is replaced when that changes, so that a renderer can tell. */
  kept: Kept = { nextId: 0, moves: new Map(), meshes: new Map(), forces: undefined };
  /** Hears of a failure that comes while no call may be waiting, as in the middle of play. */
  onFailure: ((error: FlockError) => void) | undefined;
  private engine: RunningEngine | undefined;
  private opening: Promise<void> | undefined;
  private readonly queue = new CallQueue();
  private readonly settings = new Map<string, Call>();
  private playing = false;
  private isHalted = false;
  private readonly life = new AbortController();
  private ended: Promise<unknown> | undefined;

  constructor(private request: Request) {}

  /** Starts a worker. Calls that are made meanwhile wait for it. */
  open(): Promise<void> {
    const opening = this.start().then(
      () => {
        this.opening = undefined;
        this.sendWaiting();
      },
      (error: unknown) => {
        this.opening = undefined;
        throw error;
      },
    );
    return (this.opening = opening);
  }

  /** Any typed array among the arguments is given away. */
  call<Name extends CommandName>(
    name: Name,
    args: ArgumentsOf<Name>,
    signal?: AbortSignal,
  ): Promise<ResultOf<Name>> {
    return this.enqueue({ name, args, signal }) as Promise<ResultOf<Name>>;
  }

  /** Raises the capacity and the threads to at least these. */
  reserve(resources: Resources): Promise<void> {
    return this.enqueue({ name: 'grow', args: [resources] }) as Promise<void>;
  }

  setPlaying(playing: boolean): void {
    this.playing = playing;
    const isSuspended = !this.engine && !this.opening;
    // It can fail only once the flock has ended, and then there is nothing to play or pause.
    if (playing || !isSuspended) this.call('setPlaying', [playing]).catch(() => undefined);
  }

  /** If it is idle, gives back its threads and memory until the next call. Says whether it has. */
  suspend(): boolean {
    if (this.playing || this.opening || this.queue.pending.length > 0) return false;
    this.stop();
    return true;
  }

  async dispose(): Promise<void> {
    // Calls that the user chose to cut short should not count as unhandled rejections.
    for (const { promise } of this.queue.pending) promise.catch(() => undefined);
    await this.close(new FlockError('this flock has been disposed'));
  }

  private async start(): Promise<void> {
    const { signal } = this.life;
    const engine = await startEngine(this.request, { receive: this.receive.bind(this), signal });
    if (signal.aborted) return engine.terminate();
    this.engine = engine;
    ({ mode: this.mode, frames: this.frames, poses: this.poses, capacity: this.capacity } = engine);
    const { hasOutgrownLean } = engine;
    this.request = {
      ...this.request,
      hasOutgrownLean,
      scene: '',
      frame: undefined,
      kept: undefined,
      code: undefined,
    };
    this.queue.putFirst(...this.settings.values());
    engine.keepAlive(false);
  }

  private reopen(): void {
    this.open().catch((error: unknown) => {
      this.fail(error as FlockError);
    });
  }

  private stop(): void {
    if (!this.engine) return;
    const bytes = this.detachFrames();
    const { scene, capacity, kept } = this;
    const frame = this.frames.newest();
    this.request = { ...this.request, scene: JSON.stringify(scene), capacity, frame, kept };
    void this.engine.terminate().then(reportGarbage.bind(undefined, bytes));
    this.queue.sent = 0;
    this.isHalted = false;
    this.engine = undefined;
  }

  /** Keeps a copy of the last frame, and lets go of the memory that it lay in. Returns its size. */
  private detachFrames(): number {
    const last = this.frames.newest();
    this.frames = fixedFrameReader(last);
    this.poses = undefined;
    return last.boids.buffer.byteLength;
  }

  private async release(engine: RunningEngine): Promise<void> {
    await engine.terminate();
    // A shared frame is a view, which would keep the engine's whole memory alive.
    if (engine.mode.sharedMemory) reportGarbage(this.detachFrames());
  }

  private enqueue(given: Call): Promise<unknown> {
    if (this.ended) return Promise.reject(this.life.signal.reason as FlockError);
    if (given.signal?.aborted) return Promise.reject(given.signal.reason as Error);
    const call = this.queue.add(given);
    call.signal?.addEventListener('abort', (call.onAbort = this.abort.bind(this, call)));
    if (this.engine ?? this.opening) this.sendWaiting();
    else this.reopen();
    return call.promise;
  }

  private abort(call: Pending): void {
    const place = this.queue.pending.indexOf(call);
    if (place < this.queue.sent) {
      this.engine?.send({ kind: 'abort' });
      return;
    }
    this.queue.take(place)?.reject(call.signal?.reason);
    this.sendWaiting();
  }

  private sendWaiting(): void {
    const { queue } = this;
    for (let call; this.engine && !this.opening && (call = queue.next());) {
      if (call.meshBytes) this.makeRoomFor(call);
      else if (call.name === 'grow') this.grow(call);
      // Its worker died before it could answer the abort.
      else if (call.signal?.aborted) queue.take()?.reject(call.signal.reason);
      else {
        this.send(this.engine, call.name, call);
        queue.sent++;
      }
    }
  }

  /** If there can be none, the engine will say that it lacks the memory. */
  private makeRoomFor(call: Pending): void {
    let bytes = (call.meshBytes ?? 0) - FREE_MESH_BYTES;
    for (const mesh of this.kept.meshes.values()) bytes += bytesForMesh(mesh);
    call.meshBytes = undefined;
    if (bytes > (this.request.meshBytes ?? 0))
      this.queue.putFirst({ name: 'grow', args: [{ meshBytes: 1.25 * bytes }] });
  }

  private grow(call: Pending): void {
    const { capacity = 0, threads = 0, meshBytes } = call.args[0] as Resources;
    if (capacity <= this.capacity && threads <= this.request.threads && !meshBytes) {
      this.queue.take()?.resolve(undefined);
      return;
    }
    if (!this.isHalted && this.settings.get('playing')?.args[0]) {
      this.isHalted = true;
      this.queue.putFirst({ name: 'halt', args: [] });
      return;
    }
    this.queue.take();
    const larger = {
      capacity: Math.max(capacity, this.capacity),
      threads: Math.max(threads, this.request.threads),
      meshBytes: meshBytes ?? this.request.meshBytes,
    };
    this.moveTo(larger, call.resolve.bind(call), (cause) => {
      call.reject(new FlockError(`there is no room for so many boids: ${cause}`));
    });
  }

  /** Goes on in a worker that differs in these ways, or if that cannot start, in one as before. */
  private moveTo(
    changes: Partial<Request>,
    onMoved: ((value: unknown) => void) | undefined,
    onRefused: (cause: string) => void,
  ): void {
    this.stop();
    const { request } = this;
    this.request = { ...request, ...changes };
    this.open().then(onMoved, (error: unknown) => {
      this.request = request;
      onRefused(messageOf(error));
      if (!this.ended) this.reopen();
    });
  }

  private send(engine: RunningEngine, name: CommandName, { args, signal }: Call): void {
    // If threads die, or a lean engine is not enough, the call has to be made again.
    const transfer = engine.mode.sharedMemory || engine.isLean ? [] : buffersOf(args);
    if (name === 'step' && !signal) engine.send(args[0] as number);
    else engine.send({ kind: 'call', name, args, isAbortable: signal !== undefined }, transfer);
    engine.keepAlive(true);
  }

  private fail(error: FlockError): void {
    if (this.ended) return;
    void this.close(error);
    this.onFailure?.(error);
  }

  private close(error: FlockError): Promise<unknown> {
    this.life.abort(error);
    this.ended ??= Promise.allSettled([this.engine && this.release(this.engine), this.opening]);
    this.engine = undefined;
    while (this.queue.pending.length > 0) this.queue.take()?.reject(error);
    return this.ended;
  }

  private recoverFrom(cause: string): void {
    if (!this.mode.sharedMemory) {
      this.fail(engineFailure(cause));
      return;
    }
    this.stop();
    this.request = { ...this.request, reason: `its threads failed after the start (${cause})` };
    this.reopen();
  }

  private finishCall(value: unknown): void {
    const call = this.queue.takeAnswered();
    if (!call) return;
    const { setting } = traitsOf(call);
    if (setting) this.settings.set(setting, call);
    if (call.name === 'move') {
      const [id, to] = call.args as ArgumentsOf<'move'>;
      const { moves } = this.kept;
      moves.set(id, { ...moves.get(id), ...to });
    } else if (call.name === 'setMesh') {
      this.keepMeshes([call.args as ArgumentsOf<'setMesh'>]);
    }
    if (call.signal?.aborted) call.reject(call.signal.reason);
    else call.resolve(value);
  }

  private keepMeshes(changes: [string, Triangles | undefined][]): void {
    const meshes = new Map(this.kept.meshes);
    for (const [name, mesh] of changes) {
      if (mesh) meshes.set(name, mesh);
      else meshes.delete(name);
    }
    this.kept.meshes = meshes;
  }

  private receive(message: FromWorker): void {
    switch (message?.kind) {
      case 'scene':
        // A new worker repeats the scene, which is no change, unless a crash cut off news of a catch.
        if (this.engine || !this.request.frame || this.request.frame.count !== this.scene.count) {
          const changes = deepFreeze(JSON.parse(message.text) as Partial<Scene>);
          this.scene = Object.freeze({ ...this.scene, ...changes });
        }
        return;
      case 'kept':
        this.kept = { ...this.kept, ...message.kept };
        return;
      case 'meshes':
        this.keepMeshes(message.meshes);
        return;
      case 'catches':
        this.catches.tell(message.numbers, this.scene);
        return;
      case 'pace':
        this.pace = message.pace;
        return;
      case 'collisionsReset':
        this.clearedCollisions += message.count;
        return;
      case 'boidsReplaced':
        this.clearedCollisions = 0;
        this.catches.forget();
        return;
      case 'outgrown':
        this.moveTo({ hasOutgrownLean: true, code: message.code }, undefined, (cause) => {
          this.queue.take()?.reject(withoutFullEngine(cause));
        });
        return;
      case 'failed':
        this.recoverFrom(message.message);
        return;
      case undefined:
      case 'done':
        if (message?.value === null) this.queue.letUrgentCallsPass();
        else this.finishCall(message?.value);
        break;
      case 'rejected':
        this.queue.takeAnswered()?.reject(new FlockError(message.message));
    }
    this.sendWaiting();
    this.engine?.keepAlive(this.playing || this.queue.pending.length > 0);
  }
}
