import { EventEmitter, once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { isWikiError } from "../../../errors.ts";
import type { Mirror } from "../../../mirror/mirror.ts";
import type { Task, TaskKind } from "../../../mirror/tiro/work.ts";
import { now } from "../../../primitives/clock.ts";
import { endsWithin } from "../../../primitives/waiting.ts";
import type { Running } from "../patience.ts";
import { PROBE_INTERVAL_MS } from "../rest/circuit-breaker.ts";

/** Enough to keep to the budget's pace while each call takes most of a second. */
const TASKS_AT_ONCE = 4;
const FIRST_BACKOFF_MS = 1000;
const LONGEST_BACKOFF_MS = 300_000;
const BUDGET_RETRY_MS = 1000;

export interface Handler {
  /** The kinds of task that the loop is to take now. Each waits until none of an earlier kind is due or running. */
  kinds(): TaskKind[];
  /** Says which kind has work that is due or running, if any has. Gives whether more of it may start now. */
  admit(kind: TaskKind | undefined): boolean;
  perform(task: Task, attempts: number): Promise<void>;
  /** Whether every other task would fail in the same way. */
  isFatal(error: unknown, task: Task): boolean;
}

/**
 * The one loop that works off a mirror's `work` table. It wakes when something is written, when a task ends, and when a
 * task that failed is due again. A failed task backs off and holds up no other; a fatal error halts the loop.
 */
export class WorkQueue {
  /** `count` is how often in a row it has halted. */
  halt: { error: unknown; at: number; count: number } | undefined;
  /** The budget's refusal, while a listing waits for room. */
  stall: unknown;

  readonly #mirror: Mirror;
  readonly #handler: Handler;
  readonly #running = new Map<string, Task & Running>();
  readonly #errors = new Map<string, unknown>();
  readonly #events = new EventEmitter().setMaxListeners(0);
  #halts = 0;
  #isWaking = false;
  #timer: NodeJS.Timeout | undefined;

  constructor(mirror: Mirror, handler: Handler) {
    this.#mirror = mirror;
    this.#handler = handler;
    mirror.onCommit(() => this.wake());
    mirror.retired.addEventListener("abort", () => this.wake());
  }

  running(task: Task): Running | undefined {
    return this.#running.get(keyOf(task));
  }

  /** How the task last failed in this process. */
  errorOf(task: Task): unknown {
    return this.#errors.get(keyOf(task));
  }

  /** Does a task now, whatever its place in the queue, or joins it if it is running. */
  run(task: Task): Running {
    const running = this.#running.get(keyOf(task)) ?? { ...task, startedAt: now(), done: this.#attempt(task) };
    this.#running.set(keyOf(task), running);
    running.done.catch(() => {});
    return running;
  }

  /** `run`, unless the task is backing off or the loop has just halted. */
  request(task: Task): Running | undefined {
    const isResting = (): boolean => this.#hasJustHalted || (this.#mirror.work.get(task)?.dueAt ?? 0) > now();
    return this.running(task) ?? (isResting() ? undefined : this.run(task));
  }

  /** Goes on after a halt, unless that has only just happened. */
  resume(): void {
    if (!this.#hasJustHalted) this.halt = undefined;
    this.wake();
  }

  /** Has the loop look for work. */
  wake(): void {
    if (this.#isWaking) return;
    this.#isWaking = true;
    setImmediate(() => {
      this.#isWaking = false;
      clearTimeout(this.#timer);
      try {
        if (this.halt) this.#handler.admit(undefined);
        else if (!this.#mirror.isRetired) this.#takeWhatIsDue();
      } catch (error) {
        // A fault of the file has retired the mirror, and the next run gets another.
        if (!this.#mirror.isRetired) throw error;
      }
      this.#events.emit("progress");
    });
  }

  /** Waits until anything may have changed, or for at most `ms`. */
  async progress(signal: AbortSignal, ms?: number): Promise<void> {
    const event = once(this.#events, "progress", { signal });
    await (ms === undefined ? event : endsWithin(event, ms));
    signal.throwIfAborted();
  }

  /** For a listing's calls, which must not lose the replies before them: makes one, however long the budget refuses it. */
  async whenBudgetAllows<Result>(call: () => Promise<Result>): Promise<Result> {
    for (;;) {
      try {
        return await call();
      } catch (error) {
        if (!isWikiError(error, "RATE_LIMITED")) throw error;
        this.stall = error;
        this.wake();
        await sleep(BUDGET_RETRY_MS, undefined, { signal: this.#mirror.retired, ref: false });
        this.stall = undefined;
      }
    }
  }

  get #hasJustHalted(): boolean {
    return now() - (this.halt?.at ?? -Infinity) < PROBE_INTERVAL_MS;
  }

  async #attempt(task: Task): Promise<void> {
    const mirror = this.#mirror;
    const [startedAt, release] = [now(), mirror.hold()];
    // From here on it is in `#running`.
    await undefined;
    let attempts = 0;
    try {
      attempts = mirror.work.get(task)?.attempts ?? 0;
      await this.#handler.perform(task, attempts);
      mirror.write(() => mirror.work.finish(task, startedAt));
      this.#errors.delete(keyOf(task));
      this.#halts = 0;
    } catch (error) {
      if (!mirror.isRetired) this.#noteFailure(task, attempts, error);
      throw error;
    } finally {
      this.#running.delete(keyOf(task));
      release();
      this.wake();
    }
  }

  #noteFailure(task: Task, attempts: number, error: unknown): void {
    if (this.#handler.isFatal(error, task)) {
      this.halt ??= { error, at: now(), count: ++this.#halts };
      // An outage ends by itself. After a refusal, only a run that Tiro admits takes the work up again.
      if (isWikiError(error, "UPSTREAM_UNAVAILABLE")) setTimeout(() => this.resume(), PROBE_INTERVAL_MS + 100).unref();
      return;
    }
    const dueAt = now() + Math.min(FIRST_BACKOFF_MS * 2 ** attempts, LONGEST_BACKOFF_MS);
    this.#errors.set(keyOf(task), error);
    this.#mirror.write(() => this.#mirror.work.postpone(task, dueAt));
  }

  #takeWhatIsDue(): void {
    const [kinds, time, { work }] = [this.#handler.kinds(), now(), this.#mirror];
    if (kinds.length === 0) return;
    this.#mirror.catchUp();
    let busy: TaskKind | undefined;
    for (const kind of kinds) {
      const running = [...this.#running.values()].filter((task) => task.kind === kind).map(({ id }) => id);
      const due = work.due(kind, Math.max(0, TASKS_AT_ONCE - running.length), running);
      if (running.length + due.length === 0) continue;
      busy = kind;
      if (this.#handler.admit(kind)) for (const { id } of due) this.run({ kind, id });
      break;
    }
    if (!busy) this.#handler.admit(undefined);
    const next = work.nextDueAt(kinds, time);
    if (next) this.#timer = setTimeout(() => this.wake(), Math.min(next - now(), LONGEST_BACKOFF_MS)).unref();
  }
}

function keyOf({ kind, id }: Task): string {
  return `${kind} ${id}`;
}
