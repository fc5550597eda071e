import type { When } from "../primitives/time-zone.ts";
import { type LocalList, sqlList, whereOf } from "./list.ts";
import { type Mention, type Period, ROLE } from "./model.ts";
import { inPeriod, periodParameters } from "./period.ts";
import { byPosition } from "./position.ts";
import type { Storage } from "./storage/storage.ts";

export type MentionOrder = "NEWEST" | "OLDEST";

export interface MentionFilter extends Period {
  orderBy: MentionOrder | "SOURCE";
  /** Properties come last. */
  isProseFirst?: boolean;
  /** Passages that also name this page come first. */
  preferWith?: string;
  /** Only mentions that a reading from Tiro has held, which began at or after this time. */
  seenSince?: number;
}

/** A mention as it is written. The table's definition explains the further columns. */
export interface StoredMention extends Omit<Mention, "text"> {
  text: string | null;
  time: number;
  /** As its passage's, if it is dated. */
  day: string | null;
  sortKey: string;
  revision: number;
  isFirstRead: boolean;
  position: number | null;
  seenAt: number | null;
}

export const MENTION_COLUMNS = `m.guid, m.page, m.noteId, m.passage, m.kind, ifnull(m.text, p.text) AS text, createdAt, isDated,
  confidence, paragraphId, paragraphUuid, sourceUserId`;
export const MENTIONS = "mentions m LEFT JOIN passages p ON p.id = m.passage";

const WRITTEN = [
  ...["guid", "page", "noteId", "passage", "kind", "createdAt", "time", "day", "isDated", "sortKey", "revision"],
  ...["isFirstRead", "position", "seenAt", "confidence", "paragraphId", "paragraphUuid", "sourceUserId", "text"],
] as (keyof StoredMention)[];

/** A file's time is not when something was said, so undated mentions come last. */
const ORDERS = {
  NEWEST: ["-m.isDated", "-m.time", "sortKey"],
  OLDEST: ["-m.isDated", "m.time", "sortKey"],
  SOURCE: ["position", "m.guid"],
};

/** The binding's rows are dictionaries, which are slow to read from, and they hold their sort keys too. */
function toMention(row: Mention): Mention {
  const { guid, page, noteId, passage, kind, text, createdAt, isDated } = row;
  const { confidence, paragraphId, paragraphUuid, sourceUserId } = row;
  return {
    guid,
    page,
    noteId,
    passage,
    kind,
    text,
    createdAt,
    isDated,
    confidence,
    paragraphId,
    paragraphUuid,
    sourceUserId,
  };
}

export class Mentions {
  readonly #storage: Storage;

  constructor(storage: Storage) {
    this.#storage = storage;
  }

  of(page: string, filter: MentionFilter): LocalList<Mention> {
    const storage = this.#storage;
    const { since, until, orderBy, isProseFirst, preferWith, seenSince } = filter;
    const name = `mentions ${orderBy} ${since ?? ""} ${until ?? ""} ${isProseFirst ? "p" : ""} ${seenSince ?? ""} `;
    const list = sqlList(
      storage.db,
      (key, read) =>
        preferWith === undefined
          ? storage.recallOfPage(page, name + key, read)
          : storage.recall(name + JSON.stringify([key, page, preferWith]), read),
      () => ({
        select: MENTION_COLUMNS,
        from: MENTIONS,
        where: [
          "m.page = :page",
          orderBy === "SOURCE" && "position IS NOT NULL",
          ...inPeriod("m", filter),
          seenSince !== undefined && "seenAt >= :seenSince",
        ],
        order: [
          isProseFirst && "(p.kind = 'PROPERTY')",
          preferWith !== undefined &&
            `(NOT EXISTS (SELECT 1 FROM subjects s
                          WHERE s.passage = m.passage AND s.page = :preferWith AND roles & ${ROLE.named}))`,
          ...ORDERS[orderBy],
        ].filter((term) => typeof term === "string"),
        parameters: { page, preferWith, seenSince, ...periodParameters(filter, storage.zone) },
        toItem: toMention,
      }),
    );
    const isByPosition = orderBy === "SOURCE" && !isProseFirst && preferWith === undefined;
    return isByPosition ? byPosition(list, (guid) => this.#positionOf(page, guid, seenSince ?? 0)) : list;
  }

  /** The ids of the notes that mention every one of `pages` at or after `since`, newest first. */
  sharedNotes(pages: string[], since?: When): LocalList<string> {
    const name = `shared ${since} ${JSON.stringify(pages)}`;
    return sqlList(
      this.#storage.db,
      (key, read) => this.#storage.recall(name + key, read),
      () => ({
        select: "noteId",
        from: `(SELECT noteId, max(iif(isDated, time, time - 1e15)) AS latest FROM mentions m
                ${whereOf(["page IN (SELECT value FROM json_each(:pages))", ...inPeriod("m", { since })])}
                GROUP BY noteId HAVING count(DISTINCT page) = :count)`,
        where: [],
        order: ["-latest", "noteId"],
        parameters: { pages, count: pages.length, ...periodParameters({ since }, this.#storage.zone) },
        toItem: ({ noteId }: { noteId: string }) => noteId,
      }),
    );
  }

  /**
   * The mentions of `pages` in one note, a page at a time. With `perPage`, that many of each page's, taking first the
   * passages that name the most of those pages, and prose before properties.
   */
  inNote(noteId: string, pages: string[], since?: When, perPage?: number): Mention[] {
    const own = "m.position, m.time DESC, m.sortKey";
    const shared = `(SELECT count(*) FROM subjects s WHERE s.passage = m.passage AND roles & ${ROLE.named}
                       AND s.page IN (SELECT value FROM json_each(:pages)))`;
    return this.#storage.db.all(
      `SELECT * FROM (
         SELECT ${MENTION_COLUMNS}, given.key AS place,
           row_number() OVER (PARTITION BY m.page ORDER BY ${perPage ? `${shared} DESC, p.kind = 'PROPERTY', ${own}` : own}) AS nth
         FROM passages p CROSS JOIN mentions m ON m.passage = p.id CROSS JOIN json_each(:pages) given ON given.value = m.page
         ${whereOf(["p.noteId = :noteId", ...inPeriod("m", { since })])})
       WHERE nth <= :perPage ORDER BY place, nth`,
      { noteId, pages, perPage: perPage ?? Infinity, ...periodParameters({ since }, this.#storage.zone) },
    );
  }

  /** The texts of a page's earliest mentions that hold one of these phrases, which are in lower case. */
  holding(page: string, phrases: string[], limit: number): string[] {
    return this.#storage.db.column(
      `SELECT p.text FROM ${MENTIONS} WHERE m.page = :page
         AND EXISTS (SELECT 1 FROM json_each(:phrases) j WHERE instr(lower(p.text), j.value))
       ORDER BY p.recency = 1e16, p.time, sortKey LIMIT :limit`,
      { page, phrases, limit },
    );
  }

  /** How many mentions a page has, and the times of the first and the last. */
  tally(page: string): { count: number; first: number | null; last: number | null } {
    const sql = "SELECT count(*) AS count, min(time) AS first, max(time) AS last FROM mentions WHERE page = :page";
    return this.#storage.db.get(sql, { page }) ?? { count: 0, first: null, last: null };
  }

  /** Where Tiro's own order has a page's mention, if a reading that began at or after `seenSince` held it. */
  #positionOf(page: string, guid: string, seenSince: number): number | undefined {
    return this.#storage.db.column<number>(
      "SELECT position FROM mentions WHERE page = :page AND guid = :guid AND position IS NOT NULL AND seenAt >= :seenSince",
      { page, guid, seenSince },
    )[0];
  }

  /** Those of `guids` that a Tiro page has. */
  held(page: string, guids: string[]): StoredMention[] {
    return this.#storage.db.all(
      `SELECT ${WRITTEN} FROM mentions
       WHERE page = :page AND guid IN (SELECT value FROM json_each(:guids)) AND position IS NOT NULL`,
      { page, guids },
    );
  }

