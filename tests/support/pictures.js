import { PNG } from 'pngjs';

/** A screenshot, taken once the page has had time to draw what it was last told. */
export async function pictureOf(page, clip) {
  await page.evaluate(async () => {
    for (let frame = 0; frame < 4; frame++) await new Promise(requestAnimationFrame);
  });
  return PNG.sync.read(await page.screenshot({ clip }));
}

/** The share of pixels for which `test(red, green, blue, offset)` holds. */
export function shareOf({ data }, test) {
  let found = 0;
  for (let at = 0; at < data.length; at += 4)
    if (test(data[at], data[at + 1], data[at + 2], at)) found++;
  return found / (data.length / 4);
}

export function changedShare(first, { data }) {
  return shareOf(
    first,
    (r, g, b, at) => Math.hypot(r - data[at], g - data[at + 1], b - data[at + 2]) > 20,
  );
}
