/** A promise for each item, from one promise for each slice of `size` items. Executors take such a list as it is. */
export function inSlices(
  items: readonly unknown[],
  size: number,
  resolveSlice: (slice: unknown[]) => Promise<unknown[]>,
): Promise<unknown>[] {
  const promises: Promise<unknown>[] = [];
  for (let start = 0; start < items.length; start += size) {
    const slice = items.slice(start, start + size);
    const resolved = resolveSlice(slice);
    for (const index of slice.keys()) promises.push(resolved.then((values) => values[index]));
  }
  return promises;
}
