import { LRUCache } from "lru-cache";
import { LocalWindow, type Window } from "./window.ts";

const MAX_CALLERS = 10_000;

/**
 * Keeps each caller with an id to half of a shared key's limit. Every replica counts by itself, and allows an even part
 * of that half.
 */
export class Shares {
  readonly #window: Window;
  readonly #limit: number;
  readonly #isHeld: boolean;
  #callers: LRUCache<string, LocalWindow> | undefined;

  /** A key that the gateway holds is everyone's. One that callers bring is shared once a second of them has used it. */
  constructor(window: Window, limit: number, isHeld: boolean) {
    this.#window = window;
    this.#limit = limit;
    this.#isHeld = isHeld;
  }

  /** The milliseconds until the caller's next call fits its share. */
  waitFor(callerId: string): number {
    const calls = this.#callsOf(callerId);
    const isShared = this.#isHeld || this.#callers?.size !== 1;
    return isShared ? calls.waitFor({ total: Math.max(1, Math.floor(this.#limit / 2 / this.#window.replicas)) }) : 0;
  }

  count(callerId: string): void {
    this.#callsOf(callerId).count({ total: this.#limit });
  }

  #callsOf(callerId: string): LocalWindow {
    this.#callers ??= new LRUCache({ max: MAX_CALLERS });
    const calls = this.#callers.get(callerId) ?? new LocalWindow();
    this.#callers.set(callerId, calls);
    return calls;
  }
}