  /** The longest text among a Tiro passage's mentions, if it has any. */
  longestIn(passage: number): string | undefined {
    const sql = "SELECT text FROM mentions WHERE passage = :passage ORDER BY length(text) DESC, text LIMIT 1";
    return this.#storage.db.column<string>(sql, { passage })[0];
  }

  /** The date of a note's first mention, if it has any. */
  firstDateIn(noteId: string): string | undefined {
    return this.#storage.db.column<string>(
      `SELECT createdAt FROM passages p CROSS JOIN mentions m ON m.passage = p.id WHERE p.noteId = :noteId
       ORDER BY m.time LIMIT 1`,
      { noteId },
    )[0];
  }

  ofNote(noteId: string): (Mention & Pick<StoredMention, "revision" | "isFirstRead">)[] {
    return this.#storage.db.all(
      `SELECT ${MENTION_COLUMNS}, revision, isFirstRead FROM passages p CROSS JOIN mentions m ON m.passage = p.id
       WHERE p.noteId = :noteId ORDER BY m.id`,
      { noteId },
    );
  }

  /** A Tiro mention takes the place of one with the same page and guid. */
  put(mentions: StoredMention[]): void {
    const rows = mentions.map((mention) => WRITTEN.map((column) => mention[column]));
    this.#storage.db.put("mentions", WRITTEN, rows);
    for (const page of new Set(mentions.map((mention) => mention.page))) this.#storage.forgetPage(page);
  }

  /** Has none of a page's mentions count as seen after `time`. */
  age(page: string, time: number): void {
    this.#storage.db.run("UPDATE mentions SET seenAt = min(seenAt, :time) WHERE page = :page", { page, time });
  }

  /** Has a Tiro mention lead to another passage of its note. */
  move({ page, guid }: Mention, passage: number): void {
    const sql = "UPDATE mentions SET passage = :passage WHERE page = :page AND guid = :guid AND position IS NOT NULL";
    this.#storage.db.run(sql, { page, guid, passage });
    this.#storage.forgetPage(page);
  }

  /** Moves the page's mentions that a reading has not reached behind the `count` that it has. */
  shiftUnseen(page: string, seenSince: number, count: number): void {
    this.#storage.db.run(
      `UPDATE mentions SET position = position + :count
         - (SELECT min(position) FROM mentions WHERE page = :page AND seenAt < :seenSince)
       WHERE page = :page AND seenAt < :seenSince`,
      { page, seenSince, count },
    );
    this.#storage.change();
    this.#storage.forgetPage(page);
  }

  /** Removes the page's mentions that no reading has held since then, and gives their passages. */
  removeUnseen(page: string, seenSince: number): number[] {
    const sql = "DELETE FROM mentions WHERE page = :page AND seenAt < :seenSince RETURNING passage";
    const passages = this.#storage.db.column<number>(sql, { page, seenSince });
    if (passages.length > 0) this.#storage.change();
    this.#storage.forgetPage(page);
    return passages;
  }
}
