// Starts from a table of boids and from a changed snapshot, and what a run measures of them.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertFailure, Folder, onRanks, settings } from '../support/command.js';
import { flockFor } from '../support/flock.js';

const START = ['--initial', 'in.csv', '--steps', 0, '--output', 'out.csv'];

for (const [name, scene] of Object.entries({
  'a plain flock': { count: 3000 },
  'species that have lost some boids': {
    ...{ preset: 'reef', count: 200, whenCaught: 'remove' },
    influences: [{ kind: 'point', radius: 20, catchRadius: 8 }],
  },
})) {
  test(`--output of ${name} reads back exactly`, async (t) => {
    const folder = new Folder(t);
    const { count } = await folder.run([...settings(scene), '--steps', 40, '--output', 'in.csv']);
    assert.equal(count < scene.count, 'whenCaught' in scene);
    for (const launcher of [[], onRanks(3)]) {
      await folder.run([...settings('preset' in scene ? scene : {}), ...START], launcher);
      assert.equal(String(folder.read('out.csv')), String(folder.read('in.csv')));
    }
  });
}

test('a table gives the same boids however it was saved', async (t) => {
  const folder = new Folder(t);
  const plain = 'x,y,z,vx,vy,vz\n1.5,-2,3,0.125,2,0\n-4,5.25,6,2,0,-1\n';
  const forms = [
    plain,
    `\ufeffsep=;\r\n${plain.replaceAll(',', ';').replaceAll('.', ',').replaceAll('\n', '\r\n')}`,
    Buffer.from(`\ufeff${plain.replaceAll(',', '\t')}`, 'utf16le'),
    `Fish, tank 2\n\n${plain.replaceAll('\n', ',,\n,,,\n')}Measured in May\n`,
    `# ${plain.replaceAll(',', ' ')}`,
    plain.slice(plain.indexOf('\n') + 1),
    'VZ,"X (m)",y,z,mass,v_x,vy,id\n-1,−4,"5,25",6,9,2,0,1\n0, 1.5e0 ,-2,3,9,.125,2,0',
  ];
  for (const content of forms) {
    folder.write('in.csv', content);
    await folder.run(START);
    assert.deepEqual(
      String(folder.read('out.csv')).split('\n').slice(1, -1),
      ['0,1.5,-2,3,0.125,2,0,0,0,0,0', '1,-4,5.25,6,2,0,-1,0,0,0,0'],
      String(content),
    );
  }
  assert.match((await folder.start(['run', ...START]).ended).stderr, /not read: "mass"/);
});

test('what a table lacks comes from the scene, and what the scene lacks from the table', async (t) => {
  const folder = new Folder(t);
  folder.write('in.csv', 'x,y,species\n100.5,2,cod\n3,-4,Ling\n5,6,Cod\n');
  await folder.run([...START, '--set', 'homeLayout=ring', '--snapshot', 'end']);
  const rows = folder.rows('out.csv');
  assert.deepEqual(
    rows.map(({ x, species }) => `${x} ${species}`),
    ['100.5 cod', '3 Ling', '5 cod'],
  );
  for (const { vx, vy, homeX } of rows)
    assert.ok(Math.abs(Math.hypot(vx, vy) - 3) < 1e-9 && homeX !== 0);
  const flock = await flockFor(t, {});
  await flock.restore(folder.read('end'));
  assert.deepEqual([flock.scene.dimensions, flock.scene.size], [2, [222, 40, 40]]);
});

test('it warns of what would come as a surprise, and of nothing else', async (t) => {
  const folder = new Folder(t);
  const warningsOf = async (...args) => (await folder.start(['run', ...args]).ended).stderr;
  folder.write('in.csv', 'x,y\n1,2\n300,4\n');
  const vicsek = [...START, '--preset', 'vicsek'];
  assert.match(await warningsOf(...vicsek), /1 of 2 boids were wrapped .* is 10 by 10; set size/);
  assert.equal(await warningsOf(...vicsek, '--set', 'size=700,700'), '');
  assert.match(await warningsOf(...vicsek, '--set', 'Noise=1'), /ignores noise; it has angularN/);
  const species = [{ name: 'cod', maxSpeed: 9 }];
  assert.match(
    await warningsOf(...START, ...settings({ species, maxSpeed: 5 })),
    /maxSpeed has no effect, as every species has its own/,
  );

  const files = ['--steps', 2, '--metrics', 'm.csv', '--record', 'run.npy'];
  await folder.run(['--set', 'count=9', ...files, '--snapshot', 'saved']);
  assert.equal(await warningsOf('--resume', 'saved', ...files), '');
  assert.match(
    await warningsOf('--resume', 'saved', ...files),
    /run.npy had frames after step 2, .*m.csv had rows after step 2, which this run replaces/s,
  );
});

