import '../element.js';
import { Panel } from '../element/panel.js';
import { messageOf } from '../flock/flock-error.js';
import type { Flock } from '../flock/types.js';
import { byId, showProblem } from './page.js';
import { applyUrl } from './url.js';

function statusOf({ scene, mode }: Flock): string {
  const threads = mode.threads === 1 ? '1 thread' : `${mode.threads} threads`;
  return `${scene.count.toLocaleString('en')} boids · ${threads}${mode.sharedMemory ? '' : ' · no shared memory'}`;
}

function addInterface(flock: Flock): void {
  const panel = new Panel(flock);
  if (innerWidth < 700) panel.collapse();
  byId('sidebar').append(panel.element);
  byId('status').title = flock.mode.reason;

  let shown: unknown;
  const refresh = (): void => {
    requestAnimationFrame(refresh);
    panel.refresh();
    if (flock.scene === shown) return;
    shown = flock.scene;
    byId('status').textContent = statusOf(flock);
  };
  refresh();
}

async function start(): Promise<void> {
  const element = document.createElement('boid-flock');
  element.toggleAttribute('interactive');
  const otherKeys = applyUrl(element, new URLSearchParams(location.search));
  element.addEventListener('error', (event) => {
    event.preventDefault();
    showProblem(event.message);
  });
  byId('interface').before(element);

  await element.ready;
  const { flock } = element;
  if (!flock) return;
  addInterface(flock);
  // The scene reader either knows them, or says what was probably meant.
  for (const [key, value] of otherKeys) {
    await flock.set({ [key]: value }).catch((error: unknown) => {
      showProblem(messageOf(error));
    });
  }
}

start().catch((error: unknown) => {
  byId('status').textContent = `Cannot run here: ${messageOf(error)}`;
});
