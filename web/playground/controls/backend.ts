// The switch between the CPU and the GPU. A flock keeps its back end for life, so the page reloads.
import type { Scene } from '../../index.js';
import { byId, find, guarded, onClick } from '../page.js';
import { addressOf } from '../share/url.js';
import type { Workbench } from '../workbench.js';

const MILLION = { preset: 'murmuration', count: 1_000_000 } as const;

/** Throws what the new page would, while this one can still go on. */
async function requireGpuFor(scene: Scene, allowsSoftware: boolean): Promise<void> {
  const [{ requestDevice }, { mostBoidsOn, refusalOf }] = await Promise.all([
    import('../../gpu/device.js'),
    import('../../gpu/support.js'),
  ]);
  const device = await requestDevice(allowsSoftware);
  const refusal = refusalOf(scene, mostBoidsOn(device));
  device.destroy();
  if (refusal) throw new Error(refusal);
}

export function addBackend(bench: Workbench): void {
  const { element, flock, store } = bench;
  const select = find('#backend', HTMLSelectElement);
  const chosen = (select.value = element.backend?.trim().toLowerCase() ?? 'cpu');
  select.addEventListener(
    'change',
    guarded(async () => {
      const backend = select.value;
      select.value = chosen;
      await store.idle();
      if (backend === 'gpu') await requireGpuFor(flock.scene, true);
      const url = addressOf(store);
      url.searchParams.set('backend', backend);
      location.assign(url);
    }),
  );

  byId('million').hidden = !('gpu' in navigator);
  onClick('million', async () => {
    await requireGpuFor(await flock.resolve(MILLION), chosen === 'gpu');
    const query = {
      ...MILLION,
      count: String(MILLION.count),
      backend: chosen === 'gpu' ? 'gpu' : 'auto',
    };
    location.assign(`?${new URLSearchParams(query)}`);
  });

  bench.onChange(() => {
    const { backend, reason } = flock.mode;
    const hasFallenBack = chosen !== 'cpu' && backend === 'cpu';
    Object.assign(byId('backend-help'), {
      hidden: !hasFallenBack,
      textContent: `It is on the CPU, because ${reason.split(';')[0]}.`,
    });
  });
}
