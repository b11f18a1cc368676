// Visits the boids of one species that may be within a radius, a run of sorted boids at a time:
//
//     var walk = walkAround(species, position, radius);
//     while (hasRun(&walk)) {
//       let run = takeRun(&walk);
//       for (var other = run.x; other < run.y; other++) { … }
//     }
//
// A run is the part of a row of cells that the ball cuts.
struct Walk {
  // A search for the nearest may lower this as it goes.
  radiusSquared: f32,
  grid: Grid,
  // In cells.
  centre: vec3f,
  // These are along y and z.
  low: vec2i,
  high: vec2i,
  row: vec2i,
  // World units to a cell, or 0 where the ball spans the whole grid, so that a row stands for many.
  edges: vec2f,
  // Whether the next run goes on from the other end of the same row.
  isRest: bool,
}

fn walkAround(species: u32, position: vec3f, radius: f32) -> Walk {
  let grid = grids[species];
  var walk = Walk();
  walk.grid = grid;
  walk.radiusSquared = radius * radius;
  walk.centre = position * grid.perUnit;
  walk.low = vec2i(floor(walk.centre.yz - radius * grid.perUnit.yz));
  let wanted = vec2i(floor(walk.centre.yz + radius * grid.perUnit.yz));
  walk.high = min(wanted, walk.low + vec2i(grid.cells.yz) - 1);
  walk.edges = select(vec2f(), 1.0 / grid.perUnit.yz, walk.high == wanted);
  walk.row = walk.low;
  return walk;
}

fn hasRun(walk: ptr<function, Walk>) -> bool { return (*walk).row.y <= (*walk).high.y; }

// The index of its first boid, and the end.
fn takeRun(walk: ptr<function, Walk>) -> vec2u {
  let grid = (*walk).grid;
  let centre = (*walk).centre;
  let row = (*walk).row;
  let gap = max(abs(vec2f(row) + 0.5 - centre.yz) - 0.5, vec2f()) * (*walk).edges;
  let chordSquared = (*walk).radiusSquared - dot(gap, gap);
  let halfChord = sqrt(max(chordSquared, 0.0)) * grid.perUnit.x;
  let ends = vec2i(floor(centre.x + vec2f(-halfChord, halfChord)));
  let cut = select(0u, min(u32(ends.y - ends.x + 1), grid.cells.x), chordSquared >= 0.0);
  let first = repeated(vec3i(ends.x, row), grid);
  let head = min(cut, grid.cells.x - first.x);

  let isRest = (*walk).isRest;
  let staysInRow = !isRest & (head < cut);
  let nextRow = select(row + vec2i(1, 0), vec2i((*walk).low.x, row.y + 1), row.x == (*walk).high.x);
  (*walk).row = select(nextRow, row, staysInRow);
  (*walk).isRest = staysInRow;
  let key = keyAt(first, grid) - select(0u, first.x, isRest);
  return vec2u(starts[key], starts[key + select(head, cut - head, isRest)]);
}

// The radius with which a search for the nearest begins. It doubles until it has found enough.
fn firstRadius(species: u32) -> f32 { return 1.0 / grids[species].perUnit.y; }

fn speciesCount() -> u32 { return select(1u, world.species, HAS_SPECIES); }
fn includes(species: u32, one: u32) -> bool { return ((species >> one) & 1u) != 0u; }
