import type { TimeZone } from "../primitives/time-zone.ts";
import type { Provenance } from "./current.ts";
import type { Query } from "./list.ts";
import type { FolderFilter, Person } from "./model.ts";
import { type PassageKind, type Period, ROLE } from "./model.ts";
import { isUnder } from "./pages.ts";
import { inPeriod, nearPeriod, periodParameters, UNDATED } from "./period.ts";
import { foldText } from "./text/fold.ts";
import { matchExpression, type Term } from "./text/search.ts";

export interface PassageFilter extends Period, FolderFilter {
  terms?: Term[];
  /** The guids of pages that it must all name, or lie under. */
  about?: string[];
  /** The guid of the speaker's page, or else the spellings of the name of one who has none. */
  speaker?: string;
  speakerNames?: string[];
  kind?: PassageKind;
  owner?: Person;
  isInferred?: boolean;
  /** The guid of its meeting. */
  meeting?: string;
  noteId?: string;
  /** Text that a heading above it, or the heading that it is, must contain. */
  heading?: string;
  origin?: Provenance;
  /** An FTS5 query that it must match. Unlike `terms`, it does not rank. */
  anyOf?: string;
  /** It has no known speaker, and opens with one of these and a colon. */
  labels?: string[];
  isUndated?: boolean;
}

/**
 * A heading, a property, or a short line that is no sentence and that nobody said, such as an item of an agenda. These
 * are so short that BM25 would rank them above all that was said about them.
 */
export const IS_BARE = `(p.kind IN ('HEADING', 'PROPERTY') OR p.kind = 'TEXT' AND p.speaker IS NULL AND p.line IS NOT NULL
  AND octet_length(p.text) < 120 AND p.text NOT GLOB '*[.!?。！？]' AND p.text NOT GLOB '*[.!?:。：] *[a-z]*')`;

/** The passages that pass a filter, as parts of a statement in which they are `p`. */
export interface Selection extends Pick<Query<never, never>, "from" | "where" | "parameters"> {
  /** A passage's id. Under a search it needs no lookup of the passage itself. */
  id: string;
  /** How well it matches the filter's words. Lower is better. */
  score: string;
}

/** `table` is `passages`, or a view of it. */
export function selectionOf(filter: PassageFilter, table: string, zone: TimeZone): Selection {
  const { terms = [], about = [], speaker, kind, under, noteId, heading, origin } = filter;
  const { anyOf, labels, isUndated, owner, isInferred, meeting, speakerNames, among } = filter;
  const whole = terms.filter(({ words, isPrefix }) => words.length > 0 && !isPrefix);
  const [prefixes, literals] = [terms.filter(({ isPrefix }) => isPrefix), terms.flatMap((term) => term.literals)];
  const index = whole.length > 0 ? "passageText" : prefixes.length > 0 && "passageWords";
  // Under a search the text index leads. A "+" keeps SQLite from using another, and searching once for each of its rows.
  const p = index ? "+p" : "p";
  const id = index ? `${index}.rowid` : "p.id";
  const isAmong = (page: string, roles: number): string =>
    `${p}.id IN (SELECT passage FROM subjects WHERE page = ${page} AND roles & ${roles})`;
  // SQLite drops a LEFT JOIN that no column is taken from. A view must be joined, or it would hide nothing.
  const join = table === "passages" ? "LEFT JOIN" : "CROSS JOIN";
  return {
    id,
    // A word of the passage itself counts for more than one in a heading above it.
    score: index ? `bm25(${index}, 1, 0.3, 0.1) * iif(${IS_BARE}, 0.1, 1)` : "0.0",
    from: index ? `${index} ${join} ${table} p ON p.id = ${id}` : `${table} p`,
    where: [
      whole.length > 0 && "passageText MATCH :whole",
      prefixes.length > 0 &&
        (whole.length > 0 ? `+${id} IN (SELECT rowid FROM passageWords(:prefixes))` : "passageWords MATCH :prefixes"),
      ...literals.map(
        (_, nth) =>
          `instr(lower(p.text || ' ' || ifnull((SELECT group_concat(value, ' ') FROM json_each(p.headings)), '')), :literals ->> ${nth})`,
      ),
      anyOf !== undefined && `${index ? "+" : ""}${id} IN (SELECT rowid FROM passageText(:anyOf))`,
      labels !== undefined &&
        "p.speaker IS NULL AND substr(p.text, 1, instr(replace(p.text, '：', ':'), ':') - 1) COLLATE NOCASE IN (SELECT value FROM json_each(:labels))",
      isUndated === true && `${p}.${UNDATED}`,
      ...about.map((_, nth) => isAmong(`:about ->> ${nth}`, ROLE.named | ROLE.above)),
      speaker !== undefined && isAmong(":speaker", ROLE.speaker),
      kind !== undefined && "p.kind = :kind",
      owner !== undefined &&
        `p.kind <> 'TEXT' AND ${p}.id IN (SELECT passage FROM outcomes, json_each(owners) j
           WHERE j.value COLLATE NOCASE IN (SELECT value FROM json_each(:owner)))`,
      isInferred !== undefined &&
        `${isInferred ? "" : "NOT"} (p.kind <> 'TEXT' AND ${p}.id IN (SELECT passage FROM outcomes WHERE isInferred))`,
      meeting !== undefined &&
        `${p}.id IN (SELECT id FROM meetings m CROSS JOIN passages q
           ON q.noteId = m.noteId AND q.ordinal BETWEEN m.first AND m.last WHERE m.guid = :meeting)`,
      noteId !== undefined && "p.noteId = :noteId",
      under !== undefined && `${p}.noteId IN (SELECT noteId FROM notes WHERE ${isUnder("path")})`,
      nearPeriod(p, filter),
      ...inPeriod("p", filter),
      origin !== undefined && `p.isFromNote = ${Number(origin === "notes")}`,
      speakerNames !== undefined && "p.speakerName IN (SELECT value FROM json_each(:speakerNames))",
      // Who spoke, and so whose a task is, comes from the note routes, whatever the text does.
      origin === "mentions" && (speaker ?? speakerNames ?? owner) !== undefined && "false",
      among !== undefined && `${p}.noteId IN (SELECT value FROM json_each(:among))`,
      heading !== undefined &&
        "headingHolds(iif(p.kind = 'HEADING', json_insert(p.headings, '$[#]', p.text), p.headings), :heading)",
    ],
    parameters: {
      ...{ about, speaker, kind, under, noteId, literals, anyOf, labels, meeting, speakerNames, among },
      owner: owner?.names,
      ...periodParameters(filter, zone),
      whole: matchExpression(whole),
      prefixes: matchExpression(prefixes),
      heading: heading && foldText(heading),
    },
  };
}
