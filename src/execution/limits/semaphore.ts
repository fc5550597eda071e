/** There is one thread, so more at once would finish no sooner. With two, one that waits for Tiro blocks no other. */
const PERMITS = 2;
const MAX_UNSENT_BYTES = 32 * 2 ** 20;

/**
 * Bounds the memory that large results take. An operation needs a permit once its result is large, and no permit is
 * given while too many bytes of earlier replies are still unsent.
 */
export class LargeResultSemaphore {
  readonly #waiting = new Set<() => void>();
  #taken = 0;
  #unsentBytes = 0;

  /** Calls `onPermit` when a permit is free, first come first served. Returns a function that releases it, or cancels. */
  acquire(onPermit: () => void): () => void {
    this.#waiting.add(onPermit);
    this.#grant();
    return () => {
      if (!this.#waiting.delete(onPermit)) this.#taken--;
      this.#grant();
    };
  }

  /** Counts a reply as unsent, until the returned function is called. */
  addUnsent(bytes: number): () => void {
    this.#unsentBytes += bytes;
    return () => {
      this.#unsentBytes -= bytes;
      this.#grant();
    };
  }

  #grant(): void {
    for (const onPermit of this.#waiting) {
      if (this.#taken >= PERMITS || this.#unsentBytes > MAX_UNSENT_BYTES) return;
      this.#waiting.delete(onPermit);
      this.#taken++;
      onPermit();
    }
  }
}
