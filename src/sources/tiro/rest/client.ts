import { setTimeout as sleep } from "node:timers/promises";
import { isWikiError } from "../../../errors.ts";
import { now } from "../../../primitives/clock.ts";
import { endsWithin, unlessAborted } from "../../../primitives/waiting.ts";
import { type Budget, type Priority, rateLimited, ShareSpent } from "./budget.ts";
import type { Outage } from "./outage.ts";
import { readReply } from "./read-reply.ts";
import { retryAfterMs } from "./retry-after.ts";
import { type Call, keyOf, type RouteName } from "./routes.ts";
import type { Reply, Transport } from "./transport.ts";

const RETRIES = 2;
const BACKOFF_MS = 100;
const PAUSE_WITHOUT_HINT_MS = 500;
/** Long enough for a healthy Tiro to answer a probe, and short enough not to be felt while it hangs. */
const PROBE_WAIT_MS = 800;
/** Past this many calls, a payer's further ones yield to small queries. */
const CALLS_BEFORE_BULK = 30;
/** Such work outlasts the operation that set it off, so it has no place in that operation's trace. */
const UNTRACED: Priority[] = ["listing", "sync", "refresh"];

/** Whoever waits for calls and is charged for them: a run, or background work. */
export interface Payer {
  /** Its reason is what the payer's calls reject with once it has left. */
  readonly signal: AbortSignal;
  /** Whose share of the budget it draws on. */
  readonly caller?: { id?: string };
  /** Sets aside one call and tells how many that makes, or throws where the payer may cause no more. */
  claimCall(): number;
  countCall(): void;
}

/** The payer of work that no run pays for. It stops when `signal` does. */
export function backgroundPayer(signal: AbortSignal): Payer {
  return { signal, claimCall: () => 0, countCall: () => {} };
}

export interface Ask {
  payer: Payer;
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
  outage: Outage;
  /** Told of every attempt. The status is undefined where no reply came. */
  onCall(route: RouteName, status: number | undefined): void;
}

interface Flight {
  /** One for each `get` that waits for it. */
  seats: Set<{ payer: Payer }>;
  controller: AbortController;
  priority: Priority;
  isSuspect: boolean;
  /** Infinity while it waits to be sent. */
  sentAt: number;
}

/** Calls Tiro with one key: shares identical calls, keeps to the budget, retries passing faults, and types every failure. */
export class Client {
  readonly budget: Budget;
  readonly outage: Outage;
  readonly #parts: ClientParts;
  readonly #flights = new Map<string, { flight: Flight; answer: Promise<Answer<unknown>> }>();

  constructor(parts: ClientParts) {
    this.budget = parts.budget;
    this.outage = parts.outage;
    this.#parts = parts;
  }

  async get<Data>(call: Call<Data>, ask: Ask): Promise<Answer<Data>> {
    const { payer, priority = "query", notBefore = 0, isSuspect = false } = ask;
    payer.signal.throwIfAborted();
    if (this.outage.isOn) return this.#probe(call, payer);
    const key = `${priority} ${keyOf(call)}`;
    const seat = { payer };
    let shared = this.#flights.get(key);
    if (shared && shared.flight.sentAt >= notBefore) {
      shared.flight.seats.add(seat);
    } else {
      const isBulk = payer.claimCall() > CALLS_BEFORE_BULK && priority === "query";
      const flight = newFlight(seat, isBulk ? "bulk" : priority, isSuspect);
      shared = { flight, answer: this.#fly(call, flight) };
      this.#flights.set(key, shared);
    }
    const { flight, answer } = shared;
    try {
      return (await unlessAborted(answer, payer.signal)) as Answer<Data>;
    } catch (error) {
      if (!(error instanceof ShareSpent) || error.callerId === payer.caller?.id) throw error;
    } finally {
      flight.seats.delete(seat);
      const isAbandoned = payer.signal.aborted && flight.seats.size === 0;
      if (isAbandoned) flight.controller.abort();
      if ((isAbandoned || !payer.signal.aborted) && this.#flights.get(key) === shared) this.#flights.delete(key);
    }
    // The flight that it had joined was refused for another caller's share.
    return this.get(call, ask);
  }

  /** In an outage a call fails at once, but every few seconds one is sent. It goes on when its payer has stopped waiting. */
  async #probe<Data>(call: Call<Data>, payer: Payer): Promise<Answer<Data>> {
    if (this.outage.claimProbe()) {
      const answer = this.#fly(call, newFlight({ payer }, "check", false));
      if (await endsWithin(answer, PROBE_WAIT_MS)) return answer;
    }
    throw this.outage.error();
  }

  async #fly<Data>(call: Call<Data>, flight: Flight): Promise<Answer<Data>> {
    const { signal } = flight.controller;
    const isProbe = this.outage.isOn;
    for (let attempt = 0; ; attempt++) {
      try {
        return await this.budget.spend(flight.priority, payerOf(flight)?.caller?.id, signal, () => {
          // The outage may have begun while this call waited for its turn.
          if (this.outage.isOn && !isProbe) throw this.outage.error();
          return this.#send(call, flight, attempt);
        });
      } catch (error) {
        // The budget's own refusal, unlike a 429, comes before anything was sent.
        const wasSent = flight.sentAt < Infinity && !signal.aborted;
        if (wasSent && isWikiError(error, "UPSTREAM_UNAVAILABLE") && !flight.isSuspect) {
          this.outage.noteFailure(now() - flight.sentAt, attempt === RETRIES);
        }
        const isRetryable = wasSent && !this.outage.isOn && isWikiError(error, "UPSTREAM_UNAVAILABLE", "RATE_LIMITED");
        if (!isRetryable || attempt === RETRIES || !mayRetry(flight)) throw error;
      }
      flight.sentAt = Infinity;
      await sleep(jitter(BACKOFF_MS * 2 ** attempt), undefined, { signal });
    }
  }

  async #send<Data>(call: Call<Data>, flight: Flight, attempt: number): Promise<Answer<Data>> {
    flight.controller.signal.throwIfAborted();
    payerOf(flight)?.countCall();
    const sentAt = now();
    flight.sentAt = sentAt;
    const tracedAs = UNTRACED.includes(flight.priority) ? undefined : call.route;
    let reply: Reply | undefined;
    try {
      reply = await this.#parts.transport.get(call.path, call.query, flight.controller.signal, tracedAs);
    } finally {
      this.#parts.onCall(call.route, reply?.status);
    }
    if (reply.status < 500 && reply.status !== 408) this.outage.noteAnswer();
    const repliedAt = Date.parse(reply.date ?? "") || Date.now();
    if (reply.status === 429) {
      const pause = retryAfterMs(reply.retryAfter, repliedAt) ?? jitter(PAUSE_WITHOUT_HINT_MS * 2 ** attempt);
      this.budget.pause(pause);
      throw rateLimited(pause);
    }
    return { data: readReply(call, reply), sentAt, sourceTime: repliedAt - (now() - sentAt) };
  }
}

function newFlight(seat: { payer: Payer }, priority: Priority, isSuspect: boolean): Flight {
  return { seats: new Set([seat]), controller: new AbortController(), priority, isSuspect, sentAt: Infinity };
}

/** Whoever has waited longest, and is still there, pays for an attempt. */
function payerOf(flight: Flight): Payer | undefined {
  return flight.seats.values().next().value?.payer;
}

function mayRetry(flight: Flight): boolean {
  try {
    payerOf(flight)?.claimCall();
    return flight.seats.size > 0;
  } catch {
    return false;
  }
}

function jitter(ms: number): number {
  return ms * (1 + Math.random());
}
