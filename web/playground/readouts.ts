// The parts of the page that only show the scene.
import { parameters } from '../flock/generated/schema.js';
import type { Scene } from '../flock/scene.js';
import type { Flock } from '../flock/types.js';
import { COLLISION_COLORS, readLook } from '../three/look.js';
import { byId, find, withText } from './page.js';

const WEIGHTS = parameters.filter(({ group }) => group === 'Rules').map(({ name }) => name);

function showStatus({ scene, mode }: Flock): void {
  const threads = mode.threads === 1 ? '1 thread' : `${mode.threads} threads`;
  const parts = [`${scene.count.toLocaleString('en')} boids`, threads];
  if (!mode.sharedMemory) parts.push('no shared memory');
  Object.assign(byId('status'), { textContent: parts.join(' · '), title: mode.reason });
}

function showWeights(scene: Scene): void {
  const rows = WEIGHTS.map((name) => {
    const weight = scene[name] as number;
    const row = document.createElement('div');
    row.append(
      withText('dt', name),
      withText('dd', weight.toLocaleString('en', { minimumFractionDigits: 2 })),
    );
    row.classList.toggle('off', weight === 0);
    return row;
  });
  find('#weights dl', HTMLDListElement).replaceChildren(...rows);
}

function showLegend(scene: Scene): void {
  byId('legend').hidden = readLook(scene).colorBy !== 'collisions';
  const entries = COLLISION_COLORS.map(({ from, color }, at) => {
    const next = COLLISION_COLORS[at + 1];
    const entry = withText('li', next ? `${from}–${next.from - 1}` : `${from}+`);
    entry.style.setProperty('--swatch', color);
    return entry;
  });
  find('#legend ul', HTMLUListElement).replaceChildren(...entries);
}

export function showReadouts(flock: Flock): void {
  showStatus(flock);
  showWeights(flock.scene);
  showLegend(flock.scene);
}
