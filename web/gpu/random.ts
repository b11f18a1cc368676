// The parts of cpp/core/math/random.hpp that are the same for every boid.
import type { Vector } from '../flock/generated/schema.js';
import type { Scene } from '../flock/scene.js';
import { perAxis } from './tables.js';

const GUST = 9;
/** Those that kernels/random.wgsl names. */
const STREAMS = [0, 1, 2, 3, 4, 5];

function scrambled(bits: bigint): bigint {
  const once = BigInt.asUintN(64, (bits ^ (bits >> 30n)) * 0xbf58476d1ce4e5b9n);
  const twice = BigInt.asUintN(64, (once ^ (once >> 27n)) * 0x94d049bb133111ebn);
  return twice ^ (twice >> 31n);
}

const keyOf = (step: number, stream: number): bigint =>
  scrambled((BigInt(step) << 8n) | BigInt(stream));

/** Four numbers for each stream. A boid that is caught is placed in the step after. */
export const streamsAt = (step: number): number[] =>
  STREAMS.flatMap((stream) => {
    const key = keyOf(stream === 0 ? step + 1 : step, stream);
    return [Number(key & 0xffffffffn), Number(key >> 32n), 0, 0];
  });

/** A point in the unit ball, for the influence with this index. */
export function gustAt({ seed, dimensions }: Scene, index: number, period: number): Vector {
  let state = scrambled((BigInt(seed) << 32n) | BigInt(index)) ^ keyOf(period, GUST);
  for (;;) {
    state = BigInt.asUintN(64, state + 0x9e3779b97f4a7c15n);
    const bits = scrambled(state);
    const point = perAxis((axis) =>
      axis < dimensions ? (Number((bits >> BigInt(21 * axis)) & 0x1fffffn) + 0.5) / 2 ** 20 - 1 : 0,
    );
    if (Math.hypot(...point) <= 1) return point;
  }
}
