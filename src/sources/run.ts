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

/** A mirror that a run reads. */
export interface MirrorUse {
  mirror: Mirror;
  /** Whether a run that began now would read it as it is, with no check. */
  isCurrent(): boolean;
  /** Others write to it, and the run is to see none of that. */
  isReadOnly?: boolean;
}

/** Does `work`, at once or when it sees fit. */
export type Scheduler = <Value>(work: () => Maybe<Value>) => Maybe<Value>;

const AT_ONCE: Scheduler = (work) => work();
const NEVER: Scheduler = () => new Promise(() => {});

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
  /** The guids of those in which it wanted the whole wiki, and found the sync incomplete. */
  readonly syncing = new Set<string>();
  /** Takes up its work again after each wait. Whoever executes the run may set it. */
  resume: Scheduler = AT_ONCE;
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

  /** A mirror's file failed under it, so its result cannot be trusted. */
  get hasLostMirror(): boolean {
    return this.#uses.some(({ mirror }) => mirror.hasFailed);
  }

  /** Whether it holds any mirror open. */
  get isReading(): boolean {
    return this.#uses.length > 0;
  }

  holds(mirror: Mirror): boolean {
    return this.#uses.some((use) => use.mirror === mirror);
  }

  /** `after`, for work that may be heavy. */
  after<Value, Result>(value: Maybe<Value>, next: (value: Value) => Maybe<Result>): Maybe<Result> {
    return value instanceof Promise ? value.then((settled) => this.resume(() => next(settled))) : next(value);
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
  use({ mirror, isCurrent, isReadOnly }: MirrorUse): void {
    const release = mirror.hold();
    if (isReadOnly) mirror.takeSnapshot();
    this.onEnd(release);
    const used = { mirror, isCurrent, revision: -1 };
    this.#uses.push(used);
    mirror.catchUp();
    used.revision = mirror.revision;
  }

  /** The result holds something that may not be served after `time`. */
  expireAt(time: number): void {
    this.#expiresAt = Math.min(this.#expiresAt, time);
  }

  /** Tiro is down, so the result holds something that was last checked at `time`. */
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
    this.resume = NEVER;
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

function isUnchanged({ mirror, isCurrent, revision }: MirrorUse & { revision: number }): boolean {
  try {
    if (mirror.isRetired || !isCurrent()) return false;
    mirror.catchUp();
    return mirror.revision === revision;
  } catch {
    // The file has just failed, and the next run gets another.
    return false;
  }
}
