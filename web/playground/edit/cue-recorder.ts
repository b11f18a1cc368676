// Turns what a visitor does to the settings, while the flock runs, into a timeline.
import { cueKeys } from '../../flock/generated/schema.js';
import { stepOf } from '../../flock/solids.js';
import type { Cue } from '../../index.js';
import { formationFor } from '../../three/shape/formation-for.js';
import { areEqual, valueIn, withKey, type SceneDocument } from '../document/document.js';
import { byId, onClick } from '../page.js';
import type { Workbench } from '../workbench.js';

/** Changes to the same settings that come within this many seconds are one drag, and so one cue. */
const DRAG_GAP = 0.5;
const LEAST_EASE = 0.3;

interface Take {
  start: SceneDocument;
  /** A flock with no timeline yet has run ahead to here. */
  firstStep: number;
  /** The last shape that was formed. */
  word: string;
  cues: Cue[];
  seen: Cue['set'];
}

const rounded = (seconds: number): number => Math.round(100 * seconds) / 100;

/** A shape counts as the formation that it brings. */
function cueValues({ store: { scene, document } }: Workbench): Cue['set'] {
  const values = Object.fromEntries(cueKeys.map((key) => [key, scene[key]]));
  return { ...values, ...(document.word && { formation: 1 }) };
}

function note(take: Take, values: Cue['set'], time: number): void {
  const changed = cueKeys.filter((key) => !areEqual(values[key], take.seen[key]));
  take.seen = values;
  if (changed.length === 0) return;
  const last = take.cues.at(-1);
  const goesOn =
    last &&
    areEqual(Object.keys(last.set), changed) &&
    time >= last.at &&
    time < last.at + (last.over ?? 0) + DRAG_GAP;
  const at = goesOn ? last.at : rounded(time);
  const set = Object.fromEntries(changed.map((key) => [key, values[key]]));
  if (goesOn) take.cues.pop();
  take.cues.push({ at, over: Math.max(LEAST_EASE, rounded(time - at)), set });
}

export function addCueRecorder(bench: Workbench): void {
  const { flock, store } = bench;
  const timeIn = ({ firstStep }: Take): number => {
    const { timeStep, timelineLoop } = flock.scene;
    return ((stepOf(flock) - firstStep) * timeStep) % (timelineLoop || Infinity);
  };
  let take: Take | undefined;
  const show = (next: Take | undefined): void => {
    take = next;
    byId('record-cues').textContent = take ? 'Stop recording' : 'Record cues';
    byId('recording-cues').hidden = !take;
  };

  async function start(): Promise<void> {
    await store.edit(() => ({}), { restarts: true });
    const { document, scene } = store;
    const firstStep = scene.timeline.length > 0 ? 0 : stepOf(flock);
    flock.play();
    show({ start: document, firstStep, word: document.word, cues: [], seen: cueValues(bench) });
  }

  /** The settings that were cued go back to how they began. Other edits and earlier cues stay. */
  async function stop(ended: Take): Promise<void> {
    const { start: first, word, cues } = ended;
    show(undefined);
    if (cues.length === 0) return;
    const { scene } = store;
    const timeline = [...scene.timeline, ...cues].sort((one, other) => one.at - other.at);
    const timelineLoop =
      scene.timeline.length > 0 ? scene.timelineLoop : Math.ceil(timeIn(ended) + LEAST_EASE);
    const cued = cues.flatMap(({ set }) => Object.keys(set));
    const formation = first.word && cued.includes('formation') && formationFor(scene);
    await store.edit(
      ({ keys }) => {
        const reset = cued.reduce((all, key) => withKey(all, key, valueIn(first.keys, key)), keys);
        return { keys: { ...reset, ...formation, timeline, timelineLoop }, word };
      },
      { restarts: true },
    );
  }

  bench.onChange(() => {
    if (!take) return;
    take.word = store.document.word || take.word;
    note(take, cueValues(bench), timeIn(take));
  });
  // Its times would mean nothing in another run.
  bench.onRestart(() => {
    show(undefined);
  });
  for (const id of ['record-cues', 'recording-cues'])
    onClick(id, () => (take ? stop(take) : start()));
}
