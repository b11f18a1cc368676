// A boid as every kernel sees it. Predators follow the boids in the same buffer.
struct Boid {
  position: vec3f,
  // Its row in a frame, its species, and the flags below.
  tag: u32,
  velocity: vec3f,
  // How fast it has lately turned about y, in radians a second. Only drawing reads this.
  yaw: f32,
}

const GROUP = 128u;
const PREDATORS = 16u;
const TOUCHING = 1u << 29u;
// A collision that is yet to be counted. So a step that is given up half way has counted none.
const COLLIDED = 1u << 30u;
const NOBODY = 0xffffffffu;

fn rowOf(boid: Boid) -> u32 { return boid.tag & 0xffffffu; }
fn speciesOf(boid: Boid) -> u32 { return (boid.tag >> 24u) & 31u; }

// One side of a dispatch has too few workgroups for the largest flocks.
struct Thread {
  @builtin(workgroup_id) group: vec3u,
  @builtin(num_workgroups) groups: vec3u,
  @builtin(local_invocation_index) lane: u32,
}

fn groupOf(thread: Thread) -> u32 { return thread.group.y * thread.groups.x + thread.group.x; }
fn indexOf(thread: Thread) -> u32 { return groupOf(thread) * GROUP + thread.lane; }

fn unit(vector: vec3f) -> vec3f {
  let squared = dot(vector, vector);
  return vector * select(0.0, inverseSqrt(squared), squared > 1e-30);
}

fn limited(vector: vec3f, most: f32) -> vec3f {
  let squared = dot(vector, vector);
  return vector * select(1.0, most * inverseSqrt(squared), squared > most * most);
}

fn across(vector: vec3f, heading: vec3f) -> vec3f { return vector - heading * dot(vector, heading); }
