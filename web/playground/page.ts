import { messageOf } from '../flock/flock-error.js';

/** As a guest in an iframe, it shows only the flock and takes no input from the page around it. */
export const isBare = new URLSearchParams(location.search).get('interface') === 'hidden';

export function find<Kind extends Element>(selector: string, kind: new () => Kind): Kind {
  const element = document.querySelector(selector);
  if (!(element instanceof kind)) throw new Error(`the page has no ${selector}`);
  return element;
}

export const byId = (id: string): HTMLElement => find(`#${id}`, HTMLElement);

export function withText(tag: string, text: string): HTMLElement {
  return Object.assign(document.createElement(tag), { textContent: text });
}

/** One entry of a description list. */
export function entry(term: string, value: string, color?: string): HTMLElement {
  const row = document.createElement('div');
  row.append(withText('dt', term), withText('dd', value));
  if (color) row.style.setProperty('--swatch', color);
  return row;
}

export const keyInWords = (key: string): string =>
  key.replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`);

export const threadsText = (threads: number): string =>
  threads === 1 ? '1 thread' : `${threads} threads`;

const ICONS = { Pause: 'M7 4v12M13 4v12', Play: 'M6.5 4v12l9-6z' };

export function showPlayState(button: HTMLElement, playing: boolean): void {
  const action = playing ? 'Pause' : 'Play';
  if (button.getAttribute('aria-label') === action) return;
  button.setAttribute('aria-label', action);
  button.querySelector('path')?.setAttribute('d', ICONS[action]);
}

function toast(text: string, kind: string, seconds: number): HTMLElement {
  const item = Object.assign(withText('li', text), { className: kind });
  const list = byId('problems');
  // A held key may bring the same one many times.
  if (list.lastChild?.textContent === text) list.lastChild.remove();
  list.append(item);
  setTimeout(item.remove.bind(item), 1000 * seconds);
  item.addEventListener('click', item.remove.bind(item));
  return item;
}

export function showProblem(problem: unknown): void {
  // An iframe's mistakes are for its author, not for the visitors.
  if (isBare) console.error(`Flockwork: ${messageOf(problem)}`);
  else toast(messageOf(problem), 'problem', 12);
}

/** Each of `actions` gets a button. */
export function showNotice(text: string, actions: Record<string, () => unknown> = {}): void {
  const item = toast(text, 'notice', Object.keys(actions).length > 0 ? 12 : 3);
  for (const [name, action] of Object.entries(actions))
    item.appendChild(withText('button', name)).addEventListener('click', guarded(action));
}

/** A listener that shows the visitor whatever goes wrong in `action`. */
export const guarded =
  <Given extends unknown[]>(action: (...given: Given) => unknown) =>
  (...given: Given): void => {
    new Promise((resolve) => {
      resolve(action(...given));
    }).catch(showProblem);
  };

export function onClick(id: string, action: (event: MouseEvent) => unknown): void {
  byId(id).addEventListener('click', guarded(action));
}

/** Calls `action` for a press that ends where it began, as opposed to a drag. */
export function onTap(
  target: HTMLElement,
  action: (up: PointerEvent, down: PointerEvent) => unknown,
): void {
  let down: PointerEvent | undefined;
  target.addEventListener(
    'pointerdown',
    (event) => (down = event.isPrimary && event.button === 0 ? event : undefined),
    // A finger that steers is kept from the camera, but may still tap.
    true,
  );
  target.addEventListener('pointerup', (event) => {
    if (down && Math.hypot(event.x - down.x, event.y - down.y) < 6) guarded(action)(event, down);
    down = undefined;
  });
}

export function download(name: string, content: BlobPart): void {
  const href = URL.createObjectURL(content instanceof Blob ? content : new Blob([content]));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(URL.revokeObjectURL.bind(URL, href), 60_000);
}
