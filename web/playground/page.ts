export function byId(id: string): HTMLElement {
  const element = document.getElementById(id);
  if (!element) throw new Error(`the page has no #${id}`);
  return element;
}

const PROBLEM_MS = 12_000;

export function showProblem(message: string): void {
  const item = byId('problems').appendChild(document.createElement('li'));
  item.textContent = message;
  setTimeout(item.remove.bind(item), PROBLEM_MS);
}
