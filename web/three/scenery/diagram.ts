import { AmbientLight, Mesh, MeshBasicMaterial, PlaneGeometry } from 'three';
import { outline } from './plain.js';
import { painted, type Scenery, type Setting } from './scenery.js';

const GRID = /* glsl */ `
float lines(vec2 at) {
  vec2 pixels = abs(fract(at + 0.5) - 0.5) / fwidth(at);
  return 1.0 - min(1.0, min(pixels.x, pixels.y));
}

vec4 paint() {
  vec2 at = place.xy / size.y;
  return vec4(vec3(0.067, 0.09, 0.13) + vec3(0.6, 0.75, 1.0) * (0.035 * lines(at * 30.0) + 0.05 * lines(at * 6.0)), 1.0);
}`;

/** Squared paper and flat colours. */
export function diagram(setting: Setting): Scenery {
  const { x, y, z } = setting.size;
  const paper = new PlaneGeometry(x, y).translate(0, 0, -z / 2);
  return {
    objects: [
      new AmbientLight(0xffffff, Math.PI),
      new Mesh(paper, painted(setting, GRID)),
      outline(setting.size, 0x8fb0d8, 0.3),
    ],
    sky: 'vec3 sky(vec3 direction) { return vec3(0.035, 0.047, 0.07); }',
    solid: new MeshBasicMaterial({ color: 0x8497b3 }),
  };
}
