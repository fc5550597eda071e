import { after, type Maybe } from "../primitives/maybe.ts";
import { parseTime } from "../primitives/time.ts";
import type { Mention } from "../sources/tiro/rest/wire.ts";
import type { Listing } from "./listing.ts";
import { byRank } from "./order.ts";
import type { Page } from "./page.ts";

export type MentionOrder = "NEWEST" | "OLDEST";

/** Times are epoch milliseconds; `since` is inclusive and `until` is not. */
export interface MentionFilter {
  since?: number;
  until?: number;
  orderBy?: MentionOrder;
}

/** A mention of one page. */
export interface Quote {
  page: Page;
  mention: Mention;
}

export function timeOf(mention: Mention): number {
  return parseTime(mention.createdAt);
}

export function listMentions(page: Page, { since, until, orderBy }: MentionFilter): Listing<Mention> {
  const isUnfiltered = since === undefined && until === undefined;
  const filter = (mentions: Mention[]): Mention[] => {
    if (isUnfiltered) return mentions;
    return mentions.filter((mention) => {
      const time = timeOf(mention);
      return time >= (since ?? -Infinity) && time < (until ?? Infinity);
    });
  };
  const readAll = (): Maybe<Mention[]> => after(page.mentions(), filter);
  const sign = orderBy === "NEWEST" ? 1 : -1;

  return {
    scope: `m:${page.guid}`,
    idOf: (mention) => mention.guid,
    // Tiro documents no order, so sorting takes the whole list.
    read: (isEnough) =>
      orderBy
        ? after(readAll(), (mentions) => byRank(mentions, (mention) => sign * timeOf(mention)))
        : after(
            page.mentions((mentions) => isEnough(filter(mentions))),
            filter,
          ),
    count: () => {
      const isListed = page.record.parts.mentions?.isComplete;
      const counted = isUnfiltered && !isListed ? after(page.node(), (node) => node.mentionCountVisible) : undefined;
      return after(counted, (count) => count ?? after(readAll(), (mentions) => mentions.length));
    },
  };
}
