// The parts of the page that only show how things stand.
import { parameters } from '../../flock/generated/parameters.js';
import type { Flock, Scene } from '../../index.js';
import { COLLISION_COLORS, lookValue } from '../../three/look/look.js';
import { byId, entry, find, keyInWords, threadsText, withText } from '../page.js';
import type { Workbench } from '../workbench.js';

const REFRESH_MS = 500;

function showWeights(scene: Scene): void {
  // A model has no weights, and shows its own keys in their place.
  const shown = parameters.filter(
    ({ group, type, ignoredBy }) =>
      type === 'number' &&
      !ignoredBy.includes(scene.model) &&
      (scene.model === 'reynolds' ? ['Rules'] : ['Senses', 'Model']).includes(group),
  );
  const rows = shown.map(({ name }) => {
    const weight = scene[name] as number;
    const row = entry(
      keyInWords(name),
      weight.toLocaleString('en', { minimumFractionDigits: 2, maximumFractionDigits: 2 }),
    );
    row.classList.toggle('off', weight === 0);
    return row;
  });
  find('#weights dl', HTMLDListElement).replaceChildren(...rows);
}

function showLegend(scene: Scene): void {
  byId('legend').hidden = lookValue(scene, 'colorBy') !== 'collisions';
  const entries = COLLISION_COLORS.map(({ from, color }, at) => {
    const next = COLLISION_COLORS[at + 1];
    const item = withText('li', next ? `${from}–${next.from - 1}` : `${from}+`);
    item.style.setProperty('--swatch', color);
    return item;
  });
  find('#legend ul', HTMLUListElement).replaceChildren(...entries);
}

function showPace({ flock, viewer }: Workbench, framesPerSecond: number): void {
  const { mode, pace } = flock;
  const rows = [
    entry('step time', pace ? `${pace.stepMs.toFixed(1)} ms` : '–'),
    entry('frame rate', `${framesPerSecond.toFixed(0)} a second`),
    ...(mode.backend === 'gpu'
      ? [entry('mode', 'GPU')]
      : [
          entry('threads', String(mode.threads)),
          entry('mode', mode.sharedMemory ? 'shared memory' : `one worker: ${mode.reason}`),
        ]),
  ];
  byId('timing').replaceChildren(...rows);
  const isSlow = viewer.playing && pace !== undefined && pace.keptUp < 0.7;
  const notice = isSlow ? 'Running slow: try fewer boids or smaller radii' : '';
  if (byId('slow').textContent !== notice) byId('slow').textContent = notice;
}

function showStatus({ scene, mode: { backend, threads, sharedMemory, reason } }: Flock): void {
  const parts = [
    `${scene.count.toLocaleString('en')} boids`,
    backend === 'gpu' ? 'GPU' : threadsText(threads),
  ];
  if (backend === 'cpu' && !sharedMemory) parts.push('no shared memory');
  const textContent = parts.join(' · ');
  if (byId('status').textContent !== textContent)
    Object.assign(byId('status'), { textContent, title: reason });
}

export function addReadouts(bench: Workbench): void {
  bench.onChange(() => {
    // What is running, the word's layer included.
    const { scene } = bench.flock;
    showStatus(bench.flock);
    showWeights(scene);
    showLegend(scene);
  });

  let since = performance.now();
  let frames = 0;
  bench.viewer.onFrame(() => {
    const now = performance.now();
    frames++;
    if (now - since < REFRESH_MS) return;
    // Catches may have lowered the count.
    showStatus(bench.flock);
    showPace(bench, (1000 * frames) / (now - since));
    [since, frames] = [now, 0];
  });
}
