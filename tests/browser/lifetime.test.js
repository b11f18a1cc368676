import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { build } from 'rolldown';
import { assertMoves, eventually, launch, untilReady } from '../support/browser.js';
import { countResources, embed, openEmbed, SCRIPT } from '../support/embed.js';

const browser = await launch();
after(() => browser.close());

async function globalListeners(page) {
  const session = await page.context().newCDPSession(page);
  const expression = `[window, document].flatMap((target) =>
    Object.entries(getEventListeners(target)).map(([type, list]) => type + list.length)).join()`;
  const { result } = await session.send('Runtime.evaluate', {
    expression,
    includeCommandLineAPI: true,
  });
  return result.value;
}

test('several run on one page, with the script loaded twice', async (t) => {
  const tags = [10, 20, 30].map(
    (count) => `<boid-flock count="${count}" style="width: 200px"></boid-flock>`,
  );
  const page = await embed(t, browser, SCRIPT.replace('.js', '.js?again') + tags.join(''));
  for (const at of [0, 1, 2]) {
    const count = await page.evaluate(async (index) => {
      const each = document.querySelectorAll('boid-flock')[index];
      await each.ready;
      return (window.flock = each.flock).scene.count;
    }, at);
    assert.equal(count, 10 * (at + 1));
    await assertMoves(page);
  }
  assert.deepEqual(page.problems, []);
});

test('50 mounts, some removed before they are ready, leave no worker, context or listener', async (t) => {
  const page = await openEmbed(t, browser, '', { before: countResources });
  await page.waitForFunction(() => customElements.get('boid-flock'));
  const listeners = await globalListeners(page);
  const outcomes = await page.evaluate(async () => {
    const found = new Set();
    for (let mount = 0; mount < 50; mount++) {
      document.body.innerHTML =
        '<boid-flock count="2" threads="2" interactive controls avoid="p" style="width: 90px">';
      const { ready } = document.body.firstChild;
      await (mount % 3 ? new Promise((resolve) => setTimeout(resolve, 3 * mount)) : ready);
      if (window.living() === 0) found.add('nothing was counted');
      document.body.firstChild.remove();
      found.add(
        await ready.then(
          () => 'ready',
          (error) => error.message,
        ),
      );
    }
    return [...found];
  });
  assert.deepEqual(outcomes, ['ready', 'the element was removed before it was ready']);
  await page.waitForFunction(() => window.living() === 0);
  await eventually(() => assert.equal(page.workers().length, 0));
  assert.equal(await globalListeners(page), listeners);
  assert.deepEqual(page.problems, []);
});

test('it lives and ends with a React component under StrictMode', async (t) => {
  const { output } = await build({
    input: fileURLToPath(new URL('../support/react-app.js', import.meta.url)),
    transform: { define: { 'process.env.NODE_ENV': '"development"' } },
    write: false,
  });
  const page = await openEmbed(
    t,
    browser,
    '<main></main><script type="module" src="app.js"></script>',
    {
      site: { pages: { '/app.js': output[0].code } },
      before: countResources,
    },
  );
  await page.getByText('ready 1 time').waitFor();
  await assertMoves(await untilReady(page));
  await page.getByRole('button', { name: 'More' }).click();
  await page.waitForFunction(() => flock.scene.count === 20 && element.flock === flock);
  await page.getByRole('button', { name: 'Leave' }).click();
  await page.waitForFunction(() => window.living() === 0);
  assert.deepEqual(page.problems, []);
});
