// The keys of a scene's `look`. The core stores them unread; this is where they are checked.
import { Color } from 'three';
import { badValue, type FlockError } from '../flock/flock-error.js';
import type { LookKey } from '../flock/generated/schema.js';
import type { Scene } from '../flock/scene.js';

export const LOOK_CHOICES = {
  creature: ['dart', 'fish', 'starling', 'goose', 'gnat'],
  colorBy: ['creature', 'speed', 'heading', 'crowding', 'collisions'],
  scenery: ['box', 'aquarium', 'ocean', 'dusk', 'fields', 'glade', 'diagram', 'none'],
  camera: ['orbit', 'follow', 'ride'],
} as const;

type Choices = { -readonly [Key in keyof typeof LOOK_CHOICES]: (typeof LOOK_CHOICES)[Key][number] };

export interface Look extends Choices {
  /** Each boid takes one of them. */
  color: Color[];
  /** A creature's length, in world units. */
  creatureSize: number;
  /** Seconds of each boid's path to draw. */
  trails: number;
  /** Undefined leaves it to the scenery. */
  background: Color | 'transparent' | undefined;
}

export const MAX_COLORS = 8;
const MAX_TRAILS = 10;

/** The colour of a boid that has had `from` collisions or more. */
export const COLLISION_COLORS = [
  { from: 0, color: '#2fd46b' },
  { from: 4, color: '#ffd92e' },
  { from: 8, color: '#ff3b30' },
] as const;

interface Reader<Value> {
  allowed: string;
  /** Undefined if the text is not allowed. */
  parse(text: string): Value | undefined;
  initial(scene: Scene): Value;
}

function parseColor(text: string): Color | undefined {
  const name = text.trim().toLowerCase();
  const forms =
    /^(#[\da-f]{3}|#[\da-f]{6}|rgb\((\s*\d+\s*,){2}\s*\d+\s*\)|hsl\(\s*[\d.]+\s*(,\s*[\d.]+%\s*){2}\))$/;
  return Object.hasOwn(Color.NAMES, name) || forms.test(name) ? new Color(name) : undefined;
}

function choice<Name extends string>(names: readonly [Name, ...Name[]]): Reader<Name> {
  return {
    allowed: `one of ${names.join(', ')}`,
    parse: (text) => names.find((name) => name === text.trim().toLowerCase()),
    initial: () => names[0],
  };
}

const READERS: { [Key in LookKey]: Reader<Look[Key]> } = {
  creature: choice(LOOK_CHOICES.creature),
  colorBy: choice(LOOK_CHOICES.colorBy),
  scenery: choice(LOOK_CHOICES.scenery),
  camera: choice(LOOK_CHOICES.camera),
  color: {
    allowed: `up to ${MAX_COLORS} colours, such as "gold #08f rgb(0, 90, 90)"`,
    parse(text) {
      const colors = (text.match(/[^\s,(]+(\([^)]*\))?/g) ?? []).map(parseColor);
      const isValid = colors.length > 0 && colors.length <= MAX_COLORS;
      return isValid && colors.every((color) => color !== undefined) ? colors : undefined;
    },
    initial: () => [new Color('#6fb7ff')],
  },
  creatureSize: {
    allowed: 'a number above 0',
    parse: (text) => (Number(text) > 0 && Number.isFinite(Number(text)) ? Number(text) : undefined),
    initial: (scene) => scene.separationRadius,
  },
  trails: {
    allowed: `a number of seconds from 0 to ${MAX_TRAILS}`,
    parse(text) {
      // The bare attribute turns them on.
      const seconds = text === '' ? 1 : Number(text);
      return seconds >= 0 && seconds <= MAX_TRAILS ? seconds : undefined;
    },
    initial: () => 0,
  },
  background: {
    allowed: 'a colour or "transparent"',
    parse: (text) =>
      text.trim().toLowerCase() === 'transparent' ? 'transparent' : parseColor(text),
    initial: () => undefined,
  },
};

export const LOOK_KEYS = Object.keys(READERS) as (keyof Look)[];

/** A bad value is passed to `report` and replaced by the default. Unknown keys are left alone. */
export function readLook(scene: Scene, report?: (error: FlockError, key: string) => void): Look {
  const entries = LOOK_KEYS.map((key) => {
    const reader = READERS[key];
    const given = scene.look[key];
    if (given === undefined) return [key, reader.initial(scene)];
    const isPlain = typeof given === 'string' || typeof given === 'number' || Array.isArray(given);
    const value = isPlain ? reader.parse(String(given)) : undefined;
    if (value === undefined) report?.(badValue(key, reader.allowed, given), key);
    return [key, value ?? reader.initial(scene)];
  });
  return Object.fromEntries(entries) as Look;
}
