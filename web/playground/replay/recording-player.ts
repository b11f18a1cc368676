import { byId, find, onClick, showPlayState, showProblem } from '../page.js';
import type { Workbench } from '../workbench.js';
import { Replay } from './replay.js';

/** Plays a recording in the place of the live flock, which waits. */
export class RecordingPlayer {
  private readonly scrubber = find('#scrubber', HTMLInputElement);
  private replay: Replay | undefined;
  private playing = false;
  private flockWasPlaying = false;
  /** In frames. */
  private position = 0;
  private tickedAt = 0;

  constructor(private readonly bench: Workbench) {
    onClick('replay-pause', () => (this.playing = !this.playing));
    onClick('close-replay', this.close);
    this.scrubber.addEventListener('input', () => {
      this.playing = false;
      this.position = this.scrubber.valueAsNumber;
    });
    bench.onFrame(this.tick);
  }

  async open(file: File): Promise<void> {
    const { flock, visit } = this.bench;
    const replay = await Replay.open(file);
    if (!this.replay) this.flockWasPlaying = visit.playback.playing;
    flock.pause();
    this.replay = replay;
    this.playing = true;
    this.position = 0;
    this.scrubber.max = String(replay.recording.frames - 1);
    byId('interface').classList.add('replaying');
    visit.stage.show(replay);
  }

  readonly close = (): void => {
    const { flock, visit } = this.bench;
    if (!this.replay) return;
    this.replay = undefined;
    byId('interface').classList.remove('replaying');
    visit.stage.show(flock);
    if (this.flockWasPlaying) flock.play();
  };

  private readonly tick = (now: number): void => {
    const { replay } = this;
    const seconds = Math.min(0.1, (now - this.tickedAt) / 1000);
    this.tickedAt = now;
    if (!replay) return;
    const { frames, firstStep, every, count } = replay.recording;
    if (this.playing) this.position = (this.position + seconds / replay.scene.timeStep) % frames;
    replay.show(Math.floor(this.position)).catch((error: unknown) => {
      this.close();
      showProblem(error);
    });
    this.scrubber.valueAsNumber = Math.floor(this.position);
    byId('replay-step').textContent =
      `${count.toLocaleString('en')} boids · step ${firstStep + every * replay.index}`;
    showPlayState(byId('replay-pause'), this.playing);
  };
}
