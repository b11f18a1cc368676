// A shortcut presses the button that declares it, and the list of shortcuts is read from those.
import { byId, entry, find, onClick } from '../page.js';
import type { Workbench } from '../workbench.js';

/** Right, up and larger, for the camera or for the selected obstacle. */
export const NUDGES: Partial<Record<string, [number, number, number]>> = {
  ArrowLeft: [-1, 0, 0],
  ArrowRight: [1, 0, 0],
  ArrowUp: [0, 1, 0],
  ArrowDown: [0, -1, 0],
  '+': [0, 0, 1],
  '=': [0, 0, 1],
  '-': [0, 0, -1],
};

const shortcutOf = (button: Element): string => button.getAttribute('aria-keyshortcuts') ?? '';

/** A focused control keeps the keys that it has a use for. */
function isTaken({ key }: KeyboardEvent, target: EventTarget | undefined): boolean {
  const isOn = (selector: string): boolean => target instanceof Element && target.matches(selector);
  if (document.querySelector('dialog[open]') || isOn('input:not(#spawn-count), select, textarea'))
    return true;
  return key === ' ' ? isOn('button') : isOn('#spawn-count') && !/^[a-z]$/i.test(key);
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

export function addKeys({ picking }: Workbench): void {
  const buttons = [...document.querySelectorAll<HTMLElement>('[aria-keyshortcuts]')];
  const list = find('#shortcuts dl', HTMLDListElement);
  for (const button of buttons) {
    const name = button.getAttribute('aria-label') ?? button.firstChild?.textContent?.trim() ?? '';
    button.title = `${name} (${shortcutOf(button)})`;
    list.prepend(entry(shortcutOf(button), name));
  }
  onClick('open-shortcuts', () => {
    find('#shortcuts', HTMLDialogElement).showModal();
  });
  releaseFocusAfterPointer();

  const onKey = (event: KeyboardEvent): void => {
    const [target] = event.composedPath();
    if (event.ctrlKey || event.metaKey || event.altKey || isTaken(event, target)) return;
    const key = event.key === ' ' ? 'space' : event.key.toLowerCase();
    // The shortcuts are for the live flock.
    const usable = byId('interface').matches('.replaying')
      ? [byId('hide'), byId('full-screen')]
      : buttons;
    const button = usable.find((each) => shortcutOf(each).toLowerCase() === key);
    const nudge = target === document.body ? NUDGES[event.key] : undefined;
    if (!button && !nudge) return;
    event.preventDefault();
    if (nudge) picking.nudgeCamera(...nudge);
    else if (!event.repeat || key === 'space' || key === '.') button?.click();
  };
  // While capturing, because the panel stops keys from bubbling.
  addEventListener('keydown', onKey, true);
}
