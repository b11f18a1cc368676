// Swerving and warnings: cpp/core/step/rays.cpp and warnings.cpp.

// The way to swerve, and the imminence. With no hit, the fourth number is minus the clearance.
alias Threat = vec4f;

fn avoidsObstacles(species: u32) -> bool {
  return params[species].avoidance > 0.0 && params[species].lookAhead > 0.0;
}

fn freestSide(me: Focal, likeliest: vec3f) -> vec3f {
  let own = &params[me.species];
  let other = cross(me.heading, likeliest);
  var freest = likeliest;
  var longest = 0.0;
  for (var turn = 0u; turn < 4u; turn++) {
    let angle = radians(vec4f(25.0, 50.0, 85.0, 130.0)[turn]);
    for (var way = 0u; way < select(4u, 2u, IS_FLAT); way++) {
      let side = select(likeliest, other, way >= 2u) * select(1.0, -1.0, way % 2u == 1u);
      let probe = Ray(me.position, me.heading * cos(angle) + side * sin(angle), (*own).lookAhead);
      var free = look(probe, (*own).separationRadius / 2.0).distance;
      if (HAS_WALLS) { free = min(free, distanceToEdge(probe.origin, probe.direction)); }
      if (free >= probe.length) { return side; }
      if (free > longest) {
        longest = free;
        freest = side;
      }
    }
  }
  return freest;
}

fn threatTo(me: Focal) -> Threat {
  let own = &params[me.species];
  let clearance = clearanceAt(me.position);
  let margin = (*own).separationRadius / 2.0;
  let reach = (*own).lookAhead + margin + world.skin;
  let isNearSeam = WRAPS && any(flattened(abs(me.position) + reach - world.limit) > vec3f());
  let none = Threat(vec3f(), -clearance);
  if (!avoidsObstacles(me.species) || (clearance > reach && !isNearSeam)) { return none; }
  let hit = look(Ray(me.position, me.heading, (*own).lookAhead), margin);
  if (hit.distance >= (*own).lookAhead) { return none; }
  var slope = across(hit.normal, me.heading);
  if (dot(slope, slope) < 1e-12) { slope = across(randomHeading(me, SWERVE), me.heading); }
  return Threat(freestSide(me, unit(slope)), 1.0 - hit.distance / (*own).lookAhead);
}

fn swerveStrength(me: Focal, imminence: f32) -> f32 {
  return params[me.species].avoidance * gainOf(me) * 2.0 * imminence;
}

fn swerve(me: Focal, threat: Threat, acceleration: vec3f) -> vec3f {
  if (threat.w <= 0.0) { return acceleration; }
  let rest = acceleration * (1.0 - min(1.0, params[me.species].avoidance * threat.w * threat.w));
  return limited(rest + threat.xyz * swerveStrength(me, threat.w), params[me.species].maxForce);
}

fn idAt(index: u32) -> u32 { return rows[rowOf(sorted[index])].id; }

struct Candidate { squared: f32, index: u32 }

// Whether a boid this far away goes before the best so far. In a tie, the lower id does.
fn isNearer(squared: f32, index: u32, best: Candidate) -> bool {
  if (squared != best.squared) { return squared < best.squared; }
  return best.index != NOBODY && rowOf(sorted[index]) < rowOf(sorted[best.index]);
}

fn warning(me: Focal, threat: Threat) -> vec3f {
  let own = &params[me.species];
  let range = (*own).lookAhead + (*own).alarmRadius;
  let isFar = !WRAPS && -threat.w > range + world.widestMargin;
  if (threat.w > 0.0 || isFar || (*own).alarmRadius == 0.0 || !avoidsObstacles(me.species)) { return vec3f(); }
  var best = Candidate(range * range, NOBODY);
  for (var species = 0u; species < speciesCount(); species++) {
    if (!isMateOf(me, species)) { continue; }
    var walk = walkAround(species, me.position, (*own).alarmRadius);
    while (hasRun(&walk)) {
      let run = takeRun(&walk);
      for (var other = run.x; other < run.y; other++) {
        let imminence = senses[other].threat.w;
        if (imminence <= 0.0) { continue; }
        let warner = sorted[other];
        let offset = shortest(warner.position - me.position);
        let distance = params[species].lookAhead * (1.0 - imminence);
        let toHit = offset + unit(warner.velocity) * distance;
        let isHeard = dot(offset, offset) < walk.radiusSquared && distance < (*own).lookAhead;
        if (isHeard && dot(toHit, me.velocity) > 0.0 && isNearer(dot(toHit, toHit), other, best)) {
          best = Candidate(dot(toHit, toHit), other);
        }
      }
    }
  }
  if (best.index == NOBODY) { return vec3f(); }
  return across(senses[best.index].threat.xyz, me.heading) * swerveStrength(me, 1.0 - sqrt(best.squared) / range);
}
