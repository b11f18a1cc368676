import { CallQueue, type Call, type Pending } from '../flock/call-queue.js';
import { Connection, type FlockConnection } from '../flock/connection.js';
import { FlockError, wholeNumber } from '../flock/flock-error.js';
import type { FrameReader } from '../flock/frames/layout.js';
import { defaultCapacity, MAX_GPU_CAPACITY } from '../flock/memory.js';
import type { ArgumentsOf, CommandName, ResultOf } from '../flock/protocol.js';
import type { Scene } from '../flock/scene.js';
import type { Request } from '../flock/start-engine.js';
import type { Mode } from '../flock/types.js';
import { differs, placesBoids, sceneAfter } from './changes.js';
import { cutsIn, NEEDS } from './needs.js';
import { Pacer } from './pacer.js';
import { Residence } from './residence.js';
import type { Listener } from './stepper.js';

/** While it plays, no more of the time than one part in so many goes to reading frames. */
const READING_PARTS = 4;

/**
 * A flock whose steps are taken on the GPU. The core in the worker does all else: it reads scenes,
 * places boids and measures them, and is handed the boids when it needs them.
 */
export class GpuConnection implements FlockConnection {
  readonly mostBoids = MAX_GPU_CAPACITY;
  readonly gpu: Residence;
  readonly frames: FrameReader = {
    newest: () => {
      this.isFrameWanted = true;
      return this.gpu.frame();
    },
  };
  private readonly queue = new CallQueue();
  private readonly pacer = new Pacer();
  private current: Pending | undefined;
  private isRunning = false;
  private endSleep: (() => void) | undefined;
  private ended: FlockError | undefined;
  private lastMode: Mode | undefined;
  private isFrameWanted = false;
  private nextReadAt = 0;
  private speed = 1;
  private playing = false;
  private posture: ArgumentsOf<'setPosture'>[0];
  private isCoreInCharge = false;
  onFailure: FlockConnection['onFailure'];

  private constructor(
    private readonly core: Connection,
    device: GPUDevice,
    private readonly isRequired: boolean,
  ) {
    this.gpu = new Residence(core, device, isRequired, this.wake.bind(this));
    core.onFailure = this.fail.bind(this);
  }

  static async open(
    request: Request,
    device: GPUDevice,
    isRequired: boolean,
  ): Promise<GpuConnection> {
    // Empty at first, so that a scene is refused before millions of boids are placed for it.
    const capacity = request.capacity ?? defaultCapacity(0);
    const core = new Connection({ ...request, scene: '{"count":0}', capacity });
    const connection = new GpuConnection(core, device, isRequired);
    try {
      await core.open();
      const scene = await core.call('resolve', [request.scene.slice()]);
      connection.requireSupport(scene);
      const count = wholeNumber('count', scene.count, 0, MAX_GPU_CAPACITY);
      if (request.capacity === undefined)
        await core.reserve({ capacity: defaultCapacity(count, MAX_GPU_CAPACITY) });
      await connection.call('restart', [JSON.stringify(scene), request.scene, '{}']);
      await connection.gpu.tryOnGpu((stepper) => stepper.prepare());
      if (isRequired && !connection.gpu.stepper) throw new FlockError(connection.gpu.reason);
      return connection;
    } catch (error) {
      await connection.dispose();
      throw error;
    }
  }

  get scene(): Scene {
    return this.core.scene;
  }
  get capacity(): number {
    return this.core.capacity;
  }
  get clearedCollisions(): number {
    return this.core.clearedCollisions;
  }
  get catches(): Connection['catches'] {
    return this.core.catches;
  }
  get kept(): Connection['kept'] {
    return this.core.kept;
  }
  get poses(): Connection['poses'] {
    return this.isCoreInCharge ? this.core.poses : undefined;
  }
  get pace(): Connection['pace'] {
    return this.isCoreInCharge ? this.core.pace : this.pacer.pace;
  }

  get mode(): Mode {
    const { mode } = this.core;
    const reason = [this.gpu.reason, mode.reason].filter(Boolean).join('; ');
    const now: Mode = this.isCoreInCharge
      ? { ...mode, reason }
      : { ...mode, backend: 'gpu', reason: '' };
    if (JSON.stringify(now) !== JSON.stringify(this.lastMode)) this.lastMode = Object.freeze(now);
    return this.lastMode as Mode;
  }

