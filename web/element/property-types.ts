import type { PresetName } from '../flock/generated/schema.js';
import type { Scene, SceneKeys } from '../flock/scene.js';
import type { LookProperties } from '../three/look/look-keys.js';

interface Values
  extends Omit<SceneKeys, 'version' | 'preset' | 'look' | 'meshes' | 'model'>, LookProperties {
  /** The URL of a scene file, or a scene's keys. Other attributes take the place of its keys. */
  scene: string | SceneKeys;
  preset: PresetName;
  /** The model of flocking. A URL stands for `creatureModel`. */
  model: Scene['model'] | (string & {});
  /** What the flock forms: a text, SVG markup, or the URL of a picture or a model. */
  shape: string;
  /** The picture's description. Empty for a decoration. */
  alt: string;
  pointer: 'flee' | 'attract' | 'none';
  /** A CSS selector for the elements to fly around. */
  avoid: string;
  /** From the usual view: degrees to the right, degrees up, and a share of its distance. */
  orbit: readonly [right: number, up?: number, distance?: number];
  /** The most pictures to draw in a second. */
  maxFps: number;
  /** The most device pixels to draw for each CSS pixel. */
  maxPixelRatio: number;
  backend: 'cpu' | 'gpu' | 'auto';
  threads: number;
  capacity: number;
  /** A folder with copies of the files in `dist/lib/generated`. */
  baseUrl: string;
  width: number;
  height: number;
}

/** Each reads and writes its attribute, and is undefined without it. */
export type BoidFlockProperties = { -readonly [Key in keyof Values]-?: Values[Key] | undefined } & {
  paused: boolean;
  interactive: boolean;
  controls: boolean;
};

type KebabCase<Name> = Name extends `${infer First}${infer Rest}`
  ? `${First extends Lowercase<First> ? First : `-${Lowercase<First>}`}${KebabCase<Rest>}`
  : '';

/** Numbers and lists may be written as text too. */
type OrText<Value> = string extends Value
  ? Value
  : [Extract<Value, string>] extends [never]
    ? Value | string
    : Value;

/** What a template may put on the tag: each property, by its own name or its attribute's. */
export type BoidFlockAttributes = {
  [Key in keyof BoidFlockProperties as Key | KebabCase<Key>]?:
    OrText<BoidFlockProperties[Key]> | undefined;
};
