import { FlockError, messageOf } from '../flock/flock-error.js';
import type { Flock } from '../flock/types.js';
import { SCENE_ATTRIBUTES } from './attributes.js';
import css from './boid-flock.css?raw';
import { adoptStyles } from './styles.js';
import { Visit } from './visit.js';

// A server has no HTMLElement, and importing this there must not throw.
const Base = ('HTMLElement' in globalThis ? HTMLElement : Object) as typeof HTMLElement;

class Readiness {
  resolve!: () => void;
  reject!: (error: FlockError) => void;
  readonly promise = new Promise<void>((resolve, reject) => {
    this.resolve = resolve;
    this.reject = reject;
  });

  constructor() {
    // A page need not wait for it, and hears of failure through the error event.
    this.promise.catch(() => undefined);
  }
}

/** `<boid-flock>`: a running, drawn flock whose scene is its attributes. */
export class BoidFlockElement extends Base {
  static readonly observedAttributes = [...SCENE_ATTRIBUTES, 'paused', 'interactive'];

  readonly #root = this.attachShadow({ mode: 'open' });
  readonly #fallback = document.createElement('slot');
  #readiness = new Readiness();
  #visit: Visit | undefined;

  constructor() {
    super();
    adoptStyles(this.#root, css);
  }

  /** Resolves once the first frame is drawn. Rejects if it cannot be, or is removed before then. */
  get ready(): Promise<void> {
    return this.#readiness.promise;
  }

  /** Undefined until it is ready. */
  get flock(): Flock | undefined {
    return this.#visit?.flock;
  }

  connectedCallback(): void {
    queueMicrotask(this.#followConnection);
  }

  disconnectedCallback(): void {
    queueMicrotask(this.#followConnection);
  }

  attributeChangedCallback(name: string): void {
    if (SCENE_ATTRIBUTES.includes(name)) this.#visit?.followScene();
    else this.#visit?.followState();
  }

  // Runs a moment later, so that a move within the document keeps the flock.
  readonly #followConnection = (): void => {
    if (this.isConnected && !this.#visit) {
      void this.#arrive();
    } else if (!this.isConnected && this.#visit) {
      this.#visit.end();
      this.#visit = undefined;
      this.#readiness.reject(new FlockError('the element was removed before it was ready'));
      this.#readiness = new Readiness();
    }
  };

  async #arrive(): Promise<void> {
    const visit: Visit = new Visit(this, (error) => {
      if (!visit.ended) this.#report(error);
    });
    this.#visit = visit;
    this.#root.replaceChildren(visit.canvas);
    try {
      await visit.begin();
      this.#readiness.resolve();
      this.dispatchEvent(new Event('ready'));
    } catch (cause) {
      if (visit.ended) return;
      visit.end();
      const error = cause instanceof FlockError ? cause : new FlockError(messageOf(cause));
      this.#root.replaceChildren(this.#fallback);
      this.#readiness.reject(error);
      this.#report(error);
    }
  }

  #report(error: FlockError): void {
    const event = new ErrorEvent('error', { error, message: error.message, cancelable: true });
    if (this.dispatchEvent(event)) console.error(`<boid-flock>: ${error.message}`);
  }
}
