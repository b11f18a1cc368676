const TRIED = 'flockwork.reloadedForThreads';
const SCRIPT = 'isolate.js';
/** After this long, one thread now is better than several later. */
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
export async function reloadsForThreads(): Promise<boolean> {
  try {
    if (crossOriginIsolated) sessionStorage.removeItem(TRIED);
    if (crossOriginIsolated || top !== self || sessionStorage.getItem(TRIED)) return false;
    const tooLate = new Promise<false>((resolve) => setTimeout(resolve, PATIENCE_MS, false));
    if (!(await Promise.race([installWorker(), tooLate]))) return false;
    sessionStorage.setItem(TRIED, 'yes');
    location.reload();
    return true;
  } catch {
    // Service workers or storage are off, as on plain HTTP. The one-thread build needs neither.
    return false;
  }
}
