// A counting sort by cell. scan.wgsl comes between sumCells and startCells.

@compute @workgroup_size(GROUP) fn tallyCells(thread: Thread) {
  let index = indexOf(thread);
  if (index >= world.count) { return; }
  let boid = boids[index];
  atomicAdd(&tally[keyOf(boid)], 1u);
  if ((boid.tag & COLLIDED) != 0u) {
    collisions[rowOf(boid)]++;
    boids[index].tag = boid.tag & ~COLLIDED;
  }
}

@compute @workgroup_size(GROUP) fn sumCells(thread: Thread) {
  let index = indexOf(thread);
  if (index >= arrayLength(&upper)) { return; }
  var sum = Sum();
  for (var key = RADIX * index; key < RADIX * (index + 1u); key++) {
    let count = atomicLoad(&tally[key]);
    sum.count += count;
    sum.squares += f32(count) * f32(count);
  }
  upper[index] = sum;
}

@compute @workgroup_size(GROUP) fn startCells(thread: Thread) {
  let index = indexOf(thread);
  if (index >= arrayLength(&upper)) { return; }
  var start = upper[index].count;
  for (var key = RADIX * index; key < RADIX * (index + 1u); key++) {
    starts[key] = start;
    start += atomicLoad(&tally[key]);
  }
}

// It counts each cell back down, which clears the tally for the next step.
@compute @workgroup_size(GROUP) fn scatter(thread: Thread) {
  var index = indexOf(thread);
  if (index >= world.count + world.predators) { return; }
  let boid = boids[index];
  if (index < world.count) {
    let key = keyOf(boid);
    index = starts[key + 1u] - atomicSub(&tally[key], 1u);
  }
  sorted[index] = boid;
}
