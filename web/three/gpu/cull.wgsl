// Decides how each boid of one role is drawn: as a creature, as a speck, or not at all. The sums
// are those of mesh/boid-shader.ts and mesh/keep-out.ts.

struct Row { home: vec3f, id: u32, force: vec3f }
// How far its tail sways and its wings flap, with the phase of its beat and its effort.
struct Stroke { sway: vec3f, beat: f32, flap: vec3f, effort: f32 }
struct Draw { corners: u32, instances: atomic<u32> }

const TURN = 6.2832;

fn diceOf(id: u32) -> vec3f {
  var bits = id * 2654435761u;
  bits = (bits ^ (bits >> 15u)) * 2246822519u;
  return vec3f(vec3u(bits >> 22u, bits >> 12u, bits >> 2u) & vec3u(1023u)) / 1024.0;
}

fn colorOf(boid: Boid, dice: vec3f, heading: vec3f) -> vec3f {
  if (view.isTinted == 0u) { return vec3f(1.0); }
  if (speciesOf(boid) == PREDATORS) { return view.predatorColor; }
  if (role.colorBy == BY_COLLISIONS) {
    let count = f32(collisions[rowOf(boid)]);
    return view.collisionColors[u32(count >= view.collisionColors[1].w) + u32(count >= view.collisionColors[2].w)].rgb;
  }
  if (role.colorBy == BY_SPEED) {
    let share = 2.0 * saturate((length(boid.velocity) - role.minSpeed) / max(role.maxSpeed - role.minSpeed, 1e-6));
    return mix(mix(vec3f(0.03, 0.15, 1.0), vec3f(0.9), min(share, 1.0)), vec3f(1.0, 0.12, 0.02), max(share - 1.0, 0.0));
  }
  if (role.colorBy == BY_HEADING) {
    let wheel = 0.55 + 0.45 * cos(atan2(heading.y + heading.z, heading.x + 1e-6) + vec3f(0.0, 2.094, 4.189));
    return wheel * wheel;
  }
  return role.colors[u32(dice.z * f32(role.colorCount))].rgb * (0.85 + 0.3 * dice.y);
}

// How far it is moved on the screen, and the share of `radius` that fits there.
fn keepOut(start: vec2f, perUnit: vec2f, radius: f32, deflects: bool) -> vec3f {
  var spot = start;
  var shown = 1.0;
  for (var at = 0u; at < view.keepOutCount && deflects; at++) {
    let offset = spot - view.keepOuts[at].xy;
    var share = offset / (view.keepOuts[at].zw + radius * perUnit);
    share *= share;
    let squared = sqrt(length(share * share)) + 1e-9;
    spot += offset * (sqrt(1.0 + 1.0 / squared) - 1.0);
    shown *= smoothstep(0.0, 0.03, squared);
  }
  for (var at = 0u; at < view.keepOutCount; at++) {
    let gap = (abs(spot - view.keepOuts[at].xy) - view.keepOuts[at].zw) / perUnit;
    shown = min(shown, length(max(gap, vec2f())) / radius);
  }
  return vec3f(spot - start, shown);
}

// False if the role has no room for another creature.
fn addCreature(boid: Boid, place: vec3f, scale: f32, dice: vec3f, heading: vec3f, color: vec3f) -> bool {
  let slot = atomicAdd(&draw.instances, 1u);
  if (slot >= arrayLength(&matrices)) {
    atomicSub(&draw.instances, 1u);
    return false;
  }
  let lean = cross(vec3f(0.0, 1.0, 0.0), heading) * (boid.yaw * role.bank);
  let back = role.level + lean * (16.0 / (16.0 + dot(lean, lean)));
  let side = normalize(cross(back + vec3f(1e-6, 2e-6, 3e-6), heading)) * scale;
  let up = cross(heading, side);
  matrices[slot] = mat4x4f(vec4f(side, 0.0), vec4f(up, 0.0), vec4f(heading * scale, 0.0), vec4f(place, 1.0));
  tints[slot] = vec4f(color, 1.0);
  let beats = role.gait.z * select(1.0, HUNTER_BEAT, speciesOf(boid) == PREDATORS);
  let beat = TURN * fract(beats * view.time * (0.9 + 0.2 * dice.y) + dice.x);
  let effort = smoothstep(-0.8, -0.2, sin(0.3 * role.gait.z * view.time + TURN * dice.z));
  strokes[slot] = Stroke(side * role.gait.x, beat, up * role.gait.y, effort);
  return true;
}

// Returns its speck, which is clear if it has none.
fn show(boid: Boid) -> vec4f {
  let hunts = speciesOf(boid) == PREDATORS;
  var id = select(rowOf(boid), view.total - rowOf(boid), hunts);
  if (view.hasGaps != 0u && !hunts) { id = rows[id].id; }
  let dice = diceOf(id);
  var scale = role.size * select(1.0 + role.sizeVariation * (2.0 * dice.y - 1.0), PREDATOR_SIZE, hunts);
  var place = boid.position - boid.velocity * view.lag;
  let seen = view.modelView * vec4f(place, 1.0);
  let clip = view.projection * seen;
  // The size of a unit on the screen, times w.
  let focal = abs(vec2f(view.projection[0][0], view.projection[1][1])) * length(view.modelView[0].xyz);
  let span = focal * scale * role.length;
  let isOutOfView = any(abs(clip.xy) > clip.w + 2.0 * span);
  if (view.hasSpecks != 0u && isOutOfView) { return vec4f(); }

  let pixels = span.y / max(clip.w, 1e-6) * view.height / 2.0;
  let isSpeck = view.hasSpecks != 0u && pixels < SPECK_PIXELS;
  var shown = 1.0;
  if (view.keepOutCount > 0u) {
    if (clip.w <= 0.0) { return vec4f(); }
    let perUnit = focal / clip.w;
    let kept = keepOut(clip.xy / clip.w, perUnit, scale, view.keepOutDeflects != 0u && !isSpeck);
    place += (vec4f(kept.xy / perUnit, 0.0, 0.0) * view.modelView).xyz;
    shown = kept.z;
  }
  if (view.clearance > 0.0) { shown *= smoothstep(0.6, 1.0, length(seen.xyz) / view.clearance); }
  if (shown == 0.0) { return vec4f(); }

  let atRest = vec3f(cos(TURN * dice.x), sin(TURN * dice.x) * role.level.zy);
  let heading = select(atRest, unit(boid.velocity), dot(boid.velocity, boid.velocity) > 1e-18);
  let color = colorOf(boid, dice, heading);
  if (!isSpeck && addCreature(boid, place, scale * shown, dice, heading, color)) { return vec4f(); }
  // The share of its pixel that it would cover.
  return vec4f(color * role.shade, saturate(role.area * pixels * pixels) * shown);
}

@compute @workgroup_size(GROUP) fn cull(thread: Thread) {
  let index = role.first + indexOf(thread);
  if (index >= view.total) { return; }
  let boid = boids[index];
  let bit = 1u << speciesOf(boid);
  var speck = vec4f();
  if ((role.species & bit) != 0u) {
    speck = show(boid);
  } else if ((view.species & bit) != 0u) {
    return;
  }
  if (view.hasSpecks != 0u) { specks[index] = vec2u(pack2x16unorm(speck.rg), pack2x16unorm(speck.ba)); }
}
