import { current, currentNotes } from "./current.ts";
import { whereOf } from "./list.ts";
import type { Period } from "./model.ts";
import { IS_ATTENDEE } from "./pages.ts";
import { inPeriod, periodParameters } from "./period.ts";
import type { Storage } from "./storage/storage.ts";
import { foldName } from "./text/fold.ts";

export interface Count {
  value: string;
  count: number;
}

export interface Trend {
  page: string;
  count: number;
  countBefore: number;
}

const MINUTE_MS = 60_000;
const VOCABULARIES = {
  pageTypes: "SELECT pageType AS value, count(*) AS count FROM pages WHERE isListed GROUP BY 1",
  subtypes: `SELECT row ->> 'subtype' AS value, count(*) AS count FROM pages
             WHERE isListed AND subtypeKey IS NOT NULL GROUP BY 1`,
  linkTypes: "SELECT type AS value, count(*) AS count FROM links GROUP BY 1",
  tags: "SELECT min(value) AS value, count(DISTINCT noteId) AS count FROM labels WHERE kind = 'tag' GROUP BY name",
};

/** Figures about the wiki as a whole. Each is worked out once for a revision. */
export class Stats {
  readonly #storage: Storage;

  constructor(storage: Storage) {
    this.#storage = storage;
  }

  total(things: "pages" | "mentions" | "notes"): number {
    const storage = this.#storage;
    const from =
      things === "pages"
        ? "pages WHERE isListed"
        : things === "notes"
          ? currentNotes(storage)
          : current(storage, things);
    return storage.recall(`total ${things}`, () => storage.db.number(`SELECT count(*) FROM ${from}`));
  }

  /** How many of a folder's notes mention a page, or are a page that is mentioned. */
  connectedNotes(): number {
    return this.#storage.db.number(`SELECT count(*) FROM (
      SELECT path FROM notes WHERE noteId IN (SELECT noteId FROM mentions)
      UNION SELECT path FROM pages WHERE path IS NOT NULL AND EXISTS (SELECT 1 FROM mentions WHERE page = pages.guid))`);
  }

  /** The date of the oldest or the newest dated note or meeting. */
  date(end: "first" | "last"): string | undefined {
    const { db } = this.#storage;
    return this.#storage.recall(`date ${end}`, () => {
      const notes = currentNotes(this.#storage);
      const order = `WHERE recency < 1e16 ORDER BY recency ${end === "first" ? "DESC" : ""} LIMIT 1`;
      const note = db.get<{ date: string; time: number }>(
        `SELECT note ->> 'date' AS date, time FROM ${notes} ${order}`,
      );
      // A note has the date of its last meeting, and may hold earlier ones.
      const section = db.column<number>("SELECT min(time) FROM meetings WHERE participants IS NOT NULL")[0] ?? Infinity;
      return end === "first" && note && section < note.time ? new Date(section).toISOString() : note?.date;
    });
  }

  /** The values in use, most frequent first. */
  vocabulary(of: keyof typeof VOCABULARIES, limit: number): Count[] {
    return this.#storage.recall(`vocabulary ${of} ${limit}`, () =>
      this.#storage.db.all(`${VOCABULARIES[of]} ORDER BY 2 DESC, 1 LIMIT :limit`, { limit }),
    );
  }

  /** The time of the latest dated mention, not counting those still to come, such as a planned launch. */
  lastMentioned(): number | undefined {
    // Rounded up, so that the answer can be remembered for a minute.
    const now = Math.ceil(Date.now() / MINUTE_MS) * MINUTE_MS;
    const last = this.#lastMentionedBy(Number.MAX_SAFE_INTEGER);
    return last !== undefined && last > now ? this.#lastMentionedBy(now) : last;
  }

  #lastMentionedBy(end: number): number | undefined {
    const sql = `SELECT max(time) FROM ${current(this.#storage, "mentions")} WHERE isDated AND time <= :end`;
    const read = (): number | undefined => this.#storage.db.column<number | null>(sql, { end })[0] ?? undefined;
    return this.#storage.recall(`last mentioned ${end}`, read);
  }

  /**
   * The pages that more meetings mention in a period than in the equally long one before, the steepest rise first. People
   * and their employers that nobody wrote a page for come last.
   */
  trending(period: Required<Period>, subtype: string | undefined, limit: number): Trend[] {
    const { zone } = this.#storage;
    const [since, until] = [zone.startOf(period.since), zone.startOf(period.until)];
    const [isSince, isUntil] = inPeriod("m", period);
    return this.#storage.recall(`trending ${JSON.stringify([period, subtype, limit])}`, () =>
      this.#storage.db.all(
        `SELECT page, count, countBefore FROM (
           SELECT page, count(DISTINCT iif(${isSince}, meeting, NULL)) AS count,
                  count(DISTINCT iif(${isSince}, NULL, meeting)) AS countBefore
           FROM (SELECT page, time, day, noteId || ifnull(day, '') AS meeting FROM ${current(this.#storage, "mentions")}
                 WHERE isDated AND time >= :before) m
           WHERE ${isUntil} GROUP BY page)
         CROSS JOIN pages ON guid = page
         ${whereOf(["isListed", "count > countBefore", subtype !== undefined && "subtypeKey = :subtype"])}
         ORDER BY ${IS_ATTENDEE}, (count - countBefore) / sqrt(countBefore + 1) DESC, count DESC, sortKey LIMIT :limit`,
        { ...periodParameters(period, zone), before: 2 * since - until, subtype: subtype && foldName(subtype), limit },
      ),
    );
  }
}
