import { MENTION_COLUMNS, MENTIONS } from "./mentions.ts";
import type { Mention } from "./model.ts";
import type { Storage } from "./storage/storage.ts";

/** Which changes a subscriber is to hear of. */
export interface ChangeFilter {
  /** Those past this revision. */
  revision: number;
  /** What the mirror saw for the first time may be old. It counts only if it is dated at or after this time. */
  since: number;
  /** Only changes to these pages. */
  pages?: string[];
  limit: number;
}

const isAmong = (column: string): string => `(:pages IS NULL OR ${column} IN (SELECT value FROM json_each(:pages)))`;

/** What has changed since a revision. It is read from the tables, so it shows other processes' writes too. */
export class Changes {
  readonly #storage: Storage;

  constructor(storage: Storage) {
    this.#storage = storage;
  }

  pages(filter: ChangeFilter): string[] {
    return this.#guids(
      `SELECT guid FROM pages INDEXED BY pagesByRevision
       WHERE revision > :revision AND isListed AND (NOT isFirstRow OR updateRank <= -:since) AND ${isAmong("guid")}
       ORDER BY updateRank, sortKey LIMIT :limit`,
      filter,
    );
  }

  removedPages(filter: ChangeFilter): string[] {
    return this.#guids(
      `SELECT guid FROM removedPages r WHERE revision > :revision AND ${isAmong("guid")}
         AND NOT EXISTS (SELECT 1 FROM pages WHERE pages.guid = r.guid) LIMIT :limit`,
      filter,
    );
  }

  /** The notes that are gone. Under `filter.pages`, those that named one of them, or were its file. */
  removedNotes(filter: ChangeFilter): string[] {
    return this.#guids(
      `SELECT noteId FROM removedNotes r WHERE page = '' AND revision > :revision
       AND NOT EXISTS (SELECT 1 FROM notes WHERE noteId = r.noteId)
       AND EXISTS (SELECT 1 FROM removedNotes WHERE noteId = r.noteId AND ${isAmong("page")}) LIMIT :limit`,
      filter,
    );
  }

  /** The new mentions of `filter.pages`, oldest first. */
  mentions(filter: ChangeFilter): Mention[] {
    return this.#storage.recall(`new mentions ${JSON.stringify(filter)}`, () =>
      this.#storage.db.all(
        `SELECT ${MENTION_COLUMNS} FROM ${MENTIONS} WHERE m.page IN (SELECT value FROM json_each(:pages))
           AND revision > :revision AND (NOT isFirstRead OR m.time >= :since) ORDER BY m.time, sortKey LIMIT :limit`,
        { ...filter },
      ),
    );
  }

  /** The notes that were written. One of Tiro's is also written when it is first seen, so its date decides. */
  notes(filter: ChangeFilter): string[] {
    return this.#guids(
      `SELECT noteId FROM notes INDEXED BY notesByRevision
       WHERE revision > :revision AND (path IS NOT NULL OR time >= :since) AND (:pages IS NULL
         OR ${isAmong("note ->> 'page'")} OR noteId IN (SELECT noteId FROM mentions WHERE page IN (SELECT value FROM json_each(:pages))))
       ORDER BY recency, noteId LIMIT :limit`,
      filter,
    );
  }

  /** Many subscribers ask the same of one revision. */
  #guids(sql: string, filter: ChangeFilter): string[] {
    return this.#storage.recall(JSON.stringify(filter) + sql, () => this.#storage.db.column(sql, { ...filter }));
  }
}
