import { setTimeout as sleep } from "node:timers/promises";
import { isWikiError } from "../../../errors.ts";
import { now } from "../../../primitives/clock.ts";
import { endsWithin, unlessAborted } from "../../../primitives/waiting.ts";
import { type Budget, type Priority, rateLimited, ShareSpent } from "./budget.ts";
import type { CircuitBreaker } from "./circuit-breaker.ts";
import { MalformedReply, readReply } from "./read-reply.ts";
import { retryAfterMs } from "./retry-after.ts";
import { type Call, keyOf, type RouteName } from "./routes.ts";
import type { Reply, Transport } from "./transport.ts";

const RETRIES = 2;
const BACKOFF_MS = 100;
const HEDGE_AFTER_MS = 1000;
const HEDGE_STEP_MS = 100;
const PAUSE_WITHOUT_HINT_MS = 500;
/** Long enough for a healthy Tiro to answer a probe, and short enough not to be felt while it hangs. */
const PROBE_WAIT_MS = 800;
/** Past this many calls, a requester's further ones yield to small queries. */
const CALLS_BEFORE_BULK = 30;
/** Background work outlasts the operation that started it, so it is left out of that operation's trace. */
const UNTRACED: Priority[] = ["listing", "sync", "refresh"];

/** Whoever waits for calls and is charged for them: a run, or background work. */
export interface Requester {
  /** Aborted when the requester stops waiting. Its calls then reject with the signal's reason. */
  readonly signal: AbortSignal;
  /** Whose share of the budget it draws on. */
  readonly caller?: { id?: string };
  /** Reserves one call and returns how many it has reserved in all. Throws if the requester may cause no more. */
  claimCall(): number;
  countCall(): void;
}

/** The requester of work that no run pays for. It stops when `signal` does. */
export function backgroundRequester(signal: AbortSignal): Requester {
  return { signal, claimCall: () => 0, countCall: () => {} };
}

export interface Ask {
  requester: Requester;
  priority?: Exclude<Priority, "bulk">;
  /** An identical call in flight is shared only if it was sent after this time; an earlier one may miss a change. */
  notBefore?: number;
  /** This call may fail while others work, so its failure is no sign of an outage. */
  isSuspect?: boolean;
}

export interface Stamp {
  /** When the call was sent, by this machine's clock. The data is at least that new. */
  sentAt: number;
  /** The same moment by Tiro's clock. */
  sourceTime: number;
}

export interface Answer<Data> extends Stamp {
  data: Data;
}

export interface ClientParts {
  transport: Transport;
  budget: Budget;
  breaker: CircuitBreaker;
  /** Told of every attempt. The status is undefined where no reply came. */
  onCall(route: RouteName, status: number | undefined): void;
}

/** One call, with its retries, and everyone who waits for it. */
interface SharedCall<Data = unknown> {
  call: Call<Data>;
  /** One for each `get` that waits for it, in the order in which they came. */
  waiters: Set<{ requester: Requester }>;
  /** Aborted once the last waiter has left. */
  controller: AbortController;
  priority: Priority;
  isSuspect: boolean;
  /** Counted from 0. */
  attempt: number;
  /** When the current attempt was sent. Infinity while it waits for that. */
  sentAt: number;
}

/** Calls Tiro with one key: shares identical calls, keeps to the budget, retries passing faults, and types every failure. */
export class Client {
  readonly budget: Budget;
  readonly breaker: CircuitBreaker;
  readonly #parts: ClientParts;
  readonly #inFlight = new Map<string, { shared: SharedCall; answer: Promise<Answer<unknown>> }>();
  /** Routes whose replies stayed malformed through a call's retries. Until one is sound, retrying only wastes calls. */
  readonly #malformedRoutes = new Set<RouteName>();

  constructor(parts: ClientParts) {
    this.budget = parts.budget;
    this.breaker = parts.breaker;
    this.#parts = parts;
  }

