import type { RuleName, Vector } from './generated/schema.js';
import type { PointLike, RotationLike, Scene, SceneSource } from './scene.js';

// Arrays over a plain ArrayBuffer, as a Blob needs, in a form that TypeScript before 5.7 reads too.
type Bytes = ReturnType<Uint8Array['slice']>;
type Integers = ReturnType<Uint32Array['slice']>;

export interface FlockOptions {
  /** Where it steps. By default on the CPU. `auto` takes the GPU if that is a real one and supports the scene. */
  backend?: 'cpu' | 'gpu' | 'auto';
  /** Threads that step the flock, 1 to 64. By default one per core, up to 8. */
  threads?: number;
  /** The most boids that it has room for. By default 100,000, or a tenth above `count` if that is more. */
  capacity?: number;
  /** A folder with copies of the files in `dist/lib/generated`, if they cannot be found otherwise. */
  baseUrl?: string | URL;
}

/** One whole step. Its arrays are valid until the next call of `frame()`. */
export interface Frame {
  readonly step: number;
  readonly count: number;
  /** Row `i` is at `9 * i`: position, velocity and home point, each x, y, z. */
  readonly boids: Float64Array;
  /** How many times each boid has hit something. */
  readonly collisions: Uint32Array;
  /** 9 numbers each, as for boids. */
  readonly predators: Float64Array;
  /** Each row's id, ascending. A flock always gives it. Without it, row `i` is boid `i`. */
  readonly ids?: Uint32Array;
  /** Each row's index into the scene's `species`, or 0 if it has none. A flock always gives it. */
  readonly species?: Uint8Array;
}

export interface Mode {
  readonly backend: 'cpu' | 'gpu';
  readonly threads: number;
  readonly sharedMemory: boolean;
  /** Why it is not on the GPU that was asked for, and why memory is not shared, or ''. */
  readonly reason: string;
}

export interface Metrics {
  /** The step that these describe. */
  step: number;
  /** 1 when all head the same way. */
  polarization: number;
  /** 1 when all circle their centre the same way. */
  milling: number;
  /** 1 when each boid heads the same way as its neighbours. */
  localAlignment: number;
  /** The mean number of neighbours. */
  neighbors: number;
  /** The mean distance to the nearest neighbour, among boids that have one. */
  spacing: number;
  /** The mean speed. */
  speed: number;
  /** The total over all boids. */
  collisions: number;
  /** The same for each species, by name, if the scene has any. */
  species?: Record<string, Omit<Metrics, 'step' | 'species'> & { count: number }>;
}

/** The boid in row `r` heeds `ids[offsets[r]]` and those after it, up to `ids[offsets[r + 1]]`. */
export interface Neighbors {
  offsets: Integers;
  ids: Integers;
}

/** Boids are in one group if a chain of boids joins them, each within a radius of the next. */
export interface Groups {
  /** How many boids each has, the largest first. */
  sizes: Integers;
  /** For each row, an index into `sizes`. */
  labels: Integers;
}

/** How alike two boids' departures from the mean velocity are, in bins of the distance between them. */
export interface Correlation {
  /** The mean of each bin's pairs. */
  distances: Float64Array;
  /** 1 for a boid with itself. */
  values: Float64Array;
  pairs: Integers;
  /** Where the values first reach 0. It is NaN if they do not, and 0 if all have one velocity. */
  length: number;
}

/** Where an influence or an obstacle goes. What is left out stays as it is. */
export interface Move {
  /** Of a point or a path, or the centre of an obstacle. */
  position?: PointLike | undefined;
  /** Of an obstacle. */
  rotation?: RotationLike | undefined;
  /** Of a wind. */
  velocity?: PointLike | undefined;
}

export interface MeshData {
  /** 3 numbers each. */
  vertices: ArrayLike<number>;
  /** 3 indexes of vertices each. */
  triangles: ArrayLike<number>;
}

/** The detail of a `catch` event. */
export interface Catch {
  /** The first step at which the prey is gone from `position`. */
  step: number;
  /** A boid's id or an influence's. An influence without one is named as in `influences[2]`. */
  hunter: number | string;
  prey: number;
  /** The name of the prey's species, if the scene has any. */
  species: string | undefined;
  position: Vector;
}

/** Node's types may lack CustomEvent. */
export type CatchEvent = { readonly detail: Catch } & (typeof globalThis extends {
  CustomEvent: new (type: string) => infer Custom;
}
  ? Custom
  : Event);

