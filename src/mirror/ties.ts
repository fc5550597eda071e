import { ROLE } from "./model.ts";
import { IS_ATTENDEE } from "./pages.ts";
import type { Storage } from "./storage/storage.ts";

const BATCH_ROWS = 2000;

/** What clusters are made from. */
export interface Items {
  pages: [guid: string, isAttendee: number];
  links: [source: string, target: string, type: string];
  /** A passage with two pages or more: those that it discusses, and those of the headings above it. */
  passages: [noteId: string, pages: string[]];
}

/** `select` reads the rows of `table` whose `key` is in a range, which begins after `start`. */
const LISTS = {
  pages: {
    table: "pages",
    key: "id",
    start: -1,
    select: (range: string) =>
      `SELECT json_group_array(json_array(guid, ${IS_ATTENDEE})) FROM pages WHERE ${range} AND isListed`,
  },
  links: {
    table: "links",
    key: "guid",
    start: "",
    select: (range: string) => `SELECT json_group_array(json_array(source, target, type)) FROM links WHERE ${range}`,
  },
  passages: {
    table: "subjects",
    key: "passage",
    start: -1,
    select: (range: string) =>
      `SELECT json_group_array(json_array(noteId, json(pages))) FROM (
         SELECT passage, json_group_array(page) AS pages FROM subjects
         WHERE ${range} AND roles & ${ROLE.discussed | ROLE.above} GROUP BY passage HAVING count(*) >= 2)
       CROSS JOIN passages ON id = passage`,
  },
};

/** The items in one list's batches. */
export function unpack<Item>(batches: string[]): Item[] {
  return batches.flatMap(parseBatch<Item>);
}

export function parseBatch<Item>(batch: string): Item[] {
  // The database gives a NUL back as itself, which JSON does not allow.
  return JSON.parse(batch.replaceAll("\0", "\\u0000"));
}

/** Reads what ties pages to one another. */
export class Ties {
  readonly #storage: Storage;

  constructor(storage: Storage) {
    this.#storage = storage;
  }

  /**
   * A list as batches of JSON, which cost far less than rows to read and to hand to another thread. No statement stays
   * open between two of them.
   */
  *batchesOf(list: keyof Items): Generator<string> {
    const { db } = this.#storage;
    const { table, key, start, select } = LISTS[list];
    const end = `SELECT max(${key}) FROM (SELECT ${key} FROM ${table} WHERE ${key} > :after ORDER BY 1 LIMIT ${BATCH_ROWS})`;
    for (let after: string | number = start; ; ) {
      const [last]: (string | number | null)[] = db.column(end, { after });
      if (last == null) return;
      yield* db.column<string>(select(`${key} > :after AND ${key} <= :last`), { after, last });
      after = last;
    }
  }

  /** The guids of pages that the wiki may have had at `revision`, and has no longer. */
  goneSince(revision: number): string[] {
    return this.#storage.db.column(
      `SELECT guid FROM removedPages WHERE revision > :revision AND guid NOT IN (SELECT guid FROM pages)
       UNION ALL SELECT guid FROM pages WHERE NOT isListed`,
      { revision },
    );
  }
}
