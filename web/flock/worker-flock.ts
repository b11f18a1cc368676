import { METHODS } from './commands.js';
import type { FlockConnection } from './connection.js';
import { wholeNumber, type FlockError } from './flock-error.js';
import { WorkerPoses, workerPosesOf } from './poses/from-worker.js';
import type { ResultOf } from './protocol.js';
import { connectionsByFrame } from './solids.js';
import type { Flock } from './types.js';

type MethodName = keyof typeof METHODS;
type Methods = { [Name in MethodName]: (...given: unknown[]) => Promise<ResultOf<Name>> };

function methodsOf(connection: FlockConnection): Methods {
  const methods = Object.entries(METHODS).map(([name, { read, signal }]) => [
    name,
    (...given: unknown[]) => {
      try {
        return connection.call(name as MethodName, read(...given), signal?.(...given));
      } catch (error) {
        return Promise.reject(error as FlockError);
      }
    },
  ]);
  return Object.fromEntries(methods) as Methods;
}

const CONNECTION = Symbol('connection');

/** What lies behind a flock, for the calls that are not public. */
export const connectionOf = (flock: Flock): FlockConnection =>
  (flock as Flock & { [CONNECTION]: FlockConnection })[CONNECTION];

/** The public face of a connection. */
export function workerFlock(connection: FlockConnection): Flock {
  const frame: Flock['frame'] = () => connection.frames.newest();
  const target = new EventTarget();
  // eslint-disable-next-line @typescript-eslint/unbound-method -- each is given the target below
  const { addEventListener, removeEventListener, dispatchEvent } = EventTarget.prototype;
  // All are its own and need no `this`, so that a copy such as `{ ...flock }` works too.
  const members: Flock = {
    addEventListener: (...given: unknown[]) => {
      connection.catches.target = target;
      Reflect.apply(addEventListener, target, given);
    },
    removeEventListener: (...given: unknown[]) => {
      Reflect.apply(removeEventListener, target, given);
    },
    dispatchEvent: dispatchEvent.bind(target),
    ...methodsOf(connection),
    get mode() {
      return connection.mode;
    },
    get scene() {
      return connection.scene;
    },
    get capacity() {
      return connection.capacity;
    },
    get pace() {
      return connection.pace;
    },
    frame,
    play: () => {
      connection.setPlaying(true);
    },
    pause: () => {
      connection.setPlaying(false);
    },
    reserve: async (capacity) =>
      connection.reserve({ capacity: wholeNumber('capacity', capacity, 0, connection.mostBoids) }),
    dispose: () => connection.dispose(),
  };
  connectionsByFrame.set(frame, connection);
  workerPosesOf.set(frame, new WorkerPoses(connection));
  return Object.defineProperties(target, {
    ...Object.getOwnPropertyDescriptors(members),
    [CONNECTION]: { value: connection },
  }) as Flock;
}
