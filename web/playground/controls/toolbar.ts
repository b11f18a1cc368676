import { byId, find, guarded, onClick, showPlayState } from '../page.js';
import type { Workbench } from '../workbench.js';

function addPlayback(bench: Workbench): void {
  const { flock, connection, visit } = bench;
  const button = byId('pause');
  onClick('pause', visit.playback.toggle);
  bench.onFrame(() => {
    showPlayState(button, visit.playback.playing);
  });
  onClick('step', () => {
    flock.pause();
    return flock.step();
  });
  const speed = find('#speed', HTMLSelectElement);
  speed.value = '1';
  speed.addEventListener(
    'change',
    guarded(() => connection.call('setSpeed', [Number(speed.value)])),
  );
}

function addSpawning({ flock }: Workbench): void {
  byId('spawner').addEventListener(
    'submit',
    guarded((event: Event) => {
      event.preventDefault();
      const position = flock.scene.start === 'group' ? undefined : ([0, 0, 0] as const);
      return flock.spawn(find('#spawn-count', HTMLInputElement).valueAsNumber, position);
    }),
  );
}

export function addToolbar(bench: Workbench): void {
  const { flock } = bench;
  addPlayback(bench);
  addSpawning(bench);
  onClick('restart', () => bench.restart(flock.scene));
  onClick('new-seed', () =>
    bench.restart({
      ...flock.scene,
      seed: (flock.scene.seed + 1 + Math.floor(Math.random() * 999)) % 1000,
    }),
  );
  onClick('reset-collisions', () => flock.resetCollisions());
  byId('full-screen').hidden = !document.fullscreenEnabled;
  onClick('full-screen', () =>
    document.fullscreenElement
      ? document.exitFullscreen()
      : document.documentElement.requestFullscreen(),
  );
}
