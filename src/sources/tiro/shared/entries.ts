// What replicas tell each other of a wiki: the latest state of each part, with the time of the call that gave it. The
// mirror takes replies in any order, and so it takes these.
import { setImmediate } from "node:timers/promises";
import { itemsOf } from "../../../mirror/list.ts";
import type { Mirror } from "../../../mirror/mirror.ts";
import type { Row } from "../../../mirror/model.ts";
import { isRow } from "../../../mirror/pages.ts";
import type { ListedNote, RecordedLine } from "../../../mirror/tiro/listed-notes.ts";
import { isCurrent } from "../../../mirror/tiro/reads.ts";
import { now } from "../../../primitives/clock.ts";
import { REPLY_LIMIT } from "../rest/routes.ts";
import type { GivenMention } from "../rest/wire.ts";
import { endListing } from "../sync/list-pages.ts";
import type { TiroWiki } from "../wiki.ts";
import type { PageCopy } from "../write/pages.ts";

/** Entries share a transaction for this long, since a commit costs as much as an entry. Queries run in between. */
const SLICE_MS = 40;

/** One part of a wiki. A list has no guid. */
export interface Part {
  kind: "page" | "paragraphs" | "summary" | "pageList" | "noteList";
  guid: string;
}

type Content =
  /** Without `copy`, the page is gone. */
  | { kind: "page"; copy?: PageCopy }
  /** Without `lines`, Tiro refused it. */
  | { kind: "paragraphs" | "summary"; note: ListedNote; seenAt: number; lines?: RecordedLine[] }
  | { kind: "pageList"; rows: { row: Row; position: number; rowAt: number }[] }
  | { kind: "noteList"; notes: (ListedNote & { seenAt: number })[]; refusal?: string };

/** `at` is the time of its latest call. Every other time in it counts from then, so that only `at` depends on a clock. */
export type Entry = Part & Content & { at: number };

export function allParts({ mirror }: TiroWiki): Part[] {
  const notes = mirror.listedNotes.all();
  return [
    ...itemsOf(mirror.pages.list({})).map((guid): Part => ({ kind: "page", guid })),
    { kind: "pageList", guid: "" },
    ...notes.map(({ guid }): Part => ({ kind: "paragraphs", guid })),
    ...notes.map(({ guid }): Part => ({ kind: "summary", guid })),
    { kind: "noteList", guid: "" },
  ];
}

/** Undefined where the mirror has nothing of that part that is worth telling. */
export function entryOf({ mirror, pagesListedAt, noteList }: TiroWiki, { kind, guid }: Part): Entry | undefined {
  const { pages, reads, listedNotes } = mirror;
  switch (kind) {
    case "page":
      return pageEntryOf(mirror, guid);
    case "paragraphs":
    case "summary": {
      const stored = listedNotes.get(guid);
      const at = kind === "summary" ? stored?.summaryAt : stored?.readAt;
      if (!stored || !at || at < stored.changedAt) return undefined;
      const { version, details, seenAt } = stored;
      return {
        kind,
        guid,
        at,
        note: { guid, version, details },
        seenAt: seenAt - at,
        lines: listedNotes.linesOf(guid, kind),
      };
    }
    case "pageList": {
      const rows = itemsOf(pages.list({})).flatMap((page) => {
        const { row, position = 0 } = pages.read(page) ?? {};
        const rowAt = reads.read(page).rowAt - pagesListedAt;
        // A page that the listing did not hold must not pass for confirmed.
        return isRow(row) && rowAt >= 0 ? { row, position, rowAt } : [];
      });
      return pagesListedAt > 0 ? { kind, guid, at: pagesListedAt, rows } : undefined;
    }
    case "noteList": {
      if (!noteList.last) return undefined;
      const { at, refusal } = noteList.last;
      const notes = listedNotes
        .all()
        .map(({ guid, version, details, seenAt }) => ({ guid, version, details, seenAt: seenAt - at }));
      return { kind, guid, at, notes, refusal };
    }
  }
}

