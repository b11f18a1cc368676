// Keeps a flock in step with attributes, of which any may be bad without spoiling the rest.
import { EngineFailure } from '../flock/connection.js';
import { createFlock } from '../flock/create-flock.js';
import { messageOf, type FlockError } from '../flock/flock-error.js';
import { sceneText, type SceneSource } from '../flock/scene.js';
import type { Flock, FlockOptions } from '../flock/types.js';
import { connectionOf } from '../flock/worker-flock.js';
import { ignored, sceneOf, type Attributes } from './attributes.js';

type Report = (error: FlockError) => void;

/** The most boid-steps, steps and time to spend before the first frame. */
const WARM_UP_WORK = 1_500_000;
const WARM_UP_STEPS = 3600;
const WARM_UP_MS = 5000;

/** Sets all of `wanted` that the flock will take, reports the others, and returns those taken. */
async function setLeniently(
  flock: Flock,
  wanted: Attributes,
  whole: boolean,
  report: Report,
): Promise<Attributes> {
  const refusal = (attributes: Attributes): Promise<string | undefined> =>
    flock.set(sceneOf(attributes, whole)).then(() => undefined, messageOf);
  if ((await refusal(wanted)) === undefined) return wanted;

  const taken = new Map<string, string>();
  // Twice, because one may be refused only until another is in, as min-speed is by max-speed.
  for (const isLastTry of [false, true]) {
    for (const [name, value] of wanted) {
      if (taken.has(name)) continue;
      const message = await refusal(new Map([...taken, [name, value]]));
      if (message === undefined) taken.set(name, value);
      else if (isLastTry) report(ignored(name, message));
    }
  }
  return taken;
}

export class AttributeFlock {
  private queue = Promise.resolve();
  private waiting: Attributes | undefined;

  private constructor(
    readonly flock: Flock,
    private applied: Attributes,
    private readonly report: Report,
  ) {}

  /** `signal` disposes of the flock, at any point. */
  static async create(
    attributes: Attributes,
    options: FlockOptions,
    report: Report,
    signal: AbortSignal,
  ): Promise<AttributeFlock> {
    const start = async (scene: string): Promise<Flock> => {
      const flock = await createFlock(scene, options);
      const dispose = (): void => void flock.dispose();
      if (signal.aborted) dispose();
      signal.addEventListener('abort', dispose);
      return flock;
    };
    const flock = await start(sceneOf(attributes, true)).catch(async (error: unknown) => {
      if (error instanceof EngineFailure || signal.aborted) throw error;
      const judge = await start('{ "count": 0 }');
      const taken = await setLeniently(judge, attributes, true, report);
      await judge.dispose();
      return start(sceneOf(taken, true));
    });
    return new AttributeFlock(flock, attributes, report);
  }

  /** Runs ahead, so that the next frame shows a formed flock. */
  async warmUp(): Promise<void> {
    const { flock } = this;
    const steps = Math.min(WARM_UP_STEPS, Math.floor(WARM_UP_WORK / (flock.scene.count + 1)));
    await connectionOf(flock).call('runAhead', [steps, WARM_UP_MS]);
  }

  /** Begins again with `scene`, formed. If that is refused, the flock goes on as it was. */
  async restart(scene: SceneSource): Promise<void> {
    await connectionOf(this.flock).call('restart', [sceneText(scene)]);
    await this.warmUp();
  }

  /** Changes that come faster than the flock takes them are merged. */
  follow(attributes: Attributes): void {
    this.waiting = attributes;
    this.queue = this.queue
      .then(() => this.applyWaiting())
      .catch((error: unknown) => {
        this.report(error as FlockError);
      });
  }

  private async applyWaiting(): Promise<void> {
    const { flock, applied, waiting: attributes } = this;
    if (!attributes) return;
    this.waiting = undefined;
    this.applied = attributes;
    const isNewPreset = attributes.get('preset') !== applied.get('preset');
    const whole = isNewPreset || [...applied.keys()].some((name) => !attributes.has(name));
    const changed = new Map(
      [...attributes].filter(([name, value]) => whole || applied.get(name) !== value),
    );
    if (!whole && changed.size === 0) return;

    const { preset } = flock.scene;
    await setLeniently(flock, changed, whole, this.report);
    if (flock.scene.preset === preset) return;
    // Another animal in another world starts from its own opening positions.
    await this.restart(flock.scene);
  }
}
