import { stepOf } from '../../flock/solids.js';
import type { Flock } from '../../index.js';
import { isOpen } from '../controls/layout.js';
import { byId, download, entry, onClick } from '../page.js';
import type { Workbench } from '../workbench.js';
import { AXIS, LINE_COLORS, uPlot } from './chart.js';
import { Samples, type Sample } from './samples.js';

const SAMPLE_MS = 400;
const GROUPS_MS = 1500;
const MAX_STEP_MS = 200;
const SHOWN_SAMPLES = 150;

const PLOTS = [
  { key: 'polarization', title: 'polarization', most: 1 },
  { key: 'milling', title: 'milling', most: 1 },
  { key: 'spacing', title: 'spacing (units)', most: undefined },
  { key: 'collisionRate', title: 'collisions a second', most: undefined },
] as const;

/** Returns the function that shows samples in it. */
function addPlot({ key, title, most }: (typeof PLOTS)[number]): (samples: Sample[]) => void {
  const holder = byId('plots');
  const heading = holder.appendChild(document.createElement('dl'));
  const options: uPlot.Options = {
    width: 200,
    height: 58,
    padding: [6, 0, 6, 0],
    legend: { show: false },
    cursor: { show: false },
    scales: {
      x: { time: false },
      y: { range: (_plot, _least, top) => [0, most ?? (1.2 * top || 1)] },
    },
    axes: [{ show: false }, { ...AXIS, size: 30, space: 18, gap: 2 }],
    series: [
      {},
      { stroke: LINE_COLORS[0], fill: `${LINE_COLORS[0]}22`, width: 1.5, points: { show: false } },
    ],
  };
  const plot = new uPlot(options, [[], []], holder);
  return (samples) => {
    heading.replaceChildren(entry(title, samples.at(-1)?.[key]?.toFixed(2) ?? '–'));
    if (plot.width !== holder.clientWidth)
      plot.setSize({ width: holder.clientWidth, height: options.height });
    plot.setData([samples.map(({ step }) => step), samples.map((sample) => sample[key])]);
  };
}

async function groupEntries(flock: Flock): Promise<HTMLElement[]> {
  const [{ sizes }, { length }] = [await flock.groups(), await flock.correlation()];
  return [
    entry('groups', sizes.length.toLocaleString('en')),
    entry('largest group', (sizes[0] ?? 0).toLocaleString('en')),
    entry('correlation length (units)', length.toFixed(1)),
  ];
}

/** Measuring costs about as much as a step, so it happens only while the plots are in view. */
/** Measures are taken on the CPU, where a boid's step takes about a microsecond. */
const stepMsOf = ({ mode, scene, pace }: Flock): number | undefined =>
  mode.backend === 'gpu' ? scene.count / 1000 : pace?.stepMs;

export function addPlots(bench: Workbench): void {
  const { flock, store, viewer } = bench;
  const plots = PLOTS.map(addPlot);
  const samples = new Samples(bench);
  const show = (): void => {
    for (const plot of plots) plot(samples.rows.slice(-SHOWN_SAMPLES));
  };
  show();
  bench.onRestart(show);

  // After an edit, measuring waits for a step to show that it would not hold up the next edit.
  let editedAt = -1;
  store.addEventListener('change', () => (editedAt = stepOf(flock)));
  bench.poll(SAMPLE_MS, async () => {
    if (!isOpen('measure') || store.isBusy || samples.isCurrent) return;
    if (samples.rows.length === 0) show();
    const isQuick = (stepMsOf(flock) ?? 0) < MAX_STEP_MS && stepOf(flock) !== editedAt;
    if (isQuick || !viewer.playing) await samples.take().then(show);
  });
  bench.poll(GROUPS_MS, async () => {
    const stepMs = stepMsOf(flock);
    const isQuick = stepMs === undefined ? flock.scene.count <= 5000 : stepMs < MAX_STEP_MS / 10;
    if (!isOpen('measure') || store.isBusy) return;
    byId('groups').replaceChildren(...(isQuick ? await groupEntries(flock) : []));
  });
  onClick('save-csv', async () => {
    await samples.take();
    show();
    download(`${bench.name}-metrics.csv`, samples.toCsv());
  });
}