  async get<Data>(call: Call<Data>, ask: Ask): Promise<Answer<Data>> {
    const { requester, priority = "query", notBefore = 0, isSuspect = false } = ask;
    requester.signal.throwIfAborted();
    if (this.breaker.isOpen) return this.#probe(call, requester);
    const key = `${priority} ${keyOf(call)}`;
    const waiter = { requester };
    let entry = this.#inFlight.get(key);
    if (entry && entry.shared.sentAt >= notBefore) {
      entry.shared.waiters.add(waiter);
    } else {
      const isBulk = requester.claimCall() > CALLS_BEFORE_BULK && priority === "query";
      const shared = newSharedCall(call, waiter, isBulk ? "bulk" : priority, isSuspect);
      entry = { shared, answer: this.#withRetries(shared) };
      this.#inFlight.set(key, entry);
    }
    const { shared, answer } = entry;
    try {
      return (await unlessAborted(answer, requester.signal)) as Answer<Data>;
    } catch (error) {
      if (!(error instanceof ShareSpent) || error.callerId === requester.caller?.id) throw error;
    } finally {
      shared.waiters.delete(waiter);
      const isAbandoned = requester.signal.aborted && shared.waiters.size === 0;
      if (isAbandoned) shared.controller.abort();
      if ((isAbandoned || !requester.signal.aborted) && this.#inFlight.get(key) === entry) this.#inFlight.delete(key);
    }
    // The call that it had joined was refused because another caller's share was spent.
    return this.get(call, ask);
  }

  /** In an outage a call fails at once, but every few seconds one is sent. It goes on when its requester has stopped waiting. */
  async #probe<Data>(call: Call<Data>, requester: Requester): Promise<Answer<Data>> {
    if (this.breaker.claimProbe()) {
      const answer = this.#withRetries(newSharedCall(call, { requester }, "check", false));
      if (await endsWithin(answer, PROBE_WAIT_MS)) return answer;
    }
    throw this.breaker.error();
  }

  async #withRetries<Data>(shared: SharedCall<Data>): Promise<Answer<Data>> {
    const { signal } = shared.controller;
    const isProbe = this.breaker.isOpen;
    for (; ; shared.attempt++) {
      try {
        return await this.#inTurn(shared, signal, () => {
          if (isProbe) return this.#send(shared, signal);
          // The outage may have begun while this call waited for its turn.
          if (this.breaker.isOpen) throw this.breaker.error();
          return shared.priority === "check" ? this.#sendHedged(shared) : this.#send(shared, signal);
        });
      } catch (error) {
        // The budget's own refusal, unlike a 429, comes before anything was sent.
        if (shared.sentAt === Infinity || signal.aborted) throw error;
        const isLast = shared.attempt === RETRIES;
        if (isWikiError(error, "UPSTREAM_UNAVAILABLE") && !shared.isSuspect)
          this.breaker.noteFailure(shared.sentAt, isLast);
        if (error instanceof MalformedReply && isLast) this.#malformedRoutes.add(shared.call.route);
        if (isLast || !this.#isRetryable(error, shared.call.route) || !claimAnotherCall(shared)) throw error;
      }
      shared.sentAt = Infinity;
      await sleep(jitter(BACKOFF_MS * 2 ** shared.attempt), undefined, { signal });
    }
  }

  #isRetryable(error: unknown, route: RouteName): boolean {
    if (this.breaker.isOpen) return false;
    if (error instanceof MalformedReply) return !this.#malformedRoutes.has(route);
    return isWikiError(error, "UPSTREAM_UNAVAILABLE", "RATE_LIMITED");
  }

  #inTurn<Result>(shared: SharedCall, signal: AbortSignal, send: () => Promise<Result>): Promise<Result> {
    return this.budget.spend(shared.priority, payerOf(shared)?.caller?.id, signal, send);
  }

  /** Every query waits for a check, so a slow one is sent a second time. The first to end counts, and the other is cut. */
  async #sendHedged<Data>(shared: SharedCall<Data>): Promise<Answer<Data>> {
    const race = new AbortController();
    const signal = AbortSignal.any([shared.controller.signal, race.signal]);
    const first = this.#send(shared, signal);
    if (!(await isSlow(first)) || !claimAnotherCall(shared)) return first;
    return new Promise<Answer<Data>>((resolve, reject) => {
      first.then(resolve, reject);
      // Where the budget has no room for the second, the first runs on alone.
      this.#inTurn(shared, signal, () => this.#send(shared, signal).then(resolve, reject)).catch(() => {});
    }).finally(() => race.abort());
  }

  async #send<Data>(shared: SharedCall<Data>, signal: AbortSignal): Promise<Answer<Data>> {
    const { call, priority, attempt } = shared;
    signal.throwIfAborted();
    payerOf(shared)?.countCall();
    const sentAt = now();
    // The answer to a hedged attempt may be that of its first call.
    shared.sentAt = Math.min(shared.sentAt, sentAt);
    const tracedAs = UNTRACED.includes(priority) ? undefined : call.route;
    let reply: Reply | undefined;
    try {
      reply = await this.#parts.transport.get(call.path, call.query, signal, tracedAs);
    } finally {
      this.#parts.onCall(call.route, reply?.status);
    }
    if (reply.status < 500 && reply.status !== 408) this.breaker.noteAnswer();
    const repliedAt = Date.parse(reply.date ?? "") || Date.now();
    if (reply.status === 429) {
      const pause = retryAfterMs(reply.retryAfter, repliedAt) ?? jitter(PAUSE_WITHOUT_HINT_MS * 2 ** attempt);
      this.budget.pause(pause);
      throw rateLimited(pause);
    }
    const data = readReply(call, reply);
    this.#malformedRoutes.delete(call.route);
    return { data, sentAt, sourceTime: repliedAt - (now() - sentAt) };
  }
}

function newSharedCall<Data>(
  call: Call<Data>,
  waiter: { requester: Requester },
  priority: Priority,
  isSuspect: boolean,
): SharedCall<Data> {
  const controller = new AbortController();
  return { call, waiters: new Set([waiter]), controller, priority, isSuspect, attempt: 0, sentAt: Infinity };
}

/** Whoever has waited longest, and is still there, pays for an attempt. */
function payerOf(shared: SharedCall): Requester | undefined {
  return shared.waiters.values().next().value?.requester;
}

/** Charges a retry or a hedge to the requester. False where nobody waits any more, or the requester may cause no more calls. */
function claimAnotherCall(shared: SharedCall): boolean {
  try {
    payerOf(shared)?.claimCall();
    return shared.waiters.size > 0;
  } catch {
    return false;
  }
}

/** Waits in short steps, so that time in which this process was too busy to read a reply is not blamed on Tiro. */
async function isSlow(reply: Promise<unknown>): Promise<boolean> {
  for (let waited = 0; waited < HEDGE_AFTER_MS; waited += HEDGE_STEP_MS)
    if (await endsWithin(reply, HEDGE_STEP_MS)) return false;
  return true;
}

function jitter(ms: number): number {
  return ms * (1 + Math.random());
}
