import { messageOf } from '../flock/flock-error.js';
import type { Scene } from '../flock/scene.js';
import { lookValue } from '../three/look/look.js';
import { isLookKey } from '../three/look/look-keys.js';
import type { PanelModel } from './panel.js';
import type { Row } from './panel-rows.js';
import { readTypedNumber } from './typed-number.js';

const SLIDER_STEPS = 200;

export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

const valueIn = (scene: Scene, key: string): unknown =>
  isLookKey(key) ? lookValue(scene, key) : scene[key as keyof Scene];

/** A slider's places, and the value at each. */
interface Track {
  attributes: { min: string; max: string; step: string };
  valueAt(place: number): number;
  placeOf(value: number): number;
}

function trackFor(
  key: string,
  { slider: [min, max], isWhole }: NonNullable<Row['range']>,
  model: PanelModel,
): Track {
  if (key !== 'count') {
    const step = isWhole ? 1 : 10 ** Math.round(Math.log10((max - min) / SLIDER_STEPS));
    return {
      attributes: { min: String(min), max: String(max), step: String(step) },
      valueAt: Number,
      placeOf: Number,
    };
  }
  // Cubic, so that hundreds are as easy to pick as hundreds of thousands.
  const most = Math.max(1, Math.min(max, model.mostBoids ?? max));
  const valueAt = (place: number): number =>
    Number((most * (place / SLIDER_STEPS) ** 3).toPrecision(2));
  return {
    attributes: { min: '0', max: String(SLIDER_STEPS), step: '1' },
    valueAt: (place) => (place < SLIDER_STEPS ? Math.min(most, Math.round(valueAt(place))) : most),
    placeOf: (value) => SLIDER_STEPS * Math.cbrt(value / most),
  };
}

/** One row of the panel. What is typed applies on Enter, or when the field is left. */
export class Control {
  readonly element = make('div', { className: 'control' });
  private readonly field: HTMLInputElement | HTMLSelectElement;
  private readonly slider: HTMLInputElement | undefined;
  private readonly track: Track | undefined;
  private readonly reset = make('button', { type: 'button', textContent: '↺' });
  private readonly problem = make('p', { role: 'alert' });
  private waiting = 0;

  constructor(
    readonly row: Row,
    private readonly model: PanelModel,
  ) {
    const { name, plain, help, choices, range } = row;
    const id = name.replaceAll(' ', '-');
    this.field = choices
      ? make('select', { id }, ...choices.map((choice) => new Option(choice)))
      : make('input', {
          id,
          type: 'text',
          inputMode: range && range.legal[0] >= 0 ? 'decimal' : 'text',
          autocomplete: 'off',
          spellcheck: false,
        });
    this.field.setAttribute('aria-describedby', `${id}-help`);
    this.reset.ariaLabel = this.reset.title = `Reset ${name}`;
    this.element.classList.add(plain ? 'main' : 'other', range ? 'number' : 'wide');
    this.element.title = plain ? help : '';
    const names = make(
      'span',
      {},
      ...(plain ? [make('b', {}, plain)] : []),
      make('label', { htmlFor: id }, name),
    );
    this.element.append(names, this.reset, this.field);
    if (range) {
      const track = (this.track = trackFor(row.key, range, model));
      const slider = (this.slider = make('input', {
        type: 'range',
        ariaLabel: plain ?? `${name} slider`,
        ...track.attributes,
      }));
      // By the time of `change`, a scene that lags may have moved the slider back.
      let dragged: number | undefined;
      slider.addEventListener('input', () => {
        const value = (dragged = track.valueAt(slider.valueAsNumber));
        this.send(() => value, true);
      });
      slider.addEventListener('change', () => {
        const value = dragged ?? track.valueAt(slider.valueAsNumber);
        dragged = undefined;
        this.send(() => value);
      });
      this.element.append(slider);
    }
    this.element.append(
      make('small', { id: `${id}-help`, hidden: Boolean(plain) }, help),
      this.problem,
    );
    this.listen();
  }

  refresh(): void {
    const { field, model, row, slider } = this;
    const whole = valueIn(model.scene(), row.key);
    const value =
      Array.isArray(whole) && row.axis !== undefined ? (whole[row.axis] as number) : whole;
    this.element.classList.toggle('changed', model.isChanged(row.key));
    this.element.classList.toggle('ignored', row.ignoredBy?.includes(model.scene().model) ?? false);
    if (this.waiting > 0) return;
    const text =
      typeof value === 'number'
        ? String(+value.toPrecision(row.range?.isWhole ? 15 : 5))
        : [value].flat().join(' ');
    if (!('typing' in field.dataset) && field.value !== text) {
      field.value = text;
      // Or the next key would add to a value that the visitor has not seen.
      if (field instanceof HTMLInputElement && field.matches(':focus')) field.select();
    }
    if (!slider || !this.track) return;
    slider.valueAsNumber = this.track.placeOf(Number(value));
    slider.ariaValueText = text;
  }

  private limitsOf([least, most]: [number, number]): [number, number] {
    return [least, (this.row.key === 'count' ? this.model.mostBoids : undefined) ?? most];
  }

  private listen(): void {
    const { field, row } = this;
    const isText = field instanceof HTMLInputElement;
    const apply = (): void => {
      const text = field.value.trim();
      if (isText && !('typing' in field.dataset)) return;
      delete field.dataset.typing;
      if (text === '' && row.range) this.refresh();
      else
        this.send(() =>
          row.range
            ? readTypedNumber(text, this.limitsOf(row.range.legal), row.range.isWhole)
            : text || undefined,
        );
    };
    field.addEventListener(isText ? 'blur' : 'change', apply);
    if (isText) field.addEventListener('input', () => (field.dataset.typing = ''));
    field.addEventListener('keydown', (event) => {
      const { key } = event as KeyboardEvent;
      if (isText && key === 'Enter') apply();
      if (key !== 'Escape') return;
      delete field.dataset.typing;
      this.problem.textContent = '';
      this.refresh();
    });
    this.reset.addEventListener('click', ({ detail: clicks }) => {
      this.send(() => undefined);
      // The button is about to go, and the keyboard needs a place to go on from.
      if (clicks === 0) field.focus();
    });
  }

  private send(read: () => unknown, isDragging = false): void {
    const { field, model, problem, row } = this;
    const change = async (): Promise<void> => {
      const value = read();
      const whole = valueIn(model.scene(), row.key) as unknown[];
      if (isDragging) field.value = String(value);
      await model.change(
        row.key,
        row.axis === undefined || value === undefined ? value : whole.with(row.axis, value),
        isDragging,
      );
    };
    this.waiting++;
    void change()
      .then(() => '', messageOf)
      .then((message) => {
        this.waiting--;
        problem.textContent = message;
        if (message) problem.scrollIntoView({ block: 'nearest' });
        this.refresh();
      });
  }
}
