import { createFlock } from 'flockwork';

const flock = await createFlock({ preset: 'starlings', count: 500 });
await flock.step(600);

const [x, y, z] = flock.frame().boids;
const { polarization } = await flock.metrics();
console.log(`Boid 0 is at ${x}, ${y}, ${z}. Polarization is ${polarization.toFixed(2)}.`);

await flock.dispose();
