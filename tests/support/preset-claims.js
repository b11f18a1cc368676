// What each preset must show. The tests check a short run, and `npm run bench -- presets` a full one.
import { Line3, Vector3 } from 'three';
import { createFlock } from '../../dist/lib/index.js';
import { boidsIn, elongationOf, groupsOf, mean, shareOf, sum, vFit } from './shapes.js';
import { median, turnSpeedOf } from './turn-speed.js';

const SECONDS_BETWEEN_LOOKS = 4;

/** A paused flock, with the means to run it and look at it. */
class Trial {
  static async of(scene, { seconds, backend }, measure) {
    const flock = await createFlock(scene, { threads: 1, backend });
    try {
      return await measure(
        Object.assign(new Trial(), { flock, scene: flock.scene, seconds, backend }),
      );
    } finally {
      await flock.dispose();
    }
  }

  async after(seconds) {
    await this.flock.step(Math.round(seconds / this.scene.timeStep));
    return boidsIn(this.flock.frame());
  }

  /** Lets the flock settle, then returns a series for each metric and each figure that `look` gives. */
  async watch(settling, look = () => ({})) {
    await this.after(settling);
    const series = {};
    const end = this.flock.frame().step + this.seconds / this.scene.timeStep;
    while (this.flock.frame().step < end) {
      const boids = await this.after(SECONDS_BETWEEN_LOOKS);
      const groups = groupsOf(boids, 3 * this.scene.separationRadius);
      const figures = {
        ...(await this.flock.metrics()),
        groups,
        inView: this.inView(boids),
        ...(await look(boids)),
      };
      for (const [name, value] of Object.entries(figures)) (series[name] ??= []).push(value);
    }
    return series;
  }

  /** The camera frames the world with a wider margin than this, or else follows the flock. */
  inView(boids) {
    const isFramed = ({ position }) =>
      this.scene.size.every((side, axis) => Math.abs(position.getComponent(axis)) <= 0.55 * side);
    return shareOf(boids, isFramed);
  }
}

const framed = ({ inView }) => ({ 'in view, least': Math.min(...inView) });
const united = (series) => ({
  'largest group': mean(series.groups.map(([largest]) => largest)),
  ...framed(series),
});
const order = (series) => ({
  polarization: mean(series.polarization),
  milling: mean(series.milling),
  ...united(series),
});

const above = (limit) => ({ text: `above ${limit}`, test: (value) => value > limit });
const below = (limit) => ({ text: `under ${+limit.toFixed(3)}`, test: (value) => value < limit });
const FRAMED = { 'in view, least': above(0.95) };
const UNITED = { 'largest group': above(0.95), ...FRAMED };

/** Degrees a second of turning that is undone again within half a second. */
async function wobbleOf(trial, first) {
  let previous = first;
  let turned = 0;
  const turn = (from, to) => mean(from.map(({ heading }, id) => heading.angleTo(to[id].heading)));
  for (let part = 0; part < 10; part++) {
    const next = await trial.after(0.05);
    turned += turn(previous, next);
    previous = next;
  }
  return ((turned - turn(first, previous)) * 360) / Math.PI;
}

async function aquarium(trial) {
  const { size, separationRadius, minSpeed } = trial.scene;
  const isAtGlass = ({ position }) =>
    size.some(
      (side, axis) => Math.abs(position.getComponent(axis)) > (side - separationRadius) / 2,
    );
  const series = await trial.watch(20, async (boids) => {
    const wobble = await wobbleOf(trial, boids);
    const soon = await trial.after(1);
    const later = await trial.after(1.5);
    return {
      wobble,
      travel:
        mean(boids.map(({ position }, id) => position.distanceTo(later[id].position))) /
        (3 * minSpeed),
      pinned: shareOf(boids, (boid, id) => [boid, soon[id], later[id]].every(isAtGlass)),
    };
  });
  const schools = series.groups.map((groups) => groups.filter((share) => share > 0.02).length);
  const changes = schools.slice(1).map((count, at) => count - schools[at]);
  const perMinute = (sign) =>
    (60 * sum(changes.map((change) => Math.max(0, sign * change)))) / trial.seconds;
  return {
    'local alignment': mean(series.localAlignment),
    'spacing, least': Math.min(...series.spacing) / separationRadius,
    travel: mean(series.travel),
    wobble: mean(series.wobble),
    pinned: mean(series.pinned),
    'splits a minute': perMinute(1),
    'joins a minute': perMinute(-1),
    ...framed(series),
  };
}

