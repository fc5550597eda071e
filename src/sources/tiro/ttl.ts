import { type Age, isCurrent, type PageReads } from "../../mirror/tiro/reads.ts";

/** For how many milliseconds what was read from Tiro may be served. */
export interface Ttl {
  /** A search, a slice, or a call in flight. */
  reply: number;
  /** A row or a listing. Only these show that something has been deleted. */
  row: number;
  /** A page's aliases, links or mentions, or a note's paragraphs. They can be corrected with no sign in any row. */
  part: number;
}

/** Until when something stored may be served. Every such decision is made here. */
export function servableUntil({ readAt, confirmedAt }: Age, ttl: Ttl): number {
  return readAt > 0 ? Math.min(readAt + ttl.part, confirmedAt + ttl.row) : 0;
}

/** The age of a row or a listing, which confirms itself. */
export function seenAt(time: number): Age {
  return { readAt: time, confirmedAt: time };
}

/** A page's row confirms its parts, if it is the same as when they were read. */
export function ageOfPart(reads: PageReads, part: "aliases" | "links" | "mentions"): Age {
  const at = reads[`${part}At`];
  const readAt = part === "mentions" ? reads.mentionsReadAt : at;
  return { readAt: isCurrent(reads, at) ? readAt : 0, confirmedAt: Math.max(reads.rowAt, at) };
}
