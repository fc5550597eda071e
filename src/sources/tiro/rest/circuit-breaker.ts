import { WikiError } from "../../../errors.ts";
import { now } from "../../../primitives/clock.ts";
import type { Log } from "../../../primitives/log.ts";

const MAX_FAILURES = 8;
const MAX_TIMEOUTS = 3;
export const PROBE_INTERVAL_MS = 3000;
/** An attempt that fails after this long has timed out. The transport gives up at 10 seconds. */
const TIMED_OUT_MS = 9000;

/** Opens when Tiro is down for one key, so that its calls can fail at once and cost nothing. */
export class CircuitBreaker {
  readonly #log: Log;
  #failures = 0;
  #timeouts = 0;
  #probedAt = 0;
  #answeredAt = -Infinity;

  constructor(log: Log) {
    this.#log = log;
  }

  get isOpen(): boolean {
    return this.#failures >= MAX_FAILURES || this.#timeouts >= MAX_TIMEOUTS;
  }

  /** Whether it is time for one call to find out if Tiro is back. The caller must then make it. */
  claimProbe(): boolean {
    if (now() - this.#probedAt < PROBE_INTERVAL_MS) return false;
    this.#probedAt = now();
    return true;
  }

  /** Tiro has answered, even if with a refusal. */
  noteAnswer(): void {
    if (this.isOpen) this.#log.info({}, "Tiro is answering again");
    this.#failures = 0;
    this.#timeouts = 0;
    this.#answeredAt = now();
  }

  /**
   * An attempt has failed, and `isLast` tells that it was its call's last. It is no sign of an outage if Tiro has answered
   * another call since it was sent.
   */
  noteFailure(sentAt: number, isLast: boolean): void {
    if (this.isOpen || this.#answeredAt > sentAt) return;
    this.#failures += Number(isLast);
    this.#timeouts += Number(now() - sentAt >= TIMED_OUT_MS);
    if (!this.isOpen) return;
    this.#probedAt = now();
    this.#log.warn({}, "Tiro is not answering; calls fail at once until one of the probes is answered");
  }

  error(): WikiError {
    return new WikiError("Tiro is not answering. The gateway tries it again every few seconds.", {
      code: "UPSTREAM_UNAVAILABLE",
    });
  }
}
