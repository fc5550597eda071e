import { isWikiError } from "../../../errors.ts";
import { now } from "../../../primitives/clock.ts";
import { PageFetcher } from "../page-fetcher.ts";
import { backgroundRequester, type Stamp } from "../rest/client.ts";
import { repliesOf } from "../rest/paging.ts";
import type { TiroWiki } from "../wiki.ts";

/** A listing asks about this many pages that it missed. It leaves more than that to the sync. */
const MISSED_PAGES_ASKED = 20;

/** Reads every row of a workspace, 200 a call. That confirms the pages that are unchanged, and finds those that are gone. */
export async function listPages(wiki: TiroWiki): Promise<void> {
  const { routes, writer, mirror, sync } = wiki;
  const startedAt = now();
  const ask = { requester: backgroundRequester(mirror.retired), priority: "listing", notBefore: startedAt } as const;
  const fetcher = new PageFetcher(wiki, (call) => sync.queue.whenBudgetAllows(() => wiki.send(call, ask)));
  let first: Stamp | undefined;
  let position = 0;
  for await (const reply of repliesOf("pages", (cursor) => fetcher.send(routes.pages({}, cursor), startedAt))) {
    first ??= reply;
    writer.putRows(reply.data, reply, position);
    position += reply.data.length;
  }
  mirror.retired.throwIfAborted();

  // A deletion elsewhere in the list can make it skip a page, so only the page's own route says that it is gone.
  const missed = writer.markMissed(startedAt).slice(0, MISSED_PAGES_ASKED);
  await Promise.all(missed.map((guid) => fetcher.page(guid).catch(leaveToSync)));
  mirror.retired.throwIfAborted();

  endListing(wiki, startedAt);
  if (first) wiki.freshness.markChecked(first);
  wiki.shared?.offer({ kind: "pageList", guid: "" });
}

export function endListing({ mirror, pagesListedAt }: TiroWiki, startedAt: number): void {
  mirror.write(() => {
    if (pagesListedAt === 0) mirror.change();
    mirror.setState("listedAt", Math.max(startedAt, pagesListedAt));
  });
}

/** A page that cannot be asked about stays out of the lists, and the sync asks again. */
function leaveToSync(error: unknown): void {
  if (!isWikiError(error)) throw error;
}
