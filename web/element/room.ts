import { defaultCount, leastPresetShare } from '../flock/generated/schema.js';
import { presets, type Scene, type SceneKeys } from '../flock/scene.js';
import type { Flock } from '../flock/types.js';
import { resized, scaled, tidy } from './resizing.js';

function scaleFor(scene: Scene, count: number): number {
  // As in a new scene: a preset's world shrinks only so far, and the plain one not at all.
  const least = scene.preset
    ? (presets[scene.preset].count ?? defaultCount) * leastPresetShare
    : defaultCount;
  const scale = (Math.max(least, count) / Math.max(least, scene.count)) ** (1 / scene.dimensions);
  return Math.min(scale, 9999 / Math.max(...scene.size));
}

/** Applies `changes`, and scales the world and all in it so that their count has as much room as now. */
export async function setKeepingDensity(flock: Flock, changes: SceneKeys): Promise<void> {
  const { scene } = flock;
  const { count = scene.count } = changes;
  const scale = scaleFor(scene, count);
  if (scale === 1) return flock.set(changes);

  const before = flock.frame().boids.slice(0, 9 * count);
  await flock.set({
    ...changes,
    size: scaled(scene.size, scale),
    obstacles: scene.obstacles.map((each) => ({
      ...resized(each, scale),
      center: scaled(each.center, scale),
    })),
    ...(scene.homeLayout === 'center' && { home: Math.min(100, tidy(scene.home / scale)) }),
    ...(scene.homeLayout === 'points' && {
      homePoints: scene.homePoints.map((point) => scaled(point, scale)),
    }),
  });
  const isVelocity = (at: number): boolean => at % 9 >= 3 && at % 9 < 6;
  const spread = before.map((value, at) => (isVelocity(at) ? value : value * scale));
  await Promise.all([flock.setBoids(spread), flock.set({ count })]);
}
