import { resized, scaled, tidy } from '../../element/resizing.js';
import type { Obstacle, Vector } from '../../flock/generated/schema.js';
import type { Spot } from '../../three/screen-space.js';
import { NUDGES } from '../controls/keys.js';
import { isOpen } from '../controls/layout.js';
import { byId, onClick } from '../page.js';
import type { Workbench } from '../workbench.js';

/** In CSS pixels. */
const NUDGE = 10;
const LEAST_HALF_SIZE = 4;

function newObstacle(shape: string, center: Vector, radius: number): Obstacle {
  if (shape === 'box') return { shape, center, size: scaled([1, 1, 1], 1.7 * radius) };
  if (shape === 'cylinder')
    return { shape, center, radius: tidy(0.6 * radius), height: tidy(4 * radius) };
  return { shape: 'sphere', center, radius: tidy(radius) };
}

/** Calls `move` until the pointer that is pressed in `start` lets go. */
function followDrag(start: PointerEvent, move: (now: PointerEvent) => void): void {
  start.stopPropagation();
  start.preventDefault();
  const end = new AbortController();
  const options = { signal: end.signal };
  addEventListener(
    'pointermove',
    (event) => {
      if (event.pointerId === start.pointerId) move(event);
    },
    options,
  );
  for (const type of ['pointerup', 'pointercancel'])
    addEventListener(type, end.abort.bind(end), options);
}

/** Places, moves, resizes and deletes obstacles, by pointer, touch or keyboard. */
export class ObstacleEditor {
  private readonly frame = byId('selection');
  private readonly shapeButtons = [...byId('shapes').querySelectorAll('button')];
  private shape: string | undefined;
  private selected: number | undefined;
  private edited: readonly Obstacle[] = [];

  constructor(private readonly bench: Workbench) {
    for (const button of this.shapeButtons) {
      button.addEventListener('click', ({ detail: clicks }) => {
        // The keyboard has no spot to tap.
        if (clicks === 0) this.add(button.value, bench.visit.stage.rig.centre.toArray());
        else this.arm(this.shape === button.value ? undefined : button.value);
      });
    }
    onClick('next-obstacle', () => {
      if (this.obstacles.length > 0)
        this.select(((this.selected ?? -1) + 1) % this.obstacles.length);
    });
    onClick('clear-obstacles', () => {
      this.send([]);
    });
    onClick('delete-obstacle', () => {
      this.replace();
    });
    // Before the camera's controls see it.
    bench.element.addEventListener('pointerdown', this.grab, true);
    this.frame.addEventListener('pointerdown', this.dragSelected);
    byId('resize-obstacle').addEventListener('pointerdown', this.dragSize);
    this.frame.addEventListener('keydown', this.onKey);
    bench.onFrame(this.placeFrame);
  }

  /** Returns whether it had a use for the tap. */
  tap(spot: Spot): boolean {
    const hadSelection = this.selected !== undefined;
    this.selected = undefined;
    if (!this.shape || !isOpen('build')) return hadSelection;
    this.add(this.shape, this.bench.picking.pointAt(spot));
    this.arm(undefined);
    return true;
  }

  private get obstacles(): readonly Obstacle[] {
    return this.bench.changes.busy ? this.edited : this.bench.flock.scene.obstacles;
  }

  private get current(): Obstacle | undefined {
    return this.obstacles[this.selected ?? -1];
  }

  private send(obstacles: readonly Obstacle[]): void {
    this.edited = obstacles;
    void this.bench.changes.add({ obstacles });
  }

  /** The selected one, with another or with none. */
  private replace(...others: Obstacle[]): void {
    if (this.selected === undefined) return;
    this.send(this.obstacles.toSpliced(this.selected, 1, ...others));
    if (others.length === 0) this.selected = undefined;
  }

  private arm(shape: string | undefined): void {
    this.shape = shape;
    for (const button of this.shapeButtons)
      button.setAttribute('aria-pressed', String(button.value === shape));
  }

  private add(shape: string, at: Vector): void {
    const radius = 0.07 * this.bench.visit.stage.screen.shorterSide();
    this.send([...this.obstacles, newObstacle(shape, this.withinWorld(at), radius)]);
    this.select(this.obstacles.length - 1);
  }

  private select(index: number): void {
    this.selected = index;
    this.placeFrame();
    this.frame.focus({ preventScroll: true });
  }

  private withinWorld([x, y, z]: Vector): Vector {
    const { size, boundary, dimensions } = this.bench.flock.scene;
    const within = (value: number, side: number): number =>
      tidy(boundary === 'open' ? value : Math.max(-side / 2, Math.min(side / 2, value)));
    return [within(x, size[0]), within(y, size[1]), dimensions === 2 ? 0 : within(z, size[2])];
  }

  /** Moves the selected one from where `from` is by so many CSS pixels. */
  private shift(from: Obstacle, right: number, down: number): void {
    const { picking } = this.bench;
    const { x, y } = picking.projection()(from.center);
    const center = picking.pointAt({ clientX: x + right, clientY: y + down }, from.center);
    this.replace({ ...from, center: this.withinWorld(center) });
  }

  private readonly grab = (event: PointerEvent): void => {
    if (!isOpen('build') || this.shape || event.button !== 0) return;
    const index = this.bench.picking.obstacleAt(event, this.obstacles);
    if (index === undefined) return;
    this.select(index);
    this.dragSelected(event);
  };

  private readonly dragSelected = (start: PointerEvent): void => {
    const from = this.current;
    if (!from || start.target instanceof HTMLButtonElement) return;
    followDrag(start, (now) => {
      this.shift(from, now.x - start.x, now.y - start.y);
    });
  };

  private readonly dragSize = (start: PointerEvent): void => {
    const from = this.current;
    if (!from) return;
    const centre = this.bench.picking.projection()(from.center);
    const reach = ({ x, y }: PointerEvent): number =>
      Math.max(LEAST_HALF_SIZE, Math.hypot(x - centre.x, y - centre.y));
    followDrag(start, (now) => {
      this.replace(resized(from, reach(now) / reach(start)));
    });
  };

  private readonly onKey = (event: KeyboardEvent): void => {
    const from = this.current;
    const [right, up, larger] = NUDGES[event.key] ?? [];
    if (!from) return;
    if (event.key === 'Escape') this.selected = undefined;
    else if (event.key === 'Delete' || event.key === 'Backspace') this.replace();
    else if (larger) this.replace(resized(from, 1.15 ** larger));
    else if (right !== undefined && up !== undefined) this.shift(from, NUDGE * right, -NUDGE * up);
  };

  private readonly placeFrame = (): void => {
    const { current, frame } = this;
    const { picking } = this.bench;
    if (!current) this.selected = undefined;
    if (frame.hidden !== !current) frame.hidden = !current;
    if (!current) return;
    const { x, y, scale } = picking.projection()(current.center);
    const [width, height] = picking
      .halfSizeOf(current)
      .map((half) => `${2 * half * Math.max(0, scale)}px`);
    Object.assign(frame.style, { left: `${x}px`, top: `${y}px`, width, height });
  };
}
