// Each species has a grid of its own. Cells repeat along each axis, so a grid of any size serves a
// world of any size: boids that only share a cell's key fail the test of distance.

fn ownSpecies(boid: Boid) -> u32 { return select(0u, speciesOf(boid), HAS_SPECIES); }

fn repeated(cell: i32, cells: u32) -> u32 {
  let centred = u32(cell + i32(cells / 2u));
  if (centred < cells) { return centred; }
  return u32((i32(centred) % i32(cells) + i32(cells)) % i32(cells));
}

fn keyOf(boid: Boid) -> u32 {
  let grid = grids[ownSpecies(boid)];
  let cell = vec3i(floor(boid.position * grid.perUnit));
  let row = repeated(cell.z, grid.cells.z) * grid.cells.y + repeated(cell.y, grid.cells.y);
  return grid.firstKey + row * grid.cells.x + repeated(cell.x, grid.cells.x);
}
