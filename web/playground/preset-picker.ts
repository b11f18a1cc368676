import { SCENE_ATTRIBUTES } from '../element/attributes.js';
import { presets } from '../flock/scene.js';
import { find } from './page.js';

/** Returns the function that makes it show a scene's preset. */
export function addPresetPicker(element: Element): (preset: string | null) => void {
  const picker = find('#preset', HTMLSelectElement);
  picker.append(...Object.keys(presets).map((name) => new Option(name.replace('-', ' '), name)));
  picker.addEventListener('change', () => {
    // Keys from the link were meant for the preset that it named.
    for (const name of SCENE_ATTRIBUTES) element.removeAttribute(name);
    element.setAttribute('preset', picker.value);
    const kept = [...new URLSearchParams(location.search)].filter(([key]) =>
      element.hasAttribute(key),
    );
    const query = new URLSearchParams({ ...Object.fromEntries(kept), preset: picker.value });
    history.replaceState(null, '', `?${query.toString()}`);
  });
  return (preset) => (picker.value = preset ?? '');
}
