import { setImmediate as nextLoop } from "node:timers/promises";
import type { GraphQLError } from "graphql";
import type { Maybe } from "../../primitives/maybe.ts";
import { callerLeft, tooCostly } from "../refusal.ts";
import type { Lanes } from "./lanes.ts";

/**
 * Most runs end within this, and pausing them would only split their batches of calls. Runs that begin together share
 * it, so that ten heavy ones hold up the others little longer than one does.
 */
const FIRST_TURN_MS = 40;
const LATER_TURN_MS = 5;
const LEAVES_PER_READING = 8;

let loop = 0;
let loopStart = 0;
let isCounting = false;

/** A number that changes once the event loop has gone round. */
function currentLoop(): number {
  if (!isCounting) {
    isCounting = true;
    loopStart = performance.now();
    setImmediate(() => {
      isCounting = false;
      loop++;
    });
  }
  return loop;
}

export interface PaceOptions {
  lanes: Lanes;
  timeoutMs: number;
  /** Its signal aborts when the caller leaves. */
  request: { readonly signal: AbortSignal };
  /** Told once, with the reason, if the run may not go on. */
  onStop(reason: GraphQLError): void;
}

/**
 * Splits one run into turns, between which other requests are served. Once a turn is over, every field that comes up is
 * put off, so the executor soon returns. Later turns take those fields up in order.
 *
 * To stop a run is to never take them up. Failing them would make an error for each of a million fields.
 */
export class Pace {
  readonly #options: PaceOptions;
  readonly #putOff = new Set<() => void>();
  #state: "going" | "needsLane" | "ended" = "going";
  #turnMs = FIRST_TURN_MS;
  #turnLoop = -1;
  #turnEnd = 0;
  #wasOver = false;
  #leaves = 0;
  #isTakingTurns = false;
  /** Time in turns and in the queue for a lane. Waiting for a source has a deadline and an error of its own. */
  #spentMs = 0;
  #leaveLane: (() => void) | undefined;
  #wake: (() => void) | undefined;

  constructor(options: PaceOptions) {
    this.#options = options;
  }

  get hasEnded(): boolean {
    return this.#state === "ended";
  }

  get mustWait(): boolean {
    if (this.#state !== "going") return true;
    const now = performance.now();
    if (this.#turnLoop !== currentLoop()) {
      this.#turnLoop = loop;
      this.#turnEnd = Math.max(loopStart + this.#turnMs, now + LATER_TURN_MS);
    }
    this.#wasOver = now > this.#turnEnd;
    return this.#wasOver;
  }

  /** The same, for a scalar field. Most of those take less time than reading the clock, so only some read it. */
  get mustLeafWait(): boolean {
    const mayBeOver = this.#wasOver || this.#state !== "going" || ++this.#leaves % LEAVES_PER_READING === 0;
    return mayBeOver && this.mustWait;
  }

  /** Does `work` now, or `later` if the run must wait. */
  inTurn<Value>(work: () => Maybe<Value>): Maybe<Value> {
    return this.mustWait ? this.later(work) : work();
  }

  /** `inTurn`, but never ahead of work that has been put off. */
  inOrder<Value>(work: () => Maybe<Value>): Maybe<Value> {
    return this.#putOff.size > 0 ? this.later(work) : this.inTurn(work);
  }

  /** Does `work` in a later turn, or never if the run has ended. */
  later<Value>(work: () => Value): Promise<Awaited<Value>> {
    return new Promise((resolve, reject) => {
      if (this.hasEnded) return;
      this.#putOff.add(() => {
        try {
          resolve(work() as Awaited<Value>);
        } catch (error) {
          reject(error);
        }
      });
      if (!this.#isTakingTurns) void this.#takeTurns();
    });
  }

  /** The run has grown large, and goes on only in a lane. */
  needLane(): void {
    if (this.#leaveLane || this.hasEnded) return;
    this.#state = "needsLane";
    this.#leaveLane = this.#options.lanes.ask(() => {
      this.#state = "going";
      this.#wake?.();
    });
  }

  stop(reason: GraphQLError): void {
    if (this.hasEnded) return;
    this.end();
    this.#options.onStop(reason);
  }

  end(): void {
    if (this.hasEnded) return;
    this.#state = "ended";
    this.#putOff.clear();
    this.#leaveLane?.();
    this.#wake?.();
  }

  async #takeTurns(): Promise<void> {
    const { request, timeoutMs } = this.#options;
    const start = performance.now() - this.#spentMs;
    this.#isTakingTurns = true;
    while (this.#putOff.size > 0) {
      await (this.#state === "needsLane" ? this.#waitForLane(timeoutMs - this.#spentMs) : nextLoop());
      this.#turnMs = LATER_TURN_MS;
      this.#spentMs = performance.now() - start;
      if (request.signal.aborted) this.stop(callerLeft());
      else if (this.#spentMs >= timeoutMs) this.stop(outOfTime(timeoutMs / 1000));
      for (const work of this.#putOff) {
        if (this.mustWait) break;
        this.#putOff.delete(work);
        work();
        // Lets the executor complete that field, so that the clock is read after its work and not before.
        await undefined;
      }
    }
    this.#isTakingTurns = false;
  }

  /** Also ends when the time is up or the caller leaves. */
  async #waitForLane(ms: number): Promise<void> {
    const { signal } = this.#options.request;
    if (signal.aborted) return;
    const wake = (): void => this.#wake?.();
    const timer = setTimeout(wake, ms);
    signal.addEventListener("abort", wake);
    await new Promise<void>((resolve) => {
      this.#wake = resolve;
    });
    clearTimeout(timer);
    signal.removeEventListener("abort", wake);
  }
}

function outOfTime(seconds: number): GraphQLError {
  const message = `The operation worked, or waited for other large ones, for the ${seconds} s that it may. Ask for less at a time.`;
  return tooCostly("time", seconds, message);
}
