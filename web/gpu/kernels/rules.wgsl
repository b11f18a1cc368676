// A function for each rule, named as in cpp/core/rules. docs/reference/rules.md has the equations.

const RESPONSE_TIME = 0.5;

// The boid whose turn it is.
struct Focal {
  position: vec3f,
  velocity: vec3f,
  heading: vec3f,
  species: u32,
  row: u32,
  // Among the sorted boids.
  index: u32,
}

fn selfAt(index: u32, species: u32) -> Focal {
  let boid = sorted[index];
  return Focal(boid.position, boid.velocity, unit(boid.velocity), species, rowOf(boid), index);
}

fn gainOf(me: Focal) -> f32 { return params[me.species].maxSpeed / RESPONSE_TIME; }
fn cruiseSpeedOf(me: Focal) -> f32 {
  return (params[me.species].minSpeed + params[me.species].maxSpeed) / 2.0;
}

// What a boid's neighbours add up to. Each fourth number is a count.
struct Totals {
  // Offsets by closeness, and the boids on the very same point.
  close: vec4f,
  velocities: vec4f,
  speeds: f32,
  offsets: vec4f,
  blocking: vec3f,
}

// The square of each rule's radius.
struct Radii { separation: f32, alignment: f32, cohesion: f32, view: f32 }

fn radiiOf(me: Focal) -> Radii {
  let own = &params[me.species];
  let radii = vec4f((*own).separationRadius, (*own).alignmentRadius, (*own).cohesionRadius, (*own).viewRadius);
  let squares = radii * radii;
  return Radii(squares.x, squares.y, squares.z, squares.w);
}

// It has no branch, since among threads that run together some boid is nearly always within reach.
fn addNeighbor(
  totals: ptr<function, Totals>, me: Focal, radii: Radii,
  offset: vec3f, velocity: vec3f, isSeen: bool, isMate: bool,
) {
  let squared = dot(offset, offset);
  let isApart = squared > 1e-18 * radii.separation;
  let inverse = select(0.0, 1.0 / squared, isSeen & isApart);
  (*totals).close += vec4f(offset * max(radii.separation * inverse - 1.0, 0.0), f32(isSeen & !isApart));
  if (HAS_VIEW) {
    let ahead = dot(offset, me.heading);
    let closeness = max(radii.view * inverse - 1.0, 0.0);
    (*totals).blocking += offset * select(0.0, closeness, ahead * abs(ahead) > 0.75 * squared);
  }
  let aligns = f32(isMate & (squared < radii.alignment));
  (*totals).velocities += vec4f(velocity, 1.0) * aligns;
  (*totals).speeds += length(velocity) * aligns;
  (*totals).offsets += vec4f(offset, 1.0) * f32(isMate & (squared < radii.cohesion));
}

fn separation(totals: Totals, me: Focal) -> vec3f {
  let away = totals.close.xyz / -params[me.species].separationRadius;
  if (totals.close.w == 0.0) { return away; }
  return away + randomHeading(me, UNSTACK) * totals.close.w;
}

fn alignment(totals: Totals, me: Focal) -> vec3f {
  let count = totals.velocities.w;
  let wanted = unit(totals.velocities.xyz) * (totals.speeds / max(count, 1.0));
  return (wanted - me.velocity) * (min(count, 1.0) / params[me.species].maxSpeed);
}

fn cohesion(totals: Totals, me: Focal) -> vec3f {
  return totals.offsets.xyz / (max(totals.offsets.w, 1.0) * params[me.species].cohesionRadius);
}

fn view(totals: Totals, me: Focal) -> vec3f {
  let away = totals.blocking / -params[me.species].viewRadius;
  let strength = length(away);
  var aside = across(away, me.heading);
  if (dot(aside, aside) < 1e-8 * strength * strength) {
    aside = across(randomHeading(me, SIDESTEP), me.heading);
  }
  return unit(aside) * min(strength, 1.0);
}

fn home(me: Focal) -> vec3f {
  let maxSpeed = params[me.species].maxSpeed;
  let wanted = limited(shortest(rows[me.row].home - me.position) / (2.0 * RESPONSE_TIME), maxSpeed);
  return (wanted - me.velocity) / maxSpeed;
}

fn level(me: Focal) -> vec3f { return vec3f(0.0, -me.velocity.y / params[me.species].maxSpeed, 0.0); }

fn cruise(me: Focal) -> vec3f {
  return (me.heading * cruiseSpeedOf(me) - me.velocity) / params[me.species].maxSpeed;
}

fn toward(point: vec3f, radius: f32, me: Focal) -> vec3f {
  let offset = shortest(flattened(point) - me.position);
  return unit(offset) * max(0.0, 1.0 - length(offset) / radius);
}

fn attraction(me: Focal) -> vec3f {
  return toward(params[me.species].attractor, params[me.species].attractorRadius, me);
}

fn flee(me: Focal) -> vec3f {
  var sum = vec3f();
  for (var at = 0u; at < world.predators; at++) {
    sum -= toward(sorted[world.count + at].position, params[me.species].fleeRadius, me);
  }
  return sum;
}

// The steers of all rules, each times its weight.
fn weightedRules(totals: Totals, me: Focal) -> vec3f {
  let own = &params[me.species];
  var sum = separation(totals, me) * (*own).separation + alignment(totals, me) * (*own).alignment +
    cohesion(totals, me) * (*own).cohesion;
  if (HAS_VIEW) { sum += view(totals, me) * (*own).view; }
  if (HAS_OWN_RULES) {
    if ((*own).home != 0.0) { sum += home(me) * (*own).home; }
    sum += level(me) * (*own).level + cruise(me) * (*own).cruise + attraction(me) * (*own).attraction +
      flee(me) * (*own).flee;
  }
  return sum;
}
