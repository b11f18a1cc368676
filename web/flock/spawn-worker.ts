import { node } from './node.js';
import type { FromWorker, Send, ToWorker } from './protocol.js';

/** A worker, the same in a browser and in Node. */
interface WorkerHandle {
  send: Send<ToWorker>;
  /** Whether it keeps Node from exiting. */
  keepAlive(keep: boolean): void;
  terminate(): Promise<void>;
}

type Receive = (message: FromWorker) => void;

function spawnInNode(host: NodeJS.Process, url: URL, receive: Receive): WorkerHandle {
  const { Worker } = host.getBuiltinModule('node:worker_threads');
  // The program's own flags, such as --input-type or a loader, would break or slow the worker.
  const worker = new Worker(url, { execArgv: [] })
    .on('message', receive)
    .on('error', (error) => {
      receive({ kind: 'failed', message: error.message });
    })
    .on('exit', () => {
      receive({ kind: 'failed', message: 'its worker ended' });
    });
  return {
    send: (message, transfer) => {
      worker.postMessage(message, transfer);
    },
    keepAlive: (keep) => {
      worker[keep ? 'ref' : 'unref']();
    },
    terminate: async () => {
      worker.ref();
      await worker.terminate();
    },
  };
}

function spawnInBrowser(url: URL, receive: Receive): WorkerHandle {
  // A worker's script must come from the page's origin, but it may import one from elsewhere.
  const relay =
    url.origin === location.origin
      ? undefined
      : URL.createObjectURL(
          new Blob([`import ${JSON.stringify(url.href)};`], { type: 'text/javascript' }),
        );
  const worker = new Worker(relay ?? url, { type: 'module', name: 'flockwork' });
  worker.onmessage = ({ data }: MessageEvent<FromWorker>) => {
    receive(data);
  };
  worker.onerror = (event) => {
    event.preventDefault();
    const cannotLoad = `${url.href} is missing or blocked (check the page's CSP, and the file's CORS and COEP headers)`;
    receive({ kind: 'failed', message: event.message || cannotLoad });
  };
  return {
    send: (message, transfer = []) => {
      worker.postMessage(message, transfer);
    },
    keepAlive: () => undefined,
    terminate: () => {
      worker.terminate();
      if (relay) URL.revokeObjectURL(relay);
      return Promise.resolve();
    },
  };
}

export function spawnWorker(receive: Receive): WorkerHandle {
  // The worker is bundled ahead of time, so other bundlers need only copy it, like an image.
  const url = new URL('./generated/flockwork-worker.js', import.meta.url);
  return node ? spawnInNode(node, url, receive) : spawnInBrowser(url, receive);
}
