import type { List, LocalList } from "../mirror/list.ts";
import type { MentionOrder } from "../mirror/mentions.ts";
import type { Mention, Period } from "../mirror/model.ts";
import { after, type Maybe } from "../primitives/maybe.ts";
import { inTurn } from "./turns.ts";
import type { Page, Wiki } from "./wiki.ts";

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

export function loadMentions(page: Page): Maybe<void> {
  const loading = page.wiki.reader.loadMentions(page.guid);
  if (loading instanceof Promise) page.mentionsLoading ??= loading.catch(() => {});
  return loading;
}

export function listMentions(
  page: Page,
  { since, until, orderBy, isProseFirst, preferWith }: MentionChoice,
): List<Mention> {
  const { reader, mirror } = page.wiki;
  const sorted = (): LocalList<Mention> =>
    mirror.mentions.of(page.guid, {
      since,
      until,
      // A folder's own order is newest first. Tiro documents none, so sorting takes the whole list.
      orderBy: orderBy ?? (reader.remote ? "SOURCE" : "NEWEST"),
      isProseFirst,
      preferWith: preferWith?.guid,
    });
  const isSorted = orderBy || isProseFirst || preferWith;
  const unsorted = isSorted ? undefined : reader.remote?.mentionsInOrder(page.guid, { since, until });
  return {
    read:
      unsorted?.read ??
      ((cursor, limit) =>
        after(loadMentions(page), () => after(preferWith?.mentionsLoading, () => sorted().read(cursor, limit)))),
    count: () => {
      const isCounted = since === undefined && until === undefined && !reader.hasMentions(page.guid);
      const counted = isCounted ? after(page.summary(), ({ mentionCount }) => mentionCount) : undefined;
      return after(counted, (count) => count ?? after(loadMentions(page), sorted().count));
    },
  };
}

/** A note in which several pages come up together. */
export interface SharedNote {
  wiki: Wiki;
  noteId: string;
  /** The guids of those pages, in the order in which they were given. */
  pages: string[];
  since: number | undefined;
}

/** The ids of the notes that mention every one of those pages at or after `since`, newest first. */
export async function listSharedNotes(wiki: Wiki, guids: string[], since: number | undefined): Promise<List<string>> {
  const pages = guids.map((guid) => wiki.page(guid));
  const counted = await Promise.all(
    pages.map(async (page) => ({ page, count: (await page.summary()).mentionCount ?? 0 })),
  );
  const read: string[] = [];
  // The least mentioned page goes first: once no note is left, a hub's mentions need not be read.
  for (const { page } of counted.sort((a, b) => a.count - b.count)) {
    if (read.length > 0 && (await inTurn(wiki, () => wiki.mirror.mentions.sharedNotes(read, since).count())) === 0)
      break;
    await loadMentions(page);
    read.push(page.guid);
  }
  return wiki.mirror.mentions.sharedNotes(read, since);
}
