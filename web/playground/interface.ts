import { Viewer } from '../editor.js';
import type { BoidFlockElement } from '../element.js';
import { addBackend } from './controls/backend.js';
import { addCamera } from './controls/camera.js';
import { addGallery } from './controls/gallery.js';
import { addKeys } from './controls/keys.js';
import { addLayout } from './controls/layout.js';
import { addOwnScenes } from './controls/own-scenes.js';
import { addReadouts } from './controls/readouts.js';
import { addSettings } from './controls/settings.js';
import { addSteering } from './controls/steering.js';
import { addToolbar } from './controls/toolbar.js';
import { openStore } from './document/open-store.js';
import { InfluenceEditor } from './edit/influence-editor.js';
import { ObstacleEditor } from './edit/obstacle-editor.js';
import { addSpeciesEditor } from './edit/species-editor.js';
import { addTimelineEditor } from './edit/timeline-editor.js';
import { addWordField } from './edit/word-field.js';
import { addBenchmark } from './measure/benchmark.js';
import { Inspector } from './measure/inspector.js';
import { addPlots } from './measure/plots.js';
import { addSweep } from './measure/sweep-dialog.js';
import { byId, guarded } from './page.js';
import { addAddressBar } from './share/address-bar.js';
import { addCapture } from './share/capture.js';
import { addFiles } from './share/files.js';
import { addFilmDialog } from './share/film-dialog.js';
import { addLinks } from './share/links.js';
import { Workbench } from './workbench.js';

export async function addInterface(element: BoidFlockElement): Promise<void> {
  const viewer = new Viewer(element);
  const bench = new Workbench(element, viewer, await openStore(element, viewer));
  let editor: ObstacleEditor | undefined;
  let inspector: Inspector | undefined;
  bench.onTap((spot) => {
    if (!bench.isReplaying && !editor?.tap(spot)) inspector?.tap(spot);
  });

  byId('interface').classList.add('ready');
  const parts = [
    addSettings,
    // In the order in which they get a press or a key.
    () => new InfluenceEditor(bench),
    () => (editor = new ObstacleEditor(bench)),
    addSteering,
    addSpeciesEditor,
    () => (inspector = new Inspector(bench)),
    addLayout,
    addCamera,
    addGallery,
    addOwnScenes,
    addBackend,
    addToolbar,
    addKeys,
    addReadouts,
    addWordField,
    addTimelineEditor,
    addPlots,
    addSweep,
    addBenchmark,
    addAddressBar,
    addLinks,
    () => {
      addFiles(bench, () => editor?.selectNewest());
    },
    addCapture,
    addFilmDialog,
  ];
  // One that fails shows its problem, and leaves the others working.
  for (const add of parts) guarded(add)(bench);
}
