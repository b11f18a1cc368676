const [WIDTH, HEIGHT] = [640, 360];
const MARGIN = { left: 64, right: 24, top: 16, bottom: 48 };
const COLORS = ['#1f6fb2', '#d9730d', '#2e8b57'];

/** An SVG of lines on logarithmic axes. `series` maps each name to its `[x, y]` points. */
export function logChart(series, xLabel, yLabel) {
  const points = Object.values(series).flat();
  const axis = (part, from, to) => {
    const powers = points.map((point) => Math.log10(point[part]));
    const [least, most] = [Math.floor(Math.min(...powers)), Math.ceil(Math.max(...powers))];
    const place = (value) =>
      Math.round(from + ((to - from) * (Math.log10(value) - least)) / (most - least));
    return {
      place,
      ticks: Array.from({ length: most - least + 1 }, (_, at) => 10 ** (least + at)),
    };
  };
  const [left, right, top, bottom] = [
    MARGIN.left,
    WIDTH - MARGIN.right - 12,
    MARGIN.top,
    HEIGHT - MARGIN.bottom,
  ];
  const [x, y] = [axis(0, left, right), axis(1, bottom, top)];
  const text = (atX, atY, words, more = '') =>
    `<text x="${atX}" y="${atY}" ${more}>${words}</text>`;
  const grid = (path) => `<path d="${path}" stroke="#e2e6ea"/>`;
  const parts = [
    ...x.ticks.map(
      (tick) =>
        grid(`M${x.place(tick)} ${top}V${bottom}`) +
        text(x.place(tick), bottom + 18, tick.toLocaleString('en'), 'text-anchor="middle"'),
    ),
    ...y.ticks.map(
      (tick) =>
        grid(`M${left} ${y.place(tick)}H${right}`) +
        text(left - 6, y.place(tick) + 4, tick.toLocaleString('en'), 'text-anchor="end"'),
    ),
    text((left + right) / 2, HEIGHT - 10, xLabel, 'text-anchor="middle"'),
    text(-(top + bottom) / 2, 16, yLabel, 'text-anchor="middle" transform="rotate(-90)"'),
    ...Object.entries(series).map(([name, own], at) => {
      const path = own.map(([across, up]) => `${x.place(across)},${y.place(up)}`).join(' ');
      return `<polyline points="${path}" fill="none" stroke="${COLORS[at]}" stroke-width="2"/>${text(left + 12, top + 20 + 18 * at, name, `fill="${COLORS[at]}" font-weight="bold"`)}`;
    }),
  ];
  return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${WIDTH} ${HEIGHT}" font-family="sans-serif" font-size="12">\n<rect width="100%" height="100%" fill="white"/>\n${parts.join('\n')}\n</svg>\n`;
}
