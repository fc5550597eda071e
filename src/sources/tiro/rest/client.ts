import { setTimeout as sleep } from "node:timers/promises";
import { isWikiError } from "../../../errors.ts";
import { now } from "../../../primitives/clock.ts";
import { unlessAborted } from "../../../primitives/waiting.ts";
import { type Budget, type Priority, rateLimited } from "./budget.ts";
import { readReply } from "./read-reply.ts";
import { retryAfterMs } from "./retry-after.ts";
import { type Call, keyOf, type RouteName } from "./routes.ts";
import type { Reply, Transport } from "./transport.ts";

const RETRIES = 2;
const BACKOFF_MS = 100;
const PAUSE_WITHOUT_HINT_MS = 500;

/** Whoever waits for calls and is charged for them: an operation, or background work. */
export interface Payer {
  /** Its reason is what the caller's calls reject with once it has left. */
  readonly signal: AbortSignal;
  /** Sets aside one budgeted call, or throws where the caller may cause no more. */
  claimCall(): void;
  countCall(): void;
}

export interface Ask {
  caller: Payer;
  priority?: Priority;
  /** An identical call in flight is shared only if it was sent after this time; an earlier one may miss a change. */
  notBefore?: number;
}

export interface Stamp {
  /** When the call was sent, by this process's clock. The data is at least that new. */
  sentAt: number;
  /** The same moment by the source's clock. */
  sourceTime: number;
}

export interface Answer<Data> extends Stamp {
  data: Data;
}

export interface ClientOptions {
  /** Absent for a source that costs nothing to call. */
  budget?: Budget;
  /** Told of every attempt. The status is undefined where no reply came. */
  onCall?: (route: RouteName, status: number | undefined) => void;
}

interface Flight {
  callers: Set<{ caller: Payer }>;
  controller: AbortController;
  /** Infinity while it waits to be sent. */
  sentAt: number;
}

/** Calls one source: shares identical calls, keeps to the budget, retries passing faults, and types every failure. */
export class Client {
  readonly #source: Transport;
  readonly #options: ClientOptions;
  readonly #flights = new Map<string, { flight: Flight; answer: Promise<Answer<unknown>> }>();

  constructor(source: Transport, options: ClientOptions = {}) {
    this.#source = source;
    this.#options = options;
  }

  get version(): number | undefined {
    return this.#source.version;
  }

  get budget(): Budget | undefined {
    return this.#options.budget;
  }

  async get<Data>(call: Call<Data>, { caller, priority = "query", notBefore = 0 }: Ask): Promise<Answer<Data>> {
    caller.signal.throwIfAborted();
    const key = `${priority} ${keyOf(call)}`;
    const seat = { caller };
    let shared = this.#flights.get(key);
    if (shared && shared.flight.sentAt >= notBefore) {
      shared.flight.callers.add(seat);
    } else {
      if (this.budget) caller.claimCall();
      const flight = { callers: new Set([seat]), controller: new AbortController(), sentAt: Infinity };
      shared = { flight, answer: this.#fly(call, flight, priority) };
      this.#flights.set(key, shared);
    }
    const { flight, answer } = shared;
    try {
      return (await unlessAborted(answer, caller.signal)) as Answer<Data>;
    } finally {
      flight.callers.delete(seat);
      const isAbandoned = caller.signal.aborted && flight.callers.size === 0;
      if (isAbandoned) flight.controller.abort();
      if ((isAbandoned || !caller.signal.aborted) && this.#flights.get(key) === shared) this.#flights.delete(key);
    }
  }

  async #fly<Data>(call: Call<Data>, flight: Flight, priority: Priority): Promise<Answer<Data>> {
    const { signal } = flight.controller;
    for (let attempt = 0; ; attempt++) {
      const send = (): Promise<Answer<Data>> => this.#send(call, flight, attempt);
      try {
        return await (this.budget?.spend(priority, signal, send) ?? send());
      } catch (error) {
        // The budget's own refusal, unlike a 429, comes before anything was sent.
        const isRetryable = flight.sentAt < Infinity && isWikiError(error, "UPSTREAM_UNAVAILABLE", "RATE_LIMITED");
        if (!isRetryable || attempt === RETRIES || !mayRetry(flight)) throw error;
      }
      flight.sentAt = Infinity;
      await sleep(jitter(BACKOFF_MS * 2 ** attempt), undefined, { signal });
    }
  }

  async #send<Data>(call: Call<Data>, flight: Flight, attempt: number): Promise<Answer<Data>> {
    flight.controller.signal.throwIfAborted();
    payer(flight)?.countCall();
    const sentAt = now();
    flight.sentAt = sentAt;
    let reply: Reply | undefined;
    try {
      reply = await this.#source.get(call.path, call.query, flight.controller.signal);
    } finally {
      this.#options.onCall?.(call.route, reply?.status);
    }
    const repliedAt = Date.parse(reply.date ?? "") || Date.now();
    if (reply.status === 429) {
      const pause = retryAfterMs(reply.retryAfter, repliedAt) ?? jitter(PAUSE_WITHOUT_HINT_MS * 2 ** attempt);
      this.budget?.pause(pause);
      throw rateLimited(pause);
    }
    return { data: readReply(call, reply), sentAt, sourceTime: repliedAt - (now() - sentAt) };
  }
}

/** Whoever has waited longest, and is still there, pays for an attempt. */
function payer(flight: Flight): Payer | undefined {
  return flight.callers.values().next().value?.caller;
}

function mayRetry(flight: Flight): boolean {
  try {
    payer(flight)?.claimCall();
    return flight.callers.size > 0;
  } catch {
    return false;
  }
}

function jitter(ms: number): number {
  return ms * (1 + Math.random());
}
