import '../element.js';
import { likelyBackgroundOf } from '../element/placeholder.js';
import { messageOf } from '../flock/flock-error.js';
import type { Flock } from '../index.js';
import { listenForDrops } from './drops.js';
import { reloadForThreads } from './isolation/isolate.js';
import { byId, isBare, showProblem } from './page.js';
import { applyOtherKey, applyUrl } from './share/url.js';

/** Room for the count slider's top, so that it seldom has to grow. */
const CAPACITY = 250_000;

const query = new URLSearchParams(location.search);
const element = document.createElement('boid-flock');

async function start(): Promise<void> {
  if (!isBare) {
    listenForDrops();
    element.interactive = true;
    element.pointer = 'none';
    element.className = 'with-interface';
  }
  const otherKeys = applyUrl(element);
  if (
    !isBare &&
    !query.has('scene') &&
    !element.hasAttribute('capacity') &&
    !(Number(element.getAttribute('count')) > CAPACITY)
  )
    element.capacity = CAPACITY;
  element.addEventListener('error', (event) => {
    event.preventDefault();
    showProblem(event.error);
  });
  byId('interface').hidden = isBare;
  byId('interface').before(element);

  const [tools] = await Promise.all([isBare ? undefined : import('./interface.js'), element.ready]);
  for (const entry of otherKeys)
    await applyOtherKey(element.flock as Flock, entry).catch(showProblem);
  if (tools) await tools.addInterface(element);
  else if (query.has('word') || query.get('pointer') === 'steer')
    await (await import('./bare-document.js')).showDocument(element);
}

/** For an address that was copied from a machine with a GPU. */
function linkWithoutGpu(): HTMLAnchorElement {
  const url = new URL(location.href);
  url.searchParams.set('backend', 'auto');
  const link = document.createElement('a');
  return Object.assign(link, { href: url.href, textContent: 'Open it on the CPU' });
}

void reloadForThreads();
start().catch((error: unknown) => {
  // A frame that is styled to blend in is a decoration, and the page is whole without it.
  if (isBare && likelyBackgroundOf(element)) return;
  document.documentElement.classList.remove('bare');
  byId('interface').hidden = false;
  byId('problems').replaceChildren(); // they would cover the status
  byId('status').role = 'alert';
  byId('status').textContent = `Cannot run here: ${messageOf(error)}`;
  if (query.get('backend') === 'gpu')
    byId('status').append(document.createElement('br'), linkWithoutGpu());
});
