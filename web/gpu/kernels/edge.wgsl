// The edge of the world: cpp/core/world/edge.hpp and cpp/core/step/edge_turn.hpp.

fn flattened(vector: vec3f) -> vec3f { return vec3f(vector.xy, select(vector.z, 0.0, IS_FLAT)); }

fn shortest(offset: vec3f) -> vec3f {
  var nearest = offset;
  if (WRAPS) { nearest -= 2.0 * world.limit * floor(offset * world.perSize + 0.5); }
  return nearest;
}

fn isInWorld(position: vec3f) -> bool { return all(abs(position) <= world.limit); }

fn distanceToEdge(origin: vec3f, heading: vec3f) -> f32 {
  let distances = select((sign(heading) * world.limit - origin) / heading, vec3f(4e4), abs(heading) < vec3f(1e-20));
  return min(distances.x, min(distances.y, distances.z));
}

// True if it hit a wall.
fn confine(boid: ptr<function, Boid>) -> bool {
  let position = (*boid).position;
  if (isInWorld(position)) { return false; }
  let outside = select(-floor((world.limit - position) * world.perSize), floor((position + world.limit) * world.perSize), position > vec3f());
  let laps = select(vec3f(), max(abs(outside), vec3f(1.0)) * sign(position), abs(position) > world.limit);
  let mirror = select(1.0 - 2.0 * abs(laps % 2.0), vec3f(1.0), WRAPS);
  (*boid).position = mirror * clamp(position - laps * 2.0 * world.limit, -world.limit, world.limit);
  (*boid).velocity *= mirror;
  return HAS_WALLS;
}

fn turnFromEdges(me: Focal, acceleration: vec3f) -> vec3f {
  let beyond = abs(me.position) - rules[me.species].calm;
  if (WRAPS || all(beyond <= vec3f())) { return acceleration; }
  let inward = -sign(me.position) * max(beyond, vec3f()) * rules[me.species].urgencyPerDepth;
  let away = unit(select(-me.position, inward, HAS_WALLS));
  let urgency = min(length(inward), 1.0) * saturate(1.0 - dot(me.heading, away));
  var side = across(away, me.heading);
  if (dot(side, side) < 1e-12) { side = across(randomHeading(me, SWERVE), me.heading); }
  let force = min(params[me.species].maxForce, 2.0 * gainOf(me));
  return acceleration * (1.0 - urgency) + unit(side) * (urgency * force);
}
