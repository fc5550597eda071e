import { LRUCache } from "lru-cache";
import { LocalWindow, type Window } from "./window.ts";

const MAX_CALLERS = 10_000;

/**
 * Limits each caller with an id to half of a shared key's budget. Replicas do not share these counts, so each allows an
 * equal part of that half.
 */
export class Shares {
  readonly #window: Window;
  readonly #limit: number;
  readonly #isHeld: boolean;
  #callers: LRUCache<string, LocalWindow> | undefined;

  /** The gateway's own key always counts as shared. One that callers bring does once two callers have used it. */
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
