import { type Key, type LocalList, type Query, sqlList, whereOf } from "./list.ts";
import { type Passage, type PassageKind, type Period, ROLE } from "./model.ts";
import { isUnder } from "./pages.ts";
import type { Passages } from "./passages.ts";
import type { Storage } from "./storage/storage.ts";
import { foldName, foldText } from "./text/fold.ts";
import { hasPrefix, matchExpression, prefixesOf, type Term } from "./text/search.ts";

export interface PassageFilter extends Period {
  terms?: Term[];
  /** The guids of pages that it must all name, or lie under. */
  about?: string[];
  speaker?: string;
  kind?: PassageKind;
  /** The path of a folder that its note lies under. */
  under?: string;
  noteId?: string;
  /** Text that a heading above it, or the heading that it is, must contain. */
  heading?: string;
  /** Leaves out what came from Tiro's note routes. */
  isMentionsOnly?: boolean;
}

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

/**
 * A word in the passage itself counts for more than one in a heading above it. Headings and properties count least,
 * since they are so short that BM25 would rank them above all that was said.
 */
const SCORE = "bm25(passageText, 1, 0.3, 0.1)";
const ORDERS: Record<PassageOrder, string[]> = {
  RELEVANCE: [SCORE, "passageText.rowid"],
  NEWEST: ["p.recency", "p.noteId", "p.ordinal", "p.id"],
  OLDEST: ["ifnull(p.time, 1e16)", "p.noteId", "p.ordinal", "p.id"],
  AS_WRITTEN: ["p.ordinal", "p.guid"],
  BACKWARD: ["-p.ordinal"],
};
const ROLES: Record<PageRole, number> = {
  ANY: ROLE.discussed | ROLE.speaker,
  MENTIONED: ROLE.discussed,
  SPEAKER: ROLE.speaker,
  PARTICIPANT: ROLE.participant,
};
/** SQLite's modifiers that lead from a moment to the start of its period. Weeks start on Monday. */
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
    storage.db.define("hasPrefix", hasPrefix);
    storage.db.define("headingHasPrefix", (json, prefix) => hasPrefix(headingsOf(json), prefix));
    storage.db.define("headingHolds", (json, part) => foldText(headingsOf(json)).includes(part));
  }

  list(filter: PassageFilter, order: PassageOrder): LocalList<Passage> {
    const name = `passages ${order} ${JSON.stringify(filter)}`;
    // Only ids are sorted, so that the text of a passage that does not make the list is never read.
    const ids = sqlList(
      this.#storage.db,
      (key, read) => this.#storage.recall(name + key, read),
      () => ({ ...selectionOf(filter), order: ORDERS[order], toItem: ({ id }: { id: number }) => id }),
    );
    return {
      count: ids.count,
      read: (after, limit) => {
        const entries = ids.read(after && order === "RELEVANCE" ? this.#rescored(filter, after) : after, limit);
        const passages = new Map(this.#passages.get(entries.map(({ item }) => item)).map((one) => [one.id, one]));
        return entries.flatMap(({ item, key }) =>
          passages.has(item) ? { item: passages.get(item) as Passage, key } : [],
        );
      },
    };
  }

  /** The pages in the passages, by count, less those that the filter asks about. Attendance is counted in notes. */
  pages(filter: PassageFilter, role: PageRole, subtype: string | undefined, limit: number): PageCount[] {
    return this.#storage.recall(`counts ${JSON.stringify([filter, role, subtype, limit])}`, () => {
      const { from, where, parameters } = selectionOf(filter);
      // Beside a lone min(), SQLite takes a bare column from the row that has the minimum.
      return this.#storage.db.all<PageCount>(
        `SELECT page, count, latest, count(*) OVER () AS total FROM (
           SELECT s.page, count(${role === "PARTICIPANT" ? "DISTINCT p.noteId" : "*"}) AS count, p.id AS latest, min(p.recency)
           FROM ${from} CROSS JOIN subjects s ON s.passage = p.id ${whereOf([...where, "s.roles & :roles"])} GROUP BY +s.page)
         CROSS JOIN pages ON guid = page
         WHERE isListed AND (:subtype IS NULL OR subtypeKey = :subtype) AND page NOT IN (SELECT value FROM json_each(:about))
         ORDER BY count DESC, sortKey LIMIT :limit`,
        { ...parameters, roles: ROLES[role], subtype: subtype && foldName(subtype), limit },
      );
    });
  }

  /** The latest `limit` periods that have a passage, newest first. */
  periods(filter: PassageFilter, unit: TimeUnit, limit: number): PeriodCount[] {
    return this.#storage.recall(`periods ${JSON.stringify([filter, unit, limit])}`, () => {
      const { from, where, parameters } = selectionOf(filter);
      // Passages are counted by note first, since working out a period is the dear part.
      return this.#storage.db.all<PeriodCount>(
        `SELECT unixepoch(time / 1000.0, 'unixepoch', ${STARTS[unit]}) * 1000.0 AS start,
                sum(count) AS count, count(DISTINCT noteId) AS noteCount
         FROM (SELECT p.time, p.noteId, count(*) AS count FROM ${from} ${whereOf([...where, "p.time IS NOT NULL"])}
               GROUP BY +p.time, +p.noteId)
         GROUP BY start HAVING start IS NOT NULL ORDER BY start DESC LIMIT :limit`,
        { ...parameters, limit },
      );
    });
  }

  /** Any write shifts every score a little, so a cursor goes on from its passage's score as it is now. */
  #rescored({ terms = [] }: PassageFilter, after: Key): Key {
    const [score] = this.#storage.db.column<number>(
      `SELECT ${SCORE} FROM passageText WHERE passageText MATCH :match AND rowid = :id`,
      { match: matchExpression(terms), id: after[1] },
    );
    return score === undefined ? after : [score, ...after.slice(1)];
  }
}

