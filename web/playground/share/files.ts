import { FlockError, messageOf } from '../../flock/flock-error.js';
import { maxSceneBytes, snapshotMark } from '../../flock/generated/schema.js';
import { requireSceneSize } from '../../flock/scene.js';
import { byId, download, find, guarded, onClick, showNotice } from '../page.js';
import { RecordingPlayer } from '../replay/recording-player.js';
import type { Workbench } from '../workbench.js';

const SNAPSHOT_BYTES_PER_BOID = 77;

/** Goes by what is in the file, whatever it is called. Its size is checked before it is read. */
async function read(bench: Workbench, player: RecordingPlayer, file: File): Promise<void> {
  const start = await file.slice(0, snapshotMark.length).text();
  if (start.includes('NUMPY')) return player.open(file);
  await readIntoFlock(bench, file, start === snapshotMark);
  player.close();
}

async function readIntoFlock(bench: Workbench, file: File, isSnapshot: boolean): Promise<void> {
  if (!isSnapshot) {
    requireSceneSize(file.size);
    await bench.restart(await file.arrayBuffer());
    return;
  }
  const limit = bench.connection.capacity * SNAPSHOT_BYTES_PER_BOID + maxSceneBytes;
  if (file.size > limit)
    throw new FlockError(
      `it is ${file.size} bytes long, and the limit is ${limit}; a larger ?capacity= in the URL raises that`,
    );
  await bench.flock.restore(await file.arrayBuffer());
}

export function addFiles(bench: Workbench): void {
  const { flock } = bench;
  const player = new RecordingPlayer(bench);
  const open = guarded(async (file: File | undefined) => {
    if (!file) return;
    await read(bench, player, file).catch((error: unknown) => {
      throw new FlockError(`${file.name} was not opened: ${messageOf(error)}`);
    });
    showNotice(`Opened ${file.name}`);
  });

  onClick('save-scene', () => {
    // A list of numbers stays on one line.
    const text = JSON.stringify(flock.scene, null, 2).replace(/\[\n[-\d.e,\s]*]/g, (list) =>
      JSON.stringify(JSON.parse(list)),
    );
    download(`${bench.name}.json`, `${text}\n`);
  });
  onClick('save-snapshot', async () => {
    download(`${bench.name}.snapshot`, (await flock.snapshot()) as Uint8Array<ArrayBuffer>);
  });

  const picker = find('#file', HTMLInputElement);
  byId('open-file').addEventListener('click', picker.click.bind(picker));
  picker.addEventListener('change', () => {
    open(picker.files?.[0]);
    picker.value = '';
  });
  for (const type of ['dragover', 'drop'] as const) {
    addEventListener(type, (event) => {
      if (!event.dataTransfer?.types.includes('Files')) return;
      event.preventDefault();
      if (type === 'drop') open(event.dataTransfer.files[0]);
    });
  }
}
