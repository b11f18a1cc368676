// A document as code for another page.
import { isLookKey } from '../../three/look/look-keys.js';
import { attributeName } from '../../element/attributes.js';
import { areEqual, elementPointer, USUAL_ORBIT } from '../document/document.js';
import { withMeshes } from '../document/meshes.js';
import type { Store } from '../document/store.js';
import { withoutDroppedModel } from '../edit/creature-model.js';
import { requireLinkable } from './link-format.js';
import { linkTo, sharedBackend } from './url.js';

const escaped = (text: string): string =>
  text.replaceAll('&', '&amp;').replaceAll('"', '&quot;').replaceAll('<', '&lt;');

/** The element's properties that differ from its preset's, or from its own defaults. */
function propertiesOf({
  document: { keys, spawned, word, pointer, orbit, meshes },
  scene,
  live,
}: Store): [string, unknown][] {
  requireLinkable(meshes);
  const { size, home } = scene;
  // A tag that gives a count gets no more boids for its shape.
  const count = 'count' in keys ? (live.layer.count ?? scene.count) : scene.count;
  // The element would derive these from a count that the document did not.
  const pinned = (spawned !== 0 || count !== scene.count) && {
    count,
    size,
    ...(home !== 0 && { home }),
  };
  const { look = {}, ...own } = withoutDroppedModel({ ...keys, ...pinned });
  return [
    ...Object.entries(own),
    ...Object.entries(look).filter(([key]) => isLookKey(key)),
    ['shape', word.trim() || null],
    ['scene', meshes.size > 0 ? JSON.stringify(withMeshes({}, meshes)) : null],
    ['pointer', pointer === 'flee' ? null : elementPointer(pointer)],
    ['backend', sharedBackend()],
    ['orbit', areEqual(orbit, USUAL_ORBIT) ? null : orbit],
  ].filter((entry): entry is [string, unknown] => entry[1] !== null);
}

function asText(value: unknown): string {
  if (typeof value === 'string') return value;
  const isFlat = Array.isArray(value) && value.length > 0 && typeof value[0] !== 'object';
  return isFlat ? value.join(' ') : JSON.stringify(value);
}

function tag(store: Store): string {
  const attributes = propertiesOf(store).map(([key, value]) => {
    const text = asText(value);
    // JSON reads better in single quotes.
    const isJson = text.includes('"') && !/['&<]/.test(text);
    return ` ${attributeName(key)}=${isJson ? `'${text}'` : `"${escaped(text)}"`}`;
  });
  return `<script type="module" src="boid-flock.js"></script>\n<boid-flock${attributes.join('')}></boid-flock>`;
}

function react(store: Store): string {
  // As text, lists also survive React 18 and rendering on a server.
  const props = propertiesOf(store).map(([key, value]) => {
    const text = asText(value);
    if (typeof value === 'number') return ` ${key}={${text}}`;
    return /["&\n]/.test(text) ? ` ${key}={${JSON.stringify(text)}}` : ` ${key}="${text}"`;
  });
  return `'use client';\nimport 'flockwork/element';\n\nexport function Flock() {\n  return <boid-flock${props.join('')} />;\n}`;
}

function iframe(store: Store): string {
  const url = linkTo(store);
  url.searchParams.set('pointer', store.document.pointer);
  url.searchParams.set('interface', 'hidden');
  const style = 'width: 100%; aspect-ratio: 16 / 9; border: 0; color-scheme: normal';
  return `<iframe src="${escaped(url.href)}" title="A flock" allow="cross-origin-isolated" style="${style}"></iframe>`;
}

export const SNIPPETS = {
  link: {
    write: (store: Store) => linkTo(store).href,
    help: 'It holds the scene, the word, the pointer and the view.',
  },
  iframe: { write: iframe, help: 'Paste it into any page. It needs nothing else.' },
  tag: { write: tag, help: 'Host the package’s folder dist/embed, and point the script at it.' },
  react: { write: react, help: 'Install the packages flockwork and three.' },
};
