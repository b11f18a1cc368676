import type { BufferGeometry } from 'three';
import type { Look } from '../look.js';
import { Body } from './body.js';

export interface Creature {
  shape: () => BufferGeometry;
  /** A few triangles, for flocks so large that detail would be smaller than a pixel. */
  sketch: () => BufferGeometry;
  /** Sway of the tail, flap of the wings, beats per second. */
  gait: [number, number, number];
  /** How far it leans into a turn. */
  bank: number;
}

const dart = (): BufferGeometry =>
  new Body()
    .finPair(
      [
        [0, 0, 0.5],
        [0, 0.06, -0.28],
        [0.3, -0.03, -0.5],
      ],
      1,
    )
    .fin(
      [
        [0, 0, 0.5],
        [0, 0.06, -0.28],
        [0, -0.2, -0.4],
      ],
      0.7,
    )
    .geometry();

/** Dark above and pale below, as open-water fish are. */
const countershade = (height: number): number => (height > 0.9 ? 0.22 : 0.95 - 0.3 * height);

// prettier-ignore
const fish = (): BufferGeometry =>
  new Body()
    .trunk([[0.5, 0, 0, -0.01], [0.38, 0.045, 0.085], [0.16, 0.068, 0.145], [-0.08, 0.05, 0.11], [-0.3, 0.008, 0.028]], 6, countershade)
    .fin([[0, 0, -0.27], [0, 0.17, -0.52], [0, 0, -0.39], [0, -0.17, -0.52]], 0.7)
    .fin([[0, 0.13, 0.2], [0, 0.23, 0.04], [0, 0.09, -0.12]], 0.4)
    .fin([[0, -0.1, -0.04], [0, -0.16, -0.17], [0, -0.05, -0.2]], 0.7)
    .finPair([[0.055, -0.04, 0.27], [0.15, -0.1, 0.1], [0.06, -0.06, 0.16]], 0.8)
    .finPair([[0.043, 0.046, 0.385], [0.04, 0.02, 0.41], [0.043, -0.002, 0.385], [0.047, 0.02, 0.36]], 0.01)
    .geometry();

// prettier-ignore
const fishSketch = (): BufferGeometry =>
  new Body()
    .fin([[0, 0, 0.5], [0, 0.15, 0.15], [0, 0, -0.5], [0, -0.15, 0.15]], 0.85)
    .fin([[0.07, 0, 0.2], [0, 0, -0.5], [-0.07, 0, 0.2]], 0.5)
    .geometry();

export const CREATURES: Record<Look['creature'], Creature> = {
  dart: { shape: dart, sketch: dart, gait: [0, 0, 0], bank: 0.5 },
  fish: { shape: fish, sketch: fishSketch, gait: [0.1, 0, 2.6], bank: 0.3 },
};
