import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vite';
import { headers } from './scripts/hosting.js';

/** @param {string} path */
const here = (path) => fileURLToPath(new URL(path, import.meta.url));

export default defineConfig({
  root: here('web/playground'),
  base: './',
  server: { headers, fs: { allow: [here('.')] } },
  worker: {
    format: 'es',
    // The service worker knows our workers by this name.
    rolldownOptions: { output: { entryFileNames: 'assets/flockwork-worker-[hash].js' } },
  },
  preview: { headers },
  build: { outDir: here('dist/site'), emptyOutDir: true, chunkSizeWarningLimit: 1000 },
});
