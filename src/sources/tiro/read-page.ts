import { isWikiError } from "../../errors.ts";
import type { Reads } from "../../mirror/pages.ts";
import { PageFetcher } from "./page-fetcher.ts";
import type { Ask } from "./rest/client.ts";
import type { Upstream } from "./upstream.ts";
import { isCurrent } from "./write/pages.ts";

/** Reads, in the background, each part of a page that is missing, out of date, or from before `readSince`. */
export async function readPage(upstream: Upstream, guid: string, ask: Ask, readSince: number): Promise<void> {
  const { pages } = upstream.mirror;
  upstream.mirror.catchUp();
  const fetcher = new PageFetcher(upstream, (call, notBefore) => upstream.send(call, { ...ask, notBefore }));
  const lacks = (part: keyof Reads & `${string}At`, readAt = part): boolean => {
    const reads = pages.get(guid)?.reads;
    return !!reads && !(isCurrent(reads, reads[part]) && reads[readAt] >= readSince);
  };
  try {
    if (pages.get(guid)?.isListed === false) await fetcher.page(guid);
    if (lacks("aliasesAt")) await fetcher.aliases(guid);
    if (lacks("linksAt")) await fetcher.links(guid, false);
    if (!lacks("mentionsAt", "mentionsReadAt")) return;
    for (const mentions = fetcher.mentions(guid, readSince, readSince); !mentions.isDone; ) await mentions.next();
  } catch (error) {
    // The page is gone, and the fetcher has removed it.
    if (!isWikiError(error, "NOT_FOUND")) throw error;
  }
}
