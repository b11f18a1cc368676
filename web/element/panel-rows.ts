// The controls that the panel offers, from the parameter table and the keys of a look.
import { parameters, type Parameter } from '../flock/generated/parameters.js';
import { LOOK, LOOK_KEYS } from '../three/look/look-keys.js';
import { attributeName } from './attributes.js';

export interface Row {
  key: string;
  /** The part of a vector. */
  axis?: number;
  /** The key, in words. */
  name: string;
  /** For the few that come first: what it does, in plain words. */
  plain?: string;
  help: string;
  group: string;
  /** The models under which it is hidden. */
  ignoredBy?: readonly string[];
  /** A row with neither choices nor a range takes text. */
  choices?: readonly string[];
  range?: { slider: [number, number]; legal: [number, number]; isWhole: boolean };
}

const PLAIN: Partial<Record<string, string>> = {
  count: 'How many',
  separation: 'Keep apart',
  alignment: 'Match heading',
  cohesion: 'Stay together',
  angularNoise: 'Randomness',
  turnRate: 'Agility',
  maxSpeed: 'Top speed',
  creature: 'Drawn as',
};

const LOOK_ROWS = LOOK_KEYS.map((key): Omit<Row, 'name'> => {
  const { help, choices, range } = LOOK[key];
  return { key, help, group: 'Look', choices, range: range && { ...range, isWhole: false } };
});

function rowsOf({
  name: key,
  type,
  slider,
  legal,
  choices,
  unit,
  group,
  ...row
}: Parameter): Omit<Row, 'name'>[] {
  const common = {
    key,
    group,
    ignoredBy: row.ignoredBy,
    help: unit ? `${row.help} (${unit})` : row.help,
  };
  const range = { slider, legal, isWhole: type === 'integer' };
  if (['points', 'obstacles', 'species', 'influences', 'cues'].includes(type)) return [];
  if (type === 'choice') return [{ ...common, choices }];
  return type === 'vector'
    ? [0, 1, 2].map((axis) => ({ ...common, range, axis }))
    : [{ ...common, range }];
}

const ALL = [...LOOK_ROWS, ...parameters.flatMap(rowsOf)].map((row): Row => ({
  ...row,
  name:
    attributeName(row.key).replaceAll('-', ' ') +
    (row.axis === undefined ? '' : ` ${'xyz'.charAt(row.axis)}`),
  plain: PLAIN[row.key],
}));

export const MAIN_ROWS = Object.keys(PLAIN).flatMap((key) => ALL.filter((row) => row.key === key));
export const OTHER_ROWS = ALL.filter((row) => !row.plain);
