// A frame in memory: a header of three float64s, the predators, and then the boids' columns.
import type { Frame } from '../types.js';
import { boidCountOf, STRIDE } from './boid-layout.js';

/** As a flock gives it. */
export type WholeFrame = Required<Frame>;

const COLUMNS = ['predators', 'boids', 'collisions', 'ids', 'species'] as const;
type Column = WholeFrame[(typeof COLUMNS)[number]];

const HEADER_BYTES = 24;
const BOID_BYTES = STRIDE * Float64Array.BYTES_PER_ELEMENT;

/** A multiple of 8, so that frames can lie end to end. */
export function frameBytes(count: number, predators: number): number {
  return HEADER_BYTES + (count + predators) * BOID_BYTES + Math.ceil((9 * count) / 8) * 8;
}

export function readFrame(buffer: ArrayBufferLike, offset = 0): WholeFrame {
  const [step = 0, count = 0, predatorNumbers = 0] = new Float64Array(buffer, offset, 3);
  const predators = new Float64Array(buffer, offset + HEADER_BYTES, predatorNumbers);
  const boids = new Float64Array(
    buffer,
    predators.byteOffset + predators.byteLength,
    STRIDE * count,
  );
  const collisions = new Uint32Array(buffer, boids.byteOffset + boids.byteLength, count);
  const ids = new Uint32Array(buffer, collisions.byteOffset + 4 * count, count);
  const species = new Uint8Array(buffer, ids.byteOffset + 4 * count, count);
  return { step, count, boids, collisions, predators, ids, species };
}

export const noFrame = (): WholeFrame => readFrame(new ArrayBuffer(HEADER_BYTES));

export type Copy = (to: Column, from: Column) => void;

export function writeFrame(
  buffer: ArrayBufferLike,
  offset: number,
  frame: WholeFrame,
  copy: Copy,
): void {
  new Float64Array(buffer, offset, 3).set([frame.step, frame.count, frame.predators.length]);
  const target = readFrame(buffer, offset);
  for (const column of COLUMNS) copy(target[column], frame[column]);
}

/** Into a buffer of its own. */
export function copyFrame(
  frame: WholeFrame,
  bufferOf: (bytes: number) => ArrayBuffer,
): ArrayBuffer {
  const buffer = bufferOf(frameBytes(frame.count, boidCountOf(frame.predators)));
  writeFrame(buffer, 0, frame, (to, from) => {
    to.set(from);
  });
  return buffer;
}

export interface FrameWriter {
  /** A frame that is not `required` may be put off while the reader is behind. */
  publish(required: boolean): void;
  /** Only if it lends buffers. */
  takeBack?(buffer: ArrayBuffer): void;
}

export interface FrameReader {
  newest(): WholeFrame;
}

/** Always gives a copy of this frame, made now. */
export function fixedFrameReader(frame: WholeFrame): FrameReader {
  const columns = COLUMNS.map((column) => [column, frame[column].slice()]);
  const copy = { ...frame, ...Object.fromEntries(columns) } as WholeFrame;
  return { newest: () => copy };
}
