import { setMaxListeners } from "node:events";
import type { Caller } from "../config/options.ts";
import { WikiError } from "../errors.ts";
import { now } from "../primitives/clock.ts";
import type { Payer } from "./tiro/rest/client.ts";

export interface RunLimits {
  maxCalls: number;
  timeoutMs: number;
  freshMs: number;
}

/** What a run needs to know of the request that it serves. */
export interface RunRequest {
  /** Its signal aborts when the caller leaves. */
  request: { readonly signal: AbortSignal };
  caller?: Caller;
  readsThrough?: boolean;
}

const CALLER_LEFT = new WikiError("The operation ended before Tiro answered.", { code: "UPSTREAM_UNAVAILABLE" });

/** One run of one query: what it has spent, how much more it may, and how old an answer it accepts. */
export class Run implements Payer {
  readonly startedAt = now();
  /** It takes nothing from the cache. */
  readonly readsThrough: boolean;
  /** The upstream calls that it has started. */
  calls = 0;
  readonly caller: Caller;
  /** The guids of the workspaces that it has opened. */
  readonly workspaces = new Set<string>();
  readonly #endings: (() => void)[] = [];
  readonly #limits: RunLimits;
  readonly #request: { readonly signal: AbortSignal };
  #claimed = 0;
  #controller: AbortController | undefined;
  #timer: NodeJS.Timeout | undefined;

  constructor(limits: RunLimits, { request, caller = {}, readsThrough = false }: RunRequest) {
    this.caller = caller;
    this.#limits = limits;
    this.#request = request;
    this.readsThrough = readsThrough || limits.freshMs === 0;
  }

  /** Made on first use, so that an operation answered from the cache pays for no timer and no listener. */
  get signal(): AbortSignal {
    this.#controller ??= this.#watch();
    return this.#controller.signal;
  }

  get callsLeft(): number {
    return this.#limits.maxCalls - this.#claimed;
  }

  /** The earliest time from which it accepts something that is kept for `ms`. */
  notBefore(ms: number): number {
    return this.readsThrough ? this.startedAt : this.startedAt - ms;
  }

  claimCall(): void {
    const max = this.#limits.maxCalls;
    if (this.callsLeft <= 0) {
      throw new WikiError(`This operation needs more than ${max} calls to Tiro. Ask for fewer pages at a time.`, {
        code: "QUERY_TOO_COSTLY",
        limit: "upstreamCalls",
        max,
      });
    }
    this.#claimed++;
  }

  countCall(): void {
    this.calls++;
  }

  /** What the result reports beside its data. */
  extensions(): Record<string, unknown> {
    return { cost: { upstreamCalls: this.calls } };
  }

  onEnd(ending: () => void): void {
    this.#endings.push(ending);
  }

  /** Lets go of the calls that no field waits for any more. */
  end(): void {
    for (const ending of this.#endings.splice(0)) ending();
    clearTimeout(this.#timer);
    this.#controller?.abort(CALLER_LEFT);
  }

  #watch(): AbortController {
    const controller = new AbortController();
    setMaxListeners(0, controller.signal);
    const { timeoutMs } = this.#limits;
    const timeOut = (): void => {
      const message = `Tiro did not answer within the ${timeoutMs / 1000} s that one operation may take.`;
      controller.abort(new WikiError(message, { code: "UPSTREAM_UNAVAILABLE" }));
    };
    this.#timer = setTimeout(timeOut, Math.max(0, this.startedAt + timeoutMs - now())).unref();
    const { signal } = this.#request;
    if (signal.aborted) controller.abort(CALLER_LEFT);
    else signal.addEventListener("abort", () => controller.abort(CALLER_LEFT), { once: true });
    return controller;
  }
}

/** The caller of work that no operation pays for. It stops when `signal` does. */
export function backgroundPayer(signal: AbortSignal): Payer {
  return { signal, claimCall: () => {}, countCall: () => {} };
}
