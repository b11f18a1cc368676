// Scenes that between them use every rule, and the hash of each one's state after some steps.
// Every build must give these. A change of them is a change of results, and its commit says why.
import { createHash } from 'node:crypto';

export const PINNED_STEPS = 120;

const OBSTACLES = [
  { shape: 'sphere', center: [-8, 2, 0], radius: 4 },
  { shape: 'box', center: [7, -3, 1], size: [3, 9, 6] },
  { shape: 'cylinder', center: [0, 0, -7], radius: 2, height: 14 },
];

export const PINNED = {
  'three rules and noise between walls': {
    scene: { count: 600, size: [24, 16, 20], noise: 0.2 },
    hash: 'cf7d33ec7834665b',
  },
  'the nearest few, a narrow view and a draft across seams': {
    scene: {
      count: 500,
      size: [20, 14, 17],
      boundary: 'wrap',
      maxNeighbors: 6,
      fieldOfView: 200,
      view: 1,
      draft: 0.3,
    },
    hash: 'f89d06c362a11424',
  },
  'homes, level flight, cruising and an attractor in the open': {
    scene: {
      count: 400,
      size: [12, 12, 12],
      boundary: 'open',
      start: 'group',
      homeLayout: 'ring',
      home: 0.3,
      level: 0.4,
      cruise: 0.6,
      attraction: 2,
      attractor: [9, 3, 0],
    },
    hash: 'cd31918e847631b8',
  },
  'rays, warnings and predators among all shapes': {
    scene: { count: 500, size: [30, 20, 22], obstacles: OBSTACLES, predators: 3 },
    hash: '6d4e322715395a95',
  },
  'collisions in 2D': {
    scene: {
      count: 400,
      dimensions: 2,
      size: [40, 24],
      obstacles: OBSTACLES,
      avoidance: 0,
      maxForce: 3,
      homeLayout: 'scattered',
      home: 0.1,
      predators: 1,
    },
    hash: 'a94ad7fbc7f152fa',
  },
  'species, hunting, influences and a mesh': {
    scene: {
      count: 504,
      size: [30, 16, 20],
      species: [
        { name: 'sardine', share: 3, shelter: 0.5, flocksWith: ['tang'] },
        { name: 'tang', maxSpeed: 5, fieldOfView: 200, lookAhead: 4, maxNeighbors: 6 },
        {
          name: 'shark',
          count: 4,
          maxSpeed: 9,
          cohesionRadius: 15,
          hunts: ['sardine'],
          catchRadius: 1.2,
        },
      ],
      whenCaught: 'remove',
      influences: [
        { id: 'diver', kind: 'point', position: [9, 2, 0], radius: 6, weight: 2, catchRadius: 1 },
        {
          kind: 'path',
          points: [
            [-10, 0, 0],
            [10, 0, 0],
            [0, 0, 8],
          ],
          loop: true,
          radius: 3,
          species: ['tang'],
        },
        { kind: 'wind', velocity: [1, 0, 0], weight: 0.2, gust: 1, gustPeriod: 0.5 },
      ],
      obstacles: [
        { shape: 'mesh', mesh: 'arch', center: [-5, -2, 0], scale: 6, rotation: [0, 0.3, 0.1, 1] },
      ],
    },
    hash: '540eb821f35246f9',
  },
  'a timeline and a formation': {
    scene: {
      count: 500,
      size: [24, 16, 20],
      predators: 1,
      species: [{ name: 'a' }, { name: 'b', maxSpeed: 6, cohesion: 2 }],
      formationPoints: [
        [-6, 0, 0],
        [6, 3, 0],
        [0, -4, 5],
      ],
      timeline: [
        {
          at: 0,
          over: 0.3,
          set: { cohesionRadius: 7, maxSpeed: 8, attraction: 1, attractor: [9, 0, 0] },
        },
        { at: 0.2, set: { boundary: 'wrap', homeLayout: 'ring', home: 1 } },
        { at: 0.5, over: 0.4, set: { formation: 1, maxNeighbors: 9 } },
        { at: 0.7, over: 0.1, set: { formation: 0.5 } },
      ],
      timelineLoop: 1.1,
    },
    hash: 'dc6ddf19e89c46bf',
  },
  "Vicsek's model in 3D, across seams": {
    scene: {
      model: 'vicsek',
      count: 600,
      size: [12, 9, 14],
      boundary: 'wrap',
      alignmentRadius: 1.5,
      angularNoise: 100,
    },
    hash: '8cfb824681c83236',
  },
  "Couzin's model, with species, a hunter and an obstacle": {
    scene: {
      model: 'couzin',
      count: 300,
      size: [30, 20, 22],
      timeStep: 0.1,
      angularNoise: 8,
      cohesionRadius: 6,
      obstacles: OBSTACLES.slice(0, 1),
      species: [
        { name: 'a' },
        { name: 'b', cohesionRadius: 9, turnRate: 90, fieldOfView: 180 },
        { name: 'c', count: 2, hunts: ['a'] },
      ],
    },
    hash: 'a24f933e45a39401',
  },
};

const HEADER_BYTES = 40;
const SCENE_LENGTH_AT = 28;
const TAIL_LENGTH_AT = 36;

/** Of a snapshot's predators, and its columns of boids. Its scene's text may gain keys. */
export function hashOf(snapshot) {
  const bytes = Buffer.from(snapshot);
  const after = bytes.readUInt32LE(SCENE_LENGTH_AT) + bytes.readUInt32LE(TAIL_LENGTH_AT);
  const state = bytes.subarray(HEADER_BYTES, -after);
  return createHash('sha256').update(state).digest('hex').slice(0, 16);
}
