import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertRefused, flockFor } from '../support/flock.js';

const CLEAN = JSON.stringify(
  {
    count: 12,
    maxSpeed: 7.5,
    obstacles: [{ shape: 'box', center: [1, 2, 3], size: [4, 5, 6] }],
    look: { colorBy: 'speed', creatureSize: 2, note: 'é 🐟 // /* "x", ]' },
  },
  null,
  2,
);
const utf16 = (text) => Buffer.from(text, 'utf16le');
const respelled = (spell) => CLEAN.replace(/"(?!note)(\w+)":/g, (_, key) => `"${spell(key)}":`);

const VARIANTS = {
  'a byte order mark': Buffer.from(`\ufeff${CLEAN}`),
  'UTF-16, little end first': utf16(`\ufeff${CLEAN}`),
  'UTF-16, big end first': utf16(`\ufeff${CLEAN}`).swap16(),
  'UTF-16 with no mark': utf16(CLEAN),
  CRLF: CLEAN.replaceAll('\n', '\r\n'),
  comments: `/* a, "b" */${CLEAN.replaceAll('\n', ' // it\'s "so",\n')} // end`,
  'trailing commas': CLEAN.replace(/(\n *[\]}])/g, ', // last$1'),
  'no-break spaces': CLEAN.replace(/^ +/gm, '\u00a0'),
  'numbers in quotes': CLEAN.replace(/[\d.]+/g, '"$&"'),
  capitals: respelled((key) => key.toUpperCase()),
  'kebab-case': respelled((key) => key.replace(/[A-Z]/, (letter) => `-${letter.toLowerCase()}`)),
};

test('a scene file as people save or type it gives the same scene as a clean one', async (t) => {
  const { scene } = await flockFor(t, CLEAN);
  assert.equal(scene.look.note, JSON.parse(CLEAN).look.note);
  for (const [name, file] of Object.entries(VARIANTS))
    assert.deepEqual((await flockFor(t, file, { threads: 1 })).scene, scene, name);
});

test('what cannot be read for certain is refused', async (t) => {
  const flock = await flockFor(t, { count: 1 });
  for (const [file, message] of [
    ['{"size": [1,, 2]}', /line 1/],
    ['{,}', /line 1/],
    ['/* a\nb */\n{"count" 1}', /line 3/],
    ['{"count": 1} /* open', /never closed/],
    ['{"count": 1}\0{"count": 2}', /zero byte/],
    ['{"look": {"colorBy": "speed", "color-by": "heading"}}', /"colorBy" is given twice/],
    [`{"obstacles": [${'{},'.repeat(1e6)}{}]}`, /more than 2000 objects/],
  ]) {
    await assertRefused(flock.set(file), message);
  }
});
