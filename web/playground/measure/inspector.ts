import type { Inspection } from '../../flock/types.js';
import type { Spot } from '../../three/screen-space.js';
import { byId, entry, find, onClick } from '../page.js';
import type { Workbench } from '../workbench.js';
import { COLORS, forcesOf, InspectionDrawing } from './inspection-drawing.js';

const REFRESH_MS = 80;

/** Shows what one boid sees, and what steers it. */
export class Inspector {
  private readonly drawing: InspectionDrawing;
  private id: number | undefined;
  private found: Inspection | undefined;
  private foundFor: unknown[] = [];

  constructor(private readonly bench: Workbench) {
    this.drawing = new InspectionDrawing(find('#overlay', HTMLCanvasElement), bench);
    onClick('inspect', () => {
      const middle = bench.picking.projection()(bench.visit.stage.rig.centre.toArray());
      const first = (): number | undefined =>
        bench.picking.boidAt({ clientX: middle.x, clientY: middle.y }, Infinity);
      this.choose(this.id === undefined ? first() : (this.id + 1) % bench.flock.scene.count);
    });
    onClick('stop-inspecting', () => {
      this.choose(undefined);
    });
    bench.poll(REFRESH_MS, () => this.refresh());
    bench.onFrame(() => {
      if (this.id !== undefined && this.id >= bench.flock.scene.count) this.choose(undefined);
      if (this.id !== undefined && this.found) this.drawing.draw(this.id, this.found);
    });
  }

  tap(spot: Spot): void {
    if (!byId('interface').hidden) this.choose(this.bench.picking.boidAt(spot));
  }

  private choose(id: number | undefined): void {
    this.id = id;
    this.found = undefined;
    this.foundFor = [];
    byId('inspector').hidden = byId('overlay').hidden = true;
    if (id !== undefined) this.bench.visit.stage.director.ridden = id;
  }

  private async refresh(): Promise<void> {
    const { id } = this;
    const { flock } = this.bench;
    const state = [flock.frame().step, flock.scene];
    if (id === undefined || state.every((part, at) => part === this.foundFor[at])) return;
    // Refused if the count has just fallen below it.
    const found = await flock.inspect(id).catch(() => undefined);
    if (!found || id !== this.id) return;
    [this.found, this.foundFor] = [found, state];

    byId('inspector').hidden = byId('overlay').hidden = false;
    find('#inspector h2', HTMLElement).textContent = `Boid ${id}`;
    const hits = found.rays.filter(({ hit }) => hit).length;
    find('#inspector dl', HTMLElement).replaceChildren(
      entry('neighbours', String(found.neighbors.length), COLORS.sight),
      entry('rays that hit', `${hits} of ${found.rays.length}`, COLORS.hit),
      entry('warned by', String(found.warners.length), COLORS.warning),
      ...forcesOf(found, flock.scene).map(({ name, strength }) =>
        entry(name, strength.toFixed(2), COLORS[name]),
      ),
    );
  }
}
