import type { SceneKeys } from '../flock/scene.js';

/** For a drag or for typing: changes that come faster than the flock takes them are merged. */
export class ChangeQueue {
  /** Changes made since the last that was sent. */
  unsent: SceneKeys | undefined;
  /** Whether any are still on their way. */
  busy = false;

  /** `send` must not reject. */
  constructor(private readonly send: (changes: SceneKeys) => Promise<void>) {}

  async add(changes: SceneKeys): Promise<void> {
    this.unsent = { ...this.unsent, ...changes };
    if (this.busy) return;
    this.busy = true;
    for (let next: SceneKeys | undefined = this.unsent; next; next = this.unsent) {
      this.unsent = undefined;
      await this.send(next);
    }
    this.busy = false;
  }
}
