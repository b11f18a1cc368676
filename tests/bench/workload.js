/** Boids are spread evenly, this many to a sphere of radius 1. Those near a wall have fewer. */
const NEIGHBORS = 30;

/** Three rules, all round, between walls. */
export function evenScene(count) {
  const side = Math.cbrt((count * (4 / 3) * Math.PI) / NEIGHBORS);
  const radii = { separationRadius: 0.4, alignmentRadius: 1, cohesionRadius: 1 };
  return {
    count,
    size: [side, side, side],
    ...radii,
    fieldOfView: 360,
    minSpeed: 0.5,
    maxSpeed: 1,
  };
}

export function evenBoids({ count, size }) {
  let state = 1;
  const random = () => (state = (state * 48271) % 2147483647) / 2147483647 - 0.5;
  const boids = new Float64Array(9 * count);
  for (let at = 0; at < boids.length; at += 9) {
    const heading = [random(), random(), random()];
    const velocity = heading.map((part) => (0.75 * part) / Math.hypot(...heading));
    boids.set([...size.map((side) => side * random()), ...velocity], at);
  }
  return boids;
}

/** Milliseconds for each action, in ascending order. They take turns, so that a busy moment costs all of them alike. */
export async function timesOf(actions, rounds) {
  const times = actions.map(() => []);
  for (let round = 0; round < rounds; round++) {
    for (const [at, action] of actions.entries()) {
      const start = performance.now();
      await action();
      times[at].push(performance.now() - start);
    }
  }
  return times.map((list) => list.toSorted((a, b) => a - b));
}

export const median = (list) => list.toSorted((a, b) => a - b)[list.length >> 1];

export const medianTimes = async (actions, rounds) => (await timesOf(actions, rounds)).map(median);

export function printTable(rows) {
  const head = Object.keys(rows[0]);
  const lines = [
    head,
    head.map(() => '---'),
    ...rows.map((row) => head.map((key) => row[key] ?? '-')),
  ];
  console.log(`${lines.map((cells) => `| ${cells.join(' | ')} |`).join('\n')}\n`);
}
