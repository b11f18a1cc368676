// Adds the headers that threads need, on a host that cannot. It stores nothing.
import headers from './headers.json';

interface FetchEvent extends Event {
  request: Request;
  respondWith(response: Promise<Response>): void;
}

/** The folder may hold other pages, which isolation could break. */
function isOurs({ url, destination }: Request): boolean {
  const folder = new URL('.', location.href).href;
  const path = url.startsWith(folder) ? url.slice(folder.length).replace(/[?#].*/, '') : undefined;
  if (destination === 'worker') return path?.startsWith('assets/flockwork-worker') ?? false;
  return path === '' || path === 'index.html';
}

async function isolated(request: Request): Promise<Response> {
  const response = await fetch(request);
  if (response.type === 'opaqueredirect') return response;
  const copy = new Response(response.body, response);
  for (const [name, value] of Object.entries(headers)) copy.headers.set(name, value);
  return copy;
}

addEventListener('install', () => {
  void (self as unknown as { skipWaiting(): Promise<void> }).skipWaiting();
});

addEventListener('fetch', (given) => {
  const event = given as FetchEvent;
  if (isOurs(event.request)) event.respondWith(isolated(event.request));
});
