import { ROLE } from "./model.ts";
import type { Storage } from "./storage/storage.ts";

const BATCH = 200;

/** What ties a page to others. Lists are row ids joined by commas, which is far cheaper than a row for each. */
export interface PageTies {
  id: number;
  guid: string;
  /** The pages that its links lead to. */
  linked: string | null;
  /** The same for `met_with` links, which come from lists of attendees. */
  met: string | null;
  /** The passages that discuss it, or that stand under a heading that does. */
  passages: string | null;
}

const targets = (condition: string): string =>
  `SELECT group_concat(other.id) FROM links CROSS JOIN pages other ON other.guid = target
   WHERE source = pages.guid AND ${condition}`;

/** Reads what clusters are made from, a small batch at a time. No statement stays open between two batches. */
export class Ties {
  readonly #storage: Storage;

  constructor(storage: Storage) {
    this.#storage = storage;
  }

  /** Every page, by guid. */
  ofPages(): Generator<PageTies[]> {
    return this.#batches(
      "guid",
      `SELECT id, guid, (${targets("type != 'met_with'")}) AS linked, (${targets("type = 'met_with'")}) AS met,
              (SELECT group_concat(passage) FROM subjects
               WHERE page = pages.guid AND roles & ${ROLE.discussed | ROLE.above}) AS passages
       FROM pages WHERE isListed AND guid > :after ORDER BY guid LIMIT ${BATCH}`,
    );
  }

  /** The ids of each note's passages. */
  ofNotes(): Generator<{ noteId: string; passages: string }[]> {
    return this.#batches(
      "noteId",
      `SELECT noteId, group_concat(id) AS passages FROM passages WHERE noteId > :after
       GROUP BY noteId ORDER BY noteId LIMIT ${BATCH}`,
    );
  }

  /** The guids of pages that the wiki may have had at `revision`, and has no longer. */
  goneSince(revision: number): string[] {
    return this.#storage.db.column(
      `SELECT guid FROM removedPages WHERE revision > :revision AND guid NOT IN (SELECT guid FROM pages)
       UNION ALL SELECT guid FROM pages WHERE NOT isListed`,
      { revision },
    );
  }

  *#batches<Key extends string, Item extends Record<Key, string>>(key: Key, sql: string): Generator<Item[]> {
    for (let after: string | undefined = ""; after !== undefined; ) {
      const batch: Item[] = this.#storage.db.all(sql, { after });
      yield batch;
      after = batch[BATCH - 1]?.[key];
    }
  }
}
