import type { Scene } from '../flock/scene.js';
import { Control, make } from './panel-control.js';
import { MAIN_ROWS, OTHER_ROWS } from './panel-rows.js';
import css from './panel.css?raw';
import { adoptStyles } from './styles.js';

/** What a panel shows and edits. A key is a scene's own, or one of its look. */
export interface PanelModel {
  /** A new object after each change. */
  scene(): Scene;
  isChanged(key: string): boolean;
  /** Undefined resets the key. The message of a rejection is shown at the control. */
  change(key: string, value: unknown, isDragging: boolean): Promise<void>;
  /** The largest count that it takes. */
  mostBoids?: number;
}

const RADII = ['separationRadius', 'alignmentRadius', 'cohesionRadius'];

/** A control for each key: the few that matter first, and the rest by group or by search. */
export class Panel {
  readonly element: HTMLElement = document.createElement('div');
  readonly #controls: Control[];
  readonly #model: PanelModel;
  /** The radii, each with a mark in its group, and the mark where they go among the first. */
  readonly #radii: (readonly [control: Element, home: Text])[];
  readonly #first = new Text();
  #shown: Scene | undefined;

  constructor(model: PanelModel) {
    this.#model = model;
    const main = MAIN_ROWS.map((row) => new Control(row, model));
    const others = OTHER_ROWS.map((row) => new Control(row, model));
    this.#controls = [...main, ...others];
    const groups = [...new Set(OTHER_ROWS.map(({ group }) => group))].map((group) => {
      const members = others.filter(({ row }) => row.group === group);
      return make(
        'details',
        {},
        make('summary', {}, group),
        ...members.map(({ element }) => element),
      );
    });
    this.#radii = others
      .filter(({ row }) => RADII.includes(row.key))
      .map(({ element }) => {
        const home = new Text();
        element.before(home);
        return [element, home];
      });
    const search = make('input', {
      type: 'search',
      placeholder: 'Search all settings',
      ariaLabel: 'Search all settings',
    });
    const nothing = make('small', { role: 'status' });
    search.addEventListener('input', () => {
      const words = search.value
        .toLowerCase()
        .replaceAll('colour', 'color')
        .split(/[\s-]+/)
        .filter(Boolean);
      for (const { row, element } of this.#controls) {
        const text = [row.key, row.name, row.plain, row.help, row.group, row.choices]
          .join(' ')
          .toLowerCase();
        element.hidden = !words.every((word) => text.includes(word));
      }
      for (const group of groups) {
        group.hidden = !group.querySelector('.control:not([hidden], .ignored)');
        group.open = words.length > 0;
      }
      const found = this.#controls.filter(({ element }) => !element.hidden);
      nothing.textContent = found.some(({ element }) => !element.matches('.ignored'))
        ? ''
        : found.length > 0
          ? `The model ${model.scene().model} has no use for that setting.`
          : 'No setting has these words.';
    });
    const root = this.element.attachShadow({ mode: 'open' });
    adoptStyles(root, css);
    root.append(...main.map(({ element }) => element), search, nothing, ...groups);
    main[0]?.element.after(this.#first);
    this.refresh();
  }

  /** Shows changes that came from elsewhere. Cheap enough to call on every frame. */
  refresh(): void {
    if (this.#model.scene() === this.#shown) return;
    const { model } = this.#model.scene();
    // The textbook models have no weights, so their radii come first instead.
    if (model !== this.#shown?.model)
      for (const [control, home] of this.#radii)
        (model === 'reynolds' ? home : this.#first).before(control);
    this.#shown = this.#model.scene();
    for (const control of this.#controls) control.refresh();
  }
}
