import type { FlockError } from '../flock/flock-error.js';
import type { Flock, FlockOptions } from '../flock/types.js';
import { Stage } from '../three/stage.js';
import { AttributeFlock } from './attribute-flock.js';
import { sceneAttributesOf } from './attributes.js';

function optionsOf(host: HTMLElement): FlockOptions {
  const number = (name: string): number | undefined =>
    host.hasAttribute(name) ? Number(host.getAttribute(name)) : undefined;
  return { threads: number('threads'), capacity: number('capacity') };
}

/** One stay of an element in a document: its flock, its canvas and its loop. `end` undoes it all. */
export class Visit {
  readonly canvas = document.createElement('canvas');
  /** Its play and pause are the element's, so that scrolling into view does not undo a pause. */
  flock: Flock | undefined;
  private readonly ending = new AbortController();
  private stage: Stage | undefined;
  private source: AttributeFlock | undefined;
  private onScreen = false;
  private frameRequest: number | undefined;

  constructor(
    private readonly host: HTMLElement,
    private readonly report: (error: FlockError) => void,
  ) {}

  get ended(): boolean {
    return this.ending.signal.aborted;
  }

  /** Resolves once the first frame is drawn. */
  async begin(): Promise<void> {
    const { host, report } = this;
    const { signal } = this.ending;
    const stage = (this.stage = new Stage(this.canvas, report));
    this.watch(stage);
    this.source = await AttributeFlock.create(
      sceneAttributesOf(host),
      optionsOf(host),
      report,
      signal,
    );
    signal.throwIfAborted();
    const { flock } = this.source;
    this.flock = Object.assign(Object.create(flock) as Flock, {
      play: () => void host.toggleAttribute('paused', false),
      pause: () => void host.toggleAttribute('paused', true),
    });
    stage.show(flock);
    stage.resize(host.clientWidth, host.clientHeight);
    stage.draw();
    this.followScene();
    this.followState();
  }

  followScene(): void {
    this.source?.follow(sceneAttributesOf(this.host));
  }

  /** Steps and draws only while someone can see it. */
  followState(): void {
    const { host, stage, source } = this;
    if (!stage || !source || this.ended) return;
    stage.setInteractive(host.hasAttribute('interactive'));
    const visible = this.onScreen && !document.hidden;
    if (visible && !host.hasAttribute('paused')) source.flock.play();
    else source.flock.pause();

    const loop = (): void => {
      this.frameRequest = requestAnimationFrame(loop);
      stage.draw();
    };
    this.stopLoop();
    if (visible) this.frameRequest = requestAnimationFrame(loop);
  }

  end(): void {
    this.ending.abort();
    this.stopLoop();
    this.stage?.dispose();
    this.canvas.remove();
  }

  private stopLoop(): void {
    if (this.frameRequest !== undefined) cancelAnimationFrame(this.frameRequest);
  }

  private watch(stage: Stage): void {
    const { host } = this;
    const { signal } = this.ending;
    const sizes = new ResizeObserver(() => {
      stage.resize(host.clientWidth, host.clientHeight);
      // Resizing clears the canvas, which would flash if it were left until the next frame.
      if (this.onScreen) stage.draw();
      this.followState();
    });
    const crossings = new IntersectionObserver((entries) => {
      this.onScreen = entries.at(-1)?.isIntersecting ?? false;
      this.followState();
    });
    for (const observer of [sizes, crossings]) {
      observer.observe(host);
      signal.addEventListener('abort', observer.disconnect.bind(observer));
    }
    document.addEventListener('visibilitychange', this.followState.bind(this), { signal });
  }
}
