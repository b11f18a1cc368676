// Bundles the worker, the library, the embed and the playground.
import { cpSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'rolldown';
import { build as viteBuild } from 'vite';
import { generated } from './build-wasm.js';
import { buildDeclarations } from './declarations.js';
import { embedWorkers } from './embed-workers.js';
import { hostFiles } from './hosting.js';
import { licenseText } from './licenses.js';
import { minifyShaders } from './minify-shaders.js';
import { packedFiles } from './packed-files.js';
import { rawImports } from './raw-imports.js';
import { shakeMethods } from './shake-methods.js';
import { announce, root } from './shell.js';
import { trimRenderer } from './trim-renderer.js';

const web = join(root, 'web');
const dist = join(root, 'dist');
const ENTRIES = ['index', 'three', 'webgpu', 'element', 'editor'];
const RUNTIME_FILES = ['flockwork-worker.js', 'flockwork-threads.wasm', 'flockwork-single.wasm'];
const BUNDLED_PACKAGES = {
  lib: ['leven', 'mediabunny'],
  embed: ['leven', 'mediabunny', 'three'],
  site: ['fflate', 'leven', 'mediabunny', 'three', 'uplot'],
};

/**
 * Emscripten imports Node's modules with a top-level await, which webpack's minifier refuses.
 * @type {import('rolldown').Plugin}
 */
const withoutAwaitedImports = {
  name: 'without-awaited-imports',
  transform: (code) => code.replaceAll('await import(', 'process.getBuiltinModule('),
};

/**
 * three's sources in place of its build. A module cannot be split between downloads, so with the
 * build, every page would fetch the classes that only the reader of models needs.
 * @type {import('rolldown').Plugin}
 */
const threeByModule = {
  name: 'three-by-module',
  resolveId(id, importer) {
    return id === 'three' ? this.resolve('three/src/Three.js', importer) : null;
  },
};

/** One file with no imports, which runs as it is wherever a site or its bundler puts it. */
export async function buildWorker({
  dir = generated,
  plugins = /** @type {import('rolldown').Plugin[]} */ ([]),
} = {}) {
  await build({
    input: join(web, 'flock', 'worker', 'main.ts'),
    plugins: [withoutAwaitedImports, ...plugins],
    // Hides Emscripten's unused `new URL(file, import.meta.url)` from bundlers, which would follow it.
    transform: { define: { 'import.meta.url': 'workerUrl' } },
    output: {
      dir,
      entryFileNames: RUNTIME_FILES[0],
      minify: true,
      comments: { annotation: false },
      intro: 'const workerUrl = import.meta.url;',
      // Needless in a module, but webpack's minifier takes this for a script, and would break it.
      postBanner: '"use strict";',
    },
  });
}

/**
 * @param {string} name its folder in dist
 * @param {import('rolldown').BuildOptions} options
 */
async function bundle(name, { output, ...options }) {
  const dir = join(dist, name);
  await build({ plugins: [rawImports], ...options, output: { dir, ...output } });
  for (const file of RUNTIME_FILES) cpSync(join(generated, file), join(dir, 'generated', file));
}

/** Its copy of three.js is private, so it needs only the methods that the element can reach. */
export async function buildEmbed() {
  const input = { 'boid-flock': join(web, 'element.ts') };
  const shaken = await shakeMethods(/node_modules[/\\]three[/\\]/, {
    input,
    plugins: [threeByModule, trimRenderer, rawImports],
  });
  await bundle('embed', {
    input,
    plugins: [threeByModule, shaken, trimRenderer, rawImports, minifyShaders],
    transform: { define: { IS_EMBED: 'true' } },
    output: {
      minify: true,
      comments: { annotation: false },
      // What every page needs compresses best as one file.
      codeSplitting: { groups: [{ name: 'core', tags: ['$initial'] }] },
    },
  });
  // What a page loads first is the lean engine, and that finds the full one beside it.
  const folder = join(dist, 'embed', 'generated');
  for (const name of ['flockwork-threads', 'flockwork-single']) {
    cpSync(join(generated, `${name}.wasm`), join(folder, `${name}-full.wasm`));
    cpSync(join(generated, `${name}-lean.wasm`), join(folder, `${name}.wasm`));
  }
  for (const worker of embedWorkers(folder)) await buildWorker(worker);
}

async function buildSite() {
  await viteBuild({ configFile: join(root, 'vite.config.js'), logLevel: 'warn' });
  await build({
    input: join(web, 'playground', 'isolation', 'service-worker.ts'),
    output: { file: join(dist, 'site', 'isolate.js'), format: 'iife' },
  });
  for (const [name, text] of Object.entries(hostFiles))
    writeFileSync(join(dist, 'site', name), text);
}

export async function buildDist() {
  announce('Building dist/lib, dist/embed and dist/site');
  rmSync(dist, { recursive: true, force: true });
  await bundle('lib', {
    input: ENTRIES.map((entry) => join(web, `${entry}.ts`)),
    external: [/^three(\/|$)/],
    plugins: [rawImports, packedFiles],
  });
  await buildDeclarations(ENTRIES, join(dist, 'lib'));
  await buildEmbed();
  await buildSite();
  for (const [name, packages] of Object.entries(BUNDLED_PACKAGES))
    writeFileSync(join(dist, name, 'LICENSES.txt'), licenseText(packages));
}
