// Rays and paths among obstacles, as in cpp/core/world. Each query tries every obstacle's bounds.

const SPHERE = 0u;
const BOX = 1u;
const FAR = 1e30;

struct Ray { origin: vec3f, direction: vec3f, length: f32 }
// A miss is FAR away.
struct Hit { distance: f32, normal: vec3f }

// A passage is the distances at which a line enters something and leaves it.
const ALWAYS = vec2f(-FAR, FAR);
const NEVER = vec2f(FAR, -FAR);

fn overlap(a: vec2f, b: vec2f) -> vec2f { return vec2f(max(a.x, b.x), min(a.y, b.y)); }

fn throughSlab(start: f32, along: f32, half: f32) -> vec2f {
  if (abs(along) < 1e-20) { return select(NEVER, ALWAYS, abs(start) <= half); }
  let side = sign(along) * half;
  return vec2f(-side - start, side - start) / along;
}

fn throughBox(start: vec3f, along: vec3f, half: vec3f) -> vec2f {
  return overlap(throughSlab(start.y, along.y, half.y),
    overlap(throughSlab(start.x, along.x, half.x), throughSlab(start.z, along.z, half.z)));
}

fn throughBall(start: vec3f, along: vec3f, radius: f32) -> vec2f {
  let pace = dot(along, along);
  if (pace < 1e-20) { return select(NEVER, ALWAYS, dot(start, start) <= radius * radius); }
  let middle = -dot(start, along) / pace;
  let closest = start + along * middle;
  let depthSquared = radius * radius - dot(closest, closest);
  if (depthSquared < 0.0) { return NEVER; }
  return middle + vec2f(-1.0, 1.0) * sqrt(depthSquared / pace);
}

fn horizontal(vector: vec3f) -> vec3f { return vec3f(vector.x, 0.0, vector.z); }

fn passage(solid: Solid, ray: Ray, margin: f32) -> vec2f {
  let bounds = throughBox(ray.origin - solid.center, ray.direction, solid.reach + margin);
  if (bounds.x > bounds.y) { return NEVER; }
  let start = (ray.origin - solid.center) * solid.axes;
  let along = ray.direction * solid.axes;
  let half = solid.half + margin;
  if (solid.shape == BOX) { return overlap(bounds, throughBox(start, along, half)); }
  if (solid.shape == SPHERE) { return throughBall(start, along, half.x); }
  let side = throughBall(horizontal(start), horizontal(along), half.x);
  return overlap(bounds, overlap(side, throughSlab(start.y, along.y, half.y)));
}

fn normalAt(solid: Solid, point: vec3f) -> vec3f {
  let own = (point - solid.center) * solid.axes;
  if (solid.shape == SPHERE) { return unit(own); }
  let beyond = abs(own) - solid.half;
  let outward = select(vec3f(1.0), vec3f(-1.0), own < vec3f());
  var side = select(vec3f(0.0, 0.0, outward.z), vec3f(outward.x, 0.0, 0.0), beyond.x > beyond.z);
  var beyondSide = max(beyond.x, beyond.z);
  if (solid.shape != BOX) {
    side = unit(horizontal(own));
    beyondSide = length(own.xz) - solid.half.x;
  }
  return solid.axes * select(side, vec3f(0.0, outward.y, 0.0), beyond.y > beyondSide);
}

// The margin that would make its bounding box touch the point.
fn gapToBounds(index: u32, point: vec3f) -> f32 {
  let gaps = abs(point - solids[index].center) - solids[index].reach;
  return max(gaps.x, max(gaps.y, gaps.z));
}

// A distance within which there is no obstacle on this side of a wrap seam.
fn clearanceAt(point: vec3f) -> f32 {
  var least = FAR;
  for (var index = 0u; index < world.solids; index++) { least = min(least, gapToBounds(index, point)); }
  return max(least, 0.0);
}

fn holding(point: vec3f, margin: f32) -> u32 {
  for (var index = 0u; index < world.solids; index++) {
    if (gapToBounds(index, point) > margin) { continue; }
    let standing = passage(solids[index], Ray(point, vec3f(), 0.0), margin);
    if (standing.x < standing.y) { return index; }
  }
  return NOBODY;
}

