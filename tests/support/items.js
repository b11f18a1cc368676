// Made-up items in groups, and the distances between them.

/** Each is named for its group. The groups lie on a grid, well apart. */
export function itemsIn(sizes) {
  let state = 1;
  const random = () => (state = (state * 48271) % 2147483647) / 2147483647;
  const items = sizes.flatMap((size, group) =>
    Array.from({ length: size }, (_, at) => ({
      name: `virus${group}_${at}`,
      place: [9 * (group % 5) + 2 * random(), 9 * Math.floor(group / 5) + 2 * random()],
      order: random(),
    })),
  );
  return items.sort((a, b) => a.order - b.order);
}

export const distanceOf = ({ place: a }, { place: b }) =>
  +Math.hypot(a[0] - b[0], a[1] - b[1]).toFixed(4);

export const pairsOf = (items) =>
  items.flatMap((a, at) => items.slice(at + 1).map((b) => [a.name, b.name, distanceOf(a, b)]));

export const joinedLines = (items) =>
  pairsOf(items)
    .map(([a, b, distance]) => `${a}v${b}\t${distance}\n`)
    .join('');

/** The groups as sorted lists of names, from pairs of a name and its group. */
export function partitionOf(pairs) {
  const groups = {};
  for (const [name, group] of pairs) (groups[group] ??= []).push(name);
  return Object.values(groups)
    .map((names) => names.sort().join(' '))
    .sort();
}

export const truthOf = (items) => partitionOf(items.map(({ name }) => [name, name.split('_')[0]]));