/** The methods that add and remove a listener, for a target that sends `catch` events. */
export interface CatchListening {
  addEventListener(
    type: 'catch',
    listener: (event: CatchEvent) => void,
    options?: Parameters<EventTarget['addEventListener']>[2],
  ): void;
  removeEventListener(
    type: 'catch',
    listener: (event: CatchEvent) => void,
    options?: Parameters<EventTarget['removeEventListener']>[2],
  ): void;
}

export interface Inspection {
  /** The ids, ascending, of those it sees within `reach`. */
  neighbors: number[];
  /** The largest radius of a rule that is on. */
  reach: number;
  /** The rays that it casts at obstacles, the one straight ahead first: from the boid to each one's end. */
  rays: { offset: Vector; hit: boolean }[];
  /** The ids, ascending, of those within `alarmRadius` whose ray hits. */
  warners: number[];
  /** The acceleration that each rule asks for in the next step, before `maxForce` applies. */
  forces: Record<RuleName | 'avoidance' | 'warning' | 'boundary', Vector> &
    Partial<Record<'chase' | 'influences' | 'user', Vector>>;
}

/** How play has gone lately. */
export interface Pace {
  /** The time that one step takes. */
  stepMs: number;
  /** The share of the steps due that were taken: below 1 is slow motion. */
  keptUp: number;
}

/** All that it takes to draw a flock. */
export interface FrameSource {
  readonly scene: Scene;
  frame(): Frame;
}

/** Calls take effect in the order made. Once one is awaited, `frame()` and `scene` show its effect. */
export interface Flock extends EventTarget {
  /** Every key, resolved and frozen. A change replaces the object. */
  readonly scene: Scene;
  /** If its threads die or it changes its back end, this object is replaced. */
  readonly mode: Mode;
  /** The most boids that it has room for. */
  readonly capacity: number;
  /** Undefined until it has played for a moment. */
  readonly pace: Pace | undefined;
  /** Steps in real time, or in slow motion if the device cannot keep up. */
  play(): void;
  pause(): void;
  /** Simulated seconds to play in each real one, 0.01 to 100. */
  setSpeed(speed: number): Promise<void>;
  /**
   * Takes exactly this many steps, 1 by default. An abort stops it at a whole step and rejects
   * with the signal's reason, and the flock lives on.
   */
  step(steps?: number, options?: { signal?: AbortSignal | undefined }): Promise<void>;
  /** The newest whole step. While a GPU plays, it is the last that was read, and asks for another. */
  frame(): Required<Frame>;
  /** Changes all of these keys or none. Boids stay where they are, or with `stretch` move with `size`. */
  set(changes: SceneSource, options?: { stretch?: boolean }): Promise<void>;
  /** What a new flock would make of this scene. It changes nothing. */
  resolve(scene: SceneSource): Promise<Scene>;
  /** Raises `capacity` to at least this. */
  reserve(capacity: number): Promise<void>;
  /** Replaces all boids, 9 numbers each. */
  setBoids(boids: Float64Array | Float32Array | readonly number[]): Promise<void>;
  /** Adds boids around `position`, or where the scene's `start` says. Resolves to their ids. */
  spawn(
    count: number,
    position?: PointLike,
    options?: { species?: string | undefined },
  ): Promise<Integers>;
  /** It passes over those that are gone already. */
  remove(ids: Iterable<number>): Promise<void>;
  /** Moves the influence or obstacle with this id, and leaves `scene` as it is. */
  move(id: string, to: Move): Promise<void>;
  /** Accelerations, 3 numbers a row, which add to the rules' until they are replaced. */
  setForces(accelerations: Float64Array | Float32Array | readonly number[] | null): Promise<void>;
  /** Gives the triangles for obstacles that name this mesh, now or later. */
  setMesh(name: string, mesh: MeshData): Promise<void>;
  /** The ids of the boids within `radius`, nearest first. */
  near(position: PointLike, radius: number): Promise<Integers>;
  neighbors(): Promise<Neighbors>;
  /** Sets every count in `collisions` to 0. */
  resetCollisions(): Promise<void>;
  metrics(): Promise<Metrics>;
  /** Without a radius, it takes the farthest that any boid sees. */
  groups(radius?: number): Promise<Groups>;
  /** Over the pairs that are within the radius, or else over all. It samples a large flock. */
  correlation(radius?: number): Promise<Correlation>;
  inspect(id: number): Promise<Inspection>;
  snapshot(): Promise<Bytes>;
  restore(snapshot: ArrayBuffer | ArrayBufferView): Promise<void>;
  /** Stops its threads and frees its memory. Calls that are still pending reject. */
  dispose(): Promise<void>;
  addEventListener: CatchListening['addEventListener'] & EventTarget['addEventListener'];
  removeEventListener: CatchListening['removeEventListener'] & EventTarget['removeEventListener'];
}
