// The page's URL: single keys in its query, and a whole scene in its fragment.
import { keyOf, numbersIn, SCENE_ATTRIBUTES, URL_ATTRIBUTES } from '../../element/attributes.js';
import type { Flock, Scene } from '../../index.js';
import { colorText } from '../../three/look/css-colors.js';
import { lookRowOf, plainName, respelled } from '../../three/look/look-keys.js';
import {
  areEqual,
  isPicture,
  MAX_WORD_LENGTH,
  POINTERS,
  USUAL_ORBIT,
  type SceneDocument,
} from '../document/document.js';
import { meshNameOf, NO_MESHES } from '../document/meshes.js';
import { showProblem } from '../page.js';
import { withoutDroppedModel } from '../edit/creature-model.js';
import { decodeScene, encodeScene } from './link-format.js';

type Entry = [key: string, value: unknown];

/** The page's own keys, and those that other sites add to links. */
const NOT_FOR_THE_FLOCK = /^(interface|word|shape|spawned|utm_.*|.*clid|ref)$/;
const FRAGMENT = '#scene=';

const attributeFor = (key: string): string | undefined =>
  URL_ATTRIBUTES.find((name) => plainName(name) === plainName(key));

/** Throws if it is damaged. */
export const sceneIn = ({ hash }: URL | Location): Record<string, unknown> | undefined =>
  hash.startsWith(FRAGMENT) ? decodeScene(hash.slice(FRAGMENT.length)) : undefined;

function linkedScene(): Record<string, unknown> | undefined {
  try {
    return sceneIn(location);
  } catch (error) {
    showProblem(error);
    return undefined;
  }
}

function entriesOfUrl(): Entry[] {
  const query = new URLSearchParams(location.search);
  if (query.get('pointer') === 'steer') query.set('pointer', 'none');
  const linked = linkedScene();
  // Someone who types another preset into the query means that one.
  const isOverruled = query.has('preset') && query.get('preset') !== linked?.preset;
  if (query.has('scene')) return [...query];
  if (!linked || isOverruled) return [['preset', 'aquarium'], ...query];
  const { meshes, ...scene } = linked;
  const look = Object.entries(respelled((scene.look ?? {}) as Scene['look'])).map(
    ([key, value]): Entry => (attributeFor(key) ? [key, value] : ['look', { [key]: value }]),
  );
  const keys = Object.entries(scene).filter(
    ([key, value]) => !['look', 'version', 'shape'].includes(key) && value !== null,
  );
  // Meshes have no attribute of their own.
  if (meshes) keys.push(['scene', { meshes }]);
  return [...keys, ...look, ...query];
}

/** Gives the element the URL's keys as attributes, and returns those that are not attributes. */
export function applyUrl(element: Element): Entry[] {
  return entriesOfUrl().filter(([key, value]) => {
    const name = attributeFor(key);
    const textOf = lookRowOf(keyOf(name ?? ''))?.takesColors ? colorText : JSON.stringify;
    if (name) element.setAttribute(name, typeof value === 'string' ? value : textOf(value));
    return !name && !NOT_FOR_THE_FLOCK.test(key);
  });
}

/** For a key that is no attribute. The scene reader knows some, such as `look`. */
export async function applyOtherKey(flock: Flock, [key, value]: Entry): Promise<void> {
  const { nearestAttribute } = await import('../../element/nearest-attribute.js');
  const meant = key === 'look' ? undefined : attributeFor(nearestAttribute(key) ?? '');
  if (meant) throw new Error(`unknown key "${key}" in the URL; did you mean "${meant}"?`);
  await flock.set({ [key]: value });
}

function pictureIn(url: URL): string | undefined {
  try {
    const shape = sceneIn(url)?.shape;
    return isPicture(shape) ? (shape as string) : undefined;
  } catch {
    // Whoever reads the link's scene reports the damage.
    return undefined;
  }
}

/** All of a document but its scene, which has `count` boids. The element reports a bad value. */
export function extrasIn(url: URL, count: number): Omit<SceneDocument, 'keys' | 'meshes'> {
  const { searchParams: query, hash } = url;
  const valueOf = (name: string): string =>
    [...query].findLast(([key]) => plainName(key) === name)?.[1] ?? '';
  const spawned = hash && !query.has('count') ? Math.trunc(Number(valueOf('spawned'))) || 0 : 0;
  const [right = 0, up = 0, distance = 1] = numbersIn(valueOf('orbit'));
  const pointer = valueOf('pointer').trim().toLowerCase();
  return {
    spawned: spawned <= count && spawned > -1e7 ? spawned : 0,
    word: pictureIn(url) ?? (valueOf('word') || valueOf('shape')).slice(0, MAX_WORD_LENGTH),
    pointer: POINTERS.find((name) => name === pointer) ?? 'none',
    orbit:
      isFinite(right + up) && distance >= 0.05 && distance <= 3
        ? [right, up, distance]
        : USUAL_ORBIT,
  };
}

/** Whoever opens what is shared may have no GPU. */
export const sharedBackend = (): 'auto' | null =>
  /[?&]backend=(gpu|auto)\b/i.test(location.search) ? 'auto' : null;

interface Linkable {
  document: SceneDocument;
  scene: Scene;
}

/** The page's address for a document, without the keys that are only about this visit. */
export function linkTo({ document, scene }: Linkable): URL {
  const { spawned, word, pointer, orbit, meshes } = document;
  const url = Object.assign(new URL(location.href), { search: '' });
  const query = {
    preset: scene.preset,
    spawned,
    word: !isPicture(word) && word,
    pointer: pointer !== 'none' && pointer,
    backend: sharedBackend(),
    orbit: !areEqual(orbit, USUAL_ORBIT) && orbit.join(' '),
  };
  for (const [key, value] of Object.entries(query))
    if (value) url.searchParams.set(key, String(value));
  url.hash =
    FRAGMENT +
    encodeScene({ ...withoutDroppedModel(scene), ...(isPicture(word) && { shape: word }) }, meshes);
  return url;
}

/** Without the obstacles whose meshes are too large for it, of which `onLoss` is told. */
function leanLinkTo({ document, scene }: Linkable, onLoss?: () => void): URL {
  try {
    return linkTo({ document, scene });
  } catch (error) {
    if (document.meshes.size === 0) throw error;
    onLoss?.();
    const obstacles = scene.obstacles.filter((one) => !document.meshes.has(meshNameOf(one) ?? ''));
    return linkTo({ document: { ...document, meshes: NO_MESHES }, scene: { ...scene, obstacles } });
  }
}

/** For the address bar, with this visit's keys, such as `threads`. */
export function addressOf(linkable: Linkable, onLoss?: () => void): URL {
  const url = leanLinkTo(linkable, onLoss);
  for (const [key, value] of new URLSearchParams(location.search)) {
    const name = attributeFor(key);
    if (name && ![...SCENE_ATTRIBUTES, 'pointer', 'orbit'].includes(name))
      url.searchParams.set(key, value);
  }
  return url;
}