fn castRay(ray: Ray, margin: f32) -> Hit {
  var first = Hit(FAR, vec3f());
  for (var index = 0u; index < world.solids; index++) {
    if (gapToBounds(index, ray.origin) > ray.length + margin) { continue; }
    let solid = solids[index];
    let within = passage(solid, ray, margin);
    let distance = max(within.x, 0.0);
    if (distance > min(within.y, ray.length) || distance >= first.distance) { continue; }
    let normal = normalAt(solid, ray.origin + ray.direction * distance);
    if (dot(normal, ray.direction) < 0.0) { first = Hit(distance, normal); }
  }
  return first;
}

// The first obstacle on the ray, on this side of a wrap seam or beyond it.
fn look(ray: Ray, margin: f32) -> Hit {
  let hit = castRay(ray, margin);
  if (!WRAPS || hit.distance < FAR) { return hit; }
  let toSeam = distanceToEdge(ray.origin, ray.direction) + world.skin;
  if (toSeam >= ray.length) { return hit; }
  let beyond = castRay(Ray(shortest(ray.origin + ray.direction * toSeam), ray.direction, ray.length - toSeam), margin);
  return Hit(beyond.distance + toSeam, beyond.normal);
}

fn bounced(velocity: vec3f, normal: vec3f) -> vec3f {
  return velocity - normal * (2.0 * min(0.0, dot(velocity, normal)));
}

fn glanced(velocity: vec3f, normal: vec3f) -> vec3f {
  return unit(across(unit(velocity), normal) + normal * 1e-4) * length(velocity);
}

// True if anything was in the way.
fn travelAmongObstacles(boid: ptr<function, Boid>, time: f32) -> bool {
  var hits = 0u;
  var hitAnything = false;
  var left = length((*boid).velocity) * time;
  for (var leg = 0u; leg < 1000u && left > 0.0; leg++) {
    if (hits == 5u) {
      (*boid).velocity *= -1.0;
      break;
    }
    var path = Ray((*boid).position, unit((*boid).velocity), left);
    let leavesWorld = !isInWorld(path.origin + path.direction * left);
    if (leavesWorld) { path.length = distanceToEdge(path.origin, path.direction) + world.skin; }
    let hit = castRay(path, world.skin);
    let travelled = min(hit.distance, path.length);
    var next = *boid;
    next.position += path.direction * travelled;
    if (hit.distance < FAR) {
      next.velocity = select(bounced(next.velocity, hit.normal), glanced(next.velocity, hit.normal), hitAnything);
      hits++;
    }
    hitAnything = confine(&next) || hit.distance < FAR || hitAnything;
    left -= travelled;
    // An obstacle may lie right behind a wrap seam.
    if (leavesWorld && holding(next.position, 0.0) != NOBODY) {
      (*boid).velocity *= -1.0;
      return true;
    }
    *boid = next;
  }
  return hitAnything;
}

fn distanceToFreedom(ray: Ray) -> f32 {
  var distance = 0.0;
  // A line leaves each convex obstacle once.
  for (var left = 0u; left <= world.solids && distance < ray.length; left++) {
    let point = ray.origin + ray.direction * distance;
    let index = holding(point, world.skin);
    if (index == NOBODY) { return select(FAR, distance, isInWorld(point)); }
    distance = max(distance + world.skin, passage(solids[index], ray, 2.0 * world.skin).y);
  }
  return FAR;
}

// By the shortest of these ways: the nearest face, 26 directions, and the world's corners.
fn leaveObstacles(boid: ptr<function, Boid>) {
  let position = (*boid).position;
  let index = holding(position, 0.0);
  if (index == NOBODY) { return; }
  var best = Ray(position, vec3f(), FAR);
  for (var way = 0u; way < 36u; way++) {
    var aim = vec3f(vec3u(way / 9u, way / 3u, way) % 3u) - 1.0;
    if (way == 13u) { aim = normalAt(solids[index], position); }
    if (way > 26u) { aim = select(-world.limit, world.limit, (vec3u(way) & vec3u(1u, 2u, 4u)) != vec3u()) - position; }
    let heading = unit(flattened(aim));
    if (all(heading == vec3f())) { continue; }
    let distance = distanceToFreedom(Ray(position, heading, best.length));
    if (distance < best.length) { best = Ray(position, heading, distance); }
  }
  if (best.length == FAR) { return; }
  (*boid).position += best.direction * best.length;
  (*boid).velocity = bounced((*boid).velocity, best.direction);
}
