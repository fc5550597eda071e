import { now } from "../../primitives/clock.ts";

const FIRST_REST_MS = 1000;
const LONGEST_REST_MS = 300_000;
/** After this many failures in a row, another try is unlikely to help soon. */
const HOPELESS = 3;

interface Failure {
  error: unknown;
  count: number;
  retryAt: number;
}

/** The things that the sync has failed to read. Each rests twice as long after each failure. */
export class Retries {
  readonly #failures = new Map<string, Failure>();

  get all(): [guid: string, error: unknown][] {
    return Array.from(this.#failures, ([guid, { error }]) => [guid, error]);
  }

  get resting(): string[] {
    return [...this.#failures].filter(([, { retryAt }]) => retryAt > now()).map(([guid]) => guid);
  }

  get nextAt(): number {
    return [...this.#failures.values()].reduce((soonest, { retryAt }) => Math.min(soonest, retryAt), Infinity);
  }

  get hopelessCount(): number {
    return [...this.#failures.values()].filter(({ count }) => count >= HOPELESS).length;
  }

  has(guid: string): boolean {
    return this.#failures.has(guid);
  }

  isLastTry(guid: string): boolean {
    return (this.#failures.get(guid)?.count ?? 0) + 1 >= HOPELESS;
  }

  fail(guid: string, error: unknown): void {
    const count = (this.#failures.get(guid)?.count ?? 0) + 1;
    const restMs = Math.min(FIRST_REST_MS * 2 ** (count - 1), LONGEST_REST_MS);
    this.#failures.set(guid, { error, count, retryAt: now() + restMs });
  }

  /** Forgets those that `isDone` says no longer need reading. */
  sweep(isDone: (guid: string) => boolean): void {
    for (const guid of this.#failures.keys()) if (isDone(guid)) this.#failures.delete(guid);
  }

  forget(guid: string): void {
    this.#failures.delete(guid);
  }
}
