import { NOISE } from './noise.js';

/** GLSL that everything in the aquarium shares. Lengths are in tank heights, so any size looks alike. */
export const WATER = /* glsl */ `${NOISE}
// Bright lines where three crossing, wobbling waves cancel.
float ripple(vec2 at, float phase) {
  at += 0.55 * sin(at.yx * 0.9 + vec2(phase, 1.3 - 0.8 * phase));
  at += 0.22 * sin(at.yx * 2.1 + vec2(2.0 - 1.1 * phase, phase));
  float waves = sin(at.x * 1.7) + sin(at.y * 1.5 - at.x * 0.8 + phase * 0.6) + sin(at.y * 1.4 + at.x * 0.9);
  float line = max(0.0, 1.0 - abs(waves) * 0.9);
  return line * line * line;
}

float caustics(vec3 at) {
  vec2 lit = (at.xz + 0.25 * at.y) / size.y * 17.0;
  float broad = ripple(lit, time * 0.8);
  float fine = ripple(lit.yx * 1.37 + 4.0, time * 0.65);
  return 0.35 * (broad + fine) + broad * fine;
}

vec3 waterAt(vec3 at) {
  float height = clamp(at.y / size.y + 0.5, 0.0, 1.0);
  vec3 water = mix(vec3(0.02, 0.17, 0.29), vec3(0.05, 0.47, 0.6), height * height * 0.55 + height * 0.45);
  float side = at.x / size.x;
  return water * (1.08 - 1.1 * side * side);
}

// Fades a colour by how much water lies between it and the camera.
vec3 throughWater(vec3 color, vec3 at) {
  vec3 toEye = normalize(cameraPosition - at);
  vec3 toGlass = (0.5 * size - sign(toEye) * at) / max(abs(toEye), 1e-4);
  float depth = min(min(toGlass.x, toGlass.y), min(toGlass.z, distance(cameraPosition, at)));
  return mix(waterAt(at), color, exp(-1.35 * max(depth, 0.0) / size.y));
}

// Sand or stone, lit from the surface.
vec3 submerged(vec3 color, vec3 normal) {
  float upward = 0.5 + 0.5 * normal.y;
  vec3 light = vec3(0.16, 0.3, 0.38) + vec3(0.55, 0.55, 0.45) * upward * upward * (1.0 + 0.25 * normal.x);
  light += vec3(0.5, 0.62, 0.55) * caustics(place) * smoothstep(0.0, 0.8, normal.y);
  return throughWater(color * light, place);
}
`;
