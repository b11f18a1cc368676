import { maxSceneBytes, snapshotMark } from '../../flock/generated/schema.js';
import { requireSceneSize } from '../../flock/scene.js';
import { FlockError, type Scene } from '../../index.js';
import { openScene, openSnapshot } from '../document/edits.js';
import {
  meshesIn,
  NO_MESHES,
  numbersInMeshes,
  withMeshes,
  type Meshes,
} from '../document/meshes.js';
import { takeDrops } from '../drops.js';
import { addModel } from '../edit/add-model.js';
import { useAsCreature, withoutDroppedModel } from '../edit/creature-model.js';
import { formFile } from '../edit/shape-file.js';
import { download, find, guarded, onClick, showNotice, showProblem } from '../page.js';
import { RecordingPlayer, whyNotRead } from '../replay/recording-player.js';
import { openRecording } from '../replay/recording.js';
import type { Workbench } from '../workbench.js';
import { asNewPage } from './address-bar.js';
import { checkLook } from './look-problems.js';

const SNAPSHOT_BYTES_PER_BOID = 77;
const SNAPSHOT_COUNT_AT = 24;
const SNAPSHOT_TAIL_AT = 36;
const HEAD_BYTES = 64;
/** After any byte order mark and the zeros of UTF-16, a scene begins with a brace or a comment. */
const SCENE_START = /^[\s\0\ufffd]*([{/]|$)/;

function otherKind({ name, type, size }: File): string {
  if (size === 0) return 'it is empty';
  if (/\.npz$/i.test(name)) return 'it is a NumPy archive; save the one array with np.save';
  const [, ending] = /\.(\w+)$/.exec(name) ?? [];
  const [, media] = /^(image|video|audio)\//.exec(type) ?? [];
  const kind = media
    ? `${media === 'video' ? 'a' : 'an'} ${media}`
    : ending && !/^json$/i.test(ending)
      ? `a .${ending}`
      : 'another kind of';
  return `it is ${kind} file, not a scene, a snapshot, a recording, a table, a picture or a .glb model`;
}

async function readSnapshot(bench: Workbench, file: File, head: ArrayBuffer): Promise<void> {
  const { mostBoids } = bench.store.live;
  const numberAt = (at: number): number =>
    head.byteLength < HEAD_BYTES ? 0 : new DataView(head).getUint32(at, true);
  // The tail holds the meshes.
  if (file.size > mostBoids * SNAPSHOT_BYTES_PER_BOID + maxSceneBytes + numberAt(SNAPSHOT_TAIL_AT))
    throw new FlockError(
      `it has more than the ${mostBoids.toLocaleString('en')} boids that there is room for`,
    );
  // A damaged file is refused by the reader, and must not claim much room before that.
  const count = numberAt(SNAPSHOT_COUNT_AT);
  const bytes = await file.arrayBuffer();
  await asNewPage(bench, () =>
    openSnapshot(bench, bytes, count * SNAPSHOT_BYTES_PER_BOID > file.size ? 0 : count),
  );
}

/** The scene reader checks a file's meshes, but does not hand them back. */
function meshesInFile(text: string): Meshes {
  if (!text.includes('"meshes"')) return NO_MESHES;
  try {
    return meshesIn(JSON.parse(text) as object);
  } catch {
    throw new FlockError('a scene with meshes must be plain JSON, without comments');
  }
}

function sceneFileOf({ store: { scene, live, document } }: Workbench): string {
  const tooLarge = (): FlockError =>
    new FlockError(
      'This scene’s meshes are too large for a scene file. Use Save snapshot to keep them.',
    );
  // Each number takes a digit and a comma at least.
  if (2 * numbersInMeshes(document.meshes) > maxSceneBytes) throw tooLarge();
  const whole = { ...scene, ...live.layer, look: { ...scene.look, ...live.layer.look } } as Scene;
  // A list of numbers stays on one line.
  const text = JSON.stringify(
    withMeshes(withoutDroppedModel(whole), document.meshes),
    null,
    2,
  ).replace(/\[\n[-\d.e,\s]*]/g, (list) => JSON.stringify(JSON.parse(list)));
  if (document.meshes.size > 0 && new Blob([text]).size >= maxSceneBytes) throw tooLarge();
  return `${text}\n`;
}

type ModelUse = 'creature' | 'obstacle' | 'shape';

export interface Opened {
  /** In place of the plain news that it was opened. */
  notice?: string;
  /** What was wrong within the file. */
  problems?: string[];
  use?: ModelUse;
}

/** Unless `use` says, a model that is animated becomes the creature, and any other an obstacle. */
async function openModel(bench: Workbench, file: File, use?: ModelUse): Promise<ModelUse> {
  if (use === 'obstacle' || !(await useAsCreature(bench, file, use === 'creature'))) {
    await addModel(bench, file);
    return 'obstacle';
  }
  return 'creature';
}

const isPictureFile = ({ type }: File, start: string): boolean =>
  /^\W*(PNG|GIF8|RIFF.{4}WEBP|<svg)/s.test(start) ||
  (type.startsWith('image/') && !SCENE_START.test(start) && !/NUMPY|glTF/.test(start));

/** Text that is nothing else that the page reads. UTF-16 has zeros between its letters. */
const isTable = (file: File, start: string): boolean =>
  !/\.(json|gltf|obj|html?|pdf)$/i.test(file.name) &&
  !/^(video|audio)\//.test(file.type) &&
  !SCENE_START.test(start) &&
  !start.startsWith(snapshotMark) &&
  !isPictureFile(file, start) &&
  // eslint-disable-next-line no-control-regex -- binary files have them
  !/[\x01-\x08]|\0\0\0\0/.test(start);

/** Goes by what is in the file, whatever it is called. */
async function read(
  bench: Workbench,
  player: RecordingPlayer,
  file: File,
  use?: ModelUse,
): Promise<Opened> {
  const head = await file.slice(0, HEAD_BYTES).arrayBuffer();
  const start = new TextDecoder().decode(head);
  if (start.startsWith('NUMPY', 1)) return player.open(await openRecording(file)).then(() => ({}));
  if (isTable(file, start))
    return (await import('../tables/open-table.js')).openTable(bench, player, file);
  const opened: Opened = {};
  if (start.startsWith(snapshotMark)) await readSnapshot(bench, file, head);
  else if (use === 'shape' || isPictureFile(file, start))
    await formFile(bench, file, start.startsWith('glTF'));
  else if (start.startsWith('glTF')) opened.use = await openModel(bench, file, use);
  else {
    if (file.size === 0 || !SCENE_START.test(start)) throw new FlockError(otherKind(file));
    requireSceneSize(file.size);
    const checked = checkLook(await bench.flock.resolve(await file.arrayBuffer()));
    const parts = { scene: checked.scene, meshes: meshesInFile(await file.text()) };
    await asNewPage(bench, () => openScene(bench, () => Promise.resolve(parts)));
    opened.problems = checked.problems;
  }
  player.close();
  return opened;
}

/** `onModel` is called once a model has become the last obstacle. */
export function addFiles(bench: Workbench, onModel: () => void): void {
  const { flock, store } = bench;
  const player = new RecordingPlayer(bench);
  const open = guarded(async ([file, ...others]: File[], wanted?: ModelUse) => {
    if (!file) return;
    if (others.length > 0)
      showProblem(
        `One file opens at a time. Not opened: ${others
          .map(({ name }) => name)
          .join(', ')
          .slice(0, 200)}`,
      );
    const {
      problems = [],
      use,
      notice,
    } = await read(bench, player, file, wanted).catch((error: unknown) => {
      throw new FlockError(`${file.name} was not opened: ${whyNotRead(error)}`);
    });
    if (problems.length > 0)
      showProblem(`Opened ${file.name}, but ${problems.slice(0, 5).join('; and ')}`);
    else showNotice(notice ?? `Opened ${file.name}`, use && !wanted ? otherUseOf(file, use) : {});
    if (use === 'obstacle') onModel();
  });

  function otherUseOf(file: File, use: ModelUse): Record<string, () => Promise<void>> {
    const other = use === 'obstacle' ? 'creature' : 'obstacle';
    const opened = store.document;
    const swap = async (): Promise<void> => {
      if (store.document === opened) await store.undo();
      open([file], other);
    };
    return { [other === 'creature' ? 'Make it the creature' : 'Make it an obstacle']: swap };
  }

  onClick('save-scene', () => {
    download(`${bench.name}.json`, sceneFileOf(bench));
  });
  onClick('save-snapshot', async () => {
    await store.steer(undefined);
    download(`${bench.name}.snapshot`, await flock.snapshot());
  });

  const picker = find('#file', HTMLInputElement);
  let pickedFor: ModelUse | undefined;
  const uses = {
    'open-file': undefined,
    'add-model': 'obstacle',
    'creature-model': 'creature',
    'shape-file': 'shape',
  } as const;
  for (const [id, use] of Object.entries(uses))
    onClick(id, () => {
      pickedFor = use;
      Object.assign(picker, {
        accept: use ? `.glb${use === 'shape' ? ',image/*' : ''}` : '',
      }).click();
    });
  picker.addEventListener('change', () => {
    open([...(picker.files ?? [])], pickedFor);
    picker.value = '';
  });
  takeDrops(open);
}
