/** There is one thread, so more at once would finish no sooner. With two, one that waits for Tiro blocks no other. */
const LANES = 2;
const MAX_UNSENT_BYTES = 32 * 2 ** 20;

/**
 * Bounds the memory of large results. A run that has grown large needs a lane to go on, and none is given out while
 * too many bytes of earlier replies wait to be read.
 */
export class Lanes {
  readonly #waiting = new Set<() => void>();
  #taken = 0;
  #unsentBytes = 0;

  /** Calls `enter` once a lane is free, in order of asking. Gives a function that gives up the lane, or the wait. */
  ask(enter: () => void): () => void {
    this.#waiting.add(enter);
    this.#admit();
    return () => {
      if (!this.#waiting.delete(enter)) this.#taken--;
      this.#admit();
    };
  }

  /** Counts a reply as unsent, until the function that this gives is called. */
  hold(bytes: number): () => void {
    this.#unsentBytes += bytes;
    return () => {
      this.#unsentBytes -= bytes;
      this.#admit();
    };
  }

  #admit(): void {
    for (const enter of this.#waiting) {
      if (this.#taken >= LANES || this.#unsentBytes > MAX_UNSENT_BYTES) return;
      this.#waiting.delete(enter);
      this.#taken++;
      enter();
    }
  }
}
