// SplitMix64 as in cpp/core/math/random.hpp, so both back ends draw the same numbers. A vec2u is 64
// bits, the low half first.

const PLACEMENT = 0u;
const NOISE = 1u;
const UNSTACK = 2u;
const SIDESTEP = 3u;
const LAUNCH = 4u;
const SWERVE = 5u;

fn times(a: vec2u, b: vec2u) -> vec2u {
  let aHalves = vec2u(a.x & 0xffffu, a.x >> 16u);
  let bHalves = vec2u(b.x & 0xffffu, b.x >> 16u);
  let middle = aHalves.y * bHalves.x + ((aHalves.x * bHalves.x) >> 16u);
  let other = aHalves.x * bHalves.y + (middle & 0xffffu);
  let carry = aHalves.y * bHalves.y + (middle >> 16u) + (other >> 16u);
  return vec2u(a.x * b.x, carry + a.x * b.y + a.y * b.x);
}

fn folded(bits: vec2u, shift: u32) -> vec2u {
  return bits ^ vec2u((bits.x >> shift) | (bits.y << (32u - shift)), bits.y >> shift);
}

fn scrambled(bits: vec2u) -> vec2u {
  let once = times(folded(bits, 30u), vec2u(0x1ce4e5b9u, 0xbf58476du));
  return folded(times(folded(once, 27u), vec2u(0x133111ebu, 0x94d049bbu)), 31u);
}

fn randomFor(me: Focal, stream: u32) -> vec2u {
  return scrambled(vec2u(rows[me.row].id, params[me.species].seed)) ^ slice.streams[stream].xy;
}

fn inCube(state: ptr<function, vec2u>) -> vec3f {
  let low = (*state).x + 0x7f4a7c15u;
  *state = vec2u(low, (*state).y + 0x9e3779b9u + u32(low < 0x7f4a7c15u));
  let bits = scrambled(*state);
  let fields = vec3u(bits.x, (bits.x >> 21u) | (bits.y << 11u), bits.y >> 10u) & vec3u(0x1fffffu);
  return flattened((vec3f(fields) + 0.5) * 0x1p-20f - 1.0);
}

fn direction(state: ptr<function, vec2u>) -> vec3f {
  var point: vec3f;
  loop {
    point = inCube(state);
    if (dot(point, point) <= 1.0) { break; }
  }
  return unit(point);
}

fn randomHeading(me: Focal, stream: u32) -> vec3f {
  var state = randomFor(me, stream);
  return direction(&state);
}
