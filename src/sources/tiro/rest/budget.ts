import { WikiError } from "../../../errors.ts";
import { now } from "../../../primitives/clock.ts";
import { Shares } from "./shares.ts";
import { type Ceiling, WINDOW_MS, type Window } from "./window.ts";

/** In the order in which they are served. `bulk` is an operation that has already made many calls. */
const PRIORITIES = ["check", "query", "bulk", "listing", "sync", "refresh"] as const;
export type Priority = (typeof PRIORITIES)[number];

const MAX_WAIT_MS = 3000;
const MAX_IN_FLIGHT = 16;
/** Timers fire late, and at most once a millisecond, so throttled work may catch up on this much lost time. */
const CATCH_UP_MS = 20;
/** A wait is worked out again this often, since the clock may jump and other replicas' calls may leave the window. */
const LONGEST_SLEEP_MS = 1000;

/** The calls of one priority that wait to be sent. */
interface Queue {
  ceiling: Ceiling;
  waiters: Set<Waiter>;
  /** Set for background work, which spreads its calls evenly and has no deadline. */
  throttle?: { intervalMs: number; nextAt: number };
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
 * Queries may not use the whole limit. The rest is reserved for two workspaces' checks and for a listing, so that the
 * mirror can still be served when queries have spent their budget.
 */
function queuesFor(limit: number, freshMs: number): Record<Priority, Queue> {
  const part = (share: number): number => Math.max(1, Math.floor(limit * share));
  const forChecks = freshMs > 0 ? Math.min(Math.floor(limit / 3), 2 * Math.ceil(WINDOW_MS / freshMs)) : 0;
  const forQueries = limit - forChecks - (freshMs > 0 ? Math.floor(limit / 40) : 0);
  const forBulk = Math.min(forQueries, part(3 / 4));
  const queue = (ceiling: Ceiling, perWindow?: number): Queue => ({
    ceiling,
    waiters: new Set(),
    throttle: perWindow ? { intervalMs: WINDOW_MS / perWindow, nextAt: 0 } : undefined,
  });
  return {
    check: queue({ total: limit }),
    query: queue({ total: forQueries }),
    bulk: queue({ total: forBulk }),
    listing: queue({ total: limit - forChecks, background: part(1 / 2) }),
    sync: queue({ total: forBulk, background: part(1 / 2) }, part(1 / 2)),
    refresh: queue({ total: forBulk, background: part(1 / 2) }, part(1 / 10)),
  };
}

/** A rate limiter with priorities: it decides when each of one key's calls may be sent. */
export class Budget {
  readonly #window: Window;
  readonly #queues: Record<Priority, Queue>;
  readonly #shares: Shares;
  #inFlight = 0;
  #pausedUntil = 0;
  #dispatching: Promise<void> = Promise.resolve();
  #timer: NodeJS.Timeout | undefined;

  /** `isHeld` tells that the key is the gateway's own, and not one that a caller brought. */
  constructor(window: Window, limit: number, freshMs: number, isHeld: boolean) {
    this.#window = window;
    this.#queues = queuesFor(limit, freshMs);
    this.#shares = new Shares(window, limit, isHeld);
  }

  get left(): number {
    return Math.max(0, this.#queues.check.ceiling.total - this.#window.used);
  }

  /** Even a small query would have to wait. */
  get isSpent(): boolean {
    return this.#window.used >= this.#queues.query.ceiling.total;
  }

  /** The least time that a sync takes for that many calls. */
  syncMs(calls: number): number {
    return calls * (this.#queues.sync.throttle?.intervalMs ?? 0);
  }

  /** How much longer Tiro has asked this process to wait. */
  get pausedMs(): number {
    return Math.max(0, this.#pausedUntil - now());
  }

  pause(ms: number): void {
    this.#pausedUntil = Math.max(this.#pausedUntil, now() + ms);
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
    const { waiters, throttle } = this.#queues[priority];
    await new Promise<void>((admit, refuse) => {
      const deadline = throttle ? Infinity : now() + MAX_WAIT_MS;
      const waiter = { deadline, callerId: priority === "check" ? undefined : callerId, admit, refuse };
      waiters.add(waiter);
      signal.addEventListener("abort", () => waiters.delete(waiter) && refuse(signal.reason), { once: true });
      this.#dispatchSoon();
    });
    try {
      return await call();
    } finally {
      this.#inFlight--;
      this.#dispatchSoon();
    }
  }

  /** Rounds run one after another, because a shared window answers asynchronously. */
  #dispatchSoon(): void {
    this.#dispatching = this.#dispatching.then(async () => {
      clearTimeout(this.#timer);
      let soonest = Infinity;
      for (const priority of PRIORITIES) {
        // The last slot is reserved for checks, so that slow calls cannot hold up answers from the mirror.
        const slots = priority === "check" ? MAX_IN_FLIGHT : MAX_IN_FLIGHT - 1;
        soonest = Math.min(soonest, await this.#dispatch(this.#queues[priority], slots));
      }
      if (soonest < Infinity) this.#timer = setTimeout(() => this.#dispatchSoon(), Math.min(soonest, LONGEST_SLEEP_MS));
    });
  }

  /** Admits the waiters of one queue that fit, and returns the milliseconds until another will. */
  async #dispatch({ ceiling, waiters, throttle }: Queue, slots: number): Promise<number> {
    for (const waiter of waiters) {
      if (this.#inFlight >= slots) break;
      if (throttle && throttle.nextAt > now()) return throttle.nextAt - now();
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
      if (throttle) throttle.nextAt = Math.max(throttle.nextAt, now() - CATCH_UP_MS) + throttle.intervalMs;
      if (waiters.delete(waiter)) {
        this.#inFlight++;
        if (callerId) this.#shares.count(callerId);
        waiter.admit();
      }
    }
    return Infinity;
  }
}
