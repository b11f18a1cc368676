import { messageOf } from '../../flock/flock-error.js';
import type { FlockOptions } from '../../index.js';
import { byId, find, onClick, threadsText, withText } from '../page.js';
import type { Workbench } from '../workbench.js';
import { AXIS, LINE_COLORS, uPlot } from './chart.js';
import { stepTime } from './step-time.js';

const CPU_COUNTS = [1000, 3000, 10_000, 30_000, 100_000, 300_000];
const COUNTS = [...CPU_COUNTS, 1_000_000, 3_000_000, 10_000_000];
// eslint-disable-next-line @typescript-eslint/no-unsafe-enum-assignment -- uPlot's enums exist only as types
const LOGARITHMIC: uPlot.Scale.Distr = 3;
/** Larger flocks are not tried after a step this long. */
const TOO_SLOW_MS = { cpu: 400, gpu: 100 };

/** Returns the function that shows the times so far: a list for each label. */
function addResults(labels: string[]): (times: number[][]) => void {
  const holder = byId('benchmark-plot');
  const ticks = (_plot: uPlot, values: (number | null)[]): string[] =>
    values.map((value) => value?.toLocaleString('en') ?? '');
  let rows = CPU_COUNTS.length;
  const options: uPlot.Options = {
    width: 300,
    height: 220,
    legend: { show: false },
    cursor: { show: false },
    scales: {
      x: { time: false, distr: LOGARITHMIC, range: () => [800, 1.3 * (COUNTS[rows - 1] ?? 0)] },
      y: { distr: LOGARITHMIC, range: [0.1, 1000] },
    },
    axes: [
      {
        ...AXIS,
        label: 'boids',
        labelSize: 16,
        size: 24,
        values: ticks,
        splits: () =>
          COUNTS.slice(0, rows).filter((_, at) => at % (rows > CPU_COUNTS.length ? 3 : 2) === 0),
      },
      {
        ...AXIS,
        label: 'ms a step',
        labelSize: 16,
        size: 40,
        values: ticks,
        splits: () => [0.1, 1, 10, 100, 1000],
      },
    ],
    series: [
      {},
      ...labels.map((label, at) => ({
        label,
        stroke: LINE_COLORS[at],
        width: 2,
        points: { show: true },
      })),
    ],
  };
  const plot = new uPlot(options, [COUNTS, ...labels.map(() => [])], holder);
  return (times) => {
    rows = Math.max(CPU_COUNTS.length, ...times.map(({ length }) => length));
    plot.setSize({ width: holder.clientWidth, height: options.height });
    plot.setData([COUNTS, ...times]);
    const table = find('#benchmark table', HTMLTableElement);
    table.replaceChildren();
    table.insertRow().append(...['boids', ...labels].map((label) => withText('th', label)));
    COUNTS.slice(0, rows).forEach((count, row) => {
      const cells = times.map((list) =>
        list[row] === undefined ? '–' : `${list[row].toFixed(2)} ms`,
      );
      table
        .insertRow()
        .append(...[count.toLocaleString('en'), ...cells].map((text) => withText('td', text)));
    });
  };
}

export function addBenchmark({ flock, viewer }: Workbench): void {
  const dialog = find('#benchmark', HTMLDialogElement);
  const progress = find('#benchmark progress', HTMLProgressElement);
  const series = [...new Set([1, flock.mode.threads])].map((threads): [string, FlockOptions] => [
    threadsText(threads),
    { threads },
  ]);
  if ('gpu' in navigator) series.push(['GPU', { backend: 'gpu', threads: 1 }]);
  const show = addResults(series.map(([label]) => label));
  let running: AbortController | undefined;
  let times = series.map((): number[] => []);
  let wasPlaying = false;

  async function run(signal: AbortSignal): Promise<void> {
    times = series.map(() => []);
    byId('benchmark-problem').textContent = byId('benchmark-note').textContent = '';
    show(times);
    progress.value = 0;
    for (const [row, count] of COUNTS.entries()) {
      for (const [at, [, options]] of series.entries()) {
        const own = times[at] ?? [];
        const backend = options.backend === 'gpu' ? 'gpu' : 'cpu';
        const isOver = own.length < row || (own.at(-1) ?? 0) > TOO_SLOW_MS[backend];
        if (isOver || (backend === 'cpu' && row >= CPU_COUNTS.length)) continue;
        await stepTime(count, options, signal).then(own.push.bind(own), (error: unknown) => {
          if (backend === 'cpu' || signal.aborted) throw error;
          byId('benchmark-note').textContent =
            `The GPU stopped at ${count.toLocaleString('en')} boids: ${messageOf(error).split(';')[0]}.`;
        });
        progress.value = (row + (at + 1) / series.length) / COUNTS.length;
        show(times);
      }
    }
    progress.value = 1;
  }

  onClick('open-benchmark', () => {
    wasPlaying = viewer.playing;
    flock.pause();
    dialog.showModal();
    show(times);
  });
  dialog.addEventListener('close', () => {
    running?.abort();
    if (wasPlaying) flock.play();
  });
  onClick('run-benchmark', async () => {
    if (running) {
      running.abort();
      return;
    }
    const { signal } = (running = new AbortController());
    byId('run-benchmark').textContent = 'Cancel';
    try {
      await run(signal);
    } catch (error) {
      // In the dialog, which would hide a message on the page.
      if (!signal.aborted)
        byId('benchmark-problem').textContent = `The benchmark stopped: ${messageOf(error)}`;
    } finally {
      running = undefined;
      byId('run-benchmark').textContent = 'Start';
    }
  });
}
