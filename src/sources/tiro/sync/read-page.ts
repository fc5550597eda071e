import { isWikiError } from "../../../errors.ts";
import { PageFetcher } from "../page-fetcher.ts";
import type { Ask } from "../rest/client.ts";
import { ageOfPart } from "../ttl.ts";
import type { TiroWiki } from "../wiki.ts";

/** Reads each part of a page that is missing, out of date, or from before `readSince`. */
export async function readPage(wiki: TiroWiki, guid: string, ask: Ask, readSince: number): Promise<void> {
  const { pages, reads } = wiki.mirror;
  const fetcher = new PageFetcher(wiki, (call, notBefore) => wiki.send(call, { ...ask, notBefore }));
  const lacks = (part: "aliases" | "links" | "mentions"): boolean =>
    pages.get(guid) !== undefined && ageOfPart(reads.of(guid), part).readAt < readSince;
  try {
    if (pages.get(guid)?.isListed === false) await fetcher.page(guid);
    if (lacks("aliases")) await fetcher.aliases(guid);
    if (lacks("links")) await fetcher.links(guid, false);
    if (!lacks("mentions")) return;
    for (const mentions = fetcher.mentions(guid, readSince, readSince); !mentions.isDone; ) await mentions.next();
  } catch (error) {
    // The page is gone, and the fetcher has removed it.
    if (!isWikiError(error, "NOT_FOUND")) throw error;
  }
}
