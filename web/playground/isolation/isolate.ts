const TRIED = 'flockwork.reloadedForThreads';
const SCRIPT = 'isolate.js';
/** After this long, a reload would interrupt the visitor. The next visit gets threads anyway. */
const PATIENCE_MS = 3000;

async function installWorker(): Promise<boolean> {
  const { serviceWorker } = navigator;
  // A site's own service worker is not ours to replace.
  const existing = await serviceWorker.getRegistration();
  if (existing?.active && !existing.active.scriptURL.endsWith(`/${SCRIPT}`)) return false;
  await serviceWorker.register(`./${SCRIPT}`);
  await serviceWorker.ready;
  return true;
}

/** On a host that sends no isolation headers, reloads once under a service worker that adds them. */
export async function reloadForThreads(): Promise<void> {
  try {
    if (crossOriginIsolated) sessionStorage.removeItem(TRIED);
    if (crossOriginIsolated || top !== self || sessionStorage.getItem(TRIED)) return;
    const tooLate = new Promise<false>((resolve) => setTimeout(resolve, PATIENCE_MS, false));
    if (!(await Promise.race([installWorker(), tooLate]))) return;
    sessionStorage.setItem(TRIED, 'yes');
    location.reload();
  } catch {
    // Service workers or storage are off, as on plain HTTP. The one-thread build needs neither.
  }
}
