import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertFailure, Folder, onRanks } from '../support/command.js';
import {
  distanceOf,
  itemsIn,
  joinedLines,
  pairsOf,
  partitionOf,
  truthOf,
} from '../support/items.js';

const CLUSTER = ['cluster', 'in', '--output', 'groups.csv'];
const text = (rows, separator = ',') => rows.map((row) => `${row.join(separator)}\n`).join('');
const groupsIn = (folder) =>
  partitionOf(folder.rows('groups.csv').map(({ name, group }) => [name, group]));

for (const [name, sizes] of Object.entries({
  'one group': [60],
  'three groups and an outlier': [30, 20, 10, 1],
  'twenty-five small groups': Array.from({ length: 25 }, (_, at) => 1 + (at % 7)),
})) {
  test(`it finds ${name}, and is not told how many`, async (t) => {
    const [folder, items] = [new Folder(t), itemsIn(sizes)];
    folder.write('in', joinedLines(items));
    const summary = await folder.succeed(CLUSTER);
    assert.deepEqual(groupsIn(folder), truthOf(items));
    assert.deepEqual([summary.items, summary.groups], [items.length, sizes.length]);
  });
}

test('the groups are where the boids of the recording end up, on any threads and ranks', async (t) => {
  const [folder, items] = [new Folder(t), itemsIn([14, 9, 5, 2])];
  folder.write('in', joinedLines(items));
  await folder.succeed([...CLUSTER, '--record', 'run.npy', '--threads', 1, '--seed', 4]);
  const expected = folder.contents();
  const rows = folder.rows('groups.csv');
  assert.ok(rows.every(({ agreement }) => agreement === 1));
  const frameBytes = 72 * rows.length;
  const areNear = (frame, a, b) => {
    const along = (axis) =>
      frame.readDoubleLE(72 * a + 8 * axis) - frame.readDoubleLE(72 * b + 8 * axis);
    return a !== b && Math.hypot(along(0), along(1)) < 2;
  };
  const isSorted = (frame) =>
    rows.every(({ group }, a) => {
      const near = rows.filter((_, b) => areNear(frame, a, b));
      return near.length > 0 && near.every((other) => other.group === group);
    });
  assert.ok(isSorted(expected['run.npy'].subarray(-frameBytes)));
  assert.ok(!isSorted(expected['run.npy'].subarray(-501 * frameBytes)));

  await folder.succeed(
    [...CLUSTER, '--record', 'run.npy', '--threads', 2, '--seed', 4],
    onRanks(3),
  );
  assert.deepEqual(folder.contents(), expected);
});

test('replicas disagree where the distances allow two answers, and --kin-distance picks one', async (t) => {
  const folder = new Folder(t);
  const items = [0, 3, 30, 90].flatMap((x, group) =>
    itemsIn([6]).map(({ place }, at) => ({
      name: `${group}_${at}`,
      place: [x + place[0] / 8, place[1] / 8],
    })),
  );
  folder.write('in', text(pairsOf(items)));
  assert.ok((await folder.succeed(CLUSTER)).agreement < 1);
  const { groups, agreement } = await folder.succeed([...CLUSTER, '--kin-distance', 1]);
  assert.deepEqual([groups, agreement], [4, 1]);
});

test('every form of the distances gives the same groups', async (t) => {
  const [folder, items] = [new Folder(t), itemsIn([4, 3, 2])];
  const names = items.map(({ name }) => name);
  const square = items.map((a) => items.map((b) => distanceOf(a, b)));
  const named = square.map((row, at) => [names[at], ...row]);
  const matrix = [['', ...names], ...named];
  const triangle = (keeps, blank = '') =>
    matrix.map((row, a) => row.map((cell, b) => (a && b && !keeps(a, b) ? blank : cell)));
  const forms = {
    'AvB with spaces': joinedLines(items).replaceAll('\t', '  '),
    'three columns under a title': `Distances, May\n\nfrom,to,distance\n${text(pairsOf(items))}\nChecked by hand\n`,
    'both ways round, and with itself': text(
      items.flatMap((a) => items.map((b) => [a.name, b.name, distanceOf(a, b)])),
    ),
    'with the index of pandas': text([
      ['', 'level_0', 'level_1', 0],
      ...pairsOf(items).map((pair, at) => [at, ...pair]),
    ]),
    'under the heading of pandas': text([[0, 1, 2], ...pairsOf(items)]),
    'names above, as NumPy writes them': `# ${text([names, ...square])}`,
    'NA above the diagonal': text(triangle((a, b) => b < a, 'NA')),
    'NA below the diagonal': text(triangle((a, b) => b >= a, 'NA')),
    'a matrix': text(matrix),
    'a German spreadsheet': `\ufeff${text(matrix, ';').replaceAll('.', ',').replaceAll('\n', '\r\n')}`,
    'UTF-16 with tabs': Buffer.from(`\ufeff${text(matrix, '\t')}`, 'utf16le'),
    'a label in the corner': text([['item', ...names], ...named]),
    'no corner, as R writes it': text([names.map((name) => `"${name}"`), ...named], ' '),
    'names only above': text([names, ...square]),
    'names only before, as in PHYLIP': text([[names.length], ...named], ' '),
    'a heading in capitals': text([['', ...names.map((name) => name.toUpperCase())], ...named]),
    'rows in another order': text([matrix[0], ...named.toReversed()]),
    'the lower triangle': text(triangle((a, b) => b <= a)),
    'the lower triangle without its diagonal': text(triangle((a, b) => b < a)),
    'the upper triangle without its diagonal': text(triangle((a, b) => b > a)),
  };
  for (const [form, content] of Object.entries(forms)) {
    folder.write('in', content);
    await folder
      .succeed([...CLUSTER, '--replicas', 1])
      .catch((error) => assert.fail(`${form}: ${error}`));
    assert.deepEqual(groupsIn(folder), truthOf(items), form);
  }
});

