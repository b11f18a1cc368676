import { messageOf } from '../../flock/flock-error.js';
import { byId, find, onClick, showPlayState, showProblem } from '../page.js';
import type { Workbench } from '../workbench.js';
import type { Recording } from './recording.js';
import { Replay } from './replay.js';

/** A browser reads a file only as it was when it was opened, and blames permissions otherwise. */
export const whyNotRead = (error: unknown): string =>
  error instanceof DOMException && /^(NotReadable|NotFound|Abort)Error$/.test(error.name)
    ? 'the file has changed or gone since it was chosen. If it is still being written, open it again once the run has ended, or open a copy.'
    : messageOf(error);

/** Plays a recording in the place of the live flock, which waits. */
export class RecordingPlayer {
  private readonly scrubber = find('#scrubber', HTMLInputElement);
  private replay: Replay | undefined;
  private closing: AbortController | undefined;
  private loops = true;
  private playing = false;
  private flockWasPlaying = false;
  /** In frames. */
  private position = 0;
  private tickedAt = 0;

  constructor(private readonly bench: Workbench) {
    onClick('replay-pause', () => {
      this.playing = !this.playing;
      if (!this.loops && this.position >= Number(this.scrubber.max)) this.position = 0;
    });
    onClick('close-replay', this.close);
    this.scrubber.addEventListener('input', () => {
      this.playing = false;
      this.position = this.scrubber.valueAsNumber;
    });
    bench.viewer.onFrame(this.tick);
  }

  /** Unless it loops, it stops at its last frame. The signal tells of its closing. */
  async open(recording: Recording, loops = true): Promise<AbortSignal> {
    const { flock, viewer } = this.bench;
    const replay = await Replay.open(recording, flock);
    this.closing?.abort();
    this.closing = new AbortController();
    this.loops = loops;
    if (!this.replay) this.flockWasPlaying = viewer.playing;
    flock.pause();
    this.replay = replay;
    this.playing = true;
    this.position = 0;
    this.scrubber.max = String(replay.recording.frames - 1);
    byId('interface').classList.add('replaying');
    viewer.show(replay);
    return this.closing.signal;
  }

  readonly close = (): void => {
    const { flock, viewer } = this.bench;
    if (!this.replay) return;
    this.replay = undefined;
    this.closing?.abort();
    byId('interface').classList.remove('replaying');
    viewer.show();
    // The view may have been dragged meanwhile.
    this.bench.element.orbit = undefined;
    this.bench.element.orbit = this.bench.store.document.orbit;
    if (this.flockWasPlaying) flock.play();
  };

  private readonly tick = (): void => {
    const now = performance.now();
    const { replay } = this;
    const seconds = Math.min(0.1, (now - this.tickedAt) / 1000);
    this.tickedAt = now;
    if (!replay) return;
    const { frames, firstStep, every } = replay.recording;
    const next = this.position + (this.playing ? seconds / replay.scene.timeStep : 0);
    const ends = !this.loops && next >= frames - 1;
    this.position = ends ? frames - 1 : next % frames;
    if (ends) this.playing = false;
    replay.show(Math.floor(this.position)).catch((error: unknown) => {
      // It stays on the last frame that could be read.
      this.playing = false;
      this.position = replay.index;
      showProblem(`The recording stopped: ${whyNotRead(error)}`);
    });
    this.scrubber.valueAsNumber = Math.floor(this.position);
    byId('replay-step').textContent =
      `${replay.frame().count.toLocaleString('en')} boids · step ${firstStep + every * replay.index}`;
    showPlayState(byId('replay-pause'), this.playing);
  };
}
