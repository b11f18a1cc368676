import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { assertFailure, Folder, onRanks } from '../support/command.js';
import { mean } from '../support/shapes.js';

const sweepOf = (...args) => ['sweep', '--preset', 'vicsek', ...args, '--output', 'out.csv'];

test('a row is the mean of the measures of that run, on any threads and ranks', async (t) => {
  const folder = new Folder(t);
  const args = sweepOf(
    ...['--vary', 'angular-noise=0..0.3:0.1,200', '--vary', 'seed=2..1', '--vary', 'count=50'],
    ...['--settle', 30, '--steps', 20, '--every', 2],
  );
  await folder.succeed([...args, '--threads', 1]);
  const expected = folder.contents();
  assert.deepEqual(Object.keys(expected), ['out.csv']);
  for (const [threads, launcher] of [[3], [32], [1, onRanks(3)], [2, onRanks(2)]]) {
    await folder.succeed([...args, '--threads', threads], launcher);
    assert.deepEqual(folder.contents(), expected);
  }

  const rows = folder.rows('out.csv');
  assert.deepEqual(
    rows.map(({ angularNoise, seed }) => [angularNoise, seed]),
    [0, 0.1, 0.2, 0.3, 200].flatMap((noise) => [
      [noise, 2],
      [noise, 1],
    ]),
  );
  await folder.run([
    ...['--preset', 'vicsek', '--set', 'angularNoise=200', '--set', 'count=50', '--steps', 50],
    ...['--every', 2, '--metrics', 'm.csv', '--all-measures'],
  ]);
  const measured = folder.rows('m.csv').filter(({ step }) => step > 30);
  const [, , ...names] = Object.keys(measured[0]);
  assert.deepEqual(Object.keys(rows[0]), ['angularNoise', 'seed', 'count', ...names]);
  for (const name of names)
    assert.ok(Math.abs(rows.at(-1)[name] - mean(measured.map((row) => row[name]))) < 1e-12, name);
});

test('it varies names and vectors, and gives species their columns', async (t) => {
  const folder = new Folder(t);
  await folder.succeed([
    ...['sweep', '--set', 'count=20', '--set', 'species=[{"name":"a"},{"name":"b"}]', '--steps', 1],
    ...['--vary', 'size=[9,9,9],[5,6,7]', '--vary', 'model=Vicsek', '--output', 'out.csv'],
  ]);
  const [heading, , last] = String(folder.read('out.csv')).split('\n');
  assert.match(heading, /^size,model,polarization,.*,a\.count,.*,b\.speed,.*,correlationLength$/);
  assert.match(last, /^5 6 7,vicsek,/);
});

for (const signal of ['SIGINT', 'SIGKILL']) {
  test(`after ${signal}, the same command goes on, and no other takes its place`, async (t) => {
    const [folder, whole] = [new Folder(t), new Folder(t)];
    const args = sweepOf('--vary', 'seed=1..30', '--settle', 600, '--steps', 1);
    const child = folder.start([...args, '--threads', 1, '--progress']);
    while (!existsSync(folder.file('out.csv')) || folder.rows('out.csv').length < 2)
      await sleep(10);
    child.kill(signal);
    const { status, stderr } = await child.ended;
    if (signal === 'SIGINT') {
      assert.equal(status, 130);
      assert.match(
        stderr,
        /\[#* +\].*left.*stopped after \d+ of 30 runs; to go on, give the same/s,
      );
    }
    const kept = folder.read('out.csv');
    assertFailure(
      await folder.start([...args, '--set', 'count=9']).ended,
      /sweep with other settings/,
    );
    assert.deepEqual(folder.read('out.csv'), kept);

    const { finishedBefore } = await folder.succeed(args, onRanks(2));
    assert.ok(finishedBefore >= 2 && finishedBefore < 30);
    await whole.succeed(args);
    assert.deepEqual(folder.contents(), whole.contents());
  });
}

test('a bad list is refused before any run', async (t) => {
  const folder = new Folder(t);
  for (const [lists, message] of [
    [['angularNoise=10,400'], /angularNoise must be a number from 0 to 360, but is "400"/],
    [['angularNoyse=1'], /did you mean "angularNoise"/],
    [['seed'], /--vary takes KEY=a,b,c/],
    [['seed=1,,2'], /--vary seed has an empty value/],
    [['seed=1..x'], /ranges such as 1..20/],
    [['seed=0:300:60'], /ranges such as 1..20/],
    [['count=1,000'], /has the value "000"; commas come between values/],
    [['maxSpeed=0,5..2,5'], /has the value "5" twice/],
    [['noise=0..0.5'], /needs a step/],
    [['seed=1', 'Seed=2'], /gives seed twice/],
    [['preset=mill'], /preset is both varied and set/],
    [['seed=1..1000', 'count=1..1000'], /more runs than the limit of 100000/],
    [['seed=0..1e30'], /more runs than the limit/],
  ]) {
    const args = sweepOf(...lists.flatMap((list) => ['--vary', list]), '--steps', 1);
    assertFailure(await folder.start(args).ended, message);
    assert.deepEqual(folder.contents(), {});
  }
  const { stderr } = await folder.start(sweepOf('--vary', 'noise=0,1', '--steps', 1)).ended;
  assert.match(stderr, /model ignores noise/);
});
