import { presets, type PresetName } from '../../index.js';
import { pickPreset } from '../document/edits.js';
import { byId, guarded, withText } from '../page.js';
import { asNewPage } from '../share/address-bar.js';
import type { Workbench } from '../workbench.js';

const HINTS: Record<PresetName, string> = {
  aquarium: 'Try “Match heading” at 0: the schools fall apart.',
  starlings: 'Search for predators, and add a few falcons.',
  murmuration: 'Watch dark bands cross it as the birds bank. Try 50,000.',
  geese: 'Search for draft and set it to 0: the V is lost.',
  gnats: 'Try “Match heading” at 2: the swarm becomes a flock.',
  mill: 'Click a fish to see what steers it, and ride along.',
  homing: 'Open Build, and have them spell your name.',
  'obstacle-course': 'Open Build, and drag an obstacle into their way.',
  hero: 'This one is made for web pages. Share has its tag.',
  reef: 'Open Build, and drop some food or add a hunter.',
  'bait-ball': 'Open Build, and have the pointer steer the sharks.',
  migration: 'Open Build to see their route, and to change the wind.',
  vicsek: 'Raise “Randomness” until the order is lost, or sweep it under Measure.',
  'vicsek-bands': 'Wait half a minute: a dense band forms, and travels round the world.',
  couzin: 'Try an alignment radius of 1 for a swarm and 6 for a school, or sweep it under Measure.',
};

export function tile(name: string, src: string, open: () => Promise<void>): HTMLButtonElement {
  const button = document.createElement('button');
  button.className = 'tile';
  button.append(Object.assign(new Image(), { src, alt: '' }), withText('span', name));
  button.addEventListener('click', guarded(open));
  return button;
}

export function addGallery(bench: Workbench): void {
  for (const preset of Object.keys(presets) as PresetName[]) {
    const src = new URL(`../thumbnails/${preset}.webp`, import.meta.url).href;
    const button = tile(preset.replace('-', ' '), src, () =>
      asNewPage(bench, () => pickPreset(bench, preset)),
    );
    bench.onChange(() => {
      button.setAttribute('aria-pressed', String(bench.store.scene.preset === preset));
    });
    byId('gallery').append(button);
  }
  bench.onChange(() => {
    const { preset } = bench.store.scene;
    byId('hint').hidden = bench.store.document.word !== '';
    byId('hint').textContent = preset ? HINTS[preset] : 'Click a boid to see what steers it.';
  });
}
