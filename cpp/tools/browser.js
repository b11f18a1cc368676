// Finds or installs the Chromium that the browser tests drive.
import { announce, findProgram, isProgram, run, runPackage, TaskError } from './shell.js';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'];
const MAC_CHROME = '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome';
const advice = 'Install Chromium or Chrome, or set FLOCKWORK_BROWSER to its path.';

async function installed() {
  const { chromium } = await import('playwright-core');
  const onPath = NAMES.map((name) => findProgram(name));
  return [...onPath, MAC_CHROME, chromium.executablePath()].find((path) => path && isProgram(path));
}

export async function findBrowser() {
  const found = process.env.FLOCKWORK_BROWSER ?? (await installed());
  if (found) return found;

  announce('Installing Chromium (once)');
  if (process.getuid?.() === 0 && findProgram('apt-get')) {
    const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' };
    await run('apt-get', ['update'], { env, advice });
    await run('apt-get', ['install', '--yes', '--no-install-recommends', 'chromium'], {
      env,
      advice,
    });
  } else {
    await runPackage('playwright-core/cli.js', ['install', '--no-shell', 'chromium'], { advice });
  }
  const fresh = await installed();
  if (!fresh) throw new TaskError(`No browser was found after installing one. ${advice}`);
  return fresh;
}