function pageEntryOf({ pages, reads, links, mentions }: Mirror, guid: string): Entry | undefined {
  const [record, times] = [pages.read(guid), reads.read(guid)];
  if (!record) return pages.removedAt(guid) > 0 ? { kind: "page", guid, at: pages.removedAt(guid) } : undefined;
  const current = [times.aliasesAt, times.linksAt, times.mentionsAt].filter((time) => isCurrent(times, time));
  if (!isRow(record.row) || !record.isListed || current.length === 0) return undefined;
  const at = Math.max(...current);
  const part = <Value>(time: number, read: () => Value): { at: number; value: Value } | undefined =>
    current.includes(time) ? { at: time - at, value: read() } : undefined;
  const copy: PageCopy = {
    row: record.row,
    // No change has been seen since its parts were read, so the row was already the same then.
    rowAt: Math.min(times.rowAt, ...current) - at,
    aliases: part(times.aliasesAt, () => record.aliases),
    links: part(times.linksAt, () => itemsOf(links.of(guid))),
    mentions: part(times.mentionsAt, () =>
      itemsOf(mentions.of(guid, { orderBy: "SOURCE" })).map(
        ({ page, passage, isDated, ...given }): GivenMention => given,
      ),
    ),
    mentionsReadAt: times.mentionsReadAt - at,
  };
  return { kind: "page", guid, at, copy };
}

/** Each `at` is by this process's clock. */
export async function takeEntries(wiki: TiroWiki, entries: Entry[]): Promise<void> {
  const left = [...entries];
  const takeSlice = (): void => {
    for (const end = now() + SLICE_MS; left[0] && left[0].kind !== "pageList" && now() < end; left.shift())
      takeEntry(wiki, left[0]);
  };
  while (left[0]) {
    await setImmediate(undefined, { signal: wiki.mirror.retired });
    if (left[0].kind !== "pageList") wiki.mirror.write(takeSlice);
    else {
      await takePageList(wiki, left[0]);
      left.shift();
    }
  }
}

/** It may be long, so it is written a reply's worth at a time. */
async function takePageList(wiki: TiroWiki, { at, rows }: Entry & { kind: "pageList" }): Promise<void> {
  const { mirror, writer, freshness, sync } = wiki;
  if (at <= wiki.pagesListedAt) return;
  const stamped = rows.map(({ row, position, rowAt }) => ({ row, position, stamp: freshness.stampOf(at + rowAt) }));
  while (stamped.length > 0) {
    writer.putPlacedRows(stamped.splice(0, REPLY_LIMIT));
    await setImmediate(undefined, { signal: mirror.retired });
  }
  writer.markMissed(at);
  endListing(wiki, at);
  sync.noteListing("pageList");
}

/** Something that a later listing has left out does not come back. */
function takeEntry(wiki: TiroWiki, entry: Exclude<Entry, { kind: "pageList" }>): void {
  const { mirror, writer, noteList, freshness, sync } = wiki;
  const { guid, at } = entry;
  switch (entry.kind) {
    case "page":
      if (!entry.copy) {
        if (mirror.reads.of(guid).rowAt < at) writer.remove(guid);
      } else if (at >= wiki.pagesListedAt || mirror.pages.get(guid)?.isListed)
        writer.putCopy(entry.copy, (time) => freshness.stampOf(at + time));
      return;
    case "paragraphs":
    case "summary": {
      const { kind, note, seenAt, lines } = entry;
      if (at + seenAt < noteList.listedAt && !mirror.listedNotes.get(guid)) return;
      mirror.listedNotes.see(note, at + seenAt);
      mirror.listedNotes.backdate(note, at);
      (kind === "summary" ? wiki.summaries : wiki.paragraphs).takeCopy(guid, at, lines);
      return;
    }
    case "noteList":
      if (at <= noteList.listedAt) return;
      for (const { seenAt, ...note } of entry.notes) mirror.listedNotes.see(note, at + Math.max(0, seenAt));
      noteList.end({ at, refusal: entry.refusal });
      sync.noteListing("noteList");
  }
}
