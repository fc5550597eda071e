import type { PageFilter } from "../mirror/pages.ts";

/** What a question needs the mirror to hold before it reads there. */
export type Need =
  /** A page's name and counts. `via` is a page that it is linked with, which helps to name many pages in one call. */
  | { kind: "summary"; page: string; via?: string }
  | { kind: "row" | "aliases" | "links"; page: string }
  /** All of a page's mentions, or the `first` so many in the source's own order. */
  | { kind: "mentions"; page: string; first?: number }
  /** The row of every page that passes the filter. */
  | { kind: "rows"; filter: PageFilter }
  /** The pages that have this name, guid or alias. */
  | { kind: "name"; name: string }
  /** The pages within so many links of one, and the links among them. */
  | { kind: "around"; page: string; hops: number }
  /** These pages, and the links among them. */
  | { kind: "among"; pages: string[] }
  /** The text of the passage with this id. */
  | { kind: "text"; passage: number }
  /** What Tiro tells of notes outside the wiki: their titles, their participants and their other paragraphs. */
  | { kind: "noteDetails" }
  /** Everything, of any age. The source waits a little for that, and then fails unless a partial answer will do. */
  | { kind: "whole"; isPartial: boolean }
  /** Everything, and nothing older than `--max-age`, however long that takes. */
  | { kind: "renewal" }
  /** Only that the wiki is open. */
  | { kind: "access" }
  /** That the wiki is open, and that deletions will come to light. */
  | { kind: "changes" };

/** For a need that was met by fetching only some rows. The mirror may hold others, which must not be served. */
export interface Subset {
  /** The pages or mentions that count are those that the source has given since this time. */
  seenSince?: number;
  /** The guids of the links that count, in the source's order. */
  links?: string[];
  /** The source may have left some out. */
  isCapped?: boolean;
}

export const ALL_ROWS: Need = { kind: "rows", filter: {} };
/** How many hits a lookup by name asks of a search: as many as Tiro gives in one call. */
export const NAME_HITS = 200;
