// Opens a CSV of boids, or of distances between items. It is loaded only when one is dropped.
import { FlockError } from '../../index.js';
import { openSnapshot } from '../document/edits.js';
import { withMeshes } from '../document/meshes.js';
import { byId, find } from '../page.js';
import type { RecordingPlayer } from '../replay/recording-player.js';
import { asNewPage } from '../share/address-bar.js';
import type { Opened } from '../share/files.js';
import type { Workbench } from '../workbench.js';
import type { Answer, Job, Sorted, Start } from './protocol.js';
import { showSorting } from './sorting.js';

/** The worker holds the file several times over. */
const MAX_MEGABYTES = 500;

/** Undefined if the visitor cancels. */
async function read(job: Job): Promise<Start | Sorted | undefined> {
  const dialog = find('#table', HTMLDialogElement);
  const progress = find('#table progress', HTMLProgressElement);
  const worker = new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' });
  const done = new AbortController();
  byId('table-title').textContent = `Reading ${job.file.name}`;
  progress.removeAttribute('value');
  dialog.showModal();
  try {
    return await new Promise((resolve, reject) => {
      dialog.addEventListener(
        'close',
        () => {
          // The event may be left from the file before.
          if (!dialog.open) resolve(undefined);
        },
        done,
      );
      worker.addEventListener('error', () => {
        reject(new FlockError('the reader of tables could not be loaded'));
      });
      worker.addEventListener('message', ({ data }: MessageEvent<Answer>) => {
        if (typeof data === 'number') progress.value = data;
        else if (typeof data === 'string') reject(new FlockError(data));
        else resolve(data);
      });
      worker.postMessage(job);
    });
  } finally {
    done.abort();
    worker.terminate();
    dialog.close();
  }
}

export async function openTable(
  bench: Workbench,
  player: RecordingPlayer,
  file: File,
): Promise<Opened> {
  if (file.size > MAX_MEGABYTES * 1e6)
    throw new FlockError(`a table may have ${MAX_MEGABYTES} MB here; use the native command`);
  await bench.store.idle();
  const { keys, meshes } = bench.store.document;
  const table = await read({
    file,
    keys: JSON.stringify(withMeshes({ ...keys, count: undefined }, meshes)),
  });
  if (!table) return { notice: 'Cancelled' };
  if ('groups' in table) return { notice: await showSorting(bench, player, table, file.name) };
  await asNewPage(bench, () => openSnapshot(bench, table.snapshot.buffer, table.count));
  player.close();
  return { problems: table.cautions };
}
