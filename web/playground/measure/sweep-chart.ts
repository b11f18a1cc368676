// Draws a sweep: one key as a curve with error bars, and two as a phase map. It is SVG, so that each
// point can be a button.
import { keyInWords } from '../page.js';
import { uPlot } from './chart.js';
import type { Axis, Measure, Plan, Point } from './sweep.js';

const HEIGHT = 250;
const MARGIN = { left: 46, right: 12, top: 10, bottom: 38 };
const BOUNDED: readonly Measure[] = ['polarization', 'milling', 'localAlignment'];

interface Summary {
  point: Point;
  mean: number;
  /** The standard deviation over the seeds. */
  deviation: number;
}

type Scale = (value: number) => number;

function shape(
  tag: string,
  attributes: Record<string, string | number>,
  ...children: (Node | string)[]
): SVGElement {
  const element = document.createElementNS('http://www.w3.org/2000/svg', tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

const short = (value: number): string =>
  value.toLocaleString('en', { maximumSignificantDigits: value >= 1000 ? 6 : 3 });

const scale =
  ([low, high]: readonly number[], from: number, to: number): Scale =>
  (value) =>
    from + ((to - from) * (value - (low ?? 0))) / ((high ?? 0) - (low ?? 0) || 1);

function summariesOf(points: Point[], measure: Measure): Summary[] {
  return points.flatMap((point) => {
    const values = point.runs.flatMap((run) => run?.[measure] ?? []);
    const mean = values.reduce((sum, value) => sum + value, 0) / values.length;
    const squares = values.reduce((sum, value) => sum + (value - mean) ** 2, 0);
    return isFinite(mean)
      ? { point, mean, deviation: Math.sqrt(squares / Math.max(1, values.length - 1)) }
      : [];
  });
}

/** Every so many, so that their labels have room. */
const thinned = (values: number[], most: number): number[] =>
  values.filter((_, at) => at % Math.ceil(values.length / most) === 0);

export class SweepChart {
  private width = 0;

  constructor(
    private readonly svg: SVGSVGElement,
    private readonly plan: Plan,
    private readonly open: (point: Point) => void,
  ) {}

  draw(points: Point[], measure: Measure): void {
    const { svg } = this;
    const [first, second] = this.plan.axes;
    const summaries = summariesOf(points, measure);
    const most = BOUNDED.includes(measure)
      ? 1
      : Math.max(...summaries.map(({ mean, deviation }) => mean + deviation), 1e-9);
    const focused = svg.querySelector(':focus')?.id;
    this.width = svg.clientWidth;
    svg.setAttribute('height', String(HEIGHT));
    svg.replaceChildren(
      ...(second
        ? this.map(first, second, summaries, measure, most)
        : this.curve(first, summaries, measure, most)),
    );
    if (focused) svg.querySelector<SVGElement>(`#${focused}`)?.focus();
  }

  private curve(
    { key, values }: Axis,
    summaries: Summary[],
    measure: Measure,
    most: number,
  ): SVGElement[] {
    const top = most === 1 ? 1 : (uPlot.rangeNum(0, most, 0, true)[1] ?? most);
    const x = scale(
      [values[0] ?? 0, values.at(-1) ?? 0],
      MARGIN.left + 10,
      this.width - MARGIN.right - 4,
    );
    const y = scale([0, top], HEIGHT - MARGIN.bottom, MARGIN.top);
    const levels = [0, 0.25, 0.5, 0.75, 1].map((share) => share * top);
    const xOf = ({ point }: Summary): number => x(point.values[0] ?? 0);
    return [
      ...levels.map((level) =>
        shape('path', { class: 'grid', d: `M${MARGIN.left} ${y(level)}H${this.width}` }),
      ),
      ...this.labels([key, values, x], [measure, levels, y]),
      shape('polyline', { points: summaries.map((one) => [xOf(one), y(one.mean)]).join(' ') }),
      ...summaries.map((one) => {
        const [cx, cy] = [xOf(one), y(one.mean)];
        const [low, high] = [y(Math.max(0, one.mean - one.deviation)), y(one.mean + one.deviation)];
        return this.button(one, measure, [
          shape('path', { class: 'bar', d: `M${cx - 4} ${low}h8m-4 0V${high}m-4 0h8` }),
          shape('circle', { cx, cy, r: 3.5 }),
          shape('circle', { class: 'target', cx, cy, r: 13 }),
        ]);
      }),
    ];
  }

  private map(
    across: Axis,
    up: Axis,
    summaries: Summary[],
    measure: Measure,
    most: number,
  ): SVGElement[] {
    const width = (this.width - MARGIN.left - MARGIN.right) / across.values.length;
    const height = (HEIGHT - MARGIN.top - MARGIN.bottom) / up.values.length;
    const x: Scale = (value) => MARGIN.left + width * (across.values.indexOf(value) + 0.5);
    const y: Scale = (value) => HEIGHT - MARGIN.bottom - height * (up.values.indexOf(value) + 0.5);
    const cells = summaries.map((one) => {
      const [cx, cy] = [x(one.point.values[0] ?? 0), y(one.point.values[1] ?? 0)];
      const share = Math.max(0, one.mean / most);
      const fill = `oklch(${0.26 + 0.64 * share} ${0.06 + 0.09 * share} ${265 - 165 * share})`;
      const text = most === 1 ? one.mean.toFixed(2) : short(one.mean);
      return this.button(one, measure, [
        shape('rect', { x: cx - width / 2, y: cy - height / 2, width, height, fill }),
        ...(width > 30 && height > 13
          ? [shape('text', { class: share > 0.5 ? 'dark' : 'light', x: cx, y: cy }, text)]
          : []),
      ]);
    });
    return [...this.labels([across.key, across.values, x], [up.key, up.values, y]), ...cells];
  }

  private labels(
    [xName, xs, x]: [string, number[], Scale],
    [yName, ys, y]: [string, number[], Scale],
  ): SVGElement[] {
    const bottom = HEIGHT - MARGIN.bottom;
    return [
      ...thinned(xs, this.width / 50).map((value) =>
        shape('text', { x: x(value), y: bottom + 12 }, short(value)),
      ),
      ...thinned(ys, 10).map((value) =>
        shape('text', { class: 'end', x: MARGIN.left - 5, y: y(value) }, short(value)),
      ),
      shape('text', { x: (MARGIN.left + this.width) / 2, y: HEIGHT - 8 }, keyInWords(xName)),
      shape('text', { transform: `translate(7 ${bottom / 2}) rotate(-90)` }, keyInWords(yName)),
    ];
  }

  private button(
    { point, mean, deviation }: Summary,
    measure: Measure,
    parts: SVGElement[],
  ): SVGElement {
    const { axes } = this.plan;
    const place = axes
      .map(({ key }, at) => `${keyInWords(key)} ${point.values[at] ?? ''}`)
      .join(', ');
    const name = `${place}: ${keyInWords(measure)} ${short(mean)} ± ${short(deviation)}`;
    const id = `point-${axes.map(({ values }, at) => values.indexOf(point.values[at] ?? 0)).join('-')}`;
    const button = shape(
      'g',
      { id, role: 'button', tabindex: 0 },
      shape('title', {}, name),
      ...parts,
    );
    button.addEventListener('click', this.open.bind(this, point));
    button.addEventListener('keydown', (event) => {
      if (event.key !== 'Enter' && event.key !== ' ') return;
      event.preventDefault();
      this.open(point);
    });
    return button;
  }
}
