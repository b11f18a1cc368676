import type { Call } from '../flock/call-queue.js';

type Need =
  /** It is about stepping, which the GPU does. */
  | 'gpu'
  /** The core can answer it with any boids. */
  | 'nothing'
  /** The core must be given the newest boids first. */
  | 'boids'
  /** So too, and the core's boids then go back to the GPU. */
  | 'change'
  /** Only the core's boids go to the GPU. */
  | 'new boids'
  /** It changes something other than the scene and the boids, which the kernels read. */
  | 'table';

/** What each call needs. A new command does not compile until it is listed. */
export const NEEDS: Record<Call['name'], Need> = {
  step: 'gpu',
  runAhead: 'gpu',
  setPlaying: 'gpu',
  setSpeed: 'gpu',
  setPosture: 'gpu',

  grow: 'nothing',
  halt: 'nothing',
  resume: 'nothing',
  preview: 'nothing',
  resolve: 'nothing',
  resolveWith: 'nothing',
  builtInMesh: 'nothing',
  setMesh: 'nothing',

  near: 'boids',
  neighbors: 'boids',
  groups: 'boids',
  correlation: 'boids',
  metrics: 'boids',
  inspect: 'boids',
  snapshot: 'boids',

  set: 'change',
  setBoids: 'change',
  spawn: 'change',
  remove: 'change',
  resetCollisions: 'change',
  restart: 'new boids',
  restore: 'new boids',

  move: 'table',
  setForces: 'table',
  disturb: 'table',
  obstruct: 'table',
};

/** Such a call may be the way out of a collapsed flock, so it does not wait for a slow step. */
export const cutsIn = ({ name, args }: Call): boolean =>
  name === 'setPlaying' ? !args[0] : ['set', 'setBoids', 'restart', 'restore'].includes(name);
