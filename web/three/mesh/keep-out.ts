// Parts of the picture in which no boid is drawn.
import { Vector2, Vector4, type Box2 } from 'three';

export const MAX_KEEP_OUTS = 8;

export interface KeepOutUniforms {
  /** Centre and half size, in normalised device coordinates. */
  keepOuts: { value: Vector4[] };
  keepOutCount: { value: number };
  /** Whether boids are drawn to one side of them, rather than only hidden. */
  keepOutDeflects: { value: boolean };
}

export const keepOutUniforms = (): KeepOutUniforms => ({
  keepOuts: { value: Array.from({ length: MAX_KEEP_OUTS }, () => new Vector4()) },
  keepOutCount: { value: 0 },
  keepOutDeflects: { value: false },
});

export const KEEP_OUT_UNIFORMS = /* glsl */ `
uniform vec4 keepOuts[${MAX_KEEP_OUTS}];
uniform int keepOutCount;
uniform bool keepOutDeflects;
`;

/** `keepOut` may move `place`, and returns the share of `radius` that fits there. */
export const KEEP_OUT = /* glsl */ `${KEEP_OUT_UNIFORMS}
float keepOut(inout vec3 place, float radius) {
  if (keepOutCount == 0) return 1.0;
  vec4 clip = projectionMatrix * viewMatrix * vec4(place, 1.0);
  if (clip.w <= 0.0) return 0.0;
  vec2 perUnit = vec2(projectionMatrix[0][0], projectionMatrix[1][1]) / clip.w;
  vec2 spot = clip.xy / clip.w;
  float shown = 1.0;
  // Outward from the centre, keeping areas. One that crosses the centre fades out and in.
  for (int at = 0; at < keepOutCount && keepOutDeflects; at++) {
    vec2 offset = spot - keepOuts[at].xy;
    vec2 share = offset / (keepOuts[at].zw + radius * perUnit);
    share *= share;
    float squared = sqrt(length(share * share)) + 1e-9;
    spot += offset * (sqrt(1.0 + 1.0 / squared) - 1.0);
    shown *= smoothstep(0.0, 0.03, squared);
  }
  for (int at = 0; at < keepOutCount; at++) {
    vec2 gap = (abs(spot - keepOuts[at].xy) - keepOuts[at].zw) / perUnit;
    shown = min(shown, length(max(gap, 0.0)) / radius);
  }
  place += vec3((spot - clip.xy / clip.w) / perUnit, 0.0) * mat3(viewMatrix);
  return shown;
}
`;

const areaOf = (box: Box2): number => (box.max.x - box.min.x) * (box.max.y - box.min.y);

/** Joins those that leave little between them, and more if there are still too many. */
function merged(given: readonly Box2[]): Box2[] {
  const boxes: Box2[] = [];
  for (const box of given) {
    const waste = boxes.map(
      (other) => areaOf(other.clone().union(box)) / (areaOf(other) + areaOf(box)),
    );
    const least = Math.min(...waste);
    if (least < 1.6 || boxes.length === MAX_KEEP_OUTS) boxes[waste.indexOf(least)]?.union(box);
    else boxes.push(box.clone());
  }
  return boxes;
}

/** Without `deflects`, obstacles keep boids out, and this only hides a wing that strays. */
export function setKeepOuts(
  uniforms: KeepOutUniforms,
  boxes: readonly Box2[],
  deflects: boolean,
): void {
  const chosen = deflects ? merged(boxes) : boxes.slice(0, MAX_KEEP_OUTS);
  chosen.forEach((box, at) => {
    const { x, y } = box.getCenter(new Vector2());
    uniforms.keepOuts.value[at]?.set(x, y, box.max.x - x, box.max.y - y);
  });
  uniforms.keepOutCount.value = chosen.length;
  uniforms.keepOutDeflects.value = deflects;
}
