// The edits that take more than setting a field of the document.
import { messageOf } from '../../flock/flock-error.js';
import { FlockError, type PresetName, type Scene, type SceneKeys } from '../../index.js';
import { lookRowOf } from '../../three/look/look-keys.js';
import type { Workbench } from '../workbench.js';
import { areEqual, USUAL_ORBIT, valueIn, withKey, type SceneDocument } from './document.js';
import { resolveKeys } from './fewest-keys.js';
import { anyTakesTheRest, countThatFits, sumOfCounts } from './species.js';
import { splitScene } from './store.js';

/** The core advises setting both speeds together, which one control cannot do. */
function inPanelWords(refusal: unknown, { minSpeed, maxSpeed }: SceneKeys, key: string): unknown {
  if (!/minSpeed.*maxSpeed/.test(messageOf(refusal))) return refusal;
  return new FlockError(
    key === 'minSpeed'
      ? `This cannot be above the max speed of ${String(maxSpeed)}. Raise or reset that first.`
      : `This cannot be below the min speed of ${String(minSpeed)}. Lower or reset that first.`,
  );
}

/** A drag stops at what the species allow. A count that is typed is told why it is refused. */
function allowedCount({ species }: Scene, count: number, isDragged: boolean): number {
  const allowed = countThatFits(species, count);
  if (allowed === count || isDragged) return allowed;
  throw new FlockError(
    `The species’ own counts add up to ${sumOfCounts(species)}. Change those under Build.`,
  );
}

/** For a key of the scene or of its look. Undefined gives it back to the preset. */
export function setKey(
  { flock, store }: Workbench,
  key: string,
  given: unknown,
  gesture?: string,
): Promise<void> {
  const change = async (before: SceneDocument): Promise<Partial<SceneDocument>> => {
    const isCount = key === 'count' && typeof given === 'number';
    const value = isCount ? allowedCount(store.scene, given, gesture !== undefined) : given;
    // A model would hide the creature that has just been chosen.
    const others =
      key === 'creature' ? withKey(before.keys, 'creatureModel', undefined) : before.keys;
    const without = withKey(others, key, undefined);
    const scene = await resolveKeys(flock, without);
    const initial = lookRowOf(key)?.initial(scene);
    const usual = valueIn(scene, key) ?? (typeof initial === 'boolean' ? initial : undefined);
    const isUsual =
      areEqual(value, usual) || (typeof usual === 'boolean' && value === String(usual));
    const keys = isUsual ? without : withKey(others, key, value);
    const { size } = await flock.resolve(keys).catch((refusal: unknown) => {
      throw inPanelWords(refusal, keys, key);
    });
    return {
      keys: key === 'obstacles' ? keys : store.fittedTo(size, keys),
      spawned: key === 'count' ? 0 : before.spawned,
    };
  };
  return store.edit(change, { gesture, replaces: gesture !== undefined });
}

/** `change` gives the new species, and any influences that follow from them. */
export function editSpecies(
  { flock, store }: Workbench,
  change: (scene: Scene) => SceneKeys,
  gesture?: string,
): Promise<void> {
  const edit = async (before: SceneDocument): Promise<Partial<SceneDocument>> => {
    let keys = { ...before.keys, ...change(store.scene) };
    const { species } = await flock.resolve({ ...keys, count: undefined });
    if (keys.count !== undefined) keys = { ...keys, count: countThatFits(species, keys.count) };
    const { size } = await flock.resolve(keys);
    return {
      keys: store.fittedTo(size, keys),
      spawned: anyTakesTheRest(species) ? before.spawned : 0,
    };
  };
  return store.edit(edit, { gesture, replaces: gesture !== undefined });
}

export const pickPreset = ({ store }: Workbench, preset: PresetName): Promise<void> =>
  store.edit(() => ({ keys: { preset, look: {} }, spawned: 0, orbit: USUAL_ORBIT }), {
    restarts: true,
  });

/** `read` is called in the edit's turn. */
export function openScene(
  { flock, store }: Workbench,
  read: () => Promise<{ scene: Scene } & Partial<SceneDocument>>,
): Promise<void> {
  const change = async (): Promise<Partial<SceneDocument>> => {
    const { scene, spawned, ...rest } = await read();
    return { word: '', orbit: USUAL_ORBIT, ...rest, ...(await splitScene(flock, scene, spawned)) };
  };
  return store.edit(change, { restarts: true });
}

export async function openSnapshot(
  { flock, store }: Workbench,
  bytes: ArrayBuffer,
  count: number,
): Promise<void> {
  const restore = async (): Promise<Partial<SceneDocument>> => {
    await store.live.reserveFor(count);
    await flock.restore(bytes);
    const { scene } = flock;
    store.live.expect(() => scene);
    return { word: '', meshes: store.live.meshes.all, ...(await splitScene(flock, scene)) };
  };
  await store.edit(restore, { restarts: false });
  store.announce('restart');
}

export function spawn({ flock, store }: Workbench, count: number, gesture?: string): Promise<void> {
  const add = async ({ spawned }: SceneDocument): Promise<Partial<SceneDocument>> => {
    if (!anyTakesTheRest(store.scene.species))
      throw new FlockError(
        'Each species has its own count. Raise one under Build, or give it a share.',
      );
    await store.live.reserveFor(flock.scene.count + count);
    await flock.spawn(count, flock.scene.start === 'group' ? undefined : [0, 0, 0]);
    store.live.expect((shown) => ({ ...shown, count: shown.count + count }));
    return { spawned: spawned + count };
  };
  return store.edit(add, { gesture });
}