async function starlings(trial) {
  const series = await trial.watch(20, (boids) => ({ elongation: elongationOf(boids) }));
  const { elongation } = series;
  return {
    neighbours: mean(series.neighbors),
    falcons: trial.flock.frame().predators.length / 9,
    'local alignment': mean(series.localAlignment),
    'change of shape': mean(
      elongation.slice(1).map((now, at) => Math.abs(Math.log(now / elongation[at]))),
    ),
    ...united(series),
  };
}

async function murmuration({ flock, scene, seconds }) {
  const [looks, pushes] = [12, 3];
  const stepsIn = (time) => Math.round(time / scene.timeStep);
  const series = { turn: [], united: [], elongation: [], alignment: [] };
  await flock.step(stepsIn(10));
  for (let look = 1; look <= looks; look++) {
    await flock.step(stepsIn(seconds / looks));
    const boids = boidsIn(flock.frame(), 10);
    const { speed, localAlignment } = await flock.metrics();
    series.united.push(groupsOf(boids, 4 * scene.separationRadius)[0]);
    series.elongation.push(elongationOf(boids));
    series.alignment.push(localAlignment);
    if (look % (looks / pushes) === 0) series.turn.push((await turnSpeedOf(flock)) / speed);
  }
  return {
    'local alignment': mean(series.alignment),
    elongation: mean(series.elongation),
    'largest group': mean(series.united),
    'largest group, at its best late on': Math.max(...series.united.slice(-4)),
    'turn speed, against flight': median(series.turn),
  };
}

async function geese(trial) {
  const watch = (each) => each.watch(90, (boids) => ({ fit: vFit(boids) }));
  const series = await watch(trial);
  const without = await Trial.of({ ...trial.scene, draft: 0 }, trial, watch);
  return { 'V fit': mean(series.fit), 'V fit, no draft': mean(without.fit), ...united(series) };
}

async function homing(trial) {
  const reach = 3 * trial.scene.separationRadius;
  const atHome = (boids) =>
    shareOf(boids, ({ position, home }) => position.distanceTo(home) < reach);
  const series = await trial.watch(15, (boids) => ({ atHome: atHome(boids) }));
  await trial.flock.set({ home: 0, noise: 1 });
  const scattered = atHome(await trial.after(15));
  await trial.flock.set({ home: trial.scene.home, noise: trial.scene.noise });
  return {
    'at home': mean(series.atHome),
    scattered,
    returned: atHome(await trial.after(30)),
    ...framed(series),
  };
}

async function obstacleCourse(trial) {
  const series = await trial.watch(0);
  const collisions = series.collisions.at(-1);
  const shareOfThoseWith = (changes) =>
    Trial.of({ ...trial.scene, ...changes }, trial, async (other) => {
      await other.flock.step(trial.flock.frame().step);
      return collisions / (await other.flock.metrics()).collisions;
    });
  return {
    'collisions a boid a minute': (60 * collisions) / trial.seconds / trial.scene.count,
    'against avoidance 0': await shareOfThoseWith({ avoidance: 0 }),
    'against alarmRadius 0': await shareOfThoseWith({ alarmRadius: 0 }),
    ...framed(series),
  };
}

/** How much of the picture, in 6 by 4 cells, it passes through. */
async function hero(trial) {
  const [width, height] = trial.scene.size;
  const visited = new Set();
  const series = await trial.watch(10, (boids) => {
    for (const { position } of boids)
      visited.add(
        `${Math.floor((6 * position.x) / width)} ${Math.floor((4 * position.y) / height)}`,
      );
  });
  return {
    'local alignment': mean(series.localAlignment),
    'cells visited': visited.size / 24,
    ...framed(series),
  };
}

