import type { Storage } from "../storage/storage.ts";

/** For each thing known of a Tiro page, when the call that gave it was sent. 0 is never. */
export interface PageReads {
  /** When the page last changed, as far as is known. A part that was read before then is out of date. */
  changedAt: number;
  summaryAt: number;
  rowAt: number;
  aliasesAt: number;
  linksAt: number;
  /** When its mentions were last known to be all there. */
  mentionsAt: number;
  /** When they were last all read. Finding only the new ones does not move this. */
  mentionsReadAt: number;
  /** A reading of its mentions that has not reached the end. */
  unfinished?: MentionReading;
}

export interface MentionReading {
  startedAt: number;
  count: number;
  /** Tiro's cursor for the rest. */
  cursor?: string;
}

/** How old a stored part is. */
export interface Age {
  /** When it was read. 0 for one that is missing, or known to be out of date. */
  readAt: number;
  /** When Tiro last showed that what it belongs to is still there, and has not changed. */
  confirmedAt: number;
}

/** A note, its summary, or a page's mentions, that holds a passage's text. */
export interface Holder extends Age {
  kind: "note" | "summary" | "page";
  guid: string;
}

const NEVER_READ: Readonly<PageReads> = {
  ...{ changedAt: 0, summaryAt: 0, rowAt: 0, aliasesAt: 0 },
  ...{ linksAt: 0, mentionsAt: 0, mentionsReadAt: 0 },
};
const TIMES = Object.keys(NEVER_READ) as Exclude<keyof PageReads, "unfinished">[];
const READ_NOTES = "listedNotes WHERE shownAs IS NOT NULL";

/** Whether what was read of a page at `time` shows it as it is now, as far as is known. */
export function isCurrent({ changedAt }: PageReads, time: number): boolean {
  return time > 0 && time >= changedAt;
}

/** When each part of a Tiro wiki was read. */
export class Reads {
  readonly #storage: Storage;

  constructor(storage: Storage) {
    this.#storage = storage;
  }

  of(page: string): Readonly<PageReads> {
    return this.#storage.recallOfPage(page, "reads", () => this.read(page));
  }

  /** `of`, for a page that is about to be written. */
  read(page: string): PageReads {
    const { db } = this.#storage;
    const row = db.get<Omit<PageReads, "unfinished"> & { unfinished: string | null }>(
      `SELECT ${TIMES}, unfinished FROM pageReads WHERE page = :page`,
      { page },
    );
    return { ...(row ?? NEVER_READ), unfinished: row?.unfinished ? db.parse(row.unfinished) : undefined };
  }

  /** What would confirm a passage's text, the cheapest first: its note, and then the least mentioned page. */
  holdersOf(passage: number): Holder[] {
    const columns = "h.guid, iif(isCurrent, readAt, 0) AS readAt, confirmedAt";
    return this.#storage.db.all(
      `SELECT kind, ${columns}, 1 AS rank FROM notesHolding h WHERE passage = :passage
       UNION ALL SELECT 'page', ${columns}, mentionRank FROM pagesHolding h CROSS JOIN pages USING (guid) WHERE passage = :passage
       ORDER BY rank DESC`,
      { passage },
    );
  }

  /** When the oldest part of any whole page, or the oldest note, was read. */
  oldest(of: "pages" | "notes"): number {
    const from = of === "pages" ? "pageReads WHERE readAt IS NOT NULL" : READ_NOTES;
    return this.#storage.db.column<number | null>(`SELECT min(readAt) FROM ${from}`)[0] ?? Infinity;
  }

  newest(): number {
    return this.#storage.db.number("SELECT max(readAt) FROM pageReads WHERE readAt IS NOT NULL");
  }

  /** How many whole pages and notes were read before `time`. */
  countBefore(time: number): number {
    return this.#storage.db.number(
      `SELECT (SELECT count(*) FROM pageReads WHERE readAt < :time) + (SELECT count(*) FROM ${READ_NOTES} AND readAt < :time)`,
      { time },
    );
  }

  /** The pages that were known before `time`, and whose row has not been seen since. */
  unseenSince(time: number): string[] {
    return this.#storage.db.column(
      `SELECT page FROM pageReads WHERE rowAt < :time
       AND NOT EXISTS (SELECT 1 FROM work WHERE kind = 'page' AND id = page AND addedAt >= :time)`,
      { time },
    );
  }

  /** Puts a page's parts out of date, though its row has not changed. */
  doubt(page: string, time: number): void {
    const old = this.read(page);
    if (time > old.changedAt) this.put(page, { ...old, changedAt: time }, old);
  }

  put(page: string, reads: PageReads, old: PageReads): void {
    const row = [page, ...TIMES.map((name) => reads[name]), reads.unfinished && JSON.stringify(reads.unfinished)];
    this.#storage.db.replace("pageReads", ["page", ...TIMES, "unfinished"], [row]);
    // Counts leave out the mentions that are out of date, so they change when those do.
    const hasReadOn = reads.mentionsAt !== old.mentionsAt || reads.unfinished !== old.unfinished;
    if (reads.changedAt !== old.changedAt || (old.mentionsAt < old.changedAt && hasReadOn)) this.#storage.change();
    this.#storage.forgetPage(page);
  }

  remove(page: string): void {
    this.#storage.db.run("DELETE FROM pageReads WHERE page = :page", { page });
    this.#storage.forgetPage(page);
  }
}
