// The element's attributes, and the way from them to scene keys. Values stay text: the scene
// reader parses them.
import { readOptions } from '../flock/create-flock.js';
import { badValue, FlockError, messageOf } from '../flock/flock-error.js';
import { parameterTypes } from '../flock/generated/schema.js';
import type { FlockOptions } from '../flock/types.js';
import type { Orbit } from '../three/camera/view-types.js';
import { isLookKey, LOOK_KEYS, lookRowOf, parseBoolean } from '../three/look/look-keys.js';

export type Report = (error: FlockError) => void;

/** Attribute names and their values. */
export type Attributes = ReadonlyMap<string, string>;

export function attributeName(key: string): string {
  return key.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
}

export const keyOf = (attribute: string): string =>
  attribute.replace(/-(.)/g, (_, letter: string) => letter.toUpperCase());

// The first three decide how the others are read.
export const SCENE_ATTRIBUTES = [
  ...new Set(['scene', 'preset', 'dimensions', ...Object.keys(parameterTypes), ...LOOK_KEYS]),
].map(attributeName);

export const STATE_ATTRIBUTES = [
  ...['paused', 'interactive', 'controls', 'alt', 'pointer', 'avoid'],
  ...['orbit', 'max-fps', 'max-pixel-ratio'],
];

/** These are read once, as the flock starts. */
export const OPTION_ATTRIBUTES = ['backend', 'threads', 'capacity'];

/** Those that a URL may set. `base-url` says where code is loaded from, so only a page may. */
export const URL_ATTRIBUTES = [...SCENE_ATTRIBUTES, ...STATE_ATTRIBUTES, ...OPTION_ATTRIBUTES];

export const ALL_ATTRIBUTES = [...URL_ATTRIBUTES, 'shape', 'base-url', 'width', 'height'];

/** Where a framework writes `maxSpeed` as an attribute, HTML makes `maxspeed` of it. */
export const aliasOf = (attribute: string): string => attribute.replaceAll('-', '');

/** An empty value, as from an emptied form field, is none, unless that has a meaning of its own. */
export function textOf(element: Element, attribute: string): string | null {
  const text = element.getAttribute(attribute) ?? element.getAttribute(aliasOf(attribute));
  if (text?.trim() !== '') return text;
  return attribute === 'alt' || lookRowOf(keyOf(attribute))?.isSwitch ? text : null;
}

export function isOn(element: Element, attribute: string): boolean {
  const text = element.getAttribute(attribute);
  return text !== null && parseBoolean(text) !== false;
}

export const numbersIn = (text: string): number[] => text.match(/[^\s,;[\]]+/g)?.map(Number) ?? [];

export function ignored(attribute: string, cause: unknown): FlockError {
  return new FlockError(`the attribute ${attribute} was ignored: ${messageOf(cause)}`);
}

/** `absent` without the attribute, and undefined if its value is refused. */
export function positiveNumberOf(
  element: Element,
  attribute: string,
  absent: number,
  report: Report,
): number | undefined {
  const text = textOf(element, attribute);
  if (text === null) return absent;
  if (Number(text) > 0) return Number(text);
  report(ignored(attribute, badValue(keyOf(attribute), 'a number above 0', text)));
  return undefined;
}

/** Undefined if its value is refused. */
export function orbitOf(element: Element, report: Report): Orbit | undefined {
  const text = textOf(element, 'orbit');
  const [right = 0, up = 0, distance = 1, ...rest] = numbersIn(text ?? '');
  if (isFinite(right + up) && distance >= 0.05 && distance <= 3 && rest.length === 0)
    return [right, up, distance];
  const allowed = 'degrees to the right, degrees up, and a distance from 0.05 to 3';
  report(ignored('orbit', badValue('orbit', allowed, text)));
  return undefined;
}

export function optionsOf(element: Element, report: Report): FlockOptions {
  const options = {};
  for (const name of [...OPTION_ATTRIBUTES, 'base-url']) {
    const text = textOf(element, name);
    if (text === null) continue;
    const isNumber = name !== 'base-url' && /\d/.test(text) && !isNaN(+text);
    const option = {
      [keyOf(name)]: isNumber ? +text : name === 'backend' ? text.trim().toLowerCase() : text,
    };
    try {
      readOptions({ ...options, ...option });
      Object.assign(options, option);
    } catch (error) {
      report(ignored(name, error));
    }
  }
  return options;
}

export function sceneAttributesOf(element: Element): Attributes {
  return new Map(
    SCENE_ATTRIBUTES.flatMap((name) => {
      const value = textOf(element, name);
      if (value === null) return [];
      // As `model`, a bare word names the model of flocking, and a URL the creature's.
      return [[name === 'model' && /[./:]/.test(value) ? 'creature-model' : name, value]];
    }),
  );
}

/** The keys that take the place of a scene file's own, as JSON. */
export function overridesOf(attributes: Attributes): string {
  const look: Record<string, string> = {};
  const scene: Record<string, unknown> = { look };
  for (const [name, value] of attributes) {
    const key = keyOf(name);
    if (name !== 'scene') (isLookKey(key) ? look : scene)[key] = value;
  }
  return JSON.stringify(scene);
}
