import { WikiError } from "../../../errors.ts";
import { now } from "../../../primitives/clock.ts";
import { type Ceiling, WINDOW_MS, type Window } from "./window.ts";

/** In the order in which they are served. */
const PRIORITIES = ["check", "query", "background"] as const;
export type Priority = (typeof PRIORITIES)[number];

const MAX_WAIT_MS = 3000;
const MAX_IN_FLIGHT = 16;

interface Waiter {
  deadline: number;
  admit(): void;
  refuse(reason: unknown): void;
}

export function rateLimited(waitMs: number): WikiError {
  const retryAfterSeconds = Math.max(1, Math.ceil(waitMs / 1000));
  return new WikiError(`The key's budget of Tiro calls is spent. Try again in ${retryAfterSeconds} s.`, {
    code: "RATE_LIMITED",
    retryAfterSeconds,
  });
}

/**
 * Queries stop short of the limit. What they leave pays for two workspaces' change checks and for reloading a
 * catalog, without which cached answers would stop just when the budget is spent.
 */
function ceilings(limit: number, freshMs: number): Record<Priority, Ceiling> {
  const forChecks = freshMs > 0 ? Math.min(Math.floor(limit / 3), 2 * Math.ceil(WINDOW_MS / freshMs)) : 0;
  const forCatalogs = freshMs > 0 ? Math.floor(limit / 40) : 0;
  return {
    check: { total: limit },
    background: { total: limit - forChecks, background: Math.max(1, Math.floor(limit / 2)) },
    query: { total: limit - forChecks - forCatalogs },
  };
}

/** Decides when each of one key's calls may go. */
export class Budget {
  readonly #window: Window;
  readonly #ceilings: Record<Priority, Ceiling>;
  readonly #queues: Record<Priority, Set<Waiter>> = { check: new Set(), query: new Set(), background: new Set() };
  #inFlight = 0;
  #serving: Promise<void> = Promise.resolve();
  #timer: NodeJS.Timeout | undefined;

  constructor(window: Window, limit: number, freshMs: number) {
    this.#window = window;
    this.#ceilings = ceilings(limit, freshMs);
  }

  get left(): number {
    return Math.max(0, this.#ceilings.check.total - this.#window.used);
  }

  pause(ms: number): void {
    this.#window.pause(ms);
  }

  /** Runs `call` in its turn. Rejects with `RATE_LIMITED` as soon as that turn is known to be too far off. */
  async spend<T>(priority: Priority, signal: AbortSignal, call: () => Promise<T>): Promise<T> {
    await this.#turn(this.#queues[priority], signal);
    try {
      return await call();
    } finally {
      this.#inFlight--;
      this.#serveSoon();
    }
  }

  #turn(queue: Set<Waiter>, signal: AbortSignal): Promise<void> {
    signal.throwIfAborted();
    return new Promise((admit, refuse) => {
      const waiter = { deadline: now() + MAX_WAIT_MS, admit, refuse };
      queue.add(waiter);
      signal.addEventListener("abort", () => queue.delete(waiter) && refuse(signal.reason), { once: true });
      this.#serveSoon();
    });
  }

  /** Rounds run one after another, because a shared window answers asynchronously. */
  #serveSoon(): void {
    this.#serving = this.#serving.then(async () => {
      clearTimeout(this.#timer);
      let soonest = Infinity;
      for (const priority of PRIORITIES) soonest = Math.min(soonest, await this.#serve(priority));
      if (soonest < Infinity) this.#timer = setTimeout(() => this.#serveSoon(), soonest);
    });
  }

  /** Admits from one queue what fits, and gives the time after which more will. */
  async #serve(priority: Priority): Promise<number> {
    const queue = this.#queues[priority];
    // The last slot is the checks', so that slow calls cannot hold up cached answers.
    const slots = priority === "check" ? MAX_IN_FLIGHT : MAX_IN_FLIGHT - 1;
    for (const waiter of queue) {
      if (this.#inFlight >= slots) break;
      const wait = await this.#window.take(this.#ceilings[priority]);
      if (wait > 0) {
        for (const late of queue) {
          if (now() + wait > late.deadline && queue.delete(late)) late.refuse(rateLimited(wait));
        }
        return queue.size > 0 ? wait : Infinity;
      }
      if (queue.delete(waiter)) {
        this.#inFlight++;
        waiter.admit();
      }
    }
    return Infinity;
  }
}
