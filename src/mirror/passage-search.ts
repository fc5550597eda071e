import { current } from "./current.ts";
import { type Key, type LocalList, sqlList, whereOf } from "./list.ts";
import { type Passage, ROLE } from "./model.ts";
import { IS_ATTENDEE } from "./pages.ts";

import { type PassageFilter, type Selection, selectionOf } from "./passage-filter.ts";
import type { Passages } from "./passages.ts";
import type { Storage } from "./storage/storage.ts";
import { foldName, foldText } from "./text/fold.ts";

export type PassageOrder = "RELEVANCE" | "NEWEST" | "OLDEST" | "AS_WRITTEN" | "BACKWARD";
export type PageRole = "ANY" | "MENTIONED" | "SPEAKER" | "PARTICIPANT";
export type TimeUnit = "DAY" | "WEEK" | "MONTH" | "YEAR";

export interface PageCount {
  page: string;
  count: number;
  /** The id of the latest of those passages. */
  latest: number;
  /** How many pages there are in all. */
  total: number;
}

export interface PeriodCount {
  start: number;
  count: number;
  noteCount: number;
}

/** Ties are broken by what every mirror of a wiki agrees on, so that any replica can go on from a cursor. */
const IN_NOTE = ["p.noteId", "p.ordinal", "p.guid"];
const ORDERS: Record<PassageOrder, string[]> = {
  /** After the score. */
  RELEVANCE: ["p.recency", ...IN_NOTE],
  NEWEST: ["p.recency", ...IN_NOTE],
  OLDEST: ["ifnull(p.time, 1e16)", ...IN_NOTE],
  AS_WRITTEN: ["p.ordinal", "p.guid"],
  BACKWARD: ["-p.ordinal"],
};

const ROLES: Record<PageRole, number> = {
  ANY: ROLE.discussed | ROLE.speaker,
  MENTIONED: ROLE.discussed,
  SPEAKER: ROLE.speaker,
  PARTICIPANT: ROLE.participant,
};
/** SQLite's modifiers that lead from a day to the start of its period. Weeks start on Monday. */
const STARTS: Record<TimeUnit, string> = {
  DAY: "'start of day'",
  WEEK: "'start of day', '-6 days', 'weekday 1'",
  MONTH: "'start of month'",
  YEAR: "'start of year'",
};

/** The passages that pass a filter, and two views of them: the pages in them, and their timeline. */
export class PassageSearch {
  readonly #storage: Storage;
  readonly #passages: Passages;

  constructor(storage: Storage, passages: Passages) {
    this.#storage = storage;
    this.#passages = passages;
    const headingsOf = (json: string): string => storage.db.parse<string[]>(json).join("\n");
    storage.db.define("headingHolds", (json, part) => Number(foldText(headingsOf(json)).includes(part)));
    storage.db.define("dayOf", (time) => storage.zone.dayOf(Number(time)));
  }

