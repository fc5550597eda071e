import type { Query } from "./list.ts";
import { type PassageKind, type Period, ROLE } from "./model.ts";
import { isUnder } from "./pages.ts";
import { foldText } from "./text/fold.ts";
import { matchExpression, type Term } from "./text/search.ts";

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

/** The passages that pass a filter, as parts of a statement in which they are `p`. */
export interface Selection extends Pick<Query<never, never>, "from" | "where" | "parameters"> {
  /** A passage's id. Under a search it needs no lookup of the passage itself. */
  id: string;
  /** How well it matches the filter's words. Lower is better. */
  score: string;
}

/** `table` is `passages`, or a view of it. */
export function selectionOf(filter: PassageFilter, table: string): Selection {
  const { terms = [], about = [], speaker, kind, under, noteId, heading, since, until, isMentionsOnly } = filter;
  const [whole, prefixes] = [terms.filter(({ isPrefix }) => !isPrefix), terms.filter(({ isPrefix }) => isPrefix)];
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
    // A word of the passage itself counts for more than one in a heading above it. Headings and properties count least,
    // since they are so short that BM25 would rank them above all that was said.
    score: index ? `bm25(${index}, 1, 0.3, 0.1)` : "0.0",
    from: index ? `${index} ${join} ${table} p ON p.id = ${id}` : `${table} p`,
    where: [
      whole.length > 0 && "passageText MATCH :whole",
      prefixes.length > 0 &&
        (whole.length > 0 ? `+${id} IN (SELECT rowid FROM passageWords(:prefixes))` : "passageWords MATCH :prefixes"),
      ...about.map((_, nth) => isAmong(`:about ->> ${nth}`, ROLE.named | ROLE.above)),
      speaker !== undefined && isAmong(":speaker", ROLE.speaker),
      kind !== undefined && "p.kind = :kind",
      noteId !== undefined && "p.noteId = :noteId",
      under !== undefined && `${p}.noteId IN (SELECT noteId FROM notes WHERE ${isUnder("path")})`,
      since !== undefined && `${p}.recency <= -:since`,
      until !== undefined && "p.time < :until",
      isMentionsOnly === true && "NOT p.isFromNote",
      heading !== undefined &&
        "headingHolds(iif(p.kind = 'HEADING', json_insert(p.headings, '$[#]', p.text), p.headings), :heading)",
    ],
    parameters: {
      ...{ about, speaker, kind, under, noteId, since, until },
      whole: matchExpression(whole),
      prefixes: matchExpression(prefixes),
      heading: heading && foldText(heading),
    },
  };
}
