// Species that hunt and flee, and catches: cpp/core/step/hunt.cpp and placement.cpp.

// In a catch's `by`, beside the index of the influence.
const BY_INFLUENCE = 1u << 31u;

fn nearestPreyWithin(me: Focal, radius: f32) -> Candidate {
  var best = Candidate(radius * radius, NOBODY);
  for (var species = 0u; species < speciesCount(); species++) {
    if (!includes(rules[me.species].prey, species)) { continue; }
    var walk = walkAround(species, me.position, radius);
    while (hasRun(&walk)) {
      let run = takeRun(&walk);
      for (var other = run.x; other < run.y; other++) {
        let offset = shortest(sorted[other].position - me.position);
        if (other != me.index && isNearer(dot(offset, offset), other, best)) { best = Candidate(dot(offset, offset), other); }
      }
      walk.radiusSquared = best.squared * 1.0001;
    }
  }
  return best;
}

fn nearestPrey(me: Focal) -> u32 {
  let own = &rules[me.species];
  if ((*own).prey == 0u) { return NOBODY; }
  let range = max((*own).huntRadius, (*own).catchRadius);
  var best: Candidate;
  for (var radius = firstRadius(firstTrailingBit((*own).prey)); ; radius *= 2.0) {
    best = nearestPreyWithin(me, min(radius, range));
    if (best.index != NOBODY || radius >= range) { break; }
  }
  return best.index;
}

// It holds its prey on a constant bearing, and closes in with the speed that it has left.
fn chase(me: Focal) -> vec3f {
  let index = senses[me.index].prey;
  if (index == NOBODY) { return vec3f(); }
  let prey = sorted[index];
  let offset = shortest(prey.position - me.position);
  if (length(offset) >= rules[me.species].huntRadius) { return vec3f(); }
  let maxSpeed = params[me.species].maxSpeed;
  let sideways = limited(across(prey.velocity, unit(offset)), 0.9 * maxSpeed);
  let wanted = sideways + unit(offset) * sqrt(maxSpeed * maxSpeed - dot(sideways, sideways));
  return (wanted - me.velocity) * (rules[me.species].chase / maxSpeed);
}

// `flee` and `shelter`, with their weights.
fn flight(me: Focal) -> vec3f {
  let own = &params[me.species];
  if ((*own).flee == 0.0 && rules[me.species].shelter == 0.0) { return vec3f(); }
  var sum = vec4f();
  for (var species = 0u; species < speciesCount(); species++) {
    if (!includes(rules[me.species].feared, species)) { continue; }
    var walk = walkAround(species, me.position, (*own).fleeRadius);
    while (hasRun(&walk)) {
      let run = takeRun(&walk);
      for (var other = run.x; other < run.y; other++) {
        let offset = shortest(sorted[other].position - me.position);
        let nearness = max(0.0, 1.0 - length(offset) / (*own).fleeRadius);
        if (any(offset != vec3f())) { sum += vec4f(-unit(offset), 1.0) * nearness; }
      }
    }
  }
  if (sum.w == 0.0) { return vec3f(); }
  return sum.xyz * (*own).flee + home(me) * (rules[me.species].shelter * min(1.0, 4.0 * sum.w));
}

fn isInSight(start: vec3f, offset: vec3f) -> bool {
  return !HAS_OBSTACLES || look(Ray(start, unit(offset), length(offset)), 0.0).distance >= FAR;
}

// The id of the nearest hunter that has this boid as its prey, and within reach.
fn hunterThatCatches(me: Focal) -> u32 {
  var best = Candidate(FAR, NOBODY);
  for (var species = 0u; species < speciesCount(); species++) {
    let catchRadius = rules[species].catchRadius;
    if (!includes(rules[species].prey, me.species) || catchRadius == 0.0) { continue; }
    var walk = walkAround(species, me.position, catchRadius);
    while (hasRun(&walk)) {
      let run = takeRun(&walk);
      for (var other = run.x; other < run.y; other++) {
        if (senses[other].prey != me.index) { continue; }
        let hunter = sorted[other].position;
        let offset = shortest(me.position - hunter);
        let squared = dot(offset, offset);
        if (squared < walk.radiusSquared && isNearer(squared, other, best) && isInSight(hunter, offset)) {
          best = Candidate(squared, other);
        }
      }
    }
  }
  if (best.index == NOBODY) { return NOBODY; }
  return idAt(best.index);
}

fn respawn(me: Focal, boid: ptr<function, Boid>) {
  var random = randomFor(me, PLACEMENT);
  let caughtAt = (*boid).position;
  for (var tries = 0u; tries < 32u; tries++) {
    (*boid).position = inCube(&random) * params[me.species].size * select(0.5, 0.45, HAS_WALLS);
    if (!HAS_OBSTACLES) { break; }
    let offset = (*boid).position - caughtAt;
    let hit = castRay(Ray(caughtAt, unit(offset), length(offset)), world.skin);
    if (hit.distance >= FAR) { break; }
    (*boid).position = caughtAt + unit(offset) * (0.9 * hit.distance);
  }
  (*boid).velocity = direction(&random) * cruiseSpeedOf(me);
  (*boid).tag &= ~TOUCHING;
}

fn noteCatch(me: Focal, by: u32) {
  if (slice.logsCatches == 0u) { return; }
  status.catches[atomicAdd(&status.catchCount, 1u)] = Catch(me.position, me.row, by, status.steps);
}
