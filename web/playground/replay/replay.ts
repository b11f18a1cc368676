import { POSITION, STRIDE } from '../../flock/frames/boid-layout.js';
import { meshOf } from '../../flock/solids.js';
import type { Flock, Frame, FrameSource, Scene, SceneKeys } from '../../index.js';
import { meshNameOf } from '../document/meshes.js';
import { MAX_SPECIES } from '../document/species.js';
import type { Boids } from './array-layout.js';
import type { Recording } from './recording.js';

/** For a file with no scene of its own: a plain world around its boids. */
function sceneAround({ boids, species }: Boids): SceneKeys {
  const side = (axis: number): number => {
    let most = 0;
    for (let at = POSITION + axis; at < boids.length; at += STRIDE)
      most = Math.max(most, Math.abs(boids[at] ?? 0) || 0);
    return Math.min(10_000, 2.1 * most);
  };
  const size = [Math.max(1, side(0)), Math.max(1, side(1)), Math.max(1, side(2))] as const;
  const kinds = species ? 1 + species.reduce((a, b) => Math.max(a, b), 0) : 0;
  return {
    size,
    dimensions: side(2) > 0 ? 3 : 2,
    species: Array.from({ length: Math.min(kinds, MAX_SPECIES) }, (_, at) => ({ name: `${at}` })),
    look: { creatureSize: Math.max(...size) / 60 },
  };
}

/** The frames say how many there are, so the scene's own counts are left out. */
async function resolveUncounted(flock: Flock, keys: SceneKeys): Promise<Scene> {
  const species = Array.isArray(keys.species)
    ? keys.species.map((one: object) => ({ ...one, count: undefined }))
    : keys.species;
  return flock.resolve({ ...keys, species, count: 0 } as SceneKeys);
}

/** A recording, in the form in which a running flock is drawn. */
export class Replay implements FrameSource {
  /** The frame being shown. */
  index = 0;
  private shown: Frame;
  private wanted = 0;
  private isReading = false;

  private constructor(
    readonly recording: Recording,
    /** Its time step is that from one frame to the next. */
    readonly scene: Scene,
    boids: Boids,
  ) {
    this.shown = this.frameOf(0, boids);
  }

  static async open(recording: Recording, flock: Flock): Promise<Replay> {
    const boids = await recording.read(0);
    const scene = await resolveUncounted(flock, recording.scene ?? sceneAround(boids));
    // A built-in mesh is drawn once a flock has been asked for it.
    for (const name of new Set(scene.obstacles.map(meshNameOf)))
      if (name) await meshOf(flock, name);
    return new Replay(
      recording,
      { ...scene, count: recording.count, timeStep: scene.timeStep * recording.every },
      boids,
    );
  }

  frame(): Frame {
    return this.shown;
  }

  /** One read at a time: frames that are asked for meanwhile give way to the last. */
  async show(index: number): Promise<void> {
    this.wanted = index;
    if (this.isReading) return;
    this.isReading = true;
    try {
      while (this.index !== this.wanted) {
        const step = this.wanted;
        this.shown = this.frameOf(step, await this.recording.read(step));
        this.index = step;
      }
    } finally {
      this.isReading = false;
    }
  }

  private frameOf(step: number, { boids, ids, species }: Boids): Frame {
    const count = boids.length / STRIDE;
    const last = Math.max(0, this.scene.species.length - 1);
    return {
      ...{ step, count, boids, ids },
      species: species?.map((index) => Math.min(index, last)),
      collisions: new Uint32Array(count),
      predators: new Float64Array(),
    };
  }
}
