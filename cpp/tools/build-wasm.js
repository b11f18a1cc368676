// Builds both WebAssembly modules, and fills web/flock/generated from them.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { cmakeBuild } from './cmake.js';
import { schemaModule } from './schema.js';
import { announce, outputOf, root, TaskError } from './shell.js';
import { emscriptenEnvironment } from './toolchain.js';

export const generated = join(root, 'web', 'flock', 'generated');

/**
 * Leaves an unchanged file alone, so that an open page is not reloaded for nothing.
 * @param {string} name
 * @param {string | Buffer} content
 */
function writeGenerated(name, content) {
  const path = join(generated, name);
  if (!existsSync(path) || !readFileSync(path).equals(Buffer.from(content)))
    writeFileSync(path, content);
}

/** @returns {Promise<import('./schema.js').Schema>} */
export async function buildWasm() {
  const env = await emscriptenEnvironment();
  mkdirSync(generated, { recursive: true });
  let output = '';
  for (const kind of ['threads', 'single']) {
    announce(
      `Building WebAssembly (${kind}). The first time, Emscripten builds its own libraries too.`,
    );
    const options = { FLOCKWORK_WASM_THREADS: kind === 'threads' ? 'ON' : 'OFF' };
    output = join(
      await cmakeBuild(`wasm-${kind}`, { env, options, wrapper: 'emcmake' }),
      'cpp',
      'wasm',
    );
    for (const file of [`flockwork-${kind}.js`, `flockwork-${kind}.wasm`]) {
      writeGenerated(file, readFileSync(join(output, file)));
    }
  }
  writeGenerated('flockwork-single.d.ts', readFileSync(join(output, 'engine.d.ts')));
  writeGenerated('flockwork-threads.d.ts', "export { default } from './flockwork-single.js';\n");

  const printed = outputOf(process.execPath, [join(output, 'emit_schema.cjs')]);
  if (!printed)
    throw new TaskError(
      'The parameter table could not be read. Is cpp/scene/presets.json valid JSON?',
    );
  const schema = JSON.parse(printed);
  writeGenerated('schema.ts', schemaModule(schema));
  return schema;
}
