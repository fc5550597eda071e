import { setImmediate as yieldToEventLoop } from "node:timers/promises";
import { WikiError } from "../../errors.ts";

export const MAX_LISTENERS = 2000;
const RETRY_AFTER_SECONDS = 30;
const SLICE_MS = 20;

const SHUTTING_DOWN = new WikiError("The gateway is shutting down. Subscribe again.", { code: "UPSTREAM_UNAVAILABLE" });

/** The open subscriptions of one gateway, each known by the controller that ends it. */
export class Listeners {
  readonly #open = new Set<AbortController>();
  #sliceEnd = 0;
  #queue: Promise<void> = Promise.resolve();
  #isClosed = false;

  /** Adds a listener, until its controller is aborted. Throws if no more are allowed. */
  add(): AbortController {
    if (this.#isClosed) throw SHUTTING_DOWN;
    if (this.#open.size >= MAX_LISTENERS) {
      throw new WikiError(`The gateway has ${MAX_LISTENERS.toLocaleString("en")} subscribers, which is the most.`, {
        code: "RATE_LIMITED",
        retryAfterSeconds: RETRY_AFTER_SECONDS,
      });
    }
    const listener = new AbortController();
    this.#open.add(listener);
    listener.signal.addEventListener("abort", () => this.#open.delete(listener));
    return listener;
  }

  /** One change wakes every listener at once. Each awaits this, so that other requests are served in between. */
  waitInQueue(): Promise<void> {
    this.#queue = this.#queue.then(async () => {
      if (performance.now() < this.#sliceEnd) return;
      await yieldToEventLoop();
      this.#sliceEnd = performance.now() + SLICE_MS;
    });
    return this.#queue;
  }

  /** Ends every stream, and takes no more. */
  close(): void {
    this.#isClosed = true;
    for (const listener of this.#open) listener.abort(SHUTTING_DOWN);
  }
}