  /** Its items include passages that are out of date, which the caller must confirm. Its count leaves them out. */
  list(filter: PassageFilter, order: PassageOrder): LocalList<Passage> {
    const name = `passages ${order} ${JSON.stringify(filter)}`;
    // Only ids are sorted, so that the text of a passage that does not make the list is never read.
    const ids = sqlList(
      this.#storage.db,
      (key, read) => this.#storage.recall(name + key, read),
      () => {
        const { id, score, ...selection } = selectionOf(filter, "passages", this.#storage.zone);
        const terms = order === "RELEVANCE" ? [score, ...ORDERS[order]] : ORDERS[order];
        return { ...selection, select: `${id} AS id`, order: terms, toItem: (row: { id: number }) => row.id };
      },
    );
    return {
      count: () => this.count(filter),
      read: (after, limit) => {
        const entries = ids.read(after && order === "RELEVANCE" ? this.#rescored(filter, after) : after, limit);
        const passages = new Map(this.#passages.get(entries.map(({ item }) => item)).map((one) => [one.id, one]));
        return entries.flatMap(({ item, key }) =>
          passages.has(item) ? { item: passages.get(item) as Passage, key } : [],
        );
      },
    };
  }

  count(filter: PassageFilter): number {
    return this.#storage.recall(`count ${JSON.stringify(filter)}`, () => {
      const { from, where, parameters } = this.#current(filter);
      return this.#storage.db.number(`SELECT count(*) FROM ${from} ${whereOf(where)}`, parameters);
    });
  }

  /** The names that Tiro gives its speakers. A folder's passages are not gone through for them. */
  speakerNames(): string[] {
    const sql =
      "SELECT DISTINCT speakerName FROM passages WHERE EXISTS (SELECT 1 FROM listedNotes) AND speakerName IS NOT NULL";
    return this.#storage.recall("speaker names", () => this.#storage.db.column(sql));
  }

  /** The pages in the passages, by count, less those that the filter asks about. Attendance is counted in meetings. */
  pages(filter: PassageFilter, role: PageRole, subtype: string | undefined, limit: number): PageCount[] {
    return this.#storage.recall(`counts ${JSON.stringify([filter, role, subtype, limit])}`, () => {
      const { from, where, parameters } = this.#current(filter);
      // On Tiro, who spoke and who came are known from the note routes alone.
      const roles = ROLES[role] & (filter.origin === "mentions" ? ROLE.discussed : ~0);
      // Beside a lone min(), SQLite takes a bare column from the row that has the minimum.
      return this.#storage.db.all<PageCount>(
        `SELECT page, count, latest, count(*) OVER () AS total FROM (
           SELECT s.page, count(${role === "PARTICIPANT" ? "DISTINCT p.noteId || ifnull(p.time, '')" : "*"}) AS count, p.id AS latest, min(p.recency)
           FROM ${from} CROSS JOIN subjects s ON s.passage = p.id ${whereOf([...where, "s.roles & :roles"])} GROUP BY +s.page)
         CROSS JOIN pages ON guid = page
         WHERE isListed AND (:subtype IS NULL OR subtypeKey = :subtype) AND page NOT IN (SELECT value FROM json_each(:about))
         ORDER BY ${filter.meeting ? `${IS_ATTENDEE},` : ""} count DESC, sortKey LIMIT :limit`,
        { ...parameters, roles, subtype: subtype && foldName(subtype), limit },
      );
    });
  }

  /** The latest `limit` periods that have a passage, newest first. */
  periods(filter: PassageFilter, unit: TimeUnit, limit: number): PeriodCount[] {
    return this.#storage.recall(`periods ${JSON.stringify([filter, unit, limit])}`, () => {
      const { from, where, parameters } = this.#current(filter);
      // Passages are counted by note first, since working out a period is the dear part.
      return this.#storage.db.all<PeriodCount>(
        `SELECT unixepoch(ifnull(day, dayOf(time)), ${STARTS[unit]}) * 1000.0 AS start,
                sum(count) AS count, count(DISTINCT noteId) AS noteCount
         FROM (SELECT p.time, p.day, p.noteId, count(*) AS count FROM ${from} ${whereOf([...where, "p.time IS NOT NULL"])}
               GROUP BY +p.time, +p.noteId)
         GROUP BY start HAVING start IS NOT NULL ORDER BY start DESC LIMIT :limit`,
        { ...parameters, limit },
      );
    });
  }

  #current(filter: PassageFilter): Selection {
    return selectionOf(filter, current(this.#storage, "passages"), this.#storage.zone);
  }

  /** Any write shifts every score a little, so a cursor goes on from its passage's score as it is now. */
  #rescored({ terms }: PassageFilter, after: Key): Key {
    const { id, score, from, where, parameters } = selectionOf({ terms }, "passages", this.#storage.zone);
    const isCursor = `${id} = (SELECT id FROM passages WHERE noteId = :note AND guid = :guid)`;
    const [now] = this.#storage.db.column<number>(`SELECT ${score} FROM ${from} ${whereOf([...where, isCursor])}`, {
      ...parameters,
      note: after.at(-3),
      guid: after.at(-1),
    });
    return now === undefined ? after : after.with(0, now);
  }
}
