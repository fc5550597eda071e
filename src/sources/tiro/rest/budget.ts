import { WikiError } from "../../../errors.ts";
import { now } from "../../../primitives/clock.ts";
import { Shares } from "./shares.ts";
import { type Ceiling, WINDOW_MS, type Window } from "./window.ts";

/** In the order in which they are served. `bulk` is an operation that has already made many calls. */
const PRIORITIES = ["check", "query", "bulk", "listing", "sync", "refresh"] as const;
export type Priority = (typeof PRIORITIES)[number];

const MAX_WAIT_MS = 3000;
const MAX_IN_FLIGHT = 16;
/** How much lost time paced work may make up for, since timers are late and cannot be shorter than a millisecond. */
const CATCH_UP_MS = 20;
/** A wait is looked at again this often, since the clock may jump and other replicas' calls may age. */
const LONGEST_SLEEP_MS = 1000;

interface Lane {
  ceiling: Ceiling;
  waiters: Set<Waiter>;
  /** Set for work that spreads its calls evenly, and waits for its turn however long that takes. */
  pace?: { intervalMs: number; nextAt: number };
}

interface Waiter {
  deadline: number;
  /** Whose share it counts against. */
  callerId: string | undefined;
  admit(): void;
  refuse(reason: unknown): void;
}

export function rateLimited(waitMs: number, whose = "The key's budget"): WikiError {
  const retryAfterSeconds = Math.max(1, Math.ceil(waitMs / 1000));
  return new WikiError(`${whose} of Tiro calls is spent. Try again in ${retryAfterSeconds} s.`, {
    code: "RATE_LIMITED",
    retryAfterSeconds,
  });
}

/** Refuses one caller's call, which another caller may still make. */
export class ShareSpent extends WikiError {
  readonly callerId: string;

  constructor(callerId: string, waitMs: number) {
    const { message, extensions } = rateLimited(waitMs, "This caller's share");
    super(message, extensions);
    this.callerId = callerId;
  }
}

/**
 * Queries stop short of the limit. What they leave pays for two workspaces' checks and for a listing, without which
 * the mirror could not be served just when the budget is spent.
 */
function lanesFor(limit: number, freshMs: number): Record<Priority, Lane> {
  const part = (share: number): number => Math.max(1, Math.floor(limit * share));
  const forChecks = freshMs > 0 ? Math.min(Math.floor(limit / 3), 2 * Math.ceil(WINDOW_MS / freshMs)) : 0;
  const forQueries = limit - forChecks - (freshMs > 0 ? Math.floor(limit / 40) : 0);
  const forBulk = Math.min(forQueries, part(3 / 4));
  const lane = (ceiling: Ceiling, perWindow?: number): Lane => ({
    ceiling,
    waiters: new Set(),
    pace: perWindow ? { intervalMs: WINDOW_MS / perWindow, nextAt: 0 } : undefined,
  });
  return {
    check: lane({ total: limit }),
    query: lane({ total: forQueries }),
    bulk: lane({ total: forBulk }),
    listing: lane({ total: limit - forChecks, background: part(1 / 2) }),
    sync: lane({ total: forBulk, background: part(1 / 2) }, part(1 / 2)),
    refresh: lane({ total: forBulk, background: part(1 / 2) }, part(1 / 10)),
  };
}

/** Decides when each of one key's calls may go. */
export class Budget {
  readonly #window: Window;
  readonly #lanes: Record<Priority, Lane>;
  readonly #shares: Shares;
  #inFlight = 0;
  #serving: Promise<void> = Promise.resolve();
  #timer: NodeJS.Timeout | undefined;

  constructor(window: Window, limit: number, freshMs: number, isHeld: boolean) {
    this.#window = window;
    this.#lanes = lanesFor(limit, freshMs);
    this.#shares = new Shares(window, limit, isHeld);
  }

  get left(): number {
    return Math.max(0, this.#lanes.check.ceiling.total - this.#window.used);
  }

  /** Even a small query would have to wait. */
  get isSpent(): boolean {
    return this.#window.used >= this.#lanes.query.ceiling.total;
  }

  /** The least time that a sync takes for that many calls. */
  syncMs(calls: number): number {
    return calls * (this.#lanes.sync.pace?.intervalMs ?? 0);
  }

  pause(ms: number): void {
    this.#window.pause(ms);
  }

  /** Runs `call` in its turn. Rejects with `RATE_LIMITED` as soon as that turn is known to be too far off. */
  async spend<T>(
    priority: Priority,
    callerId: string | undefined,
    signal: AbortSignal,
    call: () => Promise<T>,
  ): Promise<T> {
    signal.throwIfAborted();
    const { waiters, pace } = this.#lanes[priority];
    await new Promise<void>((admit, refuse) => {
      const deadline = pace ? Infinity : now() + MAX_WAIT_MS;
      const waiter = { deadline, callerId: priority === "check" ? undefined : callerId, admit, refuse };
      waiters.add(waiter);
      signal.addEventListener("abort", () => waiters.delete(waiter) && refuse(signal.reason), { once: true });
      this.#serveSoon();
    });
    try {
      return await call();
    } finally {
      this.#inFlight--;
      this.#serveSoon();
    }
  }

  /** Rounds run one after another, because a shared window answers asynchronously. */
  #serveSoon(): void {
    this.#serving = this.#serving.then(async () => {
      clearTimeout(this.#timer);
      let soonest = Infinity;
      for (const priority of PRIORITIES) {
        // The last slot is the checks', so that slow calls cannot hold up answers from the mirror.
        const slots = priority === "check" ? MAX_IN_FLIGHT : MAX_IN_FLIGHT - 1;
        soonest = Math.min(soonest, await this.#serve(this.#lanes[priority], slots));
      }
      if (soonest < Infinity) this.#timer = setTimeout(() => this.#serveSoon(), Math.min(soonest, LONGEST_SLEEP_MS));
    });
  }

  /** Admits from one lane what fits, and gives the time after which more will. */
  async #serve({ ceiling, waiters, pace }: Lane, slots: number): Promise<number> {
    for (const waiter of waiters) {
      if (this.#inFlight >= slots) break;
      if (pace && pace.nextAt > now()) return pace.nextAt - now();
      const { callerId } = waiter;
      const ownWait = callerId ? this.#shares.waitFor(callerId) : 0;
      if (callerId && ownWait > 0) {
        if (waiters.delete(waiter)) waiter.refuse(new ShareSpent(callerId, ownWait));
        continue;
      }
      const wait = await this.#window.take(ceiling);
      if (wait > 0) {
        for (const late of waiters) {
          if (now() + wait > late.deadline && waiters.delete(late)) late.refuse(rateLimited(wait));
        }
        return waiters.size > 0 ? wait : Infinity;
      }
      if (pace) pace.nextAt = Math.max(pace.nextAt, now() - CATCH_UP_MS) + pace.intervalMs;
      if (waiters.delete(waiter)) {
        this.#inFlight++;
        if (callerId) this.#shares.count(callerId);
        waiter.admit();
      }
    }
    return Infinity;
  }
}