test('numbers may be names, two items will do, and a name stays text in a spreadsheet', async (t) => {
  const folder = new Folder(t);
  for (const [content, names] of [
    [',0,1,2\n0,0,1,9\n1,1,0,9\n2,9,9,0\n', ['0', '1', '2']],
    ['0.0 1 9 9\n1 0.0 9 9\n9 9 0.0 1\n9 9 1 0.0\n', ['0', '1', '2', '3']],
    ['5,6,7\n0,1,9\n1,0,9\n9,9,0\n', ['5', '6', '7']],
    [',EU,AS,NA\nEU,0,1,9\nAS,1,0,9\nNA,9,9,0\n', ['EU', 'AS', 'NA']],
    ['a,b,0\na,c,2\nb,c,2\n', ['a', 'b', 'c']],
    ['1 2 0.1\n1 3 5\n2 3 5\n', ['1', '2', '3']],
    [',a,b\na,0,1\nb,1,0\n', ['a', 'b']],
    ['=1+1,"b ""x""",3\n', ["'=1+1", '"b ""x"""']],
  ]) {
    folder.write('in', content);
    await folder.succeed(CLUSTER);
    assert.deepEqual(
      folder.rows('groups.csv').map(({ name }) => String(name)),
      names,
    );
  }
});

test('bad distances are refused by name, and nothing is written', async (t) => {
  const folder = new Folder(t);
  const many = Array.from({ length: 5001 }, (_, at) => `n${at}`);
  for (const [content, message] of [
    ['a,b,1\na,c,2\n', /the distance between "b" and "c" is missing/],
    [
      'avb 1\navc -2\nbvc 1\n',
      /line 2, column 2: the distance between "a" and "c" is "-2", which is negative/,
    ],
    ['a,b,1\na,c,2\nb,c,1\nc,b,4\n', /line 4, column 3: .*"c" and "b" is "4", but was 1 before/],
    ['a,b,1\na,c,n/a\nb,c,1\n', /line 2, column 3: the distance is "n\/a", which is not a number/],
    [',a,b,c\na,1,.2,.1\nb,.2,1,.3\nc,.1,.3,1\n', /must be 0; give distances, not similarities/],
    [',a,b,c,d\na,0,1,2,3\nb,1,0,2,3\n', /the distance between "c" and "d" is missing/],
    ['name,x,y\na,1,2\nb,3,4\n', /If x and y are the coordinates of points/],
    ['name,x,y\na,1,0\nb,3,4\n', /If x and y are the coordinates of points/],
    ['z,y,2\na,b,1\na,c,2\nb,c,1\n', /the distance between "z" and "a" is missing/],
    ['x,1\ny,2\n', /line 1, column 1: "x" is not two names/],
    ['a,b,1\n"a,c,2\n', /line 2 has a quote that is never closed/],
    ['', /none of its rows ends in a distance/],
    [
      text(many.slice(1).map((name) => ['n0', name, 1])),
      /"n5000" is one item more than the limit of 5000/,
    ],
    [
      text([
        ['', ...many],
        ['n0', ...many.map(() => 0)],
      ]),
      /one item more than the limit of 5000/,
    ],
  ]) {
    folder.write('in', content);
    assertFailure(await folder.start(CLUSTER).ended, message);
    assert.deepEqual(Object.keys(folder.contents()), ['in']);
  }
});
