import { setMaxListeners } from "node:events";
import type { Caller } from "../config/options.ts";
import { WikiError } from "../errors.ts";
import type { Mirror } from "../mirror/mirror.ts";
import { now } from "../primitives/clock.ts";
import type { Maybe } from "../primitives/maybe.ts";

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

/** A mirror that a run reads, as its source vouches for it. */
export interface MirrorUse {
  mirror: Mirror;
  /** Whether a run that began now could read it without waiting. */
  mayBeServed(): boolean;
  /** Whether this run, which began at `revision`, may have seen half of a change. */
  isTorn?(revision: number): boolean;
}

/** Says when a run must make way for other requests, and takes up its work again afterwards. */
export interface Pacer {
  /** More fields are about to be resolved. */
  readonly isBetweenTurns: boolean;
  /** Does `work` now, or in a later turn if this one is over. */
  inTurn<Value>(work: () => Maybe<Value>): Maybe<Value>;
}

/** What is left of a run's heavy work when it ends is never done. */
const NO_MORE_TURNS: Pacer = { isBetweenTurns: false, inTurn: () => new Promise(() => {}) };

const CALLER_LEFT = new WikiError("The operation ended before Tiro answered.", { code: "UPSTREAM_UNAVAILABLE" });

/** One run of one operation: what it has spent, how much more it may, and what its result rests on. */
export class Run {
  readonly startedAt = now();
  readonly caller: Caller;
  readonly limits: RunLimits;
  /** It takes nothing that was read from Tiro before it began. */
  readonly readsThrough: boolean;
  /** The guids of the workspaces that it has opened. */
  readonly workspaces = new Set<string>();
  /** The upstream calls that it has started. */
  calls = 0;
  /** Set once it is executed. */
  turns: Pacer | undefined;
  /** Let go of at the end, since a cached reply may keep the run alive. */
  #request: { readonly signal: AbortSignal } | undefined;
  readonly #uses: (MirrorUse & { revision: number })[] = [];
  readonly #endings: (() => void)[] = [];
  #claimed = 0;
  #expiresAt = Infinity;
  #staleMs: number | undefined;
  #controller: AbortController | undefined;
  #timer: NodeJS.Timeout | undefined;

  constructor(limits: RunLimits, { request, caller = {}, readsThrough = false }: RunRequest) {
    this.caller = caller;
    this.limits = limits;
    this.readsThrough = readsThrough || limits.freshMs === 0;
    this.#request = request;
  }

  /** Made on first use, so that an operation answered from the mirror pays for no timer and no listener. */
  get signal(): AbortSignal {
    this.#controller ??= this.#watch();
    return this.#controller.signal;
  }

  get callsLeft(): number {
    return this.limits.maxCalls - this.#claimed;
  }

  /** A mirror failed or was rewritten under it, so its result must be thrown away and the operation run again. */
  get mustRepeat(): boolean {
    return this.#uses.some(({ mirror, isTorn, revision }) => mirror.hasFailed || isTorn?.(revision));
  }

  /** The earliest time from which it accepts something that is kept for `ms`. */
  notBefore(ms: number): number {
    return this.readsThrough ? this.startedAt : this.startedAt - ms;
  }

  claimCall(): number {
    if (this.callsLeft <= 0) throw this.tooManyCalls("Ask for fewer pages at a time.");
    return ++this.#claimed;
  }

  countCall(): void {
    this.calls++;
  }

  tooManyCalls(advice: string): WikiError {
    const max = this.limits.maxCalls;
    const message = `This operation needs more than ${max} calls to Tiro. ${advice}`;
    return new WikiError(message, { code: "QUERY_TOO_COSTLY", limit: "upstreamCalls", max });
  }

  /** Keeps the mirror open until the run ends, and makes the result depend on it. */
  use({ mirror, mayBeServed, isTorn }: MirrorUse): void {
    this.onEnd(mirror.hold());
    const used = { mirror, mayBeServed, isTorn, revision: -1 };
    this.#uses.push(used);
    mirror.catchUp();
    used.revision = mirror.revision;
  }

  /** The result holds something that may not be served after `time`. */
  expireAt(time: number): void {
    this.#expiresAt = Math.min(this.#expiresAt, time);
  }

  /** Tiro is down, so the result holds something that it last vouched for at `time`. */
  noteStale(time: number): void {
    this.#staleMs = Math.max(this.#staleMs ?? 0, now() - time);
    this.expireAt(0);
  }

  /** A test of whether the result would still be the same, or undefined where it already might not be. */
  proof(): (() => boolean) | undefined {
    const [uses, expiresAt] = [this.#uses, this.#expiresAt];
    const holds = (): boolean => now() < expiresAt && uses.every(isUnchanged);
    return !this.readsThrough && holds() ? holds : undefined;
  }

  /** What the result reports beside its data. */
  extensions(): Record<string, unknown> {
    const cost = { upstreamCalls: this.calls };
    return this.#staleMs === undefined ? { cost } : { cost, stale: { ageSeconds: Math.round(this.#staleMs / 1000) } };
  }

  onEnd(ending: () => void): void {
    if (!this.#request) ending();
    else this.#endings.push(ending);
  }

  /** Lets go of its mirrors, and of the calls that no field waits for any more. */
  end(): void {
    this.#request = undefined;
    this.turns &&= NO_MORE_TURNS;
    for (const ending of this.#endings.splice(0)) ending();
    clearTimeout(this.#timer);
    this.#controller?.abort(CALLER_LEFT);
  }

  #watch(): AbortController {
    const controller = new AbortController();
    setMaxListeners(0, controller.signal);
    const signal = this.#request?.signal;
    if (!signal || signal.aborted) {
      controller.abort(CALLER_LEFT);
      return controller;
    }
    const { timeoutMs } = this.limits;
    const timeOut = (): void => {
      const message = `Tiro did not answer within the ${timeoutMs / 1000} s that one operation may take.`;
      controller.abort(new WikiError(message, { code: "UPSTREAM_UNAVAILABLE" }));
    };
    this.#timer = setTimeout(timeOut, Math.max(0, this.startedAt + timeoutMs - now())).unref();
    // A subscription's request outlives many runs, so each takes its listener off again.
    signal.addEventListener("abort", () => controller.abort(CALLER_LEFT), { once: true, signal: controller.signal });
    return controller;
  }
}

function isUnchanged({ mirror, mayBeServed, revision }: MirrorUse & { revision: number }): boolean {
  try {
    if (mirror.isRetired || !mayBeServed()) return false;
    mirror.catchUp();
    return mirror.revision === revision;
  } catch {
    // The file has just failed, and the next run gets another.
    return false;
  }
}
