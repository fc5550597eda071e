/** Adds `item` to the list under `key`. A list begins with room for that one item, since most never get a second. */
export function append<Key, Item>(lists: Map<Key, Item[]>, key: Key, item: Item): void {
  const list = lists.get(key);
  if (list) list.push(item);
  else lists.set(key, [item]);
}

export function groupBy<Key, Item>(items: Item[], keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const lists = new Map<Key, Item[]>();
  for (const item of items) append(lists, keyOf(item), item);
  return lists;
}

/** Counts `key`, and gives how often it was counted before. */
export function countOnce<Key>(counts: Map<Key, number>, key: Key): number {
  const count = counts.get(key) ?? 0;
  counts.set(key, count + 1);
  return count;
}

/** The keys by falling count. Those that tie keep their order. */
export function mostFirst<Key>(counts: Iterable<[Key, number]>): Key[] {
  return [...counts].sort((a, b) => b[1] - a[1]).map(([key]) => key);
}
