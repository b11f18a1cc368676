// Opening and closing sections, and hiding the whole interface.
import { byId, find, onClick } from '../page.js';
import type { Workbench } from '../workbench.js';

/** How long the button that brings the interface back stays after the pointer has rested. */
const REMINDER_MS = 2000;
const phone = matchMedia('(width < 720px)');

export const isOpen = (section: string): boolean =>
  !byId(section).hidden && !byId('interface').hidden;

function addSections(): void {
  const tabs = [...document.querySelectorAll('nav button')];
  const open = (chosen: Element | undefined): void => {
    for (const tab of tabs) {
      tab.setAttribute('aria-expanded', String(tab === chosen));
      byId(tab.getAttribute('aria-controls') ?? '').hidden = tab !== chosen;
    }
    byId('sheet').hidden = !chosen;
    byId('sheet').scrollTop = 0;
  };
  for (const tab of tabs) {
    tab.addEventListener('click', () => {
      open(tab.getAttribute('aria-expanded') === 'true' ? undefined : tab);
    });
  }
  open(phone.matches ? undefined : tabs[0]);
}

function addHiding(): void {
  const show = byId('show');
  const toggle = (): void => {
    const hadFocus = document.activeElement !== document.body;
    byId('interface').hidden = show.hidden;
    show.hidden = !show.hidden;
    show.classList.remove('awake');
    if (hadFocus) (show.hidden ? byId('hide') : show).focus();
  };
  onClick('hide', toggle);
  onClick('show', toggle);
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

export function addLayout({ visit, element }: Workbench): void {
  addSections();
  addHiding();
  // The flock is framed in what the open section leaves free.
  const observer = new ResizeObserver(() => {
    const { right, width } = byId('sheet').getBoundingClientRect();
    const { top, height } = find('footer', HTMLElement).getBoundingClientRect();
    const bottom = phone.matches && height > 0 ? element.clientHeight - top - 60 : 0;
    visit.stage.cover({
      left: phone.matches || width === 0 ? 0 : right,
      bottom: Math.max(0, bottom),
    });
  });
  for (const id of ['sheet', 'interface']) observer.observe(byId(id));
}
