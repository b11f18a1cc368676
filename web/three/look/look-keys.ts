// One row for each key of a scene's `look`. Its type, default, validation, attribute, property and
// control in the panel all follow from the row. The core stores a look unread.
import type { Scene } from '../../flock/scene.js';
import { isColor, splitColors } from './css-colors.js';

export const MAX_COLORS = 8;
export const DEFAULT_COLOR = '#6fb7ff';
const MAX_TRAILS = 10;

export interface LookRow<Value = unknown, Property = unknown> {
  help: string;
  /** Completes "must be" in the message for a bad value. */
  allowed: string;
  /** Undefined if the text is not allowed. */
  parse: (text: string) => Value | undefined;
  initial: (scene: Scene) => Value;
  /** What the element's property gives for its attribute's text. */
  property: (text: string) => Property | undefined;
  /** The attribute with no value means true, where others would count as absent. */
  isSwitch?: boolean;
  /** It also takes a number, a three.js `Color`, or an array of colours. */
  takesColors?: boolean;
  /** For the panel. With neither, the control takes text. */
  choices?: readonly string[];
  range?: { slider: [number, number]; legal: [number, number] };
}

/** As people, frameworks and URLs write them. A bare attribute is true. */
export function parseBoolean(text: string): boolean | undefined {
  if (/^\s*(false|no|off|0)\s*$/i.test(text)) return false;
  return /^\s*(true|yes|on|1|)\s*$/i.test(text) ? true : undefined;
}

function parseTrails(text: string): number | undefined {
  const seconds = Number(parseBoolean(text) ?? text);
  return seconds >= 0 && seconds <= MAX_TRAILS ? seconds : undefined;
}

const row = <Value, Property>(entry: LookRow<Value, Property>): LookRow<Value, Property> => entry;

/** The first is the default. */
const choice = <Name extends string>(
  choices: readonly [Name, ...Name[]],
  help: string,
): NoInfer<LookRow<Name, Name> & { choices: readonly Name[] }> => ({
  help,
  allowed: `one of ${choices.join(', ')}`,
  parse: (text) => choices.find((name) => name === text.trim().toLowerCase()),
  initial: () => choices[0],
  property: (text) => text as Name,
  choices,
});

/** Empty by default. */
const text = (allowed: string, help: string): LookRow<string, string> => ({
  help,
  allowed,
  parse: (given) => given.trim(),
  initial: () => '',
  property: String,
});

export const FACINGS = ['+z', '-z', '+x', '-x', '+y', '-y'] as const;
export type Facing = (typeof FACINGS)[number];

/** A plus may be left out, and in a URL it turns into a space. */
export const parseFacing = (given: string): Facing | undefined =>
  FACINGS.find((axis) => [axis, axis.replace('+', '')].includes(given.trim().toLowerCase()));

/** In the panel's order. A key's comment is what an editor shows for the element's property. */
export const LOOK = {
  creature: choice(
    ['dart', 'fish', 'shark', 'starling', 'goose', 'gnat', 'swallow'],
    'What each boid is drawn as.',
  ),
  /** The URL of a .glb or .gltf file, which is drawn in place of the creature. */
  creatureModel: text('a URL', 'The URL of a glTF model to draw in place of the creature.'),
  /** One of the model's clips, or else "swim", "flap" or "none". By default its first. */
  clip: text('a name', 'What the model plays: one of its clips, swim, flap or none.'),
  /** The axis along which the model's nose points. */
  facing: {
    ...choice(FACINGS, 'Which way the model’s nose points in its file.'),
    parse: parseFacing,
  },
  /** A creature's length, in world units. */
  creatureSize: row<number, number>({
    help: 'How long a creature is drawn. (units)',
    allowed: 'a number above 0',
    parse: (text) => (Number(text) > 0 && Number.isFinite(Number(text)) ? Number(text) : undefined),
    initial: (scene) => scene.separationRadius,
    property: Number,
    range: { slider: [0.1, 5], legal: [0.001, 10_000] },
  }),
  /** Up to 8 CSS colours. Each boid takes one. */
  color: row<string[], string | readonly string[]>({
    help: `Up to ${MAX_COLORS} colours, such as gold #08f. Each boid takes one.`,
    allowed: `up to ${MAX_COLORS} CSS colours, such as "gold #08f rgb(0 90 90)"`,
    parse(text) {
      const colors = splitColors(text);
      const isValid = colors.length > 0 && colors.length <= MAX_COLORS && colors.every(isColor);
      return isValid ? colors : undefined;
    },
    initial: () => [DEFAULT_COLOR],
    property: String,
    takesColors: true,
  }),
  colorBy: choice(
    ['creature', 'speed', 'heading', 'crowding', 'collisions'],
    'What a boid’s colour shows. For speed and crowding, blue is low and red is high.',
  ),
  scenery: choice(
    ['box', 'aquarium', 'ocean', 'dusk', 'fields', 'glade', 'diagram', 'none'],
    'What the flock is shown in.',
  ),
  /** A CSS colour. */
  background: row<string, string>({
    help: 'A colour in place of the sky, or transparent.',
    allowed: 'a CSS colour, "transparent" or "sky"',
    // '' leaves it to the scenery.
    parse: (text) => (/^\s*sky\s*$/i.test(text) ? '' : isColor(text) ? text.trim() : undefined),
    initial: () => '',
    property: String,
    takesColors: true,
  }),
  camera: choice(
    ['orbit', 'follow', 'ride'],
    'Frame the world, follow the flock, or ride along with one boid.',
  ),
  /** Seconds of each boid's path to draw. True means 1. */
  trails: row<number, number | boolean>({
    help: 'How much of each boid’s path is drawn. (s)',
    allowed: `a number of seconds from 0 to ${MAX_TRAILS}`,
    parse: parseTrails,
    initial: () => 0,
    property: parseTrails,
    isSwitch: true,
    range: { slider: [0, 3], legal: [0, MAX_TRAILS] },
  }),
  /** Whether the world takes the element's shape. */
  fit: row<boolean, boolean>({
    help: 'Whether the world takes the shape of the picture.',
    allowed: 'true or false',
    parse: parseBoolean,
    initial: () => false,
    property: parseBoolean,
    isSwitch: true,
    choices: ['false', 'true'],
  }),
} satisfies Record<string, LookRow>;

type Rows = typeof LOOK;

export type LookKey = keyof Rows;

/** Every key, checked and with its default. */
export type Look = { [Key in keyof Rows]: ReturnType<Rows[Key]['initial']> };

export type LookProperties = {
  [Key in keyof Rows]: NonNullable<ReturnType<Rows[Key]['property']>>;
};

export const LOOK_KEYS = Object.keys(LOOK) as LookKey[];

export const isLookKey = (key: string): key is LookKey => Object.hasOwn(LOOK, key);

export const lookRowOf = (key: string): LookRow | undefined =>
  isLookKey(key) ? LOOK[key] : undefined;

/** Names match in any letter case and with any separators, as in the core's scene reader. */
export const plainName = (name: string): string => name.replace(/[-_ ]/g, '').toLowerCase();

/** Within a look, `model` can only mean the creature's. */
const SPELLINGS = new Map(LOOK_KEYS.map((key) => [plainName(key), key])).set(
  'model',
  'creatureModel',
);

/** With the known keys in their standard spelling. Of two spellings of a key, the later counts. */
export const respelled = (look: Scene['look']): Record<string, unknown> =>
  Object.fromEntries(
    Object.entries(look).map(([written, value]) => [
      SPELLINGS.get(plainName(written)) ?? written,
      value,
    ]),
  );