  call<Name extends CommandName>(
    name: Name,
    args: ArgumentsOf<Name>,
    signal?: AbortSignal,
  ): Promise<ResultOf<Name>> {
    return this.enqueue({ name, args, signal }) as Promise<ResultOf<Name>>;
  }

  reserve(resources: Parameters<Connection['reserve']>[0]): Promise<void> {
    return this.enqueue({ name: 'grow', args: [resources] }) as Promise<void>;
  }

  setPlaying(playing: boolean): void {
    // It can fail only once the flock has ended.
    this.call('setPlaying', [playing]).catch(() => undefined);
  }

  suspend(): boolean {
    return !this.isRunning && !this.playing && this.core.suspend();
  }

  requireSupport(scene: Scene): void {
    const refusal = this.isRequired && this.gpu.hasDevice && this.gpu.refusalOf(scene);
    if (refusal) throw new FlockError(`${refusal}; the backend "auto" would take the CPU`);
  }

  async dispose(): Promise<void> {
    // Calls that the user chose to cut short should not count as unhandled rejections.
    for (const call of [this.current, ...this.queue.pending]) call?.promise.catch(() => undefined);
    this.end(new FlockError('this flock has been disposed'));
    await this.core.dispose();
  }

  private end(error: FlockError): void {
    this.ended ??= error;
    this.current?.reject(error);
    while (this.queue.pending.length > 0) this.queue.take()?.reject(error);
    this.gpu.release();
    this.endSleep?.();
  }

  private fail(error: FlockError): void {
    if (this.ended) return;
    this.end(error);
    this.onFailure?.(error);
  }

  private enqueue(given: Call): Promise<unknown> {
    if (this.ended) return Promise.reject(this.ended);
    if (given.signal?.aborted) return Promise.reject(given.signal.reason as Error);
    const { queue } = this;
    const call = queue.add(given);
    call.onAbort = () => queue.take(queue.pending.indexOf(call))?.reject(call.signal?.reason);
    call.signal?.addEventListener('abort', call.onAbort);
    this.wake();
    return call.promise;
  }

  private wake(): void {
    this.endSleep?.();
    if (this.isRunning) return;
    this.isRunning = true;
    this.run().catch(this.fail.bind(this));
  }

  /** One thing at a time: the calls that wait take turns with the steps of play. */
  private async run(): Promise<void> {
    const { queue, gpu } = this;
    const playsHere = (): boolean => this.playing && !this.isCoreInCharge;
    while (!this.ended && (queue.pending.length > 0 || playsHere() || gpu.hasNews)) {
      await gpu.mindDevice();
      for (let left = queue.pending.length; left-- > 0 && (this.current = queue.take());) {
        const call = this.current;
        await this.perform(call).catch(call.reject.bind(call));
        this.current = undefined;
      }
      if (playsHere()) await this.playOn();
      this.handOver();
    }
    this.isRunning = false;
  }

  /** Play and poses are the core's for as long as the boids are. */
  private handOver(): void {
    const isInCharge = !this.gpu.stepper && !this.ended;
    if (this.ended || isInCharge === this.isCoreInCharge) return;
    this.isCoreInCharge = isInCharge;
    this.core.setPlaying(isInCharge && this.playing);
    this.core.call('setPosture', [isInCharge ? this.posture : undefined]).catch(() => undefined);
    this.pacer.start();
  }

  private forward({ name, args, signal }: Call): Promise<unknown> {
    if (name === 'grow') return this.core.reserve(args[0] as Parameters<Connection['reserve']>[0]);
    return this.core.call(name, args as never, signal);
  }

  /** Resolves once the next call may begin, which may be before the core has answered this one. */
  private async perform(call: Pending): Promise<void> {
    const needs = NEEDS[call.name];
    let result: unknown;
    if (needs === 'gpu') result = await this.drive(call);
    else if (needs === 'table') await this.changeTable(call);
    else if (needs === 'change' || needs === 'new boids') result = await this.change(call);
    else {
      if (needs === 'boids') await this.gpu.updateCore();
      result = this.forward(call);
      if (call.name === 'grow') await result;
    }
    this.handOver();
    call.resolve(result);
  }

