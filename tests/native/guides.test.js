import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { delimiter, dirname } from 'node:path';
import { test } from 'node:test';
import { pythonWithNumpy } from '../../scripts/toolchain.js';
import { COMMAND, Folder } from '../support/command.js';

const PROGRAMS = { sh: ['sh', '-ec'], python: [await pythonWithNumpy(), '-c'] };
const env = { ...process.env, PATH: dirname(COMMAND) + delimiter + process.env.PATH };

for (const guide of ['laboratory', 'clustering']) {
  test(`the commands of the guide to ${guide} run, and print what it says`, (t) => {
    const page = readFileSync(new URL(`../../docs/guides/${guide}.md`, import.meta.url), 'utf8');
    const folder = new Folder(t);
    let printed;
    let compared = 0;
    for (const [, prose, language, code] of page.matchAll(/(.*?)```(\w+)\n(.*?)```/gs)) {
      if (language in PROGRAMS) {
        const [program, flag] = PROGRAMS[language];
        printed = execFileSync(program, [flag, code], { cwd: folder.path, env, encoding: 'utf8' });
      } else if (language === 'text') {
        assert.equal(printed, code);
        compared++;
      } else if (language !== 'html') folder.write(/Save \w+ as `(.+?)`/.exec(prose)[1], code);
    }
    assert.ok(compared > 0);
  });
}
