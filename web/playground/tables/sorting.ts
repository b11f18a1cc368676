// Plays the flock that sorted some items, with their names.
import { MAX_SPECIES } from '../document/species.js';
import { byId, download } from '../page.js';
import type { RecordingPlayer } from '../replay/recording-player.js';
import { openRecording, type Recording } from '../replay/recording.js';
import type { Workbench } from '../workbench.js';
import type { Sorted } from './protocol.js';

/** A species for each group gives it a colour. */
async function inColors({ recording: bytes, groups }: Sorted, count: number): Promise<Recording> {
  const recording = await openRecording(new Blob([bytes]));
  const species = Uint8Array.from(groups, (group) => group % MAX_SPECIES);
  const names = Array.from({ length: Math.min(count, MAX_SPECIES) }, (_, at) => ({
    name: `${at}`,
  }));
  return {
    ...recording,
    scene: { ...recording.scene, species: names },
    read: async (frame) => ({ ...(await recording.read(frame)), species }),
  };
}

/** A finger cannot hover, so the name stays where it last touched. */
function showNames(
  { element, viewer }: Workbench,
  { names, groups }: Sorted,
  signal: AbortSignal,
): void {
  const label = byId('item-name');
  let spot: PointerEvent | undefined;
  for (const type of ['pointermove', 'pointerdown', 'pointerleave'] as const) {
    element.addEventListener(
      type,
      (event) => {
        spot = type === 'pointerleave' && event.pointerType !== 'touch' ? undefined : event;
      },
      { signal },
    );
  }
  viewer.onFrame(() => {
    const id = spot && viewer.boidAt(spot);
    label.hidden = id === undefined;
    if (id === undefined) return;
    const { x, y } = viewer.projection()(viewer.positionOf(id));
    const text = `${names[id] ?? ''} · group ${(groups[id] ?? 0) + 1}`;
    if (label.textContent !== text) label.textContent = text;
    Object.assign(label.style, { left: `${x}px`, top: `${y}px` });
  }, signal);
  signal.addEventListener('abort', () => (label.hidden = true));
}

/** Returns what to tell the visitor. */
export async function showSorting(
  bench: Workbench,
  player: RecordingPlayer,
  sorted: Sorted,
  name: string,
): Promise<string> {
  const count = 1 + Math.max(...sorted.groups);
  const signal = await player.open(await inColors(sorted, count), false);
  showNames(bench, sorted, signal);
  const save = byId('save-groups');
  save.hidden = false;
  save.addEventListener(
    'click',
    () => {
      download(`${name.replace(/\.\w+$/, '')}-groups.csv`, sorted.csv);
    },
    { signal },
  );
  signal.addEventListener('abort', () => (save.hidden = true));
  const groups = count === 1 ? 'one group' : `${count.toLocaleString('en')} groups`;
  return `${sorted.names.length.toLocaleString('en')} items, ${groups}. Point at a boid for its name.`;
}
