// The fields that say what to sweep.
import { readTypedNumber } from '../../element/typed-number.js';
import { messageOf } from '../../flock/flock-error.js';
import { parameters, type Parameter } from '../../flock/generated/parameters.js';
import { FlockError, type Scene } from '../../index.js';
import { find, keyInWords } from '../page.js';
import type { Axis, Measure, Plan } from './sweep.js';

type Span = readonly [key: string, from: number, to: number, values: number];

interface Suggestion {
  spans: Span[];
  settle: number;
  steps: number;
  seeds: number;
  measure: Measure;
}

/** For the models, these are the sweeps of their papers. */
const SUGGESTIONS: Record<Scene['model'], Suggestion> = {
  reynolds: {
    spans: [['alignment', 0, 2, 6]],
    settle: 600,
    steps: 200,
    seeds: 3,
    measure: 'polarization',
  },
  vicsek: {
    spans: [['angularNoise', 0, 300, 11]],
    settle: 1000,
    steps: 1000,
    seeds: 4,
    measure: 'polarization',
  },
  couzin: {
    spans: [
      ['alignmentRadius', 1, 6, 6],
      ['cohesionRadius', 8, 18, 6],
    ],
    settle: 1500,
    steps: 500,
    seeds: 2,
    measure: 'milling',
  },
};

const AXES = [0, 1];
const MAX_VALUES = 50;

const field = (name: string): HTMLInputElement => find(`#sweep-${name}`, HTMLInputElement);
const keyField = (axis: number): HTMLSelectElement => find(`#sweep-key-${axis}`, HTMLSelectElement);
const spanFields = (axis: number): HTMLInputElement[] =>
  ['from', 'to', 'values'].map((name) => field(`${name}-${axis}`));
const rowOf = (axis: number): Parameter | undefined =>
  parameters.find(({ name }) => name === keyField(axis).value);

function showSpan(axis: number, [key, ...numbers]: Span | [''] = ['']): void {
  keyField(axis).value = key;
  spanFields(axis).forEach((input, at) => {
    input.value = String(numbers[at] ?? '');
    input.disabled = key === '';
  });
}

function numberIn(input: HTMLInputElement, limits: [number, number], isWhole = true): number {
  try {
    return readTypedNumber(input.value, limits, isWhole);
  } catch (error) {
    input.focus();
    throw new FlockError(`${input.parentElement?.textContent.trim() ?? ''}: ${messageOf(error)}`);
  }
}

function axisIn(axis: number): Axis[] {
  const row = rowOf(axis);
  if (!row) return [];
  const isWhole = row.type === 'integer';
  const [from, to] = ['from', 'to'].map((name) =>
    numberIn(field(`${name}-${axis}`), row.legal, isWhole),
  ) as [number, number];
  const count = numberIn(field(`values-${axis}`), [2, MAX_VALUES]);
  const values = Array.from({ length: count }, (_, at) => {
    const value = from + ((to - from) * at) / (count - 1);
    return isWhole ? Math.round(value) : Number(value.toPrecision(6));
  });
  return [{ key: row.name, values: [...new Set(values)].sort((a, b) => a - b) }];
}

/** Offers the keys that the scene's model heeds. Returns the measure that shows most. */
export function suggestFor({ model }: Scene): Measure {
  const { spans, measure, ...numbers } = SUGGESTIONS[model];
  const rows = parameters.filter(
    ({ name, type, ignoredBy }) =>
      ['number', 'integer'].includes(type) && !ignoredBy.includes(model) && name !== 'seed',
  );
  for (const axis of AXES) {
    const options = rows.map(({ name }) => new Option(keyInWords(name), name));
    keyField(axis).replaceChildren(...(axis > 0 ? [new Option('nothing', '')] : []), ...options);
    showSpan(axis, spans[axis]);
  }
  for (const [name, value] of Object.entries(numbers)) field(name).value = String(value);
  return measure;
}

export function followKeys(scene: () => Scene): void {
  for (const axis of AXES) {
    keyField(axis).addEventListener('change', () => {
      const row = rowOf(axis);
      const { count } = scene();
      const [from, to] =
        row?.name === 'count' ? [Math.ceil(count / 4), 2 * count] : (row?.slider ?? [0, 0]);
      showSpan(axis, row && [row.name, from, to, 6]);
    });
  }
}

/** Its seeds count up from the scene's. Throws, in a visitor's words, if a field is wrong. */
export function planIn({ seed }: Scene): Plan {
  const axes = AXES.flatMap(axisIn) as Plan['axes'];
  if (axes[0].key === axes[1]?.key) throw new FlockError('Choose two different settings.');
  return {
    axes,
    settle: numberIn(field('settle'), [0, 1e6]),
    steps: numberIn(field('steps'), [1, 1e6]),
    seeds: Array.from(
      { length: numberIn(field('seeds'), [1, 100]) },
      (_, at) => (seed + at) % 2 ** 32,
    ),
  };
}
