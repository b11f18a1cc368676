// One description of a struct gives both its WGSL and its bytes, so that the two cannot differ.

/** How many numbers each takes. A column of a matrix has a fourth, which is not used. */
const LENGTHS = { u32: 1, f32: 1, vec3u: 3, vec3f: 3, mat3x3f: 12, mat4x4f: 16 };

export type FieldType = keyof typeof LENGTHS | `array<vec4${'u' | 'f'}, ${number}>`;

type Values<Types> = {
  [Name in keyof Types]: Types[Name] extends 'u32' | 'f32' ? number : readonly number[];
};

/** What a struct is packed from. */
export type ValuesOf<Own> = Own extends Struct<infer Types> ? Values<Types> : never;

const roundUp = (value: number, unit: number): number => Math.ceil(value / unit) * unit;

export class Struct<const Types extends Record<string, FieldType>> {
  readonly wgsl: string;
  private readonly fields: { name: keyof Types; at: number; isWhole: boolean }[] = [];
  private readonly words: number;

  constructor(name: string, types: Types) {
    const entries = Object.entries(types);
    this.wgsl = `struct ${name} { ${entries.map((entry) => entry.join(': ')).join(', ')} }`;
    let [end, alignment] = [0, 1];
    for (const [field, type] of entries) {
      const length =
        type in LENGTHS
          ? LENGTHS[type as keyof typeof LENGTHS]
          : 4 * parseInt(type.split(',')[1] ?? '');
      const own = length === 1 ? 1 : 4;
      const at = roundUp(end, own);
      this.fields.push({ name: field, at, isWhole: type.includes('u') });
      [end, alignment] = [at + length, Math.max(alignment, own)];
    }
    this.words = roundUp(end, alignment);
  }

  get bytes(): number {
    return 4 * this.words;
  }

  /** An array of them. It is never empty, because a binding may not be. */
  pack(list: readonly Values<Types>[]): ArrayBuffer {
    const buffer = new ArrayBuffer(this.bytes * Math.max(1, list.length));
    const [wholes, floats] = [new Uint32Array(buffer), new Float32Array(buffer)];
    for (const [index, values] of list.entries()) {
      for (const { name, at, isWhole } of this.fields)
        (isWhole ? wholes : floats).set(
          [values[name] as number | number[]].flat(),
          index * this.words + at,
        );
    }
    return buffer;
  }
}
