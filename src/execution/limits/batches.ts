/** A promise for each item, from one promise for each batch of `size` items. Executors take such a list as it is. */
export function inBatches(
  items: readonly unknown[],
  size: number,
  resolveBatch: (batch: unknown[]) => Promise<unknown[]>,
): Promise<unknown>[] {
  const promises: Promise<unknown>[] = [];
  for (let start = 0; start < items.length; start += size) {
    const batch = items.slice(start, start + size);
    const resolved = resolveBatch(batch);
    for (const index of batch.keys()) promises.push(resolved.then((values) => values[index]));
  }
  return promises;
}