  private async drive(call: Call): Promise<unknown> {
    const { core, gpu } = this;
    const [first, second] = call.args;
    switch (call.name) {
      case 'setSpeed':
        this.speed = first as number;
        return this.forward(call);
      case 'setPosture':
        this.posture = first as typeof this.posture;
        return this.isCoreInCharge ? this.forward(call) : undefined;
      case 'setPlaying':
        if (!this.playing) this.pacer.start();
        this.playing = first as boolean;
        if (this.isCoreInCharge) core.setPlaying(this.playing);
        return this.playing ? undefined : gpu.read();
      case 'runAhead': {
        if (!gpu.stepper) return this.forward(call);
        if (first === 0) return undefined;
        const end = performance.now() + (second as number);
        await this.step(first as number, () => performance.now() > end);
        return this.change({ name: 'resetCollisions', args: [] });
      }
      default: {
        const left = await this.step(first as number, () => call.signal?.aborted === true);
        call.signal?.throwIfAborted();
        return gpu.stepper ? undefined : core.call('step', [left], call.signal);
      }
    }
  }

  /** Returns how many are left, for the core to take if the GPU has failed. */
  private async step(steps: number, isOver: () => boolean): Promise<number> {
    const { gpu } = this;
    const now = (): number => gpu.stepper?.population.step ?? gpu.frame().step;
    if (!gpu.stepper) return steps;
    const target = now() + steps;
    const goesOn = (): boolean => gpu.stepper !== undefined && now() < target && !isOver();
    do {
      while (goesOn()) await this.advance(target - now(), isOver);
      await gpu.read();
    } while (goesOn());
    return target - now();
  }

  private async advance(most: number, isInterrupted: () => boolean): Promise<number> {
    const { catches } = this;
    const listener: Listener = {
      isInterrupted: () => this.ended !== undefined || isInterrupted(),
      onCatches:
        catches.target &&
        ((numbers) => {
          if (!this.ended) catches.tell(numbers, this.scene);
        }),
    };
    let steps = 0;
    await this.gpu.change(async (stepper) => {
      const first = stepper.population.step;
      await stepper.advance(most, listener);
      steps = stepper.population.step - first;
    });
    return steps;
  }

  private async playOn(): Promise<void> {
    const { pacer, queue } = this;
    const stepMs = (1000 * this.scene.timeStep) / this.speed;
    const wait = pacer.msUntilDue(stepMs);
    if (wait > 0) {
      if (queue.pending.length > 0) return;
      await new Promise<void>((resolve) => setTimeout((this.endSleep = resolve), Math.ceil(wait)));
      return;
    }
    await pacer.takeDue(stepMs, (most) => this.advance(most, () => queue.pending.some(cutsIn)));
    const start = performance.now();
    if (!this.isFrameWanted || start < this.nextReadAt) return;
    this.isFrameWanted = false;
    await this.gpu.read();
    this.nextReadAt = start + READING_PARTS * (performance.now() - start);
  }

  private async change(call: Call): Promise<unknown> {
    const { core, gpu } = this;
    if (!gpu.hasDevice) return this.forward(call);
    const [before, after] = [core.scene, await sceneAfter(core, call)];
    this.requireSupport(after);
    const goesToGpu = !gpu.refusalOf(after);
    if (!gpu.stepper && !goesToGpu) return this.forward(call);

    const hasNewObstacles = differs(before, after, 'obstacles');
    const leavesBoids =
      call.name === 'set' && !placesBoids(before, after) && (this.playing || !hasNewObstacles);
    if (gpu.stepper && goesToGpu && leavesBoids) {
      await this.forward(call);
      await gpu.followScene(hasNewObstacles);
      return undefined;
    }
    if (NEEDS[call.name] === 'change') await gpu.updateCore();
    const result = await this.forward(call);
    if (this.isCoreInCharge) await core.call('setPlaying', [false]);
    await gpu.followCore();
    if (this.isCoreInCharge && !gpu.stepper) core.setPlaying(this.playing);
    return result;
  }

  /** For what a game sends in every frame. While it plays, no boid is read for these. */
  private async changeTable(call: Call): Promise<void> {
    const { core, gpu } = this;
    const [first] = call.args;
    const movesObstacle =
      call.name === 'obstruct' ||
      (call.name === 'move' && core.scene.obstacles.some(({ id }) => id === first));
    const pushesInCore = movesObstacle && !this.playing && gpu.stepper !== undefined;
    if (pushesInCore) await gpu.updateCore();
    await this.forward(call);
    if (call.name === 'disturb' || call.name === 'obstruct')
      gpu.disturbance = { ...gpu.disturbance, ...(JSON.parse(first as string) as Partial<Scene>) };
    if (call.name === 'setForces') gpu.stepper?.population.setForces(core.kept.forces);
    await (pushesInCore ? gpu.followCore() : gpu.followScene(movesObstacle));
  }
}
