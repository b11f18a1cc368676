export { createFlock } from './flock/create-flock.js';
export { FlockError } from './flock/flock-error.js';
export { presets } from './flock/scene.js';
export type { Influence } from './flock/entries.js';
export type { Cue, Obstacle, PresetName, Species, Vector } from './flock/generated/schema.js';
export type { Point, Scene, SceneKeys, SceneSource } from './flock/scene.js';
export type {
  Catch,
  Correlation,
  Flock,
  FlockOptions,
  Frame,
  FrameSource,
  Groups,
  Inspection,
  MeshData,
  Metrics,
  Mode,
  Move,
  Neighbors,
  Pace,
} from './flock/types.js';
