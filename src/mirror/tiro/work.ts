import { now } from "../../primitives/clock.ts";
import type { Storage } from "../storage/storage.ts";

/**
 * A `page` or a `note` is missing or out of date, and keeps the sync from being complete. No other kind does: a
 * `hintedNote` or a `hintedPage` may have changed by a webhook's word, and an `oldPage` or an `oldNote` is only due to be
 * read again.
 */
export type TaskKind =
  "pageList" | "page" | "noteList" | "note" | "hintedNote" | "hintedPage" | "summary" | "oldPage" | "oldNote";

export interface Task {
  kind: TaskKind;
  /** The guid of the page or the note. Empty for a list. */
  id: string;
}

export interface StoredTask extends Task {
  dueAt: number;
  /** How often in a row it has failed. */
  attempts: number;
}

/** What is still to be read from Tiro. It is in the file, so a sync goes on after a restart and processes share it. */
export class Work {
  readonly #storage: Storage;

  constructor(storage: Storage) {
    this.#storage = storage;
  }

  get(task: Task): StoredTask | undefined {
    return this.#storage.db.get("SELECT * FROM work WHERE kind = :kind AND id = :id", { ...task });
  }

  /** The first tasks of a kind whose time has come. */
  due(kind: TaskKind, limit: number, except: string[]): StoredTask[] {
    return this.#storage.db.all(
      `SELECT * FROM work INDEXED BY workInOrder
       WHERE kind = :kind AND dueAt <= :now AND id NOT IN (SELECT value FROM json_each(:except)) ORDER BY rank LIMIT :limit`,
      { kind, limit, except, now: now() },
    );
  }

  /** When the first task of these kinds that is due after `time` will be. */
  nextDueAt(kinds: TaskKind[], time: number): number | undefined {
    const sql = "SELECT min(dueAt) FROM work WHERE kind IN (SELECT value FROM json_each(:kinds)) AND dueAt > :time";
    return this.#storage.db.number(sql, { kinds, time }) || undefined;
  }

  failed(): StoredTask[] {
    return this.#storage.db.all("SELECT * FROM work INDEXED BY workFailed WHERE attempts > 0");
  }

  count(kind: "page" | "note"): number {
    return this.#storage.recall(`work ${kind}`, () => this.countAddedBy(kind, Infinity));
  }

  countAddedBy(kind: TaskKind, time: number): number {
    return this.#storage.db.number("SELECT count(*) FROM work WHERE kind = :kind AND addedAt <= :time", { kind, time });
  }

  /** Adding a task that is under way has it done once more, since its calls may have been sent too early. */
  add(task: Task, { rank = 0, dueAt = now() } = {}): void {
    const { db } = this.#storage;
    const parameters = { ...task, rank, dueAt, now: now() };
    const update = "UPDATE work SET rank = :rank, dueAt = max(dueAt, :dueAt) WHERE kind = :kind AND id = :id";
    if (db.run(update, parameters) > 0) return;
    db.run("INSERT INTO work VALUES (:kind, :id, :rank, :now, :dueAt, 0)", parameters);
    this.#noteChange(task);
  }

  /** Adds each page and each note that was read before `time`, the oldest first. */
  addOld(time: number): void {
    this.#storage.db.run(
      `INSERT OR IGNORE INTO work
       SELECT 'oldPage', page, readAt, :now, :now, 0 FROM pageReads WHERE readAt < :time
       UNION ALL SELECT 'oldNote', guid, readAt, :now, :now, 0 FROM listedNotes WHERE shownAs IS NOT NULL AND readAt < :time`,
      { time, now: now() },
    );
  }

  /** Removes a task, unless it was added again after `startedAt`. */
  finish(task: Task, startedAt = Infinity): void {
    const sql = "DELETE FROM work WHERE kind = :kind AND id = :id AND dueAt <= :startedAt";
    if (this.#storage.db.run(sql, { ...task, startedAt }) > 0) this.#noteChange(task);
  }

  /** Counts a failure. */
  postpone(task: Task, dueAt: number): void {
    this.add(task, { dueAt });
    this.#storage.db.run("UPDATE work SET attempts = attempts + 1 WHERE kind = :kind AND id = :id", { ...task });
  }

  /** Makes tasks that were postponed due now: all of them, or the one. */
  hasten(task?: Task): void {
    this.#storage.db.run(
      task
        ? "UPDATE work SET dueAt = min(dueAt, :now) WHERE kind = :kind AND id = :id"
        : "UPDATE work SET dueAt = min(dueAt, :now), attempts = 0 WHERE dueAt > :now OR attempts > 0",
      { ...task, now: now() },
    );
  }

  /** These two kinds show in a sync's state. */
  #noteChange({ kind }: Task): void {
    if (kind === "page" || kind === "note") this.#storage.change();
  }
}
