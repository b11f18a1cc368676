import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { presets } from '../../dist/lib/index.js';
import { flockFor } from '../support/flock.js';
import { CLAIMS, judge } from '../support/preset-claims.js';

test('every preset has a claim to meet', () => {
  assert.deepEqual(Object.keys(CLAIMS).sort(), Object.keys(presets).sort());
});

describe('presets', { concurrency: 2 }, () => {
  for (const preset of Object.keys(presets)) {
    const seconds = presets[preset].count > 10_000 ? 24 : 60;
    test(`${preset} behaves as it should for ${seconds} s`, async () => {
      assert.deepEqual((await judge(preset, {}, seconds)).failures, []);
    });

    // Geese are too few for this, and a murmuration's spacing swings with each of its turns.
    // The models' presets have the sizes of their papers.
    if (['geese', 'murmuration'].includes(preset) || presets[preset].model) continue;
    test(`${preset} keeps its spacing with a tenth of its count, and with twice it`, async (t) => {
      const spacings = [];
      for (const times of [0.1, 2]) {
        const flock = await flockFor(
          t,
          { preset, count: Math.round(presets[preset].count * times) },
          { threads: 1 },
        );
        await flock.step(900);
        spacings.push((await flock.metrics()).spacing);
      }
      assert.ok(Math.abs(Math.log(spacings[0] / spacings[1])) < Math.log(1.4), String(spacings));
    });
  }
});
