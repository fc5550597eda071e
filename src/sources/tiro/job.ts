import { setTimeout as sleep } from "node:timers/promises";
import { isWikiError } from "../../errors.ts";
import { now } from "../../primitives/clock.ts";
import { endsWithin, unlessAborted } from "../../primitives/waiting.ts";

/** How long a run waits for work in the background before it goes another way. */
export const PATIENCE_MS = 3000;
const RETRY_MS = 1000;

/** Work in the background that runs once at a time, and that any number of runs may wait for. */
export class Job {
  /** When the last one began. */
  startedAt = -Infinity;
  /** How the last one failed, if it did. */
  failure: { error: unknown; at: number } | undefined;
  #running: Promise<void> | undefined;
  readonly #onStall = new Set<(error: unknown) => void>();

  get isRunning(): boolean {
    return this.#running !== undefined;
  }

  /** Starts `work`, unless some is running. */
  start(work: () => Promise<void>): void {
    if (this.#running) return;
    this.startedAt = now();
    this.failure = undefined;
    this.#running = work().finally(() => {
      this.#running = undefined;
    });
    this.#running.catch((error) => {
      this.failure = { error, at: now() };
    });
  }

  /** Waits for it to end, and fails as it does. */
  async done(): Promise<void> {
    await this.#running;
  }

  /** `done`, but it fails with `RATE_LIMITED` as soon as the work has to wait for the budget. */
  async doneUnlessStalled(signal: AbortSignal): Promise<void> {
    let onStall = (_: unknown): void => {};
    const stalled = new Promise<never>((_, reject) => {
      onStall = reject;
    });
    this.#onStall.add(onStall);
    await unlessAborted(Promise.race([this.done(), stalled]), signal).finally(() => this.#onStall.delete(onStall));
  }

  /** Waits until it has ended, or has run for three seconds. Later runs do not wait for slow work all over again. */
  async waitBriefly(signal: AbortSignal): Promise<void> {
    const left = this.startedAt + PATIENCE_MS - now();
    if (this.#running && left > 0) await unlessAborted(endsWithin(this.#running, left), signal);
  }

  /** For the work's own calls: makes one, waiting for as long as the budget refuses it. */
  async patiently<Result>(signal: AbortSignal, call: () => Promise<Result>): Promise<Result> {
    for (;;) {
      try {
        return await call();
      } catch (error) {
        if (!isWikiError(error, "RATE_LIMITED")) throw error;
        for (const onStall of this.#onStall) onStall(error);
        await sleep(RETRY_MS, undefined, { signal, ref: false });
      }
    }
  }
}
