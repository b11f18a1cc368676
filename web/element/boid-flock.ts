import { FlockError, messageOf } from '../flock/flock-error.js';
import type { Flock } from '../flock/types.js';
import { SCENE_ATTRIBUTES, STATE_ATTRIBUTES } from './attributes.js';
import css from './boid-flock.css?raw';
import { adoptStyles } from './styles.js';
import { Visit, visitOf } from './visit.js';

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
  static readonly observedAttributes = [...SCENE_ATTRIBUTES, ...STATE_ATTRIBUTES];

  readonly #root = this.attachShadow({ mode: 'open' });
  #readiness = new Readiness();
  /** Present while it is in a document, even if it has failed there. */
  #stay: AbortController | undefined;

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
    return visitOf(this)?.flock;
  }

  connectedCallback(): void {
    queueMicrotask(this.#followConnection);
  }

  disconnectedCallback(): void {
    queueMicrotask(this.#followConnection);
  }

  attributeChangedCallback(name: string, before: string | null, now: string | null): void {
    if (now !== before) visitOf(this)?.follow(name);
  }

  // Runs a moment later, so that a move within the document keeps the flock.
  readonly #followConnection = (): void => {
    if (this.isConnected && !this.#stay) {
      void this.#arrive((this.#stay = new AbortController()));
    } else if (!this.isConnected && this.#stay) {
      this.#stay.abort();
      this.#stay = undefined;
      this.#readiness.reject(new FlockError('the element was removed before it was ready'));
      this.#readiness = new Readiness();
    }
  };

  async #arrive(stay: AbortController): Promise<void> {
    const report = (error: FlockError): void => {
      if (!stay.signal.aborted) this.#report(error);
    };
    const fail = (cause: unknown): void => {
      if (stay.signal.aborted) return;
      stay.abort();
      const error = cause instanceof FlockError ? cause : new FlockError(messageOf(cause));
      this.#root.replaceChildren(document.createElement('slot'));
      this.#readiness.reject(error);
      this.#report(error);
    };
    try {
      await new Visit(this, this.#root, report, stay.signal).begin(fail);
      this.#readiness.resolve();
      this.dispatchEvent(new Event('ready'));
    } catch (cause) {
      fail(cause);
    }
  }

  #report(error: FlockError): void {
    const event = new ErrorEvent('error', { error, message: error.message, cancelable: true });
    if (this.dispatchEvent(event)) console.error(`<boid-flock>: ${error.message}`);
  }
}
