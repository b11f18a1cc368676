// Chooses each species' grid, and estimates the work of a search in it.
import type { Vector } from '../flock/generated/schema.js';
import type { Scene } from '../flock/scene.js';
import { Struct } from './struct.js';
import { includes, perAxis, type Kind } from './tables.js';

export const GRID = new Struct('Grid', {
  cells: 'vec3u',
  firstKey: 'u32',
  perUnit: 'vec3f',
  perCells: 'vec3f',
});

const CELLS_PER_BOID = 2;
const LEAST_CELLS = 64;
/** Finer cells would slow a lone boid, which has to search them all. */
const MOST_FINENESS = 16;

interface Grid {
  cells: Vector;
  perCells: Vector;
  perUnit: Vector;
}

export interface Grids {
  grids: (Grid & { firstKey: number })[];
  keys: number;
  /** About how many cells a boid searches in a step. */
  visits: number;
}

const productOf = ([x, y, z]: Vector): number => x * y * z;

/** Where there would be too many cells, several share a key. */
function gridOf({ size, boundary, dimensions }: Scene, edge: number, count: number): Grid {
  const most = Math.max(LEAST_CELLS, CELLS_PER_BOID * count);
  const isFlat = (axis: number): boolean => axis >= dimensions;
  const round = boundary === 'wrap' ? Math.floor : (cells: number) => Math.ceil(cells) + 1;
  const cellsOf = (edges: Vector, laps: number): Vector =>
    perAxis((axis) => (isFlat(axis) ? 1 : Math.max(1, round(size[axis] / edges[axis] / laps))));
  // A row of cells is one run of boids, so narrow cells along it cost nothing to search.
  const narrow: Vector = [edge / 2, edge, edge];
  const edges: Vector = productOf(cellsOf(narrow, 1)) <= most ? narrow : [edge, edge, edge];
  let laps = 1;
  while (productOf(cellsOf(edges, laps)) > most) laps = Math.ceil(1.05 * laps);
  const cells = cellsOf(edges, laps);
  const perUnit = perAxis((axis) => {
    if (isFlat(axis)) return 1e-9;
    if (boundary !== 'wrap') return 1 / edges[axis];
    // A boid across a seam must have the key that it would have on this side.
    return (cells[axis] === 1 ? 1 : cells[axis] * laps) / size[axis];
  });
  return { cells, perUnit, perCells: perAxis((axis) => 1 / cells[axis]) };
}

/** The radius within which a boid of `own` usually looks for neighbours of that species. */
function radiusFor({ params, rules }: Kind, species: number, fineness: number): number {
  if (params.maxNeighbors > 0) return rules.reach / fineness;
  return includes(rules.mates, species) ? rules.reach : rules.reachAmongOthers;
}

/** Those of its other searches. A hunter's ends at the nearest prey. */
function otherRadiiFor({ params, rules }: Kind, species: number): number[] {
  return [
    includes(rules.feared, species) ? params.fleeRadius : 0,
    includes(rules.prey, species) ? Math.min(rules.huntRadius, params.fleeRadius) : 0,
    params.obstacles.length > 0 && includes(rules.mates, species) ? params.alarmRadius : 0,
  ];
}

const cellsWithin = ({ cells, perUnit }: Grid, radius: number): number =>
  radius && productOf(perAxis((axis) => Math.min(cells[axis], 2 * radius * perUnit[axis] + 1)));

/** `census` has the count of each kind. A search for the nearest has `fineness` cells to its reach. */
export function gridsOf(scene: Scene, kinds: Kind[], census: number[], fineness: number): Grids {
  const searchers = kinds
    .map((kind, at) => ({ kind, count: census[at] ?? 0 }))
    .filter(({ count }) => count > 0)
    .sort((a, b) => b.count - a.count);
  let [keys, visits] = [0, 0];
  const grids = kinds.map((_, species) => {
    const count = census[species] ?? 0;
    const radii = searchers.map(({ kind }) => radiusFor(kind, species, fineness));
    const edge = radii.find(Boolean) ?? Math.max(...scene.size) / Math.cbrt(count + 1);
    const grid = { ...gridOf(scene, edge, count), firstKey: keys };
    keys += productOf(grid.cells);
    let own = 0;
    for (const [at, searcher] of searchers.entries()) {
      for (const radius of [radii[at] ?? 0, ...otherRadiiFor(searcher.kind, species)])
        own += cellsWithin(grid, radius) * Math.min(1, searcher.count / (count + 1));
    }
    visits = Math.max(visits, own);
    return grid;
  });
  return { grids, keys, visits };
}

/** Cells that suit a search for the nearest, given how many others share a boid's cell now. */
export function finenessFor(kinds: Kind[], fineness: number, others: number): number {
  const wanted = Math.max(...kinds.map(({ params }) => params.maxNeighbors)) / 4;
  const excess = others / Math.max(1, wanted);
  if (wanted === 0 || (excess > 0.5 && excess < 2)) return fineness;
  return Math.min(MOST_FINENESS, Math.max(1, fineness * Math.max(0.8, Math.cbrt(excess))));
}
