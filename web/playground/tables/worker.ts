import { messageOf } from '../../flock/flock-error.js';
import load from '../../flock/generated/flockwork-tables.js';
import type { Answer, Job } from './protocol.js';

interface Tables {
  openTable(bytes: Uint8Array, keys: string, report: (share: number) => void): Answer;
}

function answer(message: Answer): void {
  postMessage(message);
}

async function open({ file, keys }: Job): Promise<Answer> {
  const tables = (await load()) as Tables;
  return tables.openTable(new Uint8Array(await file.arrayBuffer()), keys, answer);
}

addEventListener('message', ({ data }: MessageEvent<Job>) => {
  void open(data).catch(messageOf).then(answer);
});
