import { readFileSync } from 'node:fs';
import { transform } from 'lightningcss';

/**
 * Vite's `?raw` imports of stylesheets and WGSL, for the bundles that Vite does not make.
 * @type {import('rolldown').Plugin}
 */
export const rawImports = {
  name: 'raw-imports',
  load(id) {
    if (!id.endsWith('?raw')) return null;
    const filename = id.slice(0, -'?raw'.length);
    if (filename.endsWith('.wgsl')) {
      const code = readFileSync(filename, 'utf8').replace(/^\s+|\/\/.*\n/gm, '');
      return { code, moduleType: 'text' };
    }
    const { code } = transform({ filename, code: readFileSync(filename), minify: true });
    return { code: code.toString(), moduleType: 'text' };
  },
};
