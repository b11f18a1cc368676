/** GLSL for chance that depends on place. Each function gives 0 to 1. */
export const NOISE = /* glsl */ `
float grain(vec3 at) {
  uvec3 cell = uvec3(ivec3(floor(at))) * uvec3(2654435761u, 2246822519u, 3266489917u);
  uint bits = cell.x ^ cell.y ^ cell.z;
  bits = (bits ^ bits >> 15) * 668265263u;
  return float(bits >> 8) / 16777216.0;
}

float grain(vec2 at) { return grain(vec3(at, 1.0)); }

float swell(vec2 at) {
  vec2 part = smoothstep(0.0, 1.0, fract(at));
  vec2 cell = floor(at);
  return mix(mix(grain(cell), grain(cell + vec2(1, 0)), part.x), mix(grain(cell + vec2(0, 1)), grain(cell + 1.0), part.x), part.y);
}

float billow(vec2 at) {
  const mat2 finer = mat2(1.7, 1.2, -1.2, 1.7);
  return 0.53 * swell(at) + 0.27 * swell(finer * at) + 0.13 * swell(finer * finer * at) + 0.07 * swell(finer * finer * finer * at);
}
`;
