import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vite';

/** @param {string} path */
const here = (path) => fileURLToPath(new URL(path, import.meta.url));

// SharedArrayBuffer exists only on a page that is served with these.
const headers = {
  'Cross-Origin-Opener-Policy': 'same-origin',
  'Cross-Origin-Embedder-Policy': 'require-corp',
};

export default defineConfig({
  root: here('web/playground'),
  base: './',
  server: { headers, fs: { allow: [here('.')] } },
  preview: { headers },
  build: { outDir: here('dist/site'), emptyOutDir: true, chunkSizeWarningLimit: 1000 },
});
