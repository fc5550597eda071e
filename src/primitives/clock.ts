let offset = 0;

/**
 * Milliseconds that never run backwards, fine enough to order two events of one tick. The wall clock's forward jumps
 * count too, since the monotonic one stands still while a laptop sleeps and a cache must age meanwhile.
 */
export function now(): number {
  const elapsed = performance.now();
  offset = Math.max(offset, Date.now() - elapsed);
  return elapsed + offset;
}
