// Turns the core's parameter table into TypeScript and into the reference page.

/**
 * @typedef {object} Row
 * @property {string} name
 * @property {keyof typeof TYPES} type
 * @property {unknown} initial
 * @property {[number, number]} legal
 * @property {string[]} choices
 * @property {string} unit
 * @property {string} group
 * @property {string} help
 * @property {string[]} ignoredBy
 * @typedef {{ version: number, maxSceneBytes: number, snapshotMark: string, rules: string[], speciesKeys: string[], cueKeys: string[], shapes: Record<string, string[]>, parameters: Row[], presets: Record<string, object> }} Schema
 */

/** @param {Row} row */
const range = (row) =>
  row.legal.map((limit) => limit.toLocaleString('en', { maximumFractionDigits: 9 })).join(' to ');

/** @satisfies {Record<string, { typescript(row: Row): string, allowed(row: Row): string }>} */
const TYPES = {
  number: { typescript: () => 'number', allowed: range },
  integer: { typescript: () => 'number', allowed: (row) => `whole, ${range(row)}` },
  vector: { typescript: () => 'Vector', allowed: (row) => `\`[x, y, z]\`, each ${range(row)}` },
  points: {
    typescript: () => 'readonly Vector[]',
    allowed: (row) => `${range(row)} of \`[x, y, z]\``,
  },
  obstacles: {
    typescript: () => 'readonly Obstacle[]',
    allowed: (row) => `${range(row)} [obstacles](rules.md#obstacles)`,
  },
  species: {
    typescript: () => 'readonly Species[]',
    allowed: (row) => `${range(row)} [species](rules.md#species)`,
  },
  influences: {
    typescript: () => 'readonly Influence[]',
    allowed: (row) => `${range(row)} [influences](rules.md#influences)`,
  },
  cues: {
    typescript: () => 'readonly Cue[]',
    allowed: (row) => `${range(row)} [cues](../guides/directing.md#the-timeline)`,
  },
  choice: {
    typescript: (row) => row.choices.map((choice) => `'${choice}'`).join(' | '),
    allowed: (row) => row.choices.map((choice) => `\`${choice}\``).join(', '),
  },
};

/** @param {Schema} schema */
export function schemaModule(schema) {
  const { version, parameters, presets } = schema;
  const fields = parameters.map((row) => {
    const unit = row.unit ? ` (${row.unit})` : '';
    return `  /** ${row.help}${unit} */\n  readonly ${row.name}: ${TYPES[row.type].typescript(row)};`;
  });
  const shapes = Object.entries(schema.shapes).map(([name, keys]) => {
    const lengths = keys.map((key) => `readonly ${key}: ${key === 'size' ? 'Vector' : 'number'}`);
    return `  | (Placed & { readonly shape: '${name}'; ${lengths.join('; ')} })`;
  });
  return `// Generated from cpp/scene by the build. Do not edit.
import type { Influence, Placed, SpeciesTraits, Vector } from '../entries.js';

export type { Vector };

/** A cylinder stands along y. */
export type Obstacle =
${shapes.join('\n')}
  | (Placed & { readonly shape: 'mesh'; readonly mesh: string; readonly scale?: number });

/** It may have its own value for any parameter that belongs to a boid. */
export interface Species extends SpeciesTraits, Partial<Pick<SceneParameters, ${schema.speciesKeys.map((key) => `'${key}'`).join(' | ')}>> {}

export const cueKeys = ${JSON.stringify(schema.cueKeys)} as const;

/** One entry of a timeline. Times are in simulated seconds. */
export interface Cue {
  readonly at: number;
  /** Numbers and vectors ease to their new values in this time. Other values switch at once. */
  readonly over?: number;
  readonly set: Partial<Pick<SceneParameters, (typeof cueKeys)[number]>>;
}

export type RuleName = ${schema.rules.map((name) => `'${name}'`).join(' | ')};

export interface SceneParameters {
${fields.join('\n')}
}

export type PresetName = ${Object.keys(presets)
    .map((name) => `'${name}'`)
    .join(' | ')};

export const maxPredators = ${parameters.find(({ name }) => name === 'predators')?.legal[1]};

export const sceneVersion = ${version};

export const maxSceneBytes = ${schema.maxSceneBytes};

export const snapshotMark = '${schema.snapshotMark}';

export const parameterTypes = ${JSON.stringify(Object.fromEntries(parameters.map(({ name, type }) => [name, type])))};

export const presetTable: Record<PresetName, Partial<SceneParameters> & { look: Record<string, unknown> }> = ${JSON.stringify(presets)};
`;
}

/**
 * A module of its own, because only the control panel needs it.
 * @param {Schema} schema
 */
export function parametersModule({ parameters }) {
  return `// Generated from cpp/scene by the build. Do not edit.
import type { SceneParameters } from './schema.js';

export interface Parameter {
  name: keyof SceneParameters;
  type: ${Object.keys(TYPES)
    .map((type) => `'${type}'`)
    .join(' | ')};
  initial: unknown;
  legal: [number, number];
  slider: [number, number];
  choices: string[];
  unit: string;
  group: string;
  help: string;
  /** The models on which it has no effect. */
  ignoredBy: string[];
}

export const parameters: readonly Parameter[] = ${JSON.stringify(parameters)};
`;
}

/** @param {Schema} schema */
export function referencePage({ parameters }) {
  const groups = [...new Set(parameters.map((row) => row.group))].map((group) => {
    const rows = parameters
      .filter((row) => row.group === group)
      .map((row) => [
        `\`${row.name}\``,
        `\`${JSON.stringify(row.initial)}\``,
        TYPES[row.type].allowed(row),
        row.unit,
        row.help,
        row.ignoredBy.map((model) => `\`${model}\``).join(', '),
      ]);
    const table = [
      ['key', 'default', 'allowed', 'unit', 'meaning', 'ignored by'],
      Array(6).fill('---'),
      ...rows,
    ];
    return `## ${group}\n\n${table.map((cells) => `| ${cells.join(' | ')} |`).join('\n')}\n`;
  });
  return `<!-- Generated from cpp/include/flockwork/parameters.def by \`npm run format\`. Do not edit. -->

# Parameters

These are the keys of a [scene](formats.md#scenes), beside \`version\`, \`preset\` and \`look\`.
[Rules](rules.md) has the equations that use them. The last column names the
[models](rules.md#the-models-of-vicsek-and-couzin) under which a key does not steer the boids.

${groups.join('\n')}`;
}
