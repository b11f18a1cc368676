// Every call that crosses to the worker. A new method of a flock is one entry here, and its
// signature in `Flock`.
import {
  boidsIn,
  countIn,
  forcesIn,
  idIn,
  idsIn,
  meshIn,
  nameIn,
  placeIn,
  radiusIn,
  signalIn,
  snapshotIn,
  speciesIn,
  speedIn,
  vectorIn,
} from './arguments.js';
import { bytesForMesh, bytesForMeshesIn } from './memory.js';
import type { Posture } from './poses/poser.js';
import type { Kept } from './protocol.js';
import { sceneText, type Scene, type SceneText } from './scene.js';
import type { Correlation, Frame, Groups, Inspection, Neighbors } from './types.js';
import type { Session } from './worker/session.js';

export interface Command<Args extends unknown[], Result> {
  /** In the worker. Any typed array among its arguments, or as its result, is given away. */
  run: (session: Session, ...args: Args) => Result;
  /**
   * Names what it sets, if neither the scene nor the frame holds that. The last call for each
   * setting is made again in a new worker.
   */
  setting?: string;
  /**
   * A `sliced` call returns null when it is put down, and is then made again. Before that, the
   * `urgent` calls behind it go first, as long as they pass only `sliced` and `patient` ones.
   */
  turn?: 'sliced' | 'patient' | 'urgent';
  /**
   * For what a game sends in every frame. A call undoes an earlier one on the same topic. So the
   * worker gets one at a time, and of those that wait, only the newest.
   */
  topic?: (...args: Args) => string;
  /** The memory that the meshes which it brings may need. */
  meshBytes?: (...args: Args) => number;
}

interface Method<Args extends unknown[], Result> extends Command<Args, Result> {
  /** On the caller's thread: from what the caller gave to the arguments of `run`. */
  read: (...given: unknown[]) => Args;
  /** Finds the caller's signal. With one, `session.signal` follows it and `run` may be async. */
  signal?: (...given: unknown[]) => AbortSignal | undefined;
}

const command = <Args extends unknown[], Result>(
  entry: Command<Args, Result>,
): Command<Args, Result> => entry;

const method = <Args extends unknown[] | [], Result>(
  entry: Method<Args, Result>,
): Method<Args, Result> => entry;

/** Each becomes the method of a flock that has its name. */
export const METHODS = {
  step: method({
    read: (steps: unknown = 1) => [countIn('steps', steps)],
    signal: (_steps, options) => signalIn(options),
    run(session, steps) {
      if (session.signal) return session.stepUnlessAborted(steps, session.signal);
      session.step(steps);
      return undefined;
    },
  }),
  setSpeed: method({
    read: (speed: unknown) => [speedIn(speed)],
    setting: 'speed',
    turn: 'urgent',
    run(session, speed) {
      session.speed = speed;
    },
  }),
  set: method({
    read: (changes: unknown, options: unknown) => [
      sceneText(changes),
      (options as { stretch?: unknown } | undefined)?.stretch === true,
    ],
    turn: 'urgent',
    run(session, changes, stretch) {
      const { engine } = session;
      const text = session.checked(engine.set(session.fitting(changes), stretch));
      session.publishChange(text, engine.hasMovedBoids());
    },
  }),
  resolve: method({
    read: (scene: unknown) => [sceneText(scene)],
    turn: 'urgent',
    run: (session, scene) => session.resolve(scene, '{}'),
  }),
  setBoids: method({
    read: (boids: unknown) => [boidsIn(boids)],
    run(session, boids) {
      session.engine.setBoids(boids);
      session.publishNewBoids(session.countText());
    },
  }),
  spawn: method({
    read: (count: unknown, position: unknown, options: unknown) => [
      countIn('count', count),
      position === undefined ? undefined : vectorIn('position', position),
      speciesIn(options),
    ],
    run(session, count, position, species) {
      session.engine.spawn(count, position, species);
      session.publishChange(session.countText());
      const { ids } = session.currentFrame();
      return ids.slice(ids.length - count);
    },
  }),
  remove: method({
    read: (ids: unknown) => [idsIn(ids)],
    run(session, ids) {
      session.engine.remove(ids);
      session.publishChange(session.countText());
    },
  }),
  move: method({
    read: (id: unknown, to: unknown) => [nameIn('id', id), placeIn(to)],
    turn: 'urgent',
    topic: (id, to) => `${Object.keys(to).join()} of ${id}`,
    run(session, id, to) {
      session.engine.move(id, to);
      session.publishPushes(true);
    },
  }),
  setMesh: method({
    read: (name: unknown, mesh: unknown) => [nameIn('the name of a mesh', name), meshIn(mesh)],
    meshBytes: (_name, mesh) => bytesForMesh(mesh),
    run(session, name, mesh) {
      session.engine.setMesh(name, mesh);
      session.publishPushes(true);
    },
  }),
  setForces: method({
    read: (accelerations: unknown) => [forcesIn(accelerations)],
    turn: 'urgent',
    topic: (accelerations) => `${accelerations?.length} forces`,
    run(session, accelerations) {
      session.engine.setForces(accelerations);
      session.keep({ forces: session.checked(session.engine.forces()) as Uint8Array | undefined });
    },
  }),
  near: method({
    read: (position: unknown, radius: unknown) => [
      vectorIn('position', position),
      radiusIn(radius),
    ],
    run: ({ engine, checked }, position, radius) =>
      checked(engine.near(position, radius) as Uint32Array<ArrayBuffer>),
  }),
  neighbors: method({
    read: () => [],
    run: ({ engine, checked }) => checked(engine.neighbors() as Neighbors),
  }),
  groups: method({
    read: (radius: unknown) => [radius === undefined ? radius : radiusIn(radius)],
    run: ({ engine, checked }, radius) => checked(engine.groups(radius) as Groups),
  }),
  correlation: method({
    read: (radius: unknown) => [radius === undefined ? radius : radiusIn(radius)],
    run: ({ engine, checked }, radius) => checked(engine.correlation(radius) as Correlation),
  }),
  resetCollisions: method({
    read: () => [],
    run(session) {
      session.resetCollisions();
    },
  }),
  metrics: method({
    read: () => [],
    turn: 'sliced',
    run: (session) => session.measure(),
  }),
  inspect: method({
    read: (id: unknown) => [idIn(id)],
    turn: 'patient',
    run: ({ engine, checked }, id) => checked(engine.inspect(id) as Inspection),
  }),
  snapshot: method({
    read: () => [],
    run: ({ engine, checked }) => checked(engine.snapshot() as Uint8Array<ArrayBuffer>),
  }),
  restore: method({
    read: (snapshot: unknown) => [snapshotIn(snapshot)],
    meshBytes: bytesForMeshesIn,
    run(session, snapshot) {
      session.engine.restore(snapshot);
      session.publishNewBoids();
    },
  }),
};

