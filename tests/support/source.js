import { fileURLToPath } from 'node:url';
import { build } from 'rolldown';
import { rawImports } from '../../scripts/raw-imports.js';

/** Imports a private TypeScript module, by its path in web/. */
export async function importSource(path, plugins = []) {
  const { output } = await build({
    input: fileURLToPath(new URL(`../../web/${path}`, import.meta.url)),
    plugins: [rawImports, ...plugins],
    write: false,
  });
  return import(`data:text/javascript,${encodeURIComponent(output[0].code)}`);
}
