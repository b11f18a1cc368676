import { byId, download, onClick } from '../page.js';
import type { Workbench } from '../workbench.js';

const MAX_CLIP_MS = 60_000;
const VIDEO_TYPES = ['video/webm;codecs=vp9', 'video/webm', 'video/mp4'];

function addRecording(bench: Workbench): void {
  const { canvas, stage } = bench.visit;
  let recorder: MediaRecorder | undefined;
  // At full sharpness, which also keeps the clip at one size.
  bench.onFrame(() => {
    if (recorder) stage.keepSharp();
  });

  onClick('record', () => {
    if (recorder) {
      recorder.stop();
      return;
    }
    const mimeType = VIDEO_TYPES.find((type) => MediaRecorder.isTypeSupported(type));
    if (!mimeType) throw new Error('this browser cannot record video');
    const stream = canvas.captureStream();
    const own = (recorder = new MediaRecorder(stream, { mimeType, videoBitsPerSecond: 12e6 }));
    const limit = setTimeout(own.stop.bind(own), MAX_CLIP_MS);
    own.addEventListener('dataavailable', ({ data }) => {
      clearTimeout(limit);
      for (const track of stream.getTracks()) track.stop();
      recorder = undefined;
      byId('record').textContent = 'Record video';
      download(`${bench.name}.${mimeType.includes('mp4') ? 'mp4' : 'webm'}`, data);
    });
    own.start();
    stage.keepSharp();
    stage.draw();
    byId('record').textContent = 'Stop and save';
  });
}

export function addCapture(bench: Workbench): void {
  const { canvas, stage } = bench.visit;
  addRecording(bench);
  onClick('save-png', () => {
    // A WebGL canvas can be read only in the task that drew it.
    stage.keepSharp();
    stage.draw();
    canvas.toBlob((picture) => {
      if (picture) download(`${bench.name}.png`, picture);
    });
  });
}
