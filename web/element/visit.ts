import { FlockError, messageOf } from '../flock/flock-error.js';
import type { Flock } from '../flock/types.js';
import { connectionOf } from '../flock/worker-flock.js';
import { Stage } from '../three/stage.js';
import { AttributeFlock } from './attribute-flock.js';
import { attributeName, ignored, optionsOf, sceneAttributesOf } from './attributes.js';
import type { Panel } from './panel.js';
import { Playback } from './playback.js';
import { Surroundings } from './surroundings.js';
import { Viewport } from './viewport.js';

const DEFAULT_ALT = 'A simulated flock in motion';

const visits = new WeakMap<Element, Visit>();

/** For the playground, whose tools need more of an element than is public. */
export const visitOf = (host: Element): Visit | undefined => visits.get(host);

/** One stay of an element in a document: its flock, its canvas and its loop. `signal` ends it. */
export class Visit {
  readonly stage: Stage;
  readonly playback: Playback;
  /** Its play and pause are the element's, so that scrolling into view does not undo a pause. */
  flock: Flock | undefined;
  afterDrawing: ((now: number) => void) | undefined;
  readonly canvas = document.createElement('canvas');
  private readonly viewport: Viewport;
  source: AttributeFlock | undefined;
  private surroundings: Surroundings | undefined;
  private panel: Panel | undefined;
  private frameRequest = 0;

  /** Throws if there is no WebGL. */
  constructor(
    private readonly host: HTMLElement,
    private readonly root: ShadowRoot,
    private readonly report: (error: FlockError) => void,
    private readonly signal: AbortSignal,
  ) {
    this.stage = new Stage(this.canvas, (error, key) => {
      const name = attributeName(key ?? '');
      report(key && host.hasAttribute(name) ? ignored(name, error) : error);
    });
    this.playback = new Playback(host, this.followState, signal);
    this.viewport = new Viewport(host, { resize: this.fit, visibility: this.followState }, signal);
    this.canvas.setAttribute('role', 'img');
    this.followAlt();
    root.replaceChildren(this.canvas);
    visits.set(host, this);
    signal.addEventListener('abort', () => {
      visits.delete(host);
      cancelAnimationFrame(this.frameRequest);
      this.stage.dispose();
      root.replaceChildren();
    });
  }

  /** Resolves once the first frame is drawn. `fail` hears of an engine that dies. */
  async begin(fail: (error: FlockError) => void): Promise<void> {
    const { host, report, signal, stage, playback } = this;
    const options = optionsOf(host, report);
    const source = await AttributeFlock.create(sceneAttributesOf(host), options, report, signal);
    const { flock } = source;
    signal.throwIfAborted();
    connectionOf(flock).onFailure = fail;
    stage.resize(host.clientWidth, host.clientHeight);
    stage.show(flock);
    this.surroundings = new Surroundings(host, flock, stage.screen, report, signal);
    this.surroundings.update();
    await source.warmUp();
    signal.throwIfAborted();

    this.source = source;
    const { play, pause } = playback;
    this.flock = Object.assign(Object.create(flock) as Flock, { play, pause });
    this.root.append(playback.button);
    stage.resize(host.clientWidth, host.clientHeight);
    stage.draw();
    source.follow(sceneAttributesOf(host));
    this.followState();
    void this.followControls();
  }

  follow(attribute: string): void {
    if (attribute === 'paused' || attribute === 'interactive') this.followState();
    else if (attribute === 'alt') this.followAlt();
    else if (attribute === 'controls') void this.followControls();
    else if (attribute === 'pointer') this.surroundings?.readPointer();
    else if (attribute === 'avoid') this.surroundings?.readAvoid();
    // A moment later, so that attributes that are set together are judged together.
    else queueMicrotask(() => this.source?.follow(sceneAttributesOf(this.host)));
  }

  /** Steps and draws only while someone can see it. */
  private readonly followState = (): void => {
    const { source, playback } = this;
    if (!source || this.signal.aborted) return;
    const { visible } = this.viewport;
    this.stage.setInteractive(this.host.hasAttribute('interactive'));
    playback.showState();
    if (visible && playback.playing) source.flock.play();
    else source.flock.pause();
    cancelAnimationFrame(this.frameRequest);
    if (visible) this.frameRequest = requestAnimationFrame(this.loop);
  };

  private readonly loop = (now: number): void => {
    this.frameRequest = requestAnimationFrame(this.loop);
    this.stage.draw();
    this.surroundings?.update();
    this.panel?.refresh();
    this.afterDrawing?.(now);
  };

  private readonly fit = (): void => {
    if (!this.source) return;
    this.stage.resize(this.host.clientWidth, this.host.clientHeight);
    // Resizing clears the canvas, which would flash if it were left until the next frame.
    if (this.viewport.visible) this.stage.draw();
    this.followState();
  };

  private followAlt(): void {
    const alt = this.host.getAttribute('alt') ?? DEFAULT_ALT;
    this.canvas.setAttribute('aria-label', alt);
    this.canvas.setAttribute('aria-hidden', String(alt === ''));
  }

  private async followControls(): Promise<void> {
    const { host, flock } = this;
    const isWanted = (): boolean => host.hasAttribute('controls') && !this.signal.aborted;
    if (!flock) return;
    try {
      if (isWanted()) {
        const { Panel } = await import('./panel.js');
        this.panel ??= new Panel(flock, { collapsed: host.clientWidth < 600 });
        this.panel.element.part.add('controls');
      }
      if (!isWanted()) this.panel?.element.remove();
      else if (this.panel) this.root.append(this.panel.element);
    } catch (error) {
      this.report(new FlockError(`the controls could not be loaded: ${messageOf(error)}`));
    }
  }
}
