import type { Entry, Key, List, LocalList } from "../mirror/list.ts";
import type { MentionOrder } from "../mirror/mentions.ts";
import type { Mention, Period } from "../mirror/model.ts";
import { positionIn } from "../mirror/position.ts";
import { after, all, type Maybe } from "../primitives/maybe.ts";
import type { When } from "../primitives/time-zone.ts";
import type { Page, Wiki } from "./wiki.ts";

const MORE_AT_A_TIME = 200;

/** A mention in one wiki. What most queries select of it is a property, which needs no resolver. */
export interface WikiMention extends Pick<Mention, "guid" | "createdAt"> {
  wiki: Wiki;
  mention: Mention;
}

export function mentionIn(wiki: Wiki, mention: Mention): WikiMention {
  return { wiki, mention, guid: mention.guid, createdAt: mention.createdAt };
}

export interface MentionChoice extends Period {
  orderBy?: MentionOrder;
  isProseFirst?: boolean;
  preferWith?: Page;
}

/** Calls `read` once the mirror holds all of the page's mentions. */
function withMentions<Value>(page: Page, read: () => Maybe<Value>): Maybe<Value> {
  const loading = page.wiki.reader.ensure({ kind: "mentions", page: page.guid });
  if (loading instanceof Promise) page.mentionsLoading ??= loading.catch(() => {});
  return page.wiki.after(loading, read);
}

export function listMentions(page: Page, choice: MentionChoice): List<Mention> {
  const { wiki, guid } = page;
  const { since, until, orderBy = wiki.reader.traits.mentionOrder, isProseFirst, preferWith } = choice;
  const list = (seenSince?: number): LocalList<Mention> =>
    wiki.mirror.mentions.of(guid, { since, until, orderBy, isProseFirst, preferWith: preferWith?.guid, seenSince });

  /** In the source's own order, only as many are needed as it takes to fill the stretch. */
  function readFirst(first: number, cursor: Key | undefined, limit: number): Maybe<Entry<Mention>[]> {
    return wiki.ensure({ kind: "mentions", page: guid, first }, (subset) => {
      const entries = list(subset?.seenSince).read(cursor, limit);
      return !subset || entries.length === limit ? entries : readFirst(first + MORE_AT_A_TIME, cursor, limit);
    });
  }

  return {
    read: (cursor, limit) =>
      orderBy === "SOURCE" && !isProseFirst && !preferWith
        ? readFirst((cursor ? positionIn(cursor) + 1 : 0) + limit, cursor, limit)
        : withMentions(page, () => wiki.after(preferWith?.mentionsLoading, () => list().read(cursor, limit))),
    count: () => {
      const isCounted =
        since === undefined && until === undefined && !wiki.reader.has({ kind: "mentions", page: guid });
      const counted = isCounted ? after(page.summary(), ({ mentionCount }) => mentionCount) : undefined;
      return after(counted, (count) => count ?? withMentions(page, list().count));
    },
  };
}

/** A note in which several pages come up together. */
export interface SharedNote {
  wiki: Wiki;
  noteId: string;
  /** The guids of those pages, in the order in which they were given. */
  pages: string[];
  since: When | undefined;
}

/** The ids of the notes that mention every one of those pages at or after `since`, newest first. */
export function listSharedNotes(wiki: Wiki, guids: string[], since: When | undefined): Maybe<List<string>> {
  const shared = (pages: string[]): LocalList<string> => wiki.mirror.mentions.sharedNotes(pages, since);

  // The least mentioned page goes first: once no note is left, a hub's mentions need not be read.
  function readOn(read: string[], [next, ...rest]: string[]): Maybe<List<string>> {
    if (next === undefined || (read.length > 0 && shared(read).count() === 0)) return shared(read);
    return withMentions(wiki.page(next), () => readOn([...read, next], rest));
  }

  return wiki.after(all(guids.map((guid) => wiki.page(guid).summary())), (summaries) => {
    const leastFirst = summaries.toSorted((a, b) => (a.mentionCount ?? 0) - (b.mentionCount ?? 0));
    return readOn(
      [],
      leastFirst.map(({ guid }) => guid),
    );
  });
}
