// Something that is read from the gateway and kept up to date for as long as it is on screen.
import { isGateError, isWikiError } from "../../errors.ts";
import { Store } from "../store.ts";
import { Unreachable } from "./client.ts";

/** `held` is what the last load gave. */
export type Load<Value> = (signal: AbortSignal, held: Value | undefined) => Promise<Value>;

export interface Recipe<Value> {
  load: Load<Value>;
  /**
   * After how many milliseconds to load again, for what no subscription reports. `isRepeat` says that the wiki has not
   * changed since the load before.
   */
  againAfter?(value: Value, isRepeat: boolean): number | undefined;
}

export interface State<Value> {
  /** It stays while a newer one loads, and through a failure that will pass. */
  value?: Value;
  error?: unknown;
  /** When a load that failed is tried again. */
  retryAt?: number;
  /** The reader asked for the latest load, and waits for it or for its error. */
  isAsked?: boolean;
}

const LONGEST_BACKOFF_MS = 8000;

/** Moves whenever the wiki may have changed. */
const revision = new Store(0);

/** Has all that is on screen read again, and the rest when it comes back. */
export function refreshAll(): void {
  revision.set(revision.value + 1);
}

export class Resource<Value> extends Store<State<Value>> {
  recipe: Recipe<Value>;
  #revision = -1;
  #failures = 0;
  /** Another load was planned when the last one ended. */
  #isDue = false;
  #attempt: AbortController | undefined;
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(recipe: Recipe<Value>) {
    super({});
    this.recipe = recipe;
  }

  /** Loads now and after each change, until the function that this gives is called. */
  follow(): () => void {
    const stop = revision.listen(() => this.#attempt || this.#run());
    if (this.#revision < revision.value || this.#isDue || this.value.error) void this.#run();
    return () => {
      stop();
      this.#cancel();
    };
  }

  /** Loads at the reader's request. `extend` adds to the held value rather than replacing it. */
  ask(extend?: Load<Value>): void {
    this.set({ value: this.value.value, isAsked: true });
    void this.#run(extend, true);
  }

  #cancel(): void {
    this.#attempt?.abort();
    this.#attempt = undefined;
    clearTimeout(this.#timer);
  }

  async #run(extend?: Load<Value>, isAsked = this.value.isAsked): Promise<void> {
    this.#cancel();
    this.#attempt = new AbortController();
    const { signal } = this.#attempt;
    const [startedAt, held] = [revision.value, this.value.value];
    let wait: number | undefined;
    try {
      const value = await (extend ?? this.recipe.load)(signal, held);
      if (signal.aborted) return;
      this.#failures = 0;
      const isRepeat = this.#revision === startedAt;
      if (!extend) this.#revision = startedAt;
      wait = this.#revision < revision.value ? 0 : this.recipe.againAfter?.(value, isRepeat);
      this.set({ value });
    } catch (error) {
      if (signal.aborted) return;
      wait = backoff(error, ++this.#failures);
      const value = wait === undefined || isGateError(error) ? undefined : held;
      this.set({ value, error, isAsked, retryAt: wait === undefined ? undefined : Date.now() + wait });
      if (wait === undefined && startedAt < revision.value) wait = 0;
    }
    this.#attempt = undefined;
    this.#isDue = wait !== undefined;
    if (wait !== undefined) this.#timer = setTimeout(() => this.#run(this.value.error ? extend : undefined), wait);
  }
}

/** How long to wait before trying again, or undefined for an error that time does not mend. */
function backoff(error: unknown, failures: number): number | undefined {
  if (isWikiError(error, "RATE_LIMITED", "WIKI_SYNCING")) return error.extensions.retryAfterSeconds * 1000;
  const passes = error instanceof Unreachable || isGateError(error) || isWikiError(error, "UPSTREAM_UNAVAILABLE");
  return passes ? Math.min(LONGEST_BACKOFF_MS, 1000 * 2 ** failures) : undefined;
}
