// Visits the boids of one species that may be within a radius, a run of sorted boids at a time:
//
//     var walk = walkAround(species, position, radius);
//     while (nextRun(&walk)) { for (var other = walk.first; other < walk.end; other++) { … } }
//
// A run is the part of a row of cells that the ball cuts.
struct Walk {
  first: u32,
  end: u32,
  // A search for the nearest may lower this as it goes.
  radiusSquared: f32,
  species: u32,
  // In cells.
  centre: vec3f,
  // These are along y and z.
  low: vec2i,
  high: vec2i,
  row: vec2i,
  // World units to a cell, or 0 where the ball spans the whole grid, so that a row stands for many.
  edges: vec2f,
  // The keys of a run that goes on from the other end of its row.
  restKey: u32,
  restCells: u32,
}

fn walkAround(species: u32, position: vec3f, radius: f32) -> Walk {
  let grid = grids[species];
  var walk = Walk();
  walk.species = species;
  walk.radiusSquared = radius * radius;
  walk.centre = position * grid.perUnit;
  walk.low = vec2i(floor(walk.centre.yz - radius * grid.perUnit.yz));
  let wanted = vec2i(floor(walk.centre.yz + radius * grid.perUnit.yz));
  walk.high = min(wanted, walk.low + vec2i(grid.cells.yz) - 1);
  walk.edges = select(vec2f(), 1.0 / grid.perUnit.yz, walk.high == wanted);
  walk.row = walk.low;
  return walk;
}

fn nextRun(walk: ptr<function, Walk>) -> bool {
  var key = (*walk).restKey;
  var cells = (*walk).restCells;
  (*walk).restCells = 0u;
  if (cells == 0u) {
    let row = (*walk).row;
    if (row.y > (*walk).high.y) { return false; }
    (*walk).row = select(row + vec2i(1, 0), vec2i((*walk).low.x, row.y + 1), row.x == (*walk).high.x);

    let grid = grids[select(0u, (*walk).species, HAS_SPECIES)];
    let centre = (*walk).centre;
    let gap = max(abs(vec2f(row) + 0.5 - centre.yz) - 0.5, vec2f()) * (*walk).edges;
    let chordSquared = (*walk).radiusSquared - dot(gap, gap);
    let halfChord = sqrt(max(chordSquared, 0.0)) * grid.perUnit.x;
    let low = i32(floor(centre.x - halfChord));
    let span = min(u32(i32(floor(centre.x + halfChord)) - low + 1), grid.cells.x);
    let column = repeated(low, grid.cells.x);
    let rowKey = grid.firstKey +
      (repeated(row.y, grid.cells.z) * grid.cells.y + repeated(row.x, grid.cells.y)) * grid.cells.x;
    let cut = select(0u, span, chordSquared >= 0.0);
    key = rowKey + column;
    cells = min(cut, grid.cells.x - column);
    (*walk).restKey = rowKey;
    (*walk).restCells = cut - cells;
  }
  (*walk).first = starts[key];
  (*walk).end = starts[key + cells];
  return true;
}

// The radius with which a search for the nearest begins. It doubles until it has found enough.
fn firstRadius(species: u32) -> f32 { return 1.0 / grids[species].perUnit.y; }

fn speciesCount() -> u32 { return select(1u, world.species, HAS_SPECIES); }
fn includes(species: u32, one: u32) -> bool { return ((species >> one) & 1u) != 0u; }
