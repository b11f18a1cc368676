import { Vector3, type BufferGeometry } from 'three';

/** What a speck must know of a shape, to look as that would from far away. */
export interface Outline {
  corners: number;
  length: number;
  /** What it covers on average, as a share of its length squared. */
  area: number;
  /** The mean of its vertex colours. */
  shade: number;
}

/** The index of each corner of each triangle. */
export function cornersOf(geometry: BufferGeometry): Uint32Array<ArrayBuffer> {
  const { index, attributes } = geometry;
  if (index) return new Uint32Array(index.array);
  return new Uint32Array(attributes.position?.count ?? 0).map((_, at) => at);
}

export function measure(geometry: BufferGeometry): Outline {
  const corners = cornersOf(geometry);
  const { position, color } = geometry.attributes;
  const [a, b, c] = [new Vector3(), new Vector3(), new Vector3()];
  let [radius, surface, shades] = [1e-6, 0, 0];
  for (let at = 0; position && at + 2 < corners.length; at += 3) {
    for (const [corner, point] of [a, b, c].entries()) {
      point.fromBufferAttribute(position, corners[at + corner] as number);
      radius = Math.max(radius, point.length());
    }
    const own = b.sub(a).cross(c.sub(a)).length() / 2;
    surface += own;
    shades += own * (color?.getY(corners[at] as number) ?? 1);
  }
  // From a random side, a fin shows a half of its surface, and a closed body a quarter.
  const area = (0.4 * surface) / (2 * radius) ** 2;
  return { corners: corners.length, length: 2 * radius, area, shade: shades / surface || 1 };
}
