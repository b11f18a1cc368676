import type { Obstacle, Vector } from '../flock/generated/schema.js';

/** Short, so that a link or a file stays readable. */
export const tidy = (value: number): number => Number(value.toPrecision(5));

export const scaled = ([x, y, z]: Vector, by: number): Vector => [
  tidy(x * by),
  tidy(y * by),
  tidy(z * by),
];

/** Larger or smaller about its own centre. */
export function resized(obstacle: Obstacle, by: number): Obstacle {
  if (obstacle.shape === 'box') return { ...obstacle, size: scaled(obstacle.size, by) };
  const radius = tidy(obstacle.radius * by);
  return obstacle.shape === 'sphere'
    ? { ...obstacle, radius }
    : { ...obstacle, radius, height: tidy(obstacle.height * by) };
}
