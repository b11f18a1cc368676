// Finds or installs Emscripten, CMake, the C++ libraries and the C++ linters.
import { cpSync, mkdirSync, rmSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { cached, conda, condaInstall, gitClone, npm, pipInstall, python } from './installers.js';
import { findProgram, isAtLeast, outputOf, root, run } from './shell.js';

const EMSCRIPTEN = '4.0.9';
const BINARYEN = '123';
const CLANG_TOOLS = '21';

/** Header-only as used here. `headers` is the folder to include, within the repository. */
const LIBRARIES = [
  { name: 'libhwy', version: '1.4.0', repository: 'google/highway', tag: '', headers: 'hwy' },
  {
    name: 'nlohmann_json',
    version: '3.12.0',
    repository: 'nlohmann/json',
    tag: 'v',
    headers: 'include/nlohmann',
  },
  {
    name: 'doctest',
    version: '2.5.2',
    repository: 'doctest/doctest',
    tag: 'v',
    headers: 'doctest',
  },
];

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

/** The folder that holds the C++ libraries' headers. */
export async function libraryHeaders() {
  const name = LIBRARIES.map((library) => `${library.name}-${library.version}`).join('_');
  const folder = await cached(name, async (into) => {
    if (conda) {
      return condaInstall(
        into,
        LIBRARIES.map((library) => `${library.name}=${library.version}`),
      );
    }
    for (const { repository, tag, version, headers } of LIBRARIES) {
      const clone = join(into, 'clone');
      await gitClone(repository, tag + version, clone);
      const target = join(into, 'include', headers.replace('include/', ''));
      cpSync(join(clone, headers), target, { recursive: true });
      rmSync(clone, { recursive: true });
    }
  });
  return join(folder, 'include');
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
