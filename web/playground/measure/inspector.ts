import type { Spot } from '../../editor.js';
import { stepOf } from '../../flock/solids.js';
import type { Inspection } from '../../index.js';
import { setKey } from '../document/edits.js';
import { sceneFor } from '../document/species.js';
import { byId, entry, find, onClick } from '../page.js';
import type { Workbench } from '../workbench.js';
import { colorOf, COLORS, forcesOf, InspectionDrawing } from './inspection-drawing.js';

const REFRESH_MS = 80;

/** Shows what one boid sees, and what steers it. */
export class Inspector {
  private readonly drawing: InspectionDrawing;
  private id: number | undefined;
  private found: Inspection | undefined;
  private cameraBefore: unknown;
  private foundFor: unknown[] = [];

  constructor(private readonly bench: Workbench) {
    this.drawing = new InspectionDrawing(find('#overlay', HTMLCanvasElement), bench);
    onClick('inspect', () => {
      const middle = bench.viewer.projection()(bench.viewer.plane.center);
      const first = (): number | undefined =>
        bench.viewer.boidAt({ clientX: middle.x, clientY: middle.y }, Infinity);
      const next = (id: number): number | undefined => {
        const { ids } = bench.flock.frame();
        return ids.find((other) => other > id) ?? ids[0];
      };
      this.choose(this.id === undefined ? first() : next(this.id));
    });
    onClick('ride', () => this.setRiding(!this.isRiding));
    onClick('stop-inspecting', () => {
      this.choose(undefined);
      return this.setRiding(false);
    });
    bench.onRestart(() => {
      this.choose(undefined);
      bench.viewer.ride(0);
    });
    bench.onChange(() => {
      byId('ride').textContent = this.isRiding ? 'Stop riding' : 'Ride along';
      // A word keeps the camera in front of it.
      byId('ride').hidden = bench.store.document.word !== '';
    });
    bench.poll(REFRESH_MS, () => this.refresh());
    bench.viewer.onFrame(() => {
      if (this.id !== undefined && bench.rowOf(this.id) === undefined) this.choose(undefined);
      if (this.id !== undefined && this.found) this.drawing.draw(this.id, this.found);
    });
  }

  tap(spot: Spot): void {
    if (!byId('interface').hidden) this.choose(this.bench.viewer.boidAt(spot));
  }

  private get isRiding(): boolean {
    return this.bench.store.scene.look.camera === 'ride';
  }

  private async setRiding(rides: boolean): Promise<void> {
    if (rides === this.isRiding) return;
    if (rides) this.cameraBefore = this.bench.store.document.keys.look?.camera;
    await setKey(this.bench, 'camera', rides ? 'ride' : this.cameraBefore);
    if (!rides) this.cameraBefore = undefined;
  }

  private choose(id: number | undefined): void {
    this.id = id;
    this.found = undefined;
    this.foundFor = [];
    byId('inspector').hidden = byId('overlay').hidden = true;
    if (id !== undefined) this.bench.viewer.ride(id);
  }

  private async refresh(): Promise<void> {
    const { id } = this;
    const { flock } = this.bench;
    const state = [stepOf(flock), flock.scene];
    if (id === undefined || state.every((part, at) => part === this.foundFor[at])) return;
    // Refused if it has just been caught or taken away.
    const found = await flock.inspect(id).catch(() => undefined);
    if (!found || id !== this.id) return;
    [this.found, this.foundFor] = [found, state];

    const species = flock.scene.species[this.bench.speciesOf(id)];
    byId('inspector').hidden = byId('overlay').hidden = false;
    find('#inspector h2', HTMLElement).textContent = `${species?.name ?? 'Boid'} ${id}`;
    const hits = found.rays.filter(({ hit }) => hit).length;
    find('#inspector dl', HTMLElement).replaceChildren(
      entry('neighbours', String(found.neighbors.length), COLORS.sight),
      entry('rays that hit', `${hits} of ${found.rays.length}`, COLORS.hit),
      entry('warned by', String(found.warners.length), COLORS.warning),
      ...forcesOf(found, sceneFor(flock.scene, species)).map(({ name, strength }) =>
        entry(name, strength.toFixed(2), colorOf(name)),
      ),
    );
  }
}
