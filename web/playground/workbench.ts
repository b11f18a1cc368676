import { ChangeQueue } from '../element/change-queue.js';
import { visitOf, type Visit } from '../element/visit.js';
import type { Connection } from '../flock/connection.js';
import type { Scene, SceneSource } from '../flock/scene.js';
import type { Flock } from '../flock/types.js';
import { connectionOf } from '../flock/worker-flock.js';
import { Picking } from '../three/picking.js';
import { showProblem } from './page.js';

/** The running element, as the page's tools need it. */
export class Workbench {
  readonly visit: Visit;
  readonly flock: Flock;
  readonly connection: Connection;
  readonly picking: Picking;
  private readonly frameTasks: ((now: number) => void)[] = [];
  readonly changes = new ChangeQueue((keys) => this.flock.set(keys).catch(showProblem));

  /** `element` must be ready. */
  constructor(readonly element: HTMLElement) {
    const visit = visitOf(element);
    if (!visit?.flock) throw new Error('the flock has ended');
    this.visit = visit;
    this.flock = visit.flock;
    this.connection = connectionOf(visit.flock);
    this.picking = new Picking(visit.stage, visit.canvas);
    visit.afterDrawing = (now) => {
      for (const task of this.frameTasks) task(now);
    };
  }

  /** A file's name without its ending. */
  get name(): string {
    return `flockwork-${this.flock.scene.preset ?? 'scene'}`;
  }

  onFrame(task: (now: number) => void): void {
    this.frameTasks.push(task);
  }

  /** Now, and after each change. */
  onScene(task: (scene: Scene) => void): void {
    let shown = this.flock.scene;
    task(shown);
    this.onFrame(() => {
      if (this.flock.scene !== shown) task((shown = this.flock.scene));
    });
  }

  /** At most every `ms`, one call at a time, and rarely enough to leave a slow flock to its steps. */
  poll(ms: number, task: () => Promise<void>): void {
    let due = 0;
    this.onFrame((now) => {
      if (now < due) return;
      due = Infinity;
      const start = performance.now();
      task().then(() => (due = start + Math.max(ms, 6 * (performance.now() - start))), showProblem);
    });
  }

  async restart(scene: SceneSource): Promise<void> {
    await this.visit.source?.restart(scene);
  }
}
