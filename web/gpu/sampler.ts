import { noFrame, type WholeFrame } from '../flock/frames/layout.js';
import type { Population } from './population.js';

/** Enough for a camera to follow the flock, and for trails. */
const MOST_SAMPLED = 2048;

/** Keeps a few boids from all over a flock, as new as their reading allows. */
export class Sampler {
  private frame = noFrame();
  private asked: { population: Population; step: number } | undefined;
  private isReading = false;

  newest(population: Population): WholeFrame {
    const { asked, isReading, frame } = this;
    const { step, count } = population;
    if (isReading || (asked?.population === population && asked.step === step)) return frame;
    [this.asked, this.isReading] = [{ population, step }, true];
    void population
      .read(Math.max(1, Math.ceil(count / MOST_SAMPLED)))
      .then(
        (made) => (this.frame = made()),
        // Others see to a device that is lost.
        () => undefined,
      )
      .finally(() => (this.isReading = false));
    return frame;
  }
}
