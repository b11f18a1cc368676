// Where the script and the playground can be served from, in both browsers.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { after, before, describe, test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { assertMoves, BROWSERS, dist, open, untilReady } from '../support/browser.js';
import { EMBED, embed, SCRIPT } from '../support/embed.js';
import { flockFor } from '../support/flock.js';
import { pictureOf, shareOf } from '../support/pictures.js';
import { drop } from '../support/playground.js';
import { ISOLATION, serverFor } from '../support/server.js';

const read = (path) => readFileSync(`${dist}/${path}`, 'utf8');
const TAG =
  '<boid-flock preset="aquarium" count="200" threads="2" color="red" controls></boid-flock>';
const SITE = { '/play/': `${dist}/site` };
const SHIPPED_HEADERS = Object.fromEntries(
  [...read('site/_headers').matchAll(/ (.+): (.+)/g)].map(([, name, value]) => [
    name.trim(),
    value,
  ]),
);
const POLICIES = read('../docs/guides/embedding.md').match(/(?<=^Content-Security-Policy: ).*/gm);

async function assertRuns(page, threads) {
  const mode = await page.evaluate(() => flock.mode);
  assert.deepEqual([mode.threads, mode.sharedMemory], [threads, threads > 1], mode.reason);
  assert.match(mode.reason, threads > 1 ? /^$/ : /not cross-origin isolated/);
  await assertMoves(page);
}

