import { messageOf } from '../../flock/flock-error.js';
import { FlockError, type PresetName, type SceneKeys } from '../../index.js';
import type { SceneDocument } from '../document/document.js';
import { pickPreset } from '../document/edits.js';
import { withMeshes } from '../document/meshes.js';
import { byId, download, find, guarded, keyInWords, onClick } from '../page.js';
import { asNewPage } from '../share/address-bar.js';
import type { Workbench } from '../workbench.js';
import { SweepChart } from './sweep-chart.js';
import { followKeys, planIn, suggestFor } from './sweep-form.js';
import {
  keysAt,
  MEASURES,
  pointsOf,
  runSweep,
  sweepCsv,
  type Measure,
  type Plan,
  type Point,
} from './sweep.js';

interface Results {
  plan: Plan;
  points: Point[];
  chart: SweepChart;
}

/** The results stay when it is closed, so that one point after another can be opened. */
class SweepDialog {
  private readonly dialog = find('#sweep', HTMLDialogElement);
  private readonly measure = find('#sweep-measure', HTMLSelectElement);
  private results: Results | undefined;
  private running: AbortController | undefined;
  private model = '';
  private wasPlaying = false;

  constructor(private readonly bench: Workbench) {
    this.measure.append(...MEASURES.map((name) => new Option(keyInWords(name), name)));
    this.measure.addEventListener('change', this.draw);
    addEventListener('resize', this.draw);
    followKeys(() => bench.store.scene);
    onClick('run-sweep', async () => {
      if (this.running) this.stop();
      else await this.run();
    });
    onClick('save-sweep', () => {
      const { results } = this;
      if (results) download(`${bench.name}-sweep.csv`, sweepCsv(results.plan, results.points));
    });
    this.dialog.addEventListener('close', () => {
      this.stop();
      if (this.wasPlaying) bench.flock.play();
    });
  }

  /** The fields keep what was typed, unless the model has changed or they are to be `reset`. */
  open(resets = false): void {
    const { flock, store, viewer } = this.bench;
    if (resets || this.model !== store.scene.model) this.measure.value = suggestFor(store.scene);
    this.model = store.scene.model;
    this.wasPlaying = viewer.playing;
    flock.pause();
    this.dialog.showModal();
    this.draw();
  }

  async run(): Promise<void> {
    const running = new AbortController();
    byId('sweep-problem').textContent = '';
    this.setRunning(running);
    try {
      await this.sweep(running.signal);
    } catch (error) {
      // In the dialog, which would hide a message on the page.
      if (!running.signal.aborted) byId('sweep-problem').textContent = messageOf(error);
    } finally {
      running.abort();
      if (this.running === running) this.setRunning(undefined);
    }
  }

  private stop(): void {
    this.running?.abort();
    this.setRunning(undefined);
  }

  private setRunning(running: AbortController | undefined): void {
    this.running = running;
    byId('run-sweep').textContent = running ? 'Stop' : 'Start';
  }

  private async sweep(signal: AbortSignal): Promise<void> {
    const { flock, store } = this.bench;
    const { document: swept, scene } = store;
    const plan = planIn(scene);
    const points = pointsOf(plan);
    const sceneWith = (keys: SceneKeys): SceneKeys =>
      withMeshes({ ...swept.keys, ...keys }, swept.meshes);
    // A value that is refused should not come to light only after an hour.
    let capacity = 1;
    for (const point of points)
      capacity = Math.max(
        capacity,
        (await flock.resolve({ ...swept.keys, ...keysAt(plan, point, 1) })).count,
      );
    if (capacity > store.live.mostBoids)
      throw new FlockError(
        `This device allows up to ${store.live.mostBoids.toLocaleString('en')} boids.`,
      );

    const open = guarded((point: Point) =>
      this.openPoint(swept, keysAt(plan, point, plan.seeds[0])),
    );
    this.results = {
      plan,
      points,
      chart: new SweepChart(find('#sweep svg', SVGSVGElement), plan, open),
    };
    const what = plan.axes.length > 1 ? 'A cell is the mean' : 'A bar is the standard deviation';
    find('#sweep figcaption', HTMLElement).textContent =
      `${what} over the seeds. Click a point to open its scene.`;
    const onRun = (share: number): void => {
      if (signal.aborted) return;
      find('#sweep progress', HTMLProgressElement).value = share;
      find('#save-sweep', HTMLButtonElement).disabled = share === 0;
      this.draw();
    };
    onRun(0);
    await runSweep({ plan, points, sceneWith, capacity, onRun }, signal);
  }

  private async openPoint(swept: SceneDocument, keys: SceneKeys): Promise<void> {
    this.dialog.close();
    const opened = { keys: { ...swept.keys, ...keys }, meshes: swept.meshes, spawned: 0, word: '' };
    await this.bench.store.edit(() => opened, { restarts: true });
  }

  private readonly draw = (): void => {
    const { results } = this;
    find('#sweep figure', HTMLElement).hidden = !results;
    if (this.dialog.open) results?.chart.draw(results.points, this.measure.value as Measure);
  };
}

export function addSweep(bench: Workbench): void {
  const dialog = new SweepDialog(bench);
  onClick('open-sweep', () => {
    dialog.open();
  });
  for (const button of byId('paper-sweeps').querySelectorAll('button')) {
    const reproduce = async (): Promise<void> => {
      await asNewPage(bench, () => pickPreset(bench, button.value as PresetName));
      dialog.open(true);
      await dialog.run();
    };
    button.addEventListener('click', guarded(reproduce));
  }
}
