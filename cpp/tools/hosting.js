// The headers that give the playground threads, in the form that each static host reads.
import { readFileSync } from 'node:fs';

/** @type {Record<string, string>} */
export const headers = JSON.parse(
  readFileSync(new URL('../../web/playground/isolation/headers.json', import.meta.url), 'utf8'),
);

const pairs = Object.entries(headers);

/** @param {(name: string, value: string) => string} line */
const lines = (line) => pairs.map(([name, value]) => `${line(name, value)}\n`).join('');

const vercel = {
  headers: [{ source: '/(.*)', headers: pairs.map(([key, value]) => ({ key, value })) }],
};

/** File names and their content. */
export const hostFiles = {
  _headers: `/*\n${lines((name, value) => `  ${name}: ${value}`)}`,
  '.htaccess': `<IfModule mod_headers.c>\n${lines((name, value) => `  Header set ${name} "${value}"`)}</IfModule>\n`,
  'nginx-headers.conf': lines((name, value) => `add_header ${name} "${value}" always;`),
  'vercel.json': `${JSON.stringify(vercel, null, 2)}\n`,
};
