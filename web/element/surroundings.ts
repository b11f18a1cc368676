// Lets the flock feel the page: the pointer, and the elements that it is told to fly around.
import { badValue, type FlockError } from '../flock/flock-error.js';
import type { SceneKeys } from '../flock/scene.js';
import type { Flock } from '../flock/types.js';
import { connectionOf } from '../flock/worker-flock.js';
import type { ScreenSpace } from '../three/screen-space.js';
import { ignored } from './attributes.js';

const FLEE = -4;
const PULLS = new Map([
  ['flee', FLEE],
  ['attract', 2],
  ['none', 0],
]);
/** The pointer's reach, as a share of the picture's shorter side. */
const REACH = 0.3;
/** A pointer that rests this long is forgotten. */
const REST_MS = 1500;
/** A page's layout can change in ways that no event reports, so it is measured this often. */
const MEASURE_MS = 200;
const MAX_AVOIDED = 100;

export class Surroundings {
  private pull = 0;
  private selector = '';
  private pointer: PointerEvent | undefined;
  private avoided: SceneKeys = {};
  private measuredAt = -Infinity;
  private sent = '{}';
  private sending = false;

  constructor(
    private readonly host: HTMLElement,
    private readonly flock: Flock,
    private readonly screen: ScreenSpace,
    private readonly report: (error: FlockError) => void,
    signal: AbortSignal,
  ) {
    // On the window, and passive: it works under other content, and takes nothing from the page.
    for (const type of ['pointermove', 'pointerdown'] as const)
      addEventListener(type, (event) => (this.pointer = event), { signal, passive: true });
    this.readPointer();
    this.readAvoid();
  }

  readPointer(): void {
    const value = this.host.getAttribute('pointer') ?? 'flee';
    const pull = PULLS.get(value.trim().toLowerCase());
    this.pull = pull ?? FLEE;
    if (pull !== undefined) return;
    const allowed = `one of ${[...PULLS.keys()].join(', ')}`;
    this.report(ignored('pointer', badValue('pointer', allowed, value)));
  }

  readAvoid(): void {
    this.selector = this.host.getAttribute('avoid')?.trim() ?? '';
    this.measuredAt = -Infinity;
    try {
      this.elementsToAvoid();
    } catch {
      this.report(ignored('avoid', badValue('avoid', 'a CSS selector', this.selector)));
      this.selector = '';
    }
  }

  /** Tells the flock what has changed. Cheap enough to call on every frame. */
  update(): void {
    if (this.sending) return;
    const now = performance.now();
    if (now - this.measuredAt > MEASURE_MS) {
      this.measuredAt = now;
      this.avoided = this.obstacles();
    }
    const keys = JSON.stringify({ ...this.avoided, ...this.attractor(now) });
    if (keys === this.sent) return;
    this.sent = keys;
    this.sending = true;
    // Refused only for a place beyond the edge of space, or once the flock has ended.
    const done = (): boolean => (this.sending = false);
    connectionOf(this.flock).call('disturb', [keys]).then(done, done);
  }

  private elementsToAvoid(): Element[] {
    const root = this.host.getRootNode() as ParentNode;
    return this.selector ? [...root.querySelectorAll(this.selector)] : [];
  }

  private obstacles(): SceneKeys {
    const obstacles = this.elementsToAvoid()
      .filter((element) => !element.contains(this.host))
      .map((element) => this.screen.boxesBehind(element.getBoundingClientRect(), this.flock.scene))
      .filter((boxes) => boxes.length > 0)
      .slice(0, MAX_AVOIDED)
      .flat();
    return obstacles.length > 0 ? { obstacles } : {};
  }

  private attractor(now: number): SceneKeys {
    const { pointer, pull, screen } = this;
    if (!pointer || pull === 0 || now - pointer.timeStamp > REST_MS || !screen.holds(pointer))
      return {};
    const attractor = screen.pointAt(pointer).toArray();
    return { attractor, attraction: pull, attractorRadius: REACH * screen.shorterSide() };
  }
}
