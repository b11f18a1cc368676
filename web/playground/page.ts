import { messageOf } from '../flock/flock-error.js';

export function find<Kind extends HTMLElement>(selector: string, kind: new () => Kind): Kind {
  const element = document.querySelector(selector);
  if (!(element instanceof kind)) throw new Error(`the page has no ${selector}`);
  return element;
}

export const byId = (id: string): HTMLElement => find(`#${id}`, HTMLElement);

export function withText(tag: string, text: string): HTMLElement {
  return Object.assign(document.createElement(tag), { textContent: text });
}

const PROBLEM_MS = 12_000;

export function showProblem(problem: unknown): void {
  const item = withText('li', messageOf(problem));
  const list = byId('problems');
  // A held key may bring the same one many times.
  if (list.lastChild?.textContent === item.textContent) list.lastChild.remove();
  list.append(item);
  setTimeout(item.remove.bind(item), PROBLEM_MS);
}
