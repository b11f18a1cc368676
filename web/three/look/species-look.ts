// Lays each species' `look` over the scene's.
import { FlockError } from '../../flock/flock-error.js';
import type { Species } from '../../flock/generated/schema.js';
import { speciesOf } from '../../flock/poses/species.js';
import type { Scene } from '../../flock/scene.js';
import { isLookKey, respelled, type Look, type LookKey } from './look-keys.js';
import { badLookValue, parseLookValue } from './look.js';

/** The keys that belong to a boid. The others belong to the whole picture. */
const OWN_KEYS: readonly LookKey[] = [
  'creature',
  'creatureModel',
  'clip',
  'facing',
  'creatureSize',
  'color',
  'colorBy',
  'trails',
];
/** How many times as long as the others a hunter is, unless its look says. */
const HUNTER_SIZE = 3;
const NO_MODEL = { creatureModel: '', clip: '', facing: '+z' } as const;

export interface SpeciesLook {
  species: Species;
  hunts: boolean;
  /** The keys that it gives itself. */
  own: Partial<Look>;
  look: Look;
}

export const inLookOf = ({ name }: Species, problem: string): string =>
  `in the look of the species ${JSON.stringify(name)}, ${problem}`;

/** What is wrong with its look. */
export function problemsOf(species: Species): FlockError[] {
  const given = respelled(species.look ?? {});
  return Object.keys(given).flatMap((key) => {
    if (!isLookKey(key)) {
      const unknown = `the key ${JSON.stringify(key)} is unknown; it may have ${OWN_KEYS.join(', ')}`;
      return new FlockError(inLookOf(species, unknown));
    }
    const isOwn = OWN_KEYS.includes(key);
    if (isOwn && parseLookValue(key, given[key]) !== undefined) return [];
    const problem = isOwn
      ? badLookValue(key, given[key]).message
      : `${key} has no effect, as it belongs to the whole scene`;
    return new FlockError(inLookOf(species, problem));
  });
}

/** A bad value is replaced by the one `before`, or the scene's. */
export const readSpeciesLooks = (
  scene: Scene,
  usual: Look,
  before: readonly SpeciesLook[] = [],
): SpeciesLook[] =>
  speciesOf(scene).map((species) => {
    const given = respelled(species.look ?? {});
    const last = before.find((one) => one.species.name === species.name)?.own;
    const entries = OWN_KEYS.filter((key) => given[key] !== undefined)
      .map((key) => [key, parseLookValue(key, given[key]) ?? last?.[key]])
      .filter(([, value]) => value !== undefined);
    const own = Object.fromEntries(entries) as Partial<Look>;
    const hunts = Boolean(species.hunts?.length);
    const creatureSize = usual.creatureSize * (hunts ? HUNTER_SIZE : 1);
    // What the scene says of its model is no use to a species that is drawn as something else.
    const unlike = (own.creature ?? own.creatureModel) ? NO_MODEL : {};
    return { species, hunts, own, look: { ...usual, creatureSize, ...unlike, ...own } };
  });
