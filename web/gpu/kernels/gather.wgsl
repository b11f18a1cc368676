// Puts every boid, or one in `stride`, back in the order of a frame, for the host to read.

struct Gathered { position: vec3f, collisions: u32, velocity: vec3f }

@compute @workgroup_size(GROUP) fn gather(thread: Thread) {
  let index = indexOf(thread);
  if (index >= choice.count + choice.predators) { return; }
  let boid = boids[index];
  let row = rowOf(boid);
  var place = row / choice.stride;
  if (row >= choice.count) {
    place = row - choice.count + (choice.count + choice.stride - 1u) / choice.stride;
  } else if (row % choice.stride != 0u) {
    return;
  }
  gathered[place] = Gathered(boid.position, collisions[row] + u32((boid.tag & COLLIDED) != 0u), boid.velocity);
}
