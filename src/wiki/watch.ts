import { setTimeout as sleep } from "node:timers/promises";
import { isGateError, isWikiError } from "../errors.ts";
import type { Mirror } from "../mirror/mirror.ts";
import { now } from "../primitives/clock.ts";
import { Run, type RunLimits } from "../sources/run.ts";
import type { Source } from "../sources/source.ts";

/** Looking costs no call until a check is due. It also finds what other processes have written. */
const LOOK_MS = 100;
/** Under `--fresh 0` there would be no end to the checks. */
const LEAST_FRESH_MS = 100;

export interface Listener {
  /** The mirror may have changed. Notices merge: a listener that is slow reads all that it missed at once. */
  notify(): void;
  /** Tiro has refused the key, or closed the wiki. */
  fail(error: unknown): void;
}

const watches = new WeakMap<Source, Map<string, Watch>>();

/** Tells `listener` of each change to a workspace, until the function that this gives is called. */
export function listenTo(source: Source, workspace: string, limits: RunLimits, listener: Listener): () => void {
  const ofSource = watches.get(source) ?? new Map<string, Watch>();
  const watch = ofSource.get(workspace) ?? new Watch(source, workspace, limits);
  watches.set(source, ofSource.set(workspace, watch));
  watch.listeners.add(listener);
  return () => {
    if (!watch.listeners.delete(listener) || watch.listeners.size > 0) return;
    ofSource.delete(workspace);
    watch.stop();
  };
}

/** Opens one workspace over and over as a query would, which has it checked every `--fresh`, once for all listeners. */
class Watch {
  readonly listeners = new Set<Listener>();
  readonly #source: Source;
  readonly #workspace: string;
  readonly #limits: RunLimits;
  readonly #stopping = new AbortController();
  #seen: { mirror: Mirror; revision: number } | undefined;

  constructor(source: Source, workspace: string, limits: RunLimits) {
    this.#source = source;
    this.#workspace = workspace;
    this.#limits = { ...limits, freshMs: limits.freshMs > 0 ? Math.max(limits.freshMs, LEAST_FRESH_MS) : 1000 };
    this.#keepLooking().catch(() => {});
  }

  stop(): void {
    this.#stopping.abort();
  }

  async #keepLooking(): Promise<void> {
    for (let dueAt = 0; ; ) {
      await sleep(LOOK_MS, undefined, { signal: this.#stopping.signal, ref: false });
      // A check that fails would otherwise be made again at every look.
      if (now() >= dueAt) dueAt = (await this.#look()) ? 0 : now() + this.#limits.freshMs;
    }
  }

  /** Tells whether that took no call. */
  async #look(): Promise<boolean> {
    const run = new Run(this.#limits, { request: this.#stopping });
    try {
      const reader = await this.#source.open(this.#workspace, run);
      await reader.ensure({ kind: "changes" });
      const { mirror } = reader;
      const hasChanged = mirror !== this.#seen?.mirror || mirror.revision !== this.#seen.revision;
      this.#seen = { mirror, revision: mirror.revision };
      if (hasChanged) for (const listener of this.listeners) listener.notify();
      return run.calls === 0;
    } catch (error) {
      if (isGateError(error) || isWikiError(error, "UNAUTHENTICATED", "FORBIDDEN")) {
        for (const listener of this.listeners) listener.fail(error);
      }
      return false;
    } finally {
      run.end();
    }
  }
}