test('a bad table is refused with its line and column', async (t) => {
  const folder = new Folder(t);
  for (const [content, message, keys = {}] of [
    ['x,y\n1,2\n\n3,abc\n', /in.csv: line 4, column 2: y is "abc", which is not a number/],
    ['x,y\n1,2\n#DIV/0!,3\n', /line 3, column 1: x is "#DIV\/0!"/],
    ['x,y\n1,2\n3 4\n5,6\n', /line 3, column 1: x is "3 4"/],
    ['x,y,z\n1,2,3\n1,2\n', /line 3, column 3: z is empty/],
    ['x,y\n1,2,3\n', /line 2, column 3: there are more cells than columns/],
    ['x\ty\n1.5\t2\n1,234\t2\n', /line 3, column 1: x is "1,234", which is ambiguous/],
    ['x,y,vx\n1,2,3\n', /line 1, column 4: the column vy is missing/],
    ['id,x,y\n7,1,2\n7,3,4\n', /line 3, column 1: the id 7 is on line 2 too/],
    ['frame,particle,x,y\n0,0,1,2\n0,1,3,4\n1,0,1,3\n', /line 4, column 1: a second frame/],
    ['a,b\n1,2\n', /line 1, column 1: a heading must name the columns x and y/],
    [
      'x,y\n1,2\n1,50\n',
      /line 3, column 2: y is 50, but the world reaches from -5 to 5/,
      { size: [9, 10, 9] },
    ],
    ['x,y,z\n1,2,3\n', /line 2, column 3: .* the scene has 2 dimensions/, { dimensions: 2 }],
    [
      'x,y,species\n1,2,eel\n',
      /line 2, column 3: species must be "cod"/,
      { species: [{ name: 'cod' }] },
    ],
    ['PK\x03\x04', /save the sheet as CSV/],
  ]) {
    folder.write('in.csv', content);
    assertFailure(await folder.start(['run', ...START, ...settings(keys)]).ended, message);
    assert.deepEqual(Object.keys(folder.contents()), ['in.csv']);
  }
});

test('--set with --resume does what set does in the library, and the measures go on', async (t) => {
  const folder = new Folder(t);
  const scene = { count: 300, predators: 1 };
  const flock = await flockFor(t, scene);
  const files = ['--steps', 10, '--every', 5, '--snapshot', 'saved', '--metrics', 'm.csv'];
  await folder.run([...settings(scene), ...files, '--include-start']);
  await flock.step(10);
  for (const [at, changes] of [
    { cohesionRadius: 7, size: [20, 30, 20], predators: 3 },
    { model: 'couzin', count: 400, homeLayout: 'ring' },
    { dimensions: 2, count: 90, boundary: 'wrap' },
  ].entries()) {
    await folder.run(
      ['--resume', 'saved', ...settings(changes), ...files, '--include-start'],
      onRanks(1 + at),
    );
    await flock.set(changes);
    await flock.step(10);
    assert.ok(folder.read('saved').equals(await flock.snapshot()), JSON.stringify(changes));
  }
  assert.deepEqual(
    folder.rows('m.csv').map(({ step }) => step),
    [0, 5, 10, 15, 20, 25, 30, 35, 40],
  );
});

test('--include-start records step 0, and the recording can be added to', async (t) => {
  const folder = new Folder(t);
  const flock = await flockFor(t, { count: 50 });
  const files = ['--steps', 4, '--every', 2, '--record', 'run.npy', '--snapshot', 'saved'];
  await folder.run(['--set', 'count=50', ...files, '--include-start'], onRanks(2));
  await folder.run(['--resume', 'saved', ...files]);
  const recording = folder.read('run.npy');
  assert.match(String(recording), /'shape': \(5, 50, 9\).*"firstStep":0,/);
  const { boids } = flock.frame();
  assert.deepEqual(recording.subarray(-5 * 3600, -4 * 3600), Buffer.from(boids.slice().buffer));
  assertFailure(
    await folder.start(['run', '--resume', 'saved', '--set', 'noise=1', ...files]).ended,
    /its scene is another/,
  );
});

test("the groups and the correlation are the library's, on any ranks", async (t) => {
  const folder = new Folder(t);
  const scene = { count: 400, boundary: 'wrap' };
  const flock = await flockFor(t, scene);
  await flock.step(60);
  const [{ labels, sizes }, { values, length }] = [
    await flock.groups(3),
    await flock.correlation(),
  ];
  const args = [...settings(scene), '--steps', 60, '--group-radius', 3];
  for (const launcher of [[], onRanks(3)]) {
    const summary = await folder.run(
      [...args, '--groups', 'g.csv', '--correlation', 'c.csv'],
      launcher,
    );
    assert.deepEqual(
      folder.rows('g.csv'),
      [...labels].map((label, id) => ({ id, group: label + 1, size: sizes[label] })),
    );
    assert.deepEqual(
      folder.rows('c.csv').map(({ correlation }) => correlation),
      [...values],
    );
    assert.deepEqual([summary.groups, summary.correlationLength], [sizes.length, length]);
  }
});
