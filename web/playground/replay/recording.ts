// Reads a .npy of frames of boids, one frame at a time. docs/reference/formats.md has the format.
import { FlockError } from '../../flock/flock-error.js';
import { POSITION, STRIDE, VELOCITY } from '../../flock/frames/boid-layout.js';
import { isReadableVersion } from '../share/format-version.js';
import { layoutOf, type Boids } from './array-layout.js';

const VERSION = 2;
const MAX_HEADER_BYTES = 65_536;
/** For a file that does not say. */
const STEPS_PER_SECOND = 60;
const MAX_BOIDS = 1_000_000;

export interface Recording {
  frames: number;
  count: number;
  /** The step of the first frame, and the steps from one frame to the next. */
  firstStep: number;
  every: number;
  /** Unchecked. A file that NumPy wrote has none. */
  scene: object | undefined;
  /** Those that are in that frame. */
  read(frame: number): Promise<Boids>;
}

type Note = Pick<Recording, 'firstStep' | 'every' | 'scene'>;

const isCount = (value: unknown): value is number =>
  Number.isSafeInteger(value) && (value as number) > 0;

function noteIn(text: string | undefined): Note {
  if (text === undefined) return { firstStep: 0, every: 1, scene: undefined };
  let note: Record<string, unknown> = {};
  try {
    note = { ...(JSON.parse(text) as object) };
  } catch {
    // Refused below, like any other damage.
  }
  const { version, firstStep, every, scene } = note;
  if (
    !isReadableVersion('this recording', version, VERSION) ||
    !(firstStep === 0 || isCount(firstStep)) ||
    !isCount(every) ||
    typeof scene !== 'object' ||
    !scene
  )
    throw new FlockError('the recording is damaged: the note in its header cannot be read');
  return { firstStep, every, scene };
}

async function headerOf(file: Blob): Promise<{ text: string; end: number }> {
  const start = new DataView(await file.slice(0, 12).arrayBuffer());
  const isWhole = start.byteLength === 12;
  const isShort = isWhole && start.getUint8(6) === 1;
  const begin = isShort ? 10 : 12;
  const end = begin + (isShort ? start.getUint16(8, true) : isWhole ? start.getUint32(8, true) : 0);
  if (end > Math.min(file.size, MAX_HEADER_BYTES))
    throw new FlockError('the recording is damaged: it ends within its header');
  return { text: await file.slice(begin, end).text(), end };
}

/** The row of a boid that is gone is all NaN. */
function withoutTheGone({ boids, species }: Boids): Boids {
  const ids = Uint32Array.from({ length: boids.length / STRIDE }, (_, id) => id).filter(
    (id) => !Number.isNaN(boids[STRIDE * id + POSITION]),
  );
  if (STRIDE * ids.length === boids.length) return { boids, ids, species };
  ids.forEach((id, row) => boids.copyWithin(STRIDE * row, STRIDE * id, STRIDE * (id + 1)));
  return {
    boids: boids.subarray(0, STRIDE * ids.length),
    ids,
    species: species && Uint8Array.from(ids, (id) => species[id] ?? 0),
  };
}

/** One that was cut short opens up to its last whole frame. */
export async function openRecording(file: Blob): Promise<Recording> {
  const { text, end } = await headerOf(file);
  const [array = '', ...note] = text.split('# flockwork ');
  const layout = layoutOf(array);
  const details = noteIn(note.length > 0 ? note.join('# flockwork ') : undefined);
  const { count, frameBytes } = layout;
  if (count > MAX_BOIDS)
    throw new FlockError(`it has ${count} boids; the limit for playing is ${MAX_BOIDS}`);
  const frames = Math.min(layout.frames, Math.floor((file.size - end) / frameBytes));
  if (!(frames > 0 && count > 0))
    throw new FlockError('the recording has no whole frame with boids in it');
  const numbersOf = async (frame: number): Promise<Boids> => {
    const at = end + frame * frameBytes;
    return layout.toBoids(await file.slice(at, at + frameBytes).arrayBuffer());
  };
  const read = async (frame: number): Promise<Boids> => {
    const all = await numbersOf(frame);
    if (layout.hasVelocity || frames < 2) return withoutTheGone(all);
    const { boids } = all;
    // A boid heads for where it is in the next frame, or away from where it was in the last.
    const toward = frame + 1 < frames ? 1 : -1;
    const { boids: other } = await numbersOf(frame + toward);
    for (let first = 0; first < boids.length; first += STRIDE) {
      for (let axis = 0; axis < 3; axis++) {
        const at = first + POSITION + axis;
        const move = (other[at] ?? 0) - (boids[at] ?? 0) || 0;
        boids[first + VELOCITY + axis] = STEPS_PER_SECOND * toward * move;
      }
    }
    return withoutTheGone(all);
  };
  return { frames, count, ...details, read };
}