for (const [name, launch] of Object.entries(BROWSERS)) {
  describe(name, () => {
    let browser;
    before(async () => (browser = await launch()));
    after(() => browser.close());

    for (const isRemote of [false, true]) {
      for (const threads of [2, 1]) {
        const where = `${isRemote ? 'another' : 'the same'} origin, ${threads > 1 ? 'with' : 'without'} isolation`;
        test(`the script runs from ${where}, under the documented CSP`, async (t) => {
          const cdn = await serverFor(t, {
            folders: EMBED,
            headers: { 'Access-Control-Allow-Origin': '*' },
          });
          const policy = POLICIES[Number(isRemote)].replaceAll('https://cdn.example', cdn.url);
          assert.doesNotMatch(policy, /'unsafe-/);
          const page = await embed(t, browser, TAG, {
            script: isRemote ? SCRIPT.replace('/some', `${cdn.url}/some`) : SCRIPT,
            site: { headers: { ...(threads > 1 && ISOLATION), 'Content-Security-Policy': policy } },
          });
          await assertRuns(page, threads);
          await page.getByText('Controls').waitFor();
          assert.equal(cdn.requests.length > 0, isRemote);
          assert.equal(
            await page.evaluate(() => navigator.serviceWorker.getRegistration()),
            undefined,
          );
          assert.deepEqual(page.problems, []);
          assert.ok(shareOf(await pictureOf(page), (r, g) => r > 1.5 * g && r > 70) > 0.001);
        });
      }
    }

    test('it steps to the same bits as Node', async (t) => {
      const scene = { preset: 'starlings', count: 300 };
      const inNode = await flockFor(t, scene);
      const start = await inNode.snapshot();
      await inNode.step(100);
      const page = await embed(t, browser, '<boid-flock count="0" paused></boid-flock>');
      const boids = await page.evaluate(
        async (bytes) => {
          await flock.restore(new Uint8Array(bytes));
          await flock.step(100);
          return [...flock.frame().boids];
        },
        [...start],
      );
      assert.deepEqual(boids, [...inNode.frame().boids]);
    });

    test('the embed downloads at most 300 KB gzipped, and none of the playground', async (t) => {
      const page = await embed(
        t,
        browser,
        '<boid-flock preset="aquarium" count="20"></boid-flock>',
      );
      const files = [...new Set(page.server.requests)].filter((path) =>
        path.startsWith('/some/path/'),
      );
      const contents = files.map((path) =>
        readFileSync(path.replace('/some/path', `${dist}/embed`)),
      );
      const bytes = contents.reduce((sum, content) => sum + gzipSync(content).length, 0);
      t.diagnostic(`${bytes} bytes`);
      assert.equal(await page.evaluate(() => flock.mode.reason), '');
      assert.equal(files.filter((path) => path.endsWith('.wasm')).length, 1, `${files}`);
      assert.ok(bytes <= 300_000, `${bytes} bytes in ${files}`);
      assert.doesNotMatch(contents.join(), /spawn-count|Search all settings|serviceWorker/);
    });

    test('on a host with no headers, the playground gains threads with one reload', async (t) => {
      const server = await serverFor(t, {
        folders: SITE,
        pages: { '/play/other.html': '<!doctype html>' },
      });
      const url = `${server.url}/play/?count=50&threads=2`;
      const loads = () => server.requests.filter((path) => path === '/play/index.html').length;
      // The page gives up on a service worker that takes over 3 s, as one may on a busy machine.
      const patient = () => {
        const { setTimeout } = window;
        window.setTimeout = (task, wait, ...rest) =>
          setTimeout(task, wait === 3000 ? 25_000 : wait, ...rest);
      };
      const page = await open(t, browser, 'about:blank', {
        before: patient,
        serviceWorkers: 'allow',
      });
      for (const expected of [2, 3]) {
        await page.goto(`${url}&seed=${expected}`, { waitUntil: 'commit' });
        await page.getByText('2 threads').waitFor();
        assert.equal(loads(), expected);
      }
      await assertRuns(await untilReady(page), 2);
      // A table is read in a worker of its own, which needs the headers too.
      await drop(page, ['two.csv', 'x,y\n1,2\n3,4\n']);
      await page.waitForFunction(() => flock.scene.count === 2);
      await page.goto(`${server.url}/play/other.html`);
      assert.equal(await page.evaluate(() => crossOriginIsolated), false);
    });

    test('and it runs without the service worker too', async (t) => {
      const server = await serverFor(t, { folders: SITE, missing: /isolate\.js/ });
      await assertRuns(await untilReady(await open(t, browser, `${server.url}/play/?count=50`)), 1);
    });

    test('an iframe in an ordinary page shows only the flock, on threads where it can', async (t) => {
      const host = await serverFor(t, { folders: SITE, headers: SHIPPED_HEADERS });
      const iframe = `<iframe src="${host.url}/play/?count=50&threads=2&interface=hidden" allow="cross-origin-isolated"></iframe>`;
      const blog = await serverFor(t, {
        pages: { '/index.html': `<!doctype html>${iframe}<div style="height: 3000px">` },
      });
      const page = await open(t, browser, blog.url);
      const frame = page.frames()[1];
      await frame.locator('boid-flock').waitFor();
      await untilReady(frame);
      const isIsolated = await frame.evaluate(() => crossOriginIsolated);
      assert.ok(isIsolated || name !== 'Chromium');
      await assertRuns(frame, isIsolated ? 2 : 1);
      assert.equal(await frame.getByRole('button').count(), 1);
      await page.mouse.move(100, 60);
      await page.mouse.wheel(0, 200);
      await page.waitForFunction(() => scrollY > 0);
    });
  });
}

test("each host has a file with the same headers, for the playground's folder alone", () => {
  assert.equal(Object.keys(SHIPPED_HEADERS).length, 4);
  for (const file of ['.htaccess', 'nginx-headers.conf', 'vercel.json']) {
    for (const [name, value] of Object.entries(SHIPPED_HEADERS))
      assert.match(read(`site/${file}`), new RegExp(`${name}[^A-Z]*"${value}"`));
  }

  // Each file's rules, as regular expressions. Apache's file needs none: it covers its own folder.
  const rulesIn = {
    _headers: (text) => text.match(/^\/.*/gm).map((rule) => rule.replace('*', '.*')),
    'vercel.json': (text) => JSON.parse(text).headers.map(({ source }) => source),
    'nginx-headers.conf': (text) => [
      `${text.match(/^(?:#.*\n)*location \^~ (\S+) \{[^{}]*\}\n$/)[1]}.*`,
    ],
  };
  const own = ['', 'index.html', 'assets/flockwork-worker.js'];
  const others = ['/', '/index.html', '/assets/app.js', '/flockwork-news/', '/blog/flockwork/'];
  for (const [file, rulesOf] of Object.entries(rulesIn)) {
    // As shipped, and as the docs say to change it.
    for (const folder of ['/flockwork/', '/demos/fish/', '/']) {
      const rules = rulesOf(read(`site/${file}`).replaceAll('/flockwork/', folder));
      const isIsolated = (path) => rules.some((rule) => new RegExp(`^${rule}$`).test(path));
      for (const path of own) assert.ok(isIsolated(folder + path), `${file}: ${folder}${path}`);
      if (folder !== '/') assert.deepEqual(others.filter(isIsolated), [], file);
    }
  }
});
