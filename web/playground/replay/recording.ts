// Reads a .npy of shape (frames, boids, 9), one frame at a time. docs/formats.md has the format.
import { FlockError } from '../../flock/flock-error.js';
import { BOID_BYTES } from '../../flock/frames/layout.js';

const VERSION = 1;
const MAX_HEADER_BYTES = 65_536;
const MAX_BOIDS = 1_000_000;

export interface Recording {
  frames: number;
  count: number;
  /** The step of the first frame, and the steps from one frame to the next. */
  firstStep: number;
  every: number;
  /** Unchecked. A file that NumPy wrote has none. */
  scene: object | undefined;
  read(frame: number): Promise<Float64Array>;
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
  if (isCount(version) && version > VERSION)
    throw new FlockError(
      `this recording is version ${version}, but this release of Flockwork reads up to version ${VERSION}`,
    );
  if (
    version !== VERSION ||
    !isCount(firstStep) ||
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

/** One that was cut short opens up to its last whole frame. */
export async function openRecording(file: Blob): Promise<Recording> {
  const { text, end } = await headerOf(file);
  const [array = '', ...note] = text.split('# flockwork ');
  const shape = /'shape': *\((\d+), *(\d+), *9,? *\)/.exec(array);
  if (!shape || !/'descr': *'<f8'/.test(array) || !/'fortran_order': *False/.test(array))
    throw new FlockError(
      `a recording is float64 of shape (frames, boids, 9) in C order, but this is ${array.trim().slice(0, 100)}`,
    );
  const details = noteIn(note.length > 0 ? note.join('# flockwork ') : undefined);
  const count = Number(shape[2]);
  if (count > MAX_BOIDS)
    throw new FlockError(`it has ${count} boids; the limit for playing is ${MAX_BOIDS}`);
  const frameBytes = count * BOID_BYTES;
  const frames = Math.min(Number(shape[1]), Math.floor((file.size - end) / frameBytes));
  if (!(frames > 0 && count > 0))
    throw new FlockError('the recording has no whole frame with boids in it');
  const read = async (frame: number): Promise<Float64Array> => {
    const at = end + frame * frameBytes;
    return new Float64Array(await file.slice(at, at + frameBytes).arrayBuffer());
  };
  return { frames, count, ...details, read };
}
