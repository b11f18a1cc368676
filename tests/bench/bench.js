// npm run bench [-- NAME...]
import { cpus } from 'node:os';
import { browsers } from './browsers.js';
import { changeCosts } from './changes.js';
import { clumps } from './clumps.js';
import { featureCosts } from './features.js';
import { firstFrame } from './first-frame.js';
import { gpuPresets, gpuSteps } from './gpu.js';
import { livingCosts } from './living.js';
import { meshCosts } from './meshes.js';
import { modelCosts } from './models.js';
import { native } from './native.js';
import { nearestCosts } from './nearest.js';
import { pageCosts } from './page.js';
import { takePictures } from './pictures.js';
import { presetClaims } from './presets.js';
import { soak } from './soak.js';
import { stepTimes } from './step-times.js';

const BENCHMARKS = {
  steps: stepTimes,
  features: featureCosts,
  models: modelCosts,
  living: livingCosts,
  changes: changeCosts,
  presets: presetClaims,
  browsers,
  gpu: gpuSteps,
  'gpu-presets': gpuPresets,
  clumps,
  nearest: nearestCosts,
  native,
  page: pageCosts,
  meshes: meshCosts,
  'first-frame': firstFrame,
  soak,
  pictures: takePictures,
};

// The others take long or rewrite files, so they run only when named.
const chosen = process.argv.length > 2 ? process.argv.slice(2) : ['steps', 'features'];
const unknown = chosen.find((name) => !(name in BENCHMARKS));
if (unknown) {
  console.error(
    `There is no benchmark "${unknown}". Choose from: ${Object.keys(BENCHMARKS).join(', ')}.`,
  );
  process.exit(1);
}
console.log(`${cpus().length} cores of ${cpus()[0].model}, Node ${process.versions.node}\n`);
for (const name of chosen) await BENCHMARKS[name]();
