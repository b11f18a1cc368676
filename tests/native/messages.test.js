import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { test } from 'node:test';
import { assertFailure, Folder } from '../support/command.js';

/** The first line of a refusal for bad usage. */
async function usageFault(folder, ...args) {
  const { status, stderr } = await folder.start(['run', ...args]).ended;
  assert.equal(status, 2, stderr);
  return stderr.split('\n')[0];
}

test('an input of the wrong kind is named', async (t) => {
  const folder = new Folder(t);
  await folder.run(['--steps', 30, '--record', 'run.npy']);
  writeFileSync(folder.file('scene.json'), '{}');
  for (const [args, message] of [
    [['--resume', 'scene.json'], /scene.json is not a Flockwork snapshot/],
    [['--resume', 'run.npy'], /run.npy is not a Flockwork snapshot/],
    [['run.npy'], /run.npy is a recording, not a scene/],
  ])
    assertFailure(await folder.start(['run', ...args, '--steps', 1]).ended, message);
});

test('an unknown option is reported before what follows from it', async (t) => {
  const folder = new Folder(t);
  for (const [args, written, meant] of [
    [['--step', 10], '--step', '--steps'],
    [['--untl=10'], '--untl', '--until'],
    [['--steps', 1, '--thread', 2, 'scene.json'], '--thread', '--threads'],
  ])
    assert.equal(
      await usageFault(folder, ...args),
      `unknown option ${written}; did you mean ${meant}?`,
    );
  assert.match(await usageFault(folder, '--model', 'vicsek'), /; write --set model=VALUE$/);
  assert.equal(await usageFault(folder, '-n', 4), 'unknown option -n');
});

test('a preset or a setting that lacks its option gets a hint', async (t) => {
  const folder = new Folder(t);
  for (const [argument, hint] of [
    ['starlings', /write --preset starlings$/],
    ['count=5', /write --set count=5$/],
  ]) {
    assertFailure(await folder.start(['run', argument, '--steps', 1]).ended, hint);
    assert.match(await usageFault(folder, argument), hint);
    assert.match(await usageFault(folder, 'scene.json', argument, '--steps', 1), hint);
  }
  const missing = await folder.start(['run', 'runs/seed=2.json', '--steps', 1]).ended;
  assertFailure(missing, /No such file or directory$/);
});

test('a scene file may have the name of a preset or a setting', async (t) => {
  const folder = new Folder(t);
  for (const name of ['starlings', 'count=5']) {
    writeFileSync(folder.file(name), '{ "count": 7 }');
    assert.equal((await folder.run([name, '--steps', 1])).count, 7);
  }
});
