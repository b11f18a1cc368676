// The buttons, and the keys that do the same.
import type { Flock } from '../flock/types.js';
import { byId, find, showProblem } from './page.js';

/** How long the button that brings the interface back stays after the pointer has rested. */
const REMINDER_MS = 2000;

function toggleInterface(): void {
  const show = byId('show');
  const hadFocus = document.activeElement !== document.body;
  byId('interface').hidden = show.hidden;
  show.hidden = !show.hidden;
  show.classList.remove('awake');
  if (hadFocus) (show.hidden ? byId('hide') : show).focus();
}

function addHiding(): void {
  const show = byId('show');
  byId('hide').addEventListener('click', toggleInterface);
  show.addEventListener('click', toggleInterface);
  let timer: number | undefined;
  const remind = (): void => {
    show.classList.add('awake');
    clearTimeout(timer);
    timer = window.setTimeout(() => {
      show.classList.remove('awake');
    }, REMINDER_MS);
  };
  addEventListener('pointermove', remind);
  addEventListener('pointerdown', remind);
}

function spawn(flock: Flock): void {
  const input = find('#spawn-count', HTMLInputElement);
  if (!input.reportValidity()) return;
  const position = flock.scene.start === 'group' ? undefined : ([0, 0, 0] as const);
  flock.spawn(input.valueAsNumber, position).catch(showProblem);
}

function onKey(event: KeyboardEvent, flock: Flock): void {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const [target] = event.composedPath();
  const isOn = (selector: string): boolean => target instanceof Element && target.matches(selector);
  // A focused control keeps the keys that it has a use for.
  if (isOn('input:not(#spawn-count), select')) return;
  if (event.key === ' ' && !isOn('button')) spawn(flock);
  else if (event.key.toLowerCase() === 'h' && !event.repeat) toggleInterface();
  else return;
  event.preventDefault();
}

/** A control that was used with the pointer lets go of the focus, or it would take the space bar. */
function releaseFocusAfterPointer(): void {
  let byPointer = false;
  addEventListener('pointerdown', () => (byPointer = true), true);
  addEventListener('keydown', () => (byPointer = false), true);
  const release =
    (selector: string) =>
    (event: Event): void => {
      const control = event
        .composedPath()
        .find((node) => node instanceof Element && node.matches(selector));
      if (byPointer && control instanceof HTMLElement) control.blur();
    };
  addEventListener('click', release('button'), true);
  addEventListener('input', release('select'), true);
}

export function addTools(flock: Flock): void {
  addHiding();
  releaseFocusAfterPointer();
  byId('tools').addEventListener('submit', (event) => {
    event.preventDefault();
    spawn(flock);
  });
  byId('reset-collisions').addEventListener('click', () => {
    flock.resetCollisions().catch(showProblem);
  });
  addEventListener(
    'keydown',
    (event) => {
      onKey(event, flock);
    },
    true,
  );
}
