// A step on the GPU, in turns with a baseline if the variable GPU_BASELINE names one: a module whose
// `gpuYardstick(device, boids, side)` returns an object with `step(steps)`.
/* global onGpu, watched */
import { readFileSync } from 'node:fs';
import { chromium } from 'playwright-core';
import { presets } from '../../dist/lib/index.js';
import { findChromium } from '../../scripts/system.js';
import { launchWithWebGpu } from '../support/browser.js';
import { gpuPage, judgeOnGpu } from '../support/gpu-page.js';
import { printTable } from './workload.js';

const ON_SOFTWARE = { counts: [10_000, 100_000], steps: 5 };
const ON_HARDWARE = { counts: [100_000, 1_000_000, 10_000_000], steps: 120 };

async function rowFor([count, steps, baseline]) {
  const { evenBoids, evenScene, median, timesOf } = await import('/tests/bench/workload.js');
  const scene = evenScene(count);
  const boids = evenBoids(scene);
  const flock = await onGpu(scene, { capacity: count });
  await flock.setBoids(boids);
  const steppers = [flock];
  if (baseline) {
    const url = URL.createObjectURL(new Blob([baseline], { type: 'text/javascript' }));
    steppers.push((await import(url)).gpuYardstick(watched.devices.at(-1), boids, scene.size[0]));
  }
  const actions = steppers.map((stepper) => () => stepper.step(steps));
  await timesOf(actions, 1);
  const [own, other] = (await timesOf(actions, 7)).map((times) => median(times) / steps);
  const { backend, reason } = flock.mode;
  if (backend !== 'gpu') throw new Error(reason);
  await flock.dispose();
  return {
    boids: count.toLocaleString('en'),
    'ms a step': own.toFixed(2),
    baseline: other?.toFixed(2),
    'times its speed': other && (other / own).toFixed(2),
  };
}

async function adapterIn(browser) {
  const cleanUps = [() => browser.close()];
  const page = await gpuPage({ after: (cleanUp) => cleanUps.unshift(cleanUp) }, browser);
  const name = await page.evaluate(async () => {
    const { info } = (await navigator.gpu?.requestAdapter()) ?? {};
    return info && `${info.vendor} ${info.architecture}`;
  });
  const close = async () => {
    for (const cleanUp of cleanUps) await cleanUp();
  };
  return { page, name, close };
}

/** On the machine's GPU, or else on the software adapter. */
async function bestAdapter() {
  const args = ['--enable-gpu', '--enable-unsafe-webgpu', '--ignore-gpu-blocklist'];
  if (process.platform === 'linux') args.push('--enable-features=Vulkan', '--use-angle=vulkan');
  const own = await adapterIn(
    await chromium.launch({ executablePath: await findChromium(), args }),
  );
  if (!/swiftshader|software|llvmpipe/.test(own.name ?? 'software')) return own;
  await own.close();
  return { ...(await adapterIn(await launchWithWebGpu())), isSoftware: true };
}

/** Each preset that the GPU supports, or those that the variable PRESETS lists, for 60 s. */
export async function gpuPresets() {
  const { page, name, close } = await bestAdapter();
  console.log(`WebGPU on ${name}\n`);
  for (const preset of process.env.PRESETS?.split(',') ?? Object.keys(presets)) {
    const result = await judgeOnGpu(page, preset, {}, 60).catch(
      ({ message }) => message.split('\n')[0],
    );
    console.log(preset, JSON.stringify(result));
  }
  await close();
}

export async function gpuSteps() {
  const adapter = await bestAdapter();
  const path = process.env.GPU_BASELINE;
  const baseline = path && readFileSync(path, 'utf8');
  const { counts, steps } = adapter.isSoftware ? ON_SOFTWARE : ON_HARDWARE;
  const rows = [];
  for (const count of counts)
    rows.push(await adapter.page.evaluate(rowFor, [count, steps, baseline]));
  console.log(`WebGPU on ${adapter.name}, in calls of ${steps} steps\n`);
  printTable(rows);
  await adapter.close();
}