/** The share of boids whose nearest neighbour is of their own species. */
function sortedness(boids, { species }) {
  const isSorted = (boid, row) => {
    const distances = boids.map((other) =>
      other === boid ? Infinity : boid.position.distanceToSquared(other.position),
    );
    return species[distances.indexOf(Math.min(...distances))] === species[row];
  };
  return mean(boids.flatMap((boid, row) => (row % 10 === 0 ? [Number(isSorted(boid, row))] : [])));
}

async function reef(trial) {
  const sorted = (boids) => sortedness(boids, trial.flock.frame());
  const atStart = sorted(await trial.after(0));
  const series = await trial.watch(10, (boids) => ({ sorted: sorted(boids) }));
  return {
    'sorted at the start': atStart,
    sorted: mean(series.sorted),
    'collisions a boid a minute':
      (60 * series.collisions.at(-1)) / (trial.seconds + 10) / trial.scene.count,
    ...framed(series),
  };
}

async function baitBall(trial) {
  const [sardine, shark] = trial.scene.species;
  const watch = (each) =>
    each.watch(20, (boids) => {
      const { species } = each.flock.frame();
      const [fish, sharks] = [0, 1].map((own) =>
        boids.filter((_, row) => species[row] === own).map(({ position }) => position),
      );
      const centre = fish
        .reduce((total, position) => total.add(position), new Vector3())
        .divideScalar(fish.length);
      const radii = fish.map((position) => position.distanceTo(centre)).sort((a, b) => a - b);
      const crowdAt = (point) => fish.filter((position) => position.distanceTo(point) < 3).length;
      const usual = mean(fish.filter((_, row) => row % 20 === 0).map(crowdAt));
      const inside = sharks.filter(
        (position) => position.distanceTo(centre) < radii[Math.floor(0.9 * radii.length)],
      );
      return {
        radius: radii[radii.length >> 1],
        crowds: inside.map((position) => crowdAt(position) / usual),
      };
    });
  let caught = 0;
  trial.flock.addEventListener('catch', () => caught++);
  const hunted = await watch(trial);
  const calm = await Trial.of(
    { ...trial.scene, species: [sardine, { ...shark, count: 0 }] },
    trial,
    watch,
  );
  return {
    'radius, against no sharks': mean(hunted.radius) / mean(calm.radius),
    'crowd at a shark': mean(hunted.crowds.flat()),
    'catches a minute': (60 * caught) / (trial.seconds + 20),
    ...framed(hunted),
  };
}

async function migration(trial) {
  const [{ points, radius }] = trial.scene.influences;
  const legs = points.map(
    (point, at) =>
      new Line3(new Vector3(...point), new Vector3(...points[(at + 1) % points.length])),
  );
  const nearest = new Vector3();
  const distancesOf = ({ position }) =>
    legs.map((leg) => leg.closestPointToPoint(position, true, nearest).distanceTo(position));
  const series = await trial.watch(5, (boids) => {
    const distances = distancesOf(boids[0]);
    return {
      leg: distances.indexOf(Math.min(...distances)),
      onRoute: shareOf(boids, (boid) => Math.min(...distancesOf(boid)) < radius),
    };
  });
  const legsFlown = series.leg
    .slice(1)
    .map((leg, at) => ((leg - series.leg[at] + 1.5 * legs.length) % legs.length) - legs.length / 2);
  return {
    'on the route': mean(series.onRoute),
    'laps a minute': (60 * sum(legsFlown)) / legs.length / trial.seconds,
    'local alignment': mean(series.localAlignment),
    ...framed(series),
  };
}

/** How much of the density is in the strongest of one to four waves, along the flock's heading and across it. */
function wavesOf(boids, { size }) {
  const headingOn = (axis) => Math.abs(mean(boids.map(({ heading }) => heading[axis])));
  const along = headingOn('x') > headingOn('y') ? 0 : 1;
  const strengthOf = (axis, waves) => {
    const phases = boids.map(
      ({ position }) => (2 * Math.PI * waves * position.getComponent(axis)) / size[axis],
    );
    return Math.hypot(mean(phases.map(Math.cos)), mean(phases.map(Math.sin)));
  };
  const waveOn = (axis) => Math.max(...[1, 2, 3, 4].map((waves) => strengthOf(axis, waves)));
  return { along: waveOn(along), across: waveOn(1 - along) };
}

