// From an element's attributes to scene keys. Values stay text: the scene reader parses them.
import { readOptions } from '../flock/create-flock.js';
import { FlockError, messageOf } from '../flock/flock-error.js';
import { parameters } from '../flock/generated/schema.js';
import type { FlockOptions } from '../flock/types.js';
import { LOOK_KEYS } from '../three/look.js';

export function attributeName(key: string): string {
  return key.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
}

// These two decide how the others are read, so they go first.
const sceneKeys = ['preset', 'dimensions', ...parameters.map(({ name }) => name)];
const keyOfAttribute = new Map(
  [...sceneKeys, ...LOOK_KEYS].map((key) => [attributeName(key), key]),
);

export const SCENE_ATTRIBUTES = [...keyOfAttribute.keys()];

export const STATE_ATTRIBUTES = ['paused', 'interactive', 'controls', 'alt', 'pointer', 'avoid'];

/** These are read once, as the flock starts. */
export const OPTION_ATTRIBUTES = ['threads', 'capacity'];

export function ignored(attribute: string, cause: unknown): FlockError {
  return new FlockError(`the attribute ${attribute} was ignored: ${messageOf(cause)}`);
}

export function optionsOf(element: Element, report: (error: FlockError) => void): FlockOptions {
  const options = {};
  for (const name of OPTION_ATTRIBUTES) {
    const text = element.getAttribute(name);
    if (text === null) continue;
    const option = { [name]: /\d/.test(text) && !isNaN(+text) ? +text : text };
    try {
      readOptions(option);
      Object.assign(options, option);
    } catch (error) {
      report(ignored(name, error));
    }
  }
  return options;
}

/** Attribute names and their values. */
export type Attributes = ReadonlyMap<string, string>;

export function sceneAttributesOf(element: Element): Attributes {
  return new Map(
    SCENE_ATTRIBUTES.flatMap((name) => {
      const value = element.getAttribute(name);
      return value === null ? [] : [[name, value]];
    }),
  );
}

/** A scene file's text. With `whole`, keys that have no attribute go back to the preset's values. */
export function sceneOf(attributes: Attributes, whole: boolean): string {
  const look: Record<string, string> = {};
  const scene: Record<string, unknown> = whole ? { preset: null, look } : { look };
  for (const [name, value] of attributes) {
    const key = keyOfAttribute.get(name) ?? name;
    (LOOK_KEYS.some((lookKey) => lookKey === key) ? look : scene)[key] = value;
  }
  return JSON.stringify(scene);
}
