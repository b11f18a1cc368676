// Builds the WebAssembly modules, and fills web/flock/generated from them.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { cmakeBuild } from './cmake.js';
import { parametersModule, schemaModule } from './schema.js';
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

/**
 * The lean engine runs under the script that Emscripten wrote for the full one. So it may import
 * nothing more, and export nothing less.
 * @param {Buffer} leanBytes
 * @param {Buffer} fullBytes
 */
function requireSameScript(leanBytes, fullBytes) {
  const [lean, full] = [leanBytes, fullBytes].map((bytes) => {
    const code = new WebAssembly.Module(new Uint8Array(bytes));
    return {
      imports: WebAssembly.Module.imports(code).map(({ module, name }) => `${module}.${name}`),
      exports: WebAssembly.Module.exports(code).map(({ name }) => name),
    };
  });
  const misfits = [
    ...lean.imports.filter((name) => !full.imports.includes(name)),
    ...full.exports.filter((name) => !lean.exports.includes(name)),
  ];
  if (misfits.length > 0)
    throw new TaskError(
      `The lean engine does not fit the full one's script: ${misfits.join(', ')}`,
    );
  if (!lean.exports.includes('malloc'))
    throw new TaskError("Emscripten has shortened the engines' names, which may now differ.");
}

/**
 * Returns the folder of its output.
 * @param {string} kind
 * @param {NodeJS.ProcessEnv} env
 */
async function buildKind(kind, env) {
  const options = { FLOCKWORK_WASM_THREADS: kind === 'threads' ? 'ON' : 'OFF' };
  const folder = await cmakeBuild(`wasm-${kind}`, { env, options, wrapper: 'emcmake' });
  const output = join(folder, 'cpp', 'wasm');
  for (const file of [`flockwork-${kind}.js`, `flockwork-${kind}.wasm`])
    writeGenerated(file, readFileSync(join(output, file)));
  const lean = readFileSync(join(output, 'lean.wasm'));
  requireSameScript(lean, readFileSync(join(output, `flockwork-${kind}.wasm`)));
  writeGenerated(`flockwork-${kind}-lean.wasm`, lean);
  return output;
}

/** @returns {Promise<import('./schema.js').Schema>} */
export async function buildWasm() {
  const env = await emscriptenEnvironment();
  mkdirSync(generated, { recursive: true });
  announce('Building WebAssembly. The first time, Emscripten builds its own libraries too.');
  // Side by side, because a link uses one core.
  const [output] = await Promise.all(['single', 'threads'].map((kind) => buildKind(kind, env)));
  writeGenerated('flockwork-single.d.ts', readFileSync(join(output, 'engine.d.ts')));
  writeGenerated('flockwork-threads.d.ts', "export { default } from './flockwork-single.js';\n");

  for (const file of ['flockwork-tables.js', 'flockwork-tables.wasm'])
    writeGenerated(file, readFileSync(join(output, file)));
  writeGenerated('flockwork-tables.d.ts', 'export default function load(): Promise<unknown>;\n');

  const printed = outputOf(process.execPath, [join(output, 'emit_schema.cjs')]);
  if (!printed)
    throw new TaskError(
      'The parameter table could not be read. Is cpp/scene/presets.json valid JSON?',
    );
  const schema = JSON.parse(printed);
  writeGenerated('schema.ts', schemaModule(schema));
  writeGenerated('parameters.ts', parametersModule(schema));
  return schema;
}
