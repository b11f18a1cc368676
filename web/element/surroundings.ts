// Lets the flock feel the page: the pointer, and the elements that it is told to fly around.
import { badValue } from '../flock/flock-error.js';
import { stepOf } from '../flock/solids.js';
import type { Flock } from '../flock/types.js';
import { connectionOf } from '../flock/worker-flock.js';
import type { Stage } from '../three/renderer/stage.js';
import { ignored, textOf, type Report } from './attributes.js';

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
const SETTLE_STEPS = 20;
const CLEAR = '{"obstacles":[]}';
const CALM = '{"attraction":0}';

export class Surroundings {
  private pull = FLEE;
  private selector = '';
  private pointer: PointerEvent | undefined;
  /** As JSON. */
  private avoided = CLEAR;
  private measuredAt = -Infinity;
  private hasScrolled = false;
  private boxes = '';
  private slidAt = -Infinity;
  private measuredIn: unknown;
  private readonly sent = { obstruct: CLEAR, disturb: CALM };
  private sending = false;

  constructor(
    private readonly host: HTMLElement,
    private readonly flock: Flock,
    private readonly stage: Stage,
    private readonly report: Report,
    signal: AbortSignal,
  ) {
    // On the window, and passive: it works under other content, and takes nothing from the page.
    for (const type of ['pointermove', 'pointerdown'] as const)
      addEventListener(type, (event) => (this.pointer = event), { signal, passive: true });
    addEventListener('scroll', () => (this.hasScrolled = true), {
      signal,
      passive: true,
      capture: true,
    });
    this.readPointer();
    this.readAvoid();
  }

  get avoidsElements(): boolean {
    return this.selector !== '';
  }

  readPointer(): void {
    const value = textOf(this.host, 'pointer') ?? 'flee';
    const pull = PULLS.get(value.trim().toLowerCase());
    this.pull = pull ?? this.pull;
    if (pull !== undefined) return;
    const allowed = `one of ${[...PULLS.keys()].join(', ')}`;
    this.report(ignored('pointer', badValue('pointer', allowed, value)));
  }

  readAvoid(): void {
    const selector = this.host.getAttribute('avoid')?.trim() ?? '';
    this.measuredAt = -Infinity;
    try {
      if (selector) this.host.matches(selector);
      this.selector = selector;
    } catch {
      this.report(ignored('avoid', badValue('avoid', 'a CSS selector', selector)));
    }
  }

  /** For when the picture or the world has changed its shape. */
  measureNow(): void {
    this.measuredAt = this.slidAt = -Infinity;
    this.sending = this.hasScrolled = false;
    this.update();
  }

  /** Tells the flock what has changed. Cheap enough to call on every frame. */
  update(): void {
    const now = performance.now();
    const { current } = this.stage.styling;
    if (now - this.measuredAt > MEASURE_MS || current !== this.measuredIn || this.hasScrolled) {
      this.measuredAt = now;
      this.measuredIn = current;
      this.avoided = this.obstacles();
    }
    if (this.sending) return;
    this.send('obstruct', this.avoided);
    this.send('disturb', this.attractor(now));
  }

  private send(name: keyof typeof this.sent, keys: string): void {
    if (keys === this.sent[name]) return;
    this.sent[name] = keys;
    this.sending = true;
    // Refused only for a place beyond the edge of space, or once the flock has ended.
    const done = (): boolean => (this.sending = false);
    connectionOf(this.flock).call(name, [keys]).then(done, done);
  }

  private elementsToAvoid(): Element[] {
    const root = this.host.getRootNode() as ParentNode;
    return this.selector ? [...root.querySelectorAll(this.selector)] : [];
  }

  private obstacles(): string {
    const obstacles = this.stage.avoid(
      this.elementsToAvoid()
        .filter((element) => !element.contains(this.host))
        .map((element) => element.getBoundingClientRect()),
    );
    // Obstacles that slide with a scrolling page would sweep the flock out of the picture. Until it
    // has flown on for a moment, the boids under them are only hidden.
    const step = stepOf(this.flock);
    const boxes = JSON.stringify({ obstacles });
    if (this.hasScrolled && boxes !== this.boxes) this.slidAt = step;
    [this.boxes, this.hasScrolled] = [boxes, false];
    return Math.abs(step - this.slidAt) > SETTLE_STEPS ? boxes : CLEAR;
  }

  private attractor(now: number): string {
    const { pointer, pull } = this;
    const { screen } = this.stage;
    if (!pointer || pull === 0 || now - pointer.timeStamp > REST_MS || !screen.holds(pointer))
      return CALM;
    const attractor = screen.pointAt(pointer).toArray();
    const attractorRadius = REACH * screen.shorterSide();
    return JSON.stringify({ attractor, attraction: pull, attractorRadius });
  }
}
