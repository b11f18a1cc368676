import type { Pace } from '../flock/types.js';

/** As in the worker's player. */
const MAX_BACKLOG_MS = 50;
const REPORT_MS = 500;
/** Drawing waits for the steps that were submitted before it, so they should be few. */
const BATCH_MS = 12;

/** Tells how many steps the clock asks for, and how play has gone. */
export class Pacer {
  pace: Pace | undefined;
  private lastStepAt = 0;
  private busyMsPerStep = 0;
  private lately = { since: 0, steps: 0, busyMs: 0 };

  start(): void {
    this.lastStepAt = performance.now();
    this.lately = { since: this.lastStepAt, steps: 0, busyMs: 0 };
  }

  /** Never long, in case the time step shrinks meanwhile. */
  msUntilDue(stepMs: number): number {
    return Math.min(MAX_BACKLOG_MS, this.lastStepAt + stepMs - performance.now());
  }

  /** `advance` takes up to so many steps, and tells how many it took. */
  async takeDue(stepMs: number, advance: (most: number) => Promise<number>): Promise<void> {
    const start = performance.now();
    this.lastStepAt = Math.max(this.lastStepAt, start - stepMs - MAX_BACKLOG_MS);
    const due = Math.floor((start - this.lastStepAt) / stepMs);
    const fitting = Math.ceil(BATCH_MS / this.busyMsPerStep);
    const steps = await advance(Math.max(1, Math.min(due, fitting)));
    const now = performance.now();
    const { lately } = this;
    this.lastStepAt += steps * stepMs;
    this.busyMsPerStep = (now - start) / Math.max(1, steps);
    lately.steps += steps;
    lately.busyMs += now - start;
    if (now - lately.since < REPORT_MS || lately.steps === 0) return;
    const keptUp = (lately.steps * stepMs) / (now - lately.since);
    this.pace = { stepMs: lately.busyMs / lately.steps, keptUp };
    this.lately = { since: now, steps: 0, busyMs: 0 };
  }
}
