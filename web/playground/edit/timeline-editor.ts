// The list of cues, and the form of the one that is open.
import { make } from '../../element/panel-control.js';
import { MAIN_ROWS, OTHER_ROWS } from '../../element/panel-rows.js';
import { tidy } from '../../element/tidy.js';
import { cueKeys } from '../../flock/generated/schema.js';
import { stepOf } from '../../flock/solids.js';
import type { Cue } from '../../index.js';
import { withKey } from '../document/document.js';
import { setKey } from '../document/edits.js';
import { byId, find, guarded, onClick } from '../page.js';
import type { Workbench } from '../workbench.js';
import { addCueRecorder } from './cue-recorder.js';
import { EntryList, type Form } from './entry-list.js';
import { buttonFor, controlsFor, formOf, numberRow } from './form-parts.js';

const TIMING_ROWS = [
  numberRow('at', 'at', 'When the cue begins. (s)', [0, 60], [0, 1e6]),
  numberRow(
    'over',
    'over',
    'How long its numbers take to ease to their new values. (s)',
    [0, 10],
    [0, 1e6],
  ),
];
const KEY_ROWS = [...MAIN_ROWS, ...OTHER_ROWS]
  .filter(({ key }) => (cueKeys as readonly string[]).includes(key))
  .map((row) => ({ ...row, plain: undefined }));

/** It forms, holds, and lets go at once, which bursts a crowd. */
const FORM_AND_BURST = {
  timeline: [
    { at: 2, over: 1, set: { formation: 1 } },
    { at: 11, over: 0, set: { formation: 0 } },
  ],
  timelineLoop: 16,
};

/** In the order of the document, in which a cue keeps its place while its time is dragged. */
const cuesOf = ({ store }: Workbench): readonly Cue[] =>
  (store.document.keys.timeline ?? []) as Cue[];

function editCues(
  bench: Workbench,
  change: (cues: readonly Cue[]) => Cue[],
  gesture?: string,
): Promise<void> {
  return bench.store.edit(
    ({ keys }) => {
      const cues = change(cuesOf(bench));
      return { keys: withKey(keys, 'timeline', cues.length > 0 ? cues : undefined) };
    },
    { gesture, replaces: gesture !== undefined },
  );
}

function cueForm(bench: Workbench, index: number): Form {
  const { store } = bench;
  const cue = (): Cue => cuesOf(bench)[index] ?? { at: 0, set: {} };
  const isTiming = (key: string): boolean => TIMING_ROWS.some((row) => row.key === key);
  const set = (key: string, value: unknown, gesture?: string): Promise<void> => {
    const changed = (one: Cue): Cue =>
      isTiming(key) ? { ...one, [key]: value } : { ...one, set: { ...one.set, [key]: value } };
    return editCues(
      bench,
      (cues) => cues.map((one, at) => (at === index ? changed(one) : one)),
      gesture,
    );
  };
  const controls = controlsFor(bench, [...TIMING_ROWS, ...KEY_ROWS], {
    scene: () => ({ ...store.scene, over: 0, ...cue(), ...cue().set }),
    isChanged: (key) => !isTiming(key),
    has: (key) => isTiming(key) || key in cue().set,
    set,
  });
  const names = new Map(KEY_ROWS.map(({ key, name }) => [key, name.replace(/ [xyz]$/, '')]));
  const options = [...names].map(([key, name]) => new Option(name, key));
  const adder = make(
    'select',
    { ariaLabel: 'Add a setting to the cue' },
    new Option('Add a setting…', ''),
    ...options,
  );
  const add = (): Promise<void> => {
    const key = adder.value as keyof Cue['set'];
    adder.value = '';
    return set(key, cue().set[key] ?? store.scene[key]);
  };
  adder.addEventListener('change', guarded(add));
  const remove = (): Promise<void> =>
    editCues(bench, (cues) => cues.filter((_, at) => at !== index));
  return formOf([
    controls,
    { element: adder, refresh: () => undefined },
    buttonFor('Delete this cue', remove),
  ]);
}

const summaryOf = ({ set }: Cue): string =>
  Object.entries(set)
    .map(([key, value]) => (typeof value === 'object' ? key : `${key} ${value}`))
    .join(', ');

export function addTimelineEditor(bench: Workbench): void {
  const { flock, store, viewer } = bench;
  const list = new EntryList(byId('cues'), (index) => cueForm(bench, index));
  const now = (): number => {
    const { timeStep, timelineLoop } = flock.scene;
    return (stepOf(flock) * timeStep) % (timelineLoop || Infinity);
  };
  const loop = controlsFor(
    bench,
    OTHER_ROWS.filter(({ key }) => key === 'timelineLoop'),
    {
      scene: () => store.scene,
      isChanged: () => store.scene.timelineLoop > 0,
      has: () => store.scene.timeline.length > 0,
      set: (key, value, gesture) => setKey(bench, key, value, gesture),
    },
  );
  byId('timeline-loop').append(loop.element);
  bench.onChange(() => {
    const cues = cuesOf(bench);
    list.show(cues.map(({ at }) => ({ name: `${tidy(at)} s`, color: 'currentColor' })));
    list.showDetails((index) => summaryOf(cues[index] ?? { at: 0, set: {} }));
    loop.refresh();
    byId('timeline-clock').hidden = cues.length === 0;
    find('#form-and-burst', HTMLButtonElement).disabled =
      !store.document.word && store.scene.formationPoints.length === 0;
  });
  bench.poll(100, () => {
    if (!byId('timeline-clock').hidden) byId('timeline-time').textContent = `${now().toFixed(1)} s`;
  });

  const fromTheStart = async (keys: object = {}): Promise<void> => {
    await store.edit((before) => ({ keys: { ...before.keys, ...keys } }), { restarts: true });
    if (!viewer.playing) flock.play();
  };
  onClick('play-timeline', () => fromTheStart());
  onClick('form-and-burst', () => fromTheStart({ ...FORM_AND_BURST, formation: 0 }));
  onClick('add-cue', async () => {
    // The flock's clock has run since long before it had a timeline.
    const at = cuesOf(bench).length > 0 ? Math.round(10 * now()) / 10 : 2;
    await editCues(bench, (cues) => [...cues, { at, over: 1, set: {} }]);
    list.open(cuesOf(bench).length - 1);
  });
  addCueRecorder(bench);
}
