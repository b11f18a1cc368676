// Finds or installs Emscripten, CMake, NumPy and the C++ linters.
import { mkdirSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { cached, conda, condaInstall, gitClone, npm, pipInstall, python } from './installers.js';
import { findProgram, isAtLeast, outputOf, root, run } from './shell.js';

const EMSCRIPTEN = '4.0.9';
const BINARYEN = '123';
const CLANG_TOOLS = '21';

/**
 * @param {NodeJS.ProcessEnv} env
 * @param {string[]} folders
 * @returns {NodeJS.ProcessEnv}
 */
const withPath = (env, ...folders) => ({ ...env, PATH: [...folders, env.PATH].join(delimiter) });

/**
 * @param {string} name
 * @param {string[]} condaPackages
 * @param {string[]} pipPackages
 */
async function cachedPrograms(name, condaPackages, pipPackages) {
  const folder = await cached(name, (into) =>
    conda ? condaInstall(into, condaPackages) : pipInstall(into, pipPackages),
  );
  return join(folder, 'bin');
}

/** An environment whose PATH has CMake and Ninja. */
export async function cmakeEnvironment() {
  if (isAtLeast(outputOf('cmake', ['--version']), '3.20') && findProgram('ninja'))
    return process.env;
  const packages = ['cmake', 'ninja'];
  return withPath(process.env, await cachedPrograms('cmake-ninja', packages, packages));
}

/**
 * conda-forge pairs Emscripten with a Binaryen too old to link at -O3; Binaryen's npm package fills in.
 * @param {NodeJS.ProcessEnv} env
 */
async function withWorkingBinaryen(env) {
  const configured = outputOf('em-config', ['BINARYEN_ROOT'], env)?.trim() ?? '';
  const version = outputOf(join(configured, 'bin', 'wasm-opt'), ['--version'], env)?.match(/\d+/);
  if (Number(version?.[0]) >= Number(BINARYEN)) return env;
  const folder = await cached(`binaryen-${BINARYEN}`, (into) => {
    mkdirSync(into);
    return npm(['install', '--prefix', into, `binaryen@${BINARYEN}.0.0`], into);
  });
  return { ...env, EM_BINARYEN_ROOT: join(folder, 'node_modules', 'binaryen') };
}

/** @param {NodeJS.ProcessEnv} env */
async function withEmscripten(env) {
  if (isAtLeast(outputOf('emcc', ['-dumpversion'], env), EMSCRIPTEN)) return env;
  python();
  if (conda) {
    const folder = await cached(`emscripten-${EMSCRIPTEN}`, (into) =>
      condaInstall(into, [`emscripten=${EMSCRIPTEN}`]),
    );
    // An older emsdk's settings would point the new emcc at the old compiler.
    return withPath({ ...env, EM_CONFIG: undefined }, join(folder, 'bin'));
  }
  const folder = await cached(`emsdk-${EMSCRIPTEN}`, async (into) => {
    await gitClone('emscripten-core/emsdk', EMSCRIPTEN, into);
    for (const action of ['install', 'activate']) {
      await run(python(), [join(into, 'emsdk.py'), action, EMSCRIPTEN], {
        advice: `Install micromamba, or put Emscripten ${EMSCRIPTEN} or newer on PATH.`,
      });
    }
  });
  const config = { EM_CONFIG: join(folder, '.emscripten') };
  return withPath({ ...env, ...config }, join(folder, 'upstream', 'emscripten'));
}

/** An environment in which `emcmake cmake` works. Emscripten runs our `tsc` to write types. */
export async function emscriptenEnvironment() {
  const env = await withWorkingBinaryen(await withEmscripten(await cmakeEnvironment()));
  return withPath(env, join(root, 'node_modules', '.bin'));
}

/** The folder of clang-format and clang-tidy, pinned because their verdicts change by version. */
export function clangTools() {
  return cachedPrograms(
    `clang-tools-${CLANG_TOOLS}`,
    [`clang-tools=${CLANG_TOOLS}`, `clang=${CLANG_TOOLS}`],
    [`clang-format==${CLANG_TOOLS}.*`, `clang-tidy==${CLANG_TOOLS}.*`],
  );
}

/** A Python that has NumPy, which the tests read recordings with. */
export async function pythonWithNumpy() {
  if (outputOf(python(), ['-c', 'import numpy']) !== undefined) return python();
  return join(await cachedPrograms('numpy', ['numpy'], ['numpy']), 'python');
}
