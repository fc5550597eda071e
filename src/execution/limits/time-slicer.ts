import { setImmediate as yieldToEventLoop } from "node:timers/promises";
import type { GraphQLError } from "graphql";
import type { Maybe } from "../../primitives/maybe.ts";
import { callerLeft, tooCostly } from "../refusal.ts";
import type { LargeResultSemaphore } from "./semaphore.ts";

/**
 * Most operations end within this, and pausing them would only split their batches of calls. Operations that begin
 * together share it, so that ten heavy ones block the event loop little longer than one does.
 */
const FIRST_SLICE_MS = 40;
const LATER_SLICE_MS = 5;
/** Most scalar fields take less time than reading the clock does. */
const SCALARS_PER_CLOCK_READ = 8;

let iteration: { startedAt: number } | undefined;

/** The same object until the event loop has gone round. */
function currentIteration(): { startedAt: number } {
  if (!iteration) {
    iteration = { startedAt: performance.now() };
    setImmediate(() => {
      iteration = undefined;
    });
  }
  return iteration;
}

export interface TimeSlicerOptions {
  semaphore: LargeResultSemaphore;
  timeoutMs: number;
  /** Its signal aborts when the caller leaves. */
  request: { readonly signal: AbortSignal };
  /** Called at most once, if the operation is stopped before its end. */
  onStop(reason: GraphQLError): void;
}

/**
 * Executes one operation in time slices, between which other requests are served. Once a slice is used up, each field
 * that the executor reaches is queued, so the executor soon returns. Later slices work off the queue in order.
 *
 * A stopped operation's queued fields are left pending. Rejecting them could make a million errors.
 */
export class TimeSlicer {
  readonly #options: TimeSlicerOptions;
  readonly #queue = new Set<() => void>();
  #state: "running" | "awaitingPermit" | "ended" = "running";
  #sliceMs = FIRST_SLICE_MS;
  #sliceIteration: object | undefined;
  #sliceEnd = 0;
  #isSliceOver = false;
  #scalars = 0;
  #isDraining = false;
  /** Time spent on the queue or waiting for a permit. Waiting for Tiro has a deadline and an error of its own. */
  #spentMs = 0;
  #releasePermit: (() => void) | undefined;
  #wake: (() => void) | undefined;

  constructor(options: TimeSlicerOptions) {
    this.#options = options;
  }

  get hasEnded(): boolean {
    return this.#state === "ended";
  }

  /** Whether work must be deferred. The first call in each iteration of the event loop starts a new slice. */
  shouldYield(): boolean {
    if (this.#state !== "running") return true;
    const [now, current] = [performance.now(), currentIteration()];
    if (this.#sliceIteration !== current) {
      this.#sliceIteration = current;
      this.#sliceEnd = Math.max(current.startedAt + this.#sliceMs, now + LATER_SLICE_MS);
    }
    this.#isSliceOver = now > this.#sliceEnd;
    return this.#isSliceOver;
  }

  /** `shouldYield` for a scalar field, which reads the clock only now and then. */
  shouldScalarYield(): boolean {
    const isDue = this.#isSliceOver || this.#state !== "running" || ++this.#scalars % SCALARS_PER_CLOCK_READ === 0;
    return isDue && this.shouldYield();
  }

  /** Does `work` now if the slice has time left and nothing is queued, and else defers it. */
  schedule<Value>(work: () => Maybe<Value>): Maybe<Value> {
    return this.#queue.size > 0 || this.shouldYield() ? this.defer(work) : work();
  }

  /** Does `work` in a later slice, or never if the operation has ended. */
  defer<Value>(work: () => Value): Promise<Awaited<Value>> {
    return new Promise((resolve, reject) => {
      if (this.hasEnded) return;
      this.#queue.add(() => {
        try {
          resolve(work() as Awaited<Value>);
        } catch (error) {
          reject(error);
        }
      });
      if (!this.#isDraining) void this.#drain();
    });
  }

  /** Pauses the operation until it holds a permit for a large result. */
  requirePermit(): void {
    if (this.#releasePermit || this.hasEnded) return;
    this.#state = "awaitingPermit";
    this.#releasePermit = this.#options.semaphore.acquire(() => {
      this.#state = "running";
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
    this.#queue.clear();
    this.#releasePermit?.();
    this.#wake?.();
  }

  async #drain(): Promise<void> {
    const { request, timeoutMs } = this.#options;
    const start = performance.now() - this.#spentMs;
    this.#isDraining = true;
    while (this.#queue.size > 0) {
      await (this.#state === "awaitingPermit" ? this.#waitForPermit(timeoutMs - this.#spentMs) : yieldToEventLoop());
      this.#sliceMs = LATER_SLICE_MS;
      this.#spentMs = performance.now() - start;
      if (request.signal.aborted) this.stop(callerLeft());
      else if (this.#spentMs >= timeoutMs) this.stop(outOfTime(timeoutMs / 1000));
      for (const work of this.#queue) {
        if (this.shouldYield()) break;
        this.#queue.delete(work);
        work();
        // Lets the executor complete that field, so that the clock is read after its work and not before.
        await undefined;
      }
    }
    this.#isDraining = false;
  }

  /** Also returns when the time is up or the caller leaves. */
  async #waitForPermit(ms: number): Promise<void> {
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
