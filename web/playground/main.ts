import '../element.js';
import { messageOf } from '../flock/flock-error.js';
import type { Flock } from '../flock/types.js';
import { reloadForThreads } from './isolation/isolate.js';
import { byId, showProblem } from './page.js';
import { addPresetPicker } from './preset-picker.js';
import { showReadouts } from './readouts.js';
import { addTools } from './tools.js';
import { applyUrl } from './url.js';

async function addInterface(element: Element, flock: Flock): Promise<void> {
  const { Panel } = await import('../element/panel.js');
  const panel = new Panel(flock, { collapsed: innerWidth < 700 });
  byId('sidebar').append(panel.element);
  const showPreset = addPresetPicker(element);
  addTools(flock);
  byId('interface').classList.add('ready');

  let shown: unknown;
  const refresh = (): void => {
    requestAnimationFrame(refresh);
    panel.refresh();
    if (flock.scene === shown) return;
    shown = flock.scene;
    showPreset(flock.scene.preset);
    showReadouts(flock);
  };
  refresh();
}

async function start(): Promise<void> {
  const query = new URLSearchParams(location.search);
  // As a guest in an iframe, it shows only the flock and takes no input from the page around it.
  const isBare = query.get('interface') === 'hidden';
  byId('interface').hidden = isBare;

  const element = document.createElement('boid-flock');
  if (!isBare) {
    element.toggleAttribute('interactive');
    element.setAttribute('pointer', 'none');
  }
  const otherKeys = applyUrl(element, query);
  element.addEventListener('error', (event) => {
    event.preventDefault();
    showProblem(event.error);
  });
  byId('interface').before(element);

  await element.ready;
  const { flock } = element;
  if (!flock) return;
  if (!isBare) await addInterface(element, flock);
  // The scene reader either knows them, or says what was probably meant.
  for (const [key, value] of otherKeys) await flock.set({ [key]: value }).catch(showProblem);
}

void reloadForThreads();
start().catch((error: unknown) => {
  byId('status').textContent = `Cannot run here: ${messageOf(error)}`;
});