function selectionOf(filter: PassageFilter): Pick<Query<never, never>, "select" | "from" | "where" | "parameters"> {
  const { terms, about = [], speaker, kind, under, noteId, heading, since, until, isMentionsOnly } = filter;
  const prefixes = prefixesOf(terms ?? []);
  // Under a search, the text index leads: the "+" keeps SQLite from searching once for each of a page's passages.
  const isAmong = (page: string, roles: number): string =>
    `${terms ? "+" : ""}p.id IN (SELECT passage FROM subjects WHERE page = ${page} AND roles & ${roles})`;
  return {
    select: `${terms ? "passageText.rowid" : "p.id"} AS id`,
    from: terms ? "passageText LEFT JOIN passages p ON p.id = passageText.rowid" : "passages p",
    where: [
      terms !== undefined && "passageText MATCH :match",
      ...about.map((_, index) => isAmong(`:about ->> ${index}`, ROLE.named | ROLE.above)),
      speaker !== undefined && isAmong(":speaker", ROLE.speaker),
      kind !== undefined && "p.kind = :kind",
      noteId !== undefined && "p.noteId = :noteId",
      under !== undefined && `${terms ? "+" : ""}p.noteId IN (SELECT noteId FROM notes WHERE ${isUnder("path")})`,
      since !== undefined && `${terms ? "+" : ""}p.recency <= -:since`,
      until !== undefined && "p.time < :until",
      isMentionsOnly === true && "NOT p.isFromNote",
      heading !== undefined &&
        "headingHolds(iif(p.kind = 'HEADING', json_insert(p.headings, '$[#]', p.text), p.headings), :heading)",
      ...prefixes.map(
        (_, index) =>
          `(hasPrefix(p.text, :prefixes ->> ${index}) OR headingHasPrefix(p.headings, :prefixes ->> ${index}))`,
      ),
    ],
    parameters: {
      ...{ about, speaker, kind, under, noteId, since, until, prefixes },
      match: terms && matchExpression(terms),
      heading: heading && foldText(heading),
    },
  };
}
