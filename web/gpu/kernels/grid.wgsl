// Each species has a grid of its own. Cells repeat along each axis, so a grid of any size serves a
// world of any size: boids that only share a cell's key fail the test of distance.

fn ownSpecies(boid: Boid) -> u32 { return select(0u, speciesOf(boid), HAS_SPECIES); }

// The remainder, with the origin in the middle cell. GPUs are slow to divide whole numbers.
fn repeated(cell: vec3i, grid: Grid) -> vec3u {
  let cells = vec3i(grid.cells);
  let centred = cell + (cells >> vec3u(1u));
  let laps = floor((vec3f(centred) + 0.5) * grid.perCells);
  return min(vec3u(centred - vec3i(laps) * cells), grid.cells - 1u);
}

fn keyAt(cell: vec3u, grid: Grid) -> u32 {
  return grid.firstKey + (cell.z * grid.cells.y + cell.y) * grid.cells.x + cell.x;
}

fn keyOf(boid: Boid) -> u32 {
  let grid = grids[ownSpecies(boid)];
  return keyAt(repeated(vec3i(floor(boid.position * grid.perUnit)), grid), grid);
}
