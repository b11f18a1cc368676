/** Whether an element can be seen, and when its size changes. */
export class Viewport {
  private onScreen = false;

  constructor(
    private readonly host: HTMLElement,
    on: { resize: () => void; visibility: () => void },
    signal: AbortSignal,
  ) {
    const crossings = new IntersectionObserver((entries) => {
      this.onScreen = entries.at(-1)?.isIntersecting ?? false;
      on.visibility();
    });
    for (const observer of [new ResizeObserver(on.resize), crossings]) {
      observer.observe(host);
      signal.addEventListener('abort', observer.disconnect.bind(observer));
    }
    document.addEventListener('visibilitychange', on.visibility, { signal });
  }

  get visible(): boolean {
    const { clientWidth, clientHeight } = this.host;
    return this.onScreen && !document.hidden && clientWidth * clientHeight > 0;
  }
}
