// A model from the visitor's device as the creature. It has an address only while the page is open.
import type { SceneKeys } from '../../index.js';
import { withKey } from '../document/document.js';
import type { Workbench } from '../workbench.js';
import { MAX_MEGABYTES } from './add-model.js';

export const DROPPED_MODEL_ADVICE =
  'Your model stays on this device. To share it, put it online and give its URL as the setting “creature model”.';

export const hasDroppedModel = ({ look }: SceneKeys): boolean =>
  String(look?.creatureModel).startsWith('blob:');

/** For whatever outlives the page. */
export function withoutDroppedModel<Keys extends SceneKeys>(keys: Keys): Keys {
  if (!hasDroppedModel(keys)) return keys;
  const kept = Object.entries(keys.look ?? {}).filter(([key]) => key !== 'creatureModel');
  return { ...keys, look: Object.fromEntries(kept) };
}

/** Unless it `insists`, it takes only a model that is animated. Returns whether it took this one. */
export async function useAsCreature(
  { store }: Workbench,
  file: File,
  insists: boolean,
): Promise<boolean> {
  const { isAnimated, readCreature } = await import('../../three/models/read-creature.js');
  if (!insists && (file.size > MAX_MEGABYTES * 2 ** 20 || !(await isAnimated(file)))) return false;
  // Read here first, so that a bad file is no edit.
  await readCreature(file, {});
  const creatureModel = URL.createObjectURL(file);
  await store.edit(({ keys }) => ({
    keys: Object.entries({ creatureModel, clip: undefined, facing: undefined }).reduce(
      (changed, [key, value]) => withKey(changed, key, value),
      keys,
    ),
  }));
  return true;
}
