import { OPTION_ATTRIBUTES, SCENE_ATTRIBUTES, STATE_ATTRIBUTES } from '../element/attributes.js';

/** Keys that other sites add to links. */
const TRACKING = /^(utm_.*|.*clid|ref)$/;

const plain = (name: string): string => name.replace(/[-_]/g, '').toLowerCase();

/** Gives the element the URL's keys as attributes, and returns the keys that are not attributes. */
export function applyUrl(element: Element, query: URLSearchParams): [key: string, value: string][] {
  const attributes = [...SCENE_ATTRIBUTES, ...STATE_ATTRIBUTES, ...OPTION_ATTRIBUTES];
  element.setAttribute('preset', 'aquarium');
  return [...query].filter(([key, value]) => {
    const name = attributes.find((attribute) => plain(attribute) === plain(key));
    if (name) element.setAttribute(name, value);
    return !name && key !== 'interface' && !TRACKING.test(key);
  });
}
