// The stages of a step that follow the sort. Each reads `sorted`, and the last two write `boids`.

// What a boid finds out before any steers, because others need to know it.
struct Sense { threat: Threat, prey: u32 }
struct Row { home: vec3f, id: u32, force: vec3f }
struct Catch { position: vec3f, row: u32, by: u32, step: u32 }

struct Status {
  // The root of the scan, which tells how crowded the cells are.
  cells: Sum,
  // Finished since the host last looked.
  steps: u32,
  catchCount: atomic<u32>,
  // The boid nearest to each predator, in each part of the flock.
  nearest: array<Candidate, 32u * MOST_PARTS>,
  catches: array<Catch>,
}

// Then the step is left undone, and the host takes it again in more slices.
fn isTooCrowded() -> bool { return status.cells.squares > slice.mostSquares; }

// Slices take turns at the workgroups, so that each has its share of a crowd.
fn indexInSlice(thread: Thread) -> u32 {
  return (groupOf(thread) * slice.count + slice.index) * GROUP + thread.lane;
}

@compute @workgroup_size(GROUP) fn sense(thread: Thread) {
  let index = indexInSlice(thread);
  if (index >= world.count || isTooCrowded()) { return; }
  let me = selfAt(index, ownSpecies(sorted[index]));
  if (HAS_OBSTACLES) { senses[index].threat = threatTo(me); }
  if (HAS_HUNT) { senses[index].prey = nearestPrey(me); }
}

@compute @workgroup_size(GROUP) fn steer(thread: Thread) {
  let index = indexInSlice(thread);
  if (index >= world.count || isTooCrowded()) { return; }
  let me = selfAt(index, ownSpecies(sorted[index]));
  var steers = weightedRules(neighborsOf(me), me);
  var catcher = NOBODY;
  if (HAS_HUNT) {
    steers += flight(me) + chase(me);
    catcher = hunterThatCatches(me);
  }
  if (HAS_INFLUENCES) { steers += influence(me, &catcher); }
  var steering = steers * gainOf(me);
  if (HAS_FORCES) { steering += flattened(rows[me.row].force); }
  var threat = Threat();
  if (HAS_OBSTACLES) {
    threat = senses[index].threat;
    steering += warning(me, threat);
  }
  var boid = moved(me, steering, threat);
  if ((HAS_HUNT || HAS_INFLUENCES) && catcher != NOBODY) {
    noteCatch(me, catcher);
    respawn(me, &boid);
  }
  boids[index] = boid;
}

// A thread for each predator and part of the flock.
@compute @workgroup_size(GROUP) fn findPrey(thread: Thread) {
  let place = indexOf(thread);
  if (place >= world.predators * world.parts) { return; }
  let predator = sorted[world.count + place / world.parts].position;
  var best = Candidate(FAR, NOBODY);
  for (var index = place % world.parts; index < world.count; index += world.parts) {
    let offset = shortest(sorted[index].position - predator);
    if (isNearer(dot(offset, offset), index, best)) { best = Candidate(dot(offset, offset), index); }
  }
  status.nearest[place] = best;
}

// As in cpp/core/step/predators.cpp.
fn aim(me: Focal, predator: u32) -> vec3f {
  var best = Candidate(FAR, NOBODY);
  for (var part = 0u; part < world.parts; part++) {
    let found = status.nearest[predator * world.parts + part];
    if (found.index != NOBODY && isNearer(found.squared, found.index, best)) { best = found; }
  }
  if (best.index == NOBODY) { return vec3f(); }
  let prey = sorted[best.index];
  let ahead = shortest(prey.position - me.position) + prey.velocity * (RESPONSE_TIME / 2.0);
  return 0.4 * gainOf(me) * (unit(ahead) - me.velocity / params[PREDATORS].maxSpeed + 2.0 * flee(me));
}

@compute @workgroup_size(GROUP) fn movePredators(thread: Thread) {
  if (thread.lane >= world.predators || isTooCrowded()) { return; }
  let me = selfAt(world.count + thread.lane, PREDATORS);
  var threat = Threat();
  if (HAS_OBSTACLES) { threat = threatTo(me); }
  boids[me.index] = moved(me, aim(me, thread.lane), threat);
}

@compute @workgroup_size(1) fn finish() {
  if (!isTooCrowded()) { status.steps++; }
}

// Between steps, for boids on which an obstacle has been put.
@compute @workgroup_size(GROUP) fn admit(thread: Thread) {
  let index = indexInSlice(thread);
  if (index >= world.count + world.predators) { return; }
  var boid = boids[index];
  leaveObstacles(&boid);
  boids[index] = boid;
}
