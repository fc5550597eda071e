import type { Storage } from "./storage/storage.ts";

/** Which pages are still to be read from Tiro, or to be read again. */
export class Backlog {
  readonly #storage: Storage;

  constructor(storage: Storage) {
    this.#storage = storage;
  }

  /** The pages that lack a part, the most mentioned first. */
  due(limit: number, except: string[]): string[] {
    return this.#storage.db.column(
      `SELECT guid FROM pages WHERE dueAt IS NOT NULL AND guid NOT IN (SELECT value FROM json_each(:except))
       ORDER BY mentionRank LIMIT :limit`,
      { limit, except },
    );
  }

  /** How many pages have lacked a part since `time` or before. */
  dueBy(time: number): number {
    if (this.counts().due === 0) return 0;
    return this.#storage.db.number("SELECT count(*) FROM pages WHERE dueAt <= :time", { time });
  }

  counts(): { pages: number; due: number } {
    const { db } = this.#storage;
    return this.#storage.recall("backlog", () => ({
      pages: db.number("SELECT count(*) FROM pages"),
      due: db.number("SELECT count(*) FROM pages WHERE dueAt IS NOT NULL"),
    }));
  }

  /** The pages whose oldest part was read before `time`, oldest first. */
  readBefore(time: number, limit: number, except: string[]): string[] {
    return this.#storage.db.column(
      `SELECT guid FROM pages WHERE readAt < :time AND guid NOT IN (SELECT value FROM json_each(:except))
       ORDER BY readAt LIMIT :limit`,
      { time, limit, except },
    );
  }

  /** When the oldest part of any page was read. */
  oldestRead(): number {
    return (
      this.#storage.db.column<number | null>("SELECT min(readAt) FROM pages WHERE readAt IS NOT NULL")[0] ?? Infinity
    );
  }

  newestRead(): number {
    return this.#storage.db.number("SELECT max(readAt) FROM pages WHERE readAt IS NOT NULL");
  }

  /** The pages that were known before `time`, and whose row has not been seen since. */
  unseenSince(time: number): string[] {
    return this.#storage.db.column("SELECT guid FROM pages WHERE rowAt < :time AND ifnull(dueAt, 0) < :time", { time });
  }
}
