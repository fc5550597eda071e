import { type Listing, wholeListing } from "./listing.ts";
import { type Quote, timeOf } from "./mentions.ts";
import { byRank } from "./order.ts";
import type { Page } from "./page.ts";

export interface SharedNote {
  noteId: string;
  /** Each page's mentions in the note, in the order in which the pages were given. */
  quotes: [Quote, ...Quote[]];
}

/** The notes that mention every one of `pages` at or after `since`, newest first. */
export function listSharedNotes(pages: Page[], since = -Infinity): Listing<SharedNote> {
  const scope = `s:${pages.map(({ guid }) => guid).sort()}`;
  return wholeListing(
    scope,
    ({ noteId }) => noteId,
    () => findSharedNotes([...new Set(pages)], since),
  );
}

async function findSharedNotes(distinct: Page[], since: number): Promise<SharedNote[]> {
  const quotesByPage = new Map<Page, Map<string, Quote[]>>();
  let noteIds: string[] | undefined;
  // The least mentioned page goes first: once no note is left, a hub's mentions need not be read.
  for (const page of byRank(distinct, ({ record }) => -(record.node?.mentionCountVisible ?? 0))) {
    const quotes = new Map<string, Quote[]>();
    for (const mention of await page.mentions()) {
      const noteId = String(mention.noteId);
      if (timeOf(mention) >= since) quotes.set(noteId, [...(quotes.get(noteId) ?? []), { page, mention }]);
    }
    quotesByPage.set(page, quotes);
    noteIds = noteIds?.filter((noteId) => quotes.has(noteId)) ?? [...quotes.keys()];
    if (noteIds.length === 0) break;
  }
  const notes = (noteIds ?? []).toSorted().flatMap((noteId): SharedNote[] => {
    const [first, ...rest] = distinct.flatMap((page) => quotesByPage.get(page)?.get(noteId) ?? []);
    return first ? [{ noteId, quotes: [first, ...rest] }] : [];
  });
  return byRank(notes, ({ quotes }) =>
    quotes.reduce((latest, { mention }) => Math.max(latest, timeOf(mention)), -Infinity),
  );
}
