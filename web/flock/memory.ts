// How much WebAssembly memory a flock may grow to. Phones refuse shared memory whose declared
// maximum is large, however little of it is used, so the maximum follows the capacity.
import { node } from './node.js';
import type { Triangles } from './protocol.js';

const PAGE_BYTES = 65536;
const MOST_PAGES = 65535;
/** Code, stacks, and room to read the largest scene. */
const FIXED_BYTES = 96 * 2 ** 20;
/** State, a step's working memory, three frames, and two passing copies for a snapshot or `setBoids`. */
const BYTES_PER_BOID = 596;

/** What fits in the 4 GB that WebAssembly can address. */
export const MAX_CAPACITY = 7_000_000;

/** A core that does not step, and keeps no frames in its own memory, has room for more. */
export const MAX_GPU_CAPACITY = 11_000_000;

export function defaultCapacity(count: number, most = MAX_CAPACITY): number {
  return Math.min(most, Math.max(100_000, count + Math.ceil(count / 10)));
}

/** The share of FIXED_BYTES that meshes may take. */
export const FREE_MESH_BYTES = 24 * 2 ** 20;

/** Enough to build it, and to write it into a snapshot. The engine refuses a larger one than this allows for. */
export const bytesForMesh = ({ vertices, triangles }: Triangles): number =>
  Math.min(4.6e6, vertices.length) * 16 + Math.min(1.6e6, triangles.length) * 90;

/** Enough for any meshes in it, going by the length of its tail: see docs/reference/formats.md. */
export function bytesForMeshesIn(snapshot: Uint8Array): number {
  if (snapshot.length < 40) return 0;
  const tail = new DataView(snapshot.buffer, snapshot.byteOffset).getUint32(36, true);
  return tail < snapshot.length ? 17 * tail : 0;
}

export function createMemory(capacity: number, shared: boolean, meshBytes = 0): WebAssembly.Memory {
  const bytes = FIXED_BYTES + capacity * BYTES_PER_BOID + meshBytes;
  const maximum = Math.min(MOST_PAGES, Math.ceil(bytes / PAGE_BYTES));
  // Safari faults in shared memory that another thread has grown (WebKit bug 303387). Pages that
  // are never touched cost nothing, so a browser gets them all at once.
  return new WebAssembly.Memory({ initial: shared && !node ? maximum : 32, maximum, shared });
}

/**
 * To be called once nothing refers to a shared memory of this size. Only garbage collection frees
 * it, and V8 does not count shared memory when it decides whether to collect. It does count an
 * ordinary buffer, which costs nothing while its pages are untouched.
 */
export function reportGarbage(bytes: number): void {
  try {
    if (node) new ArrayBuffer(bytes);
  } catch {
    // V8 has collected all that it can before it refuses.
  }
}
