import '../element.js';
import { messageOf } from '../flock/flock-error.js';
import { reloadForThreads } from './isolation/isolate.js';
import { byId, showProblem } from './page.js';
import { applyUrl } from './share/url.js';

/** Room for the count slider's top, and for spawning beyond it. */
const CAPACITY = 250_000;

async function start(): Promise<void> {
  // As a guest in an iframe, it shows only the flock and takes no input from the page around it.
  const isBare = new URLSearchParams(location.search).get('interface') === 'hidden';
  const element = document.createElement('boid-flock');
  if (!isBare) {
    element.toggleAttribute('interactive');
    element.setAttribute('pointer', 'none');
    element.className = 'with-interface';
  }
  const otherKeys = applyUrl(element);
  const isUsualSize = !(Number(element.getAttribute('count')) > CAPACITY);
  if (!isBare && isUsualSize && !element.hasAttribute('capacity'))
    element.setAttribute('capacity', String(CAPACITY));
  element.addEventListener('error', (event) => {
    event.preventDefault();
    showProblem(event.error);
  });
  byId('interface').hidden = isBare;
  byId('interface').before(element);

  const [tools] = await Promise.all([isBare ? undefined : import('./interface.js'), element.ready]);
  tools?.addInterface(element);
  // The scene reader either knows them, or says what was probably meant.
  for (const [key, value] of otherKeys)
    await element.flock?.set({ [key]: value }).catch(showProblem);
}

void reloadForThreads();
start().catch((error: unknown) => {
  byId('interface').hidden = false;
  byId('status').textContent = `Cannot run here: ${messageOf(error)}`;
});
