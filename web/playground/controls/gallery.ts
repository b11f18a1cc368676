import type { PresetName } from '../../flock/generated/schema.js';
import { presets } from '../../flock/scene.js';
import { byId, guarded, withText } from '../page.js';
import type { Workbench } from '../workbench.js';

export function addGallery(bench: Workbench): void {
  for (const preset of Object.keys(presets) as PresetName[]) {
    const button = document.createElement('button');
    const src = new URL(`../thumbnails/${preset}.webp`, import.meta.url).href;
    button.append(
      Object.assign(new Image(), { src, alt: '' }),
      withText('span', preset.replace('-', ' ')),
    );
    button.addEventListener(
      'click',
      guarded(() => bench.restart({ preset })),
    );
    bench.onScene((scene) => {
      button.setAttribute('aria-pressed', String(scene.preset === preset));
    });
    byId('gallery').append(button);
  }
}
