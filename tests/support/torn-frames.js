/**
 * Reads a playing flock as fast as it can, and counts frames that are not one whole step. All boids
 * fly in a line at one speed, so a frame's step number fixes every x. It runs in Node and in a page.
 */
export async function readWhilePlaying(flock, framesWanted = 60) {
  const count = 20000;
  const timeStep = 2 ** -10;
  const still = { separation: 0, alignment: 0, cohesion: 0, minSpeed: 1, maxSpeed: 1 };
  await flock.set({ preset: null, ...still, count, timeStep, size: [1e4, 1e4, 1e4] });
  await flock.setBoids(new Float64Array(count * 9).map((_, at) => (at % 9 === 3 ? 1 : 0)));
  const firstStep = flock.frame().step;

  const steps = new Set();
  let torn = 0;
  flock.play();
  while (steps.size < framesWanted) {
    const { step, boids } = flock.frame();
    steps.add(step);
    // Held for several steps' time, so that the writer laps the reader.
    for (const until = performance.now() + (steps.size % 5); ;) {
      for (let at = 0; at < boids.length; at += 9)
        if (boids[at] !== (step - firstStep) * timeStep) torn++;
      if (performance.now() >= until) break;
    }
    if (!flock.mode.sharedMemory) await new Promise((resolve) => setTimeout(resolve));
  }
  flock.pause();
  return torn;
}