/** These keys stay out of the scene and of snapshots. */
function disturb(session: Session, keys: string): void {
  session.engine.disturb(session.fitting(keys));
  session.publishPushes(false);
}

/** The methods, and the calls that only the project's own code makes. */
export const COMMANDS = {
  ...METHODS,
  setPlaying: command({
    setting: 'playing',
    turn: 'urgent',
    run(session, playing: boolean) {
      if (playing) session.player.play();
      else {
        session.player.pause();
        session.publish(true);
      }
    },
  }),
  /** The last call to a worker that may be playing, so that it ends with nothing left to tell. */
  halt: command({
    turn: 'urgent',
    run(session) {
      session.player.pause();
      session.publish(true);
    },
  }),
  /** Has poses follow every frame from now on, or with no posture, no longer. */
  setPosture: command({
    setting: 'posture',
    turn: 'urgent',
    run(session, posture: Posture | undefined) {
      session.posture = undefined;
      if (posture) session.engine.reservePoses();
      session.posture = session.checked(posture);
      session.writers.poses.publish(true);
    },
  }),
  /** Takes those steps that fit in the time, and counts no collisions in them. */
  runAhead: command({
    run(session, steps: number, mostMs: number) {
      session.stepWithin(steps, mostMs);
      session.resetCollisions();
    },
  }),
  /** Begins again with this scene, as a new flock would, and with any meshes in its source. */
  restart: command({
    turn: 'urgent',
    run(session, scene: SceneText, file: SceneText, overrides: string) {
      const { engine, fitting } = session;
      engine.restart(fitting(scene), fitting(file), fitting(overrides));
      session.publishNewBoids();
    },
  }),
  /** What a new flock would make of this scene with these keys changed. It changes nothing. */
  resolveWith: command({
    turn: 'urgent',
    run: (session, scene: SceneText, overrides: string) => session.resolve(scene, overrides),
  }),
  /** The keys that `set` would change. */
  preview: command({
    turn: 'urgent',
    run: ({ engine, checked, fitting }, changes: SceneText) =>
      JSON.parse(checked(engine.preview(fitting(changes)))) as Partial<Scene>,
  }),
  /** Goes on from boids that were stepped on a GPU. They come in an object, so none is given away. */
  resume: command({
    run(session, from: { frame: Frame } & Pick<Kept, 'nextId' | 'forces'>) {
      session.engine.resume(from.frame, from.nextId, from.forces);
      session.checked(undefined);
      session.publish(true);
    },
  }),
  builtInMesh: command({
    turn: 'urgent',
    run: (session, name: string) => session.builtInMesh(name),
  }),
  /** The scene keys of an attractor. */
  disturb: command({ setting: 'attractor', turn: 'patient', run: disturb }),
  /** The scene key of more obstacles. It goes apart, so that a moving attractor need not carry it. */
  obstruct: command({ setting: 'obstacles', turn: 'patient', run: disturb }),
};