async function bands(trial) {
  const { polarization, along, across } = await trial.watch(25, (boids) =>
    wavesOf(boids, trial.scene),
  );
  return {
    polarization: mean(polarization),
    'wave along': mean(along),
    'wave across': mean(across),
  };
}

export const CLAIMS = {
  aquarium: {
    measure: aquarium,
    limits: {
      'local alignment': above(0.8),
      'spacing, least': above(0.5),
      travel: above(1),
      wobble: below(20),
      pinned: below(0.001),
      'splits a minute': above(0.5),
      'joins a minute': above(0.5),
      ...FRAMED,
    },
  },
  starlings: {
    measure: starlings,
    limits: {
      neighbours: above(6.9),
      falcons: above(0),
      'local alignment': above(0.8),
      'change of shape': above(0.1),
      ...UNITED,
    },
  },
  murmuration: {
    measure: murmuration,
    limits: {
      'local alignment': above(0.9),
      elongation: above(1.5),
      'largest group': above(0.8),
      'largest group, at its best late on': above(0.95),
      'turn speed, against flight': above(1),
    },
  },
  geese: {
    measure: geese,
    limits: { 'V fit': above(0.9), 'V fit, no draft': below(0.4), ...UNITED },
  },
  gnats: {
    measure: async (trial) => order(await trial.watch(20)),
    limits: { polarization: below(0.35), milling: below(0.35), ...UNITED },
  },
  mill: {
    measure: async (trial) => order(await trial.watch(60)),
    limits: { polarization: below(0.35), milling: above(0.65), ...UNITED },
  },
  homing: {
    measure: homing,
    limits: { 'at home': above(0.95), scattered: below(0.2), returned: above(0.95), ...FRAMED },
  },
  'obstacle-course': {
    measure: obstacleCourse,
    limits: {
      'against avoidance 0': below(1 / 20),
      'against alarmRadius 0': below(2 / 3),
      ...FRAMED,
    },
  },
  hero: {
    measure: hero,
    limits: { 'local alignment': above(0.7), 'cells visited': above(0.95), ...FRAMED },
  },
  reef: {
    measure: reef,
    limits: {
      'sorted at the start': below(0.55),
      sorted: above(0.9),
      'collisions a boid a minute': below(0.5),
      ...FRAMED,
    },
  },
  'bait-ball': {
    measure: baitBall,
    limits: {
      'radius, against no sharks': below(0.7),
      'crowd at a shark': below(0.2),
      'catches a minute': above(3),
      ...FRAMED,
    },
  },
  migration: {
    measure: migration,
    limits: {
      'on the route': above(0.95),
      'laps a minute': above(0.7),
      'local alignment': above(0.9),
      ...FRAMED,
    },
  },
  vicsek: {
    measure: async (trial) => ({ polarization: mean((await trial.watch(20)).polarization) }),
    limits: { polarization: above(0.88) },
  },
  'vicsek-bands': {
    measure: bands,
    limits: { polarization: above(0.35), 'wave along': above(0.4), 'wave across': below(0.3) },
  },
  couzin: {
    measure: async (trial) => {
      const { polarization, milling } = await trial.watch(200);
      return { polarization: mean(polarization), milling: mean(milling) };
    },
    limits: { polarization: below(0.3), milling: above(0.75) },
  },
};

/** Runs a preset for `seconds` after it has settled. Returns its figures, and those that fall short. */
export async function judge(name, keys, seconds, backend = 'cpu') {
  const { measure, limits } = CLAIMS[name];
  const figures = await Trial.of({ preset: name, ...keys }, { seconds, backend }, measure);
  const failures = Object.entries(limits)
    .filter(([figure, { test }]) => !test(figures[figure]))
    .map(([figure, { text }]) => `${figure} is ${figures[figure]}, not ${text}`);
  return { figures, failures };
}
