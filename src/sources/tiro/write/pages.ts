import { itemsOf } from "../../../mirror/list.ts";
import type { Mirror } from "../../../mirror/mirror.ts";
import { countEnds, type Link, linkEnds, otherEnd, type Row, type Summary } from "../../../mirror/model.ts";
import { isRow, type PageRecord } from "../../../mirror/pages.ts";
import { UNPLACED } from "../../../mirror/position.ts";
import { isCurrent, type MentionReading, type PageReads } from "../../../mirror/tiro/reads.ts";
import { parseTime } from "../../../primitives/time.ts";
import type { Answer, Stamp } from "../rest/client.ts";
import type { GivenMention, Graph, PageParts } from "../rest/wire.ts";
import { MentionWriter } from "./mentions.ts";
import { NoteWriter } from "./notes.ts";

/** How far Tiro's `updatedAt` may lag behind the moment at which a change shows. */
export const LAG_MS = 60_000;

/** A page as another replica has it. Its times are turned into stamps by whoever takes it. */
export interface PageCopy {
  row: Row;
  rowAt: number;
  aliases?: { at: number; value: string[] };
  links?: { at: number; value: Link[] };
  mentions?: { at: number; value: GivenMention[] };
  mentionsReadAt: number;
}

/** All that is known of a page, while it is being changed. */
type Draft = PageRecord & { reads: PageReads };

/**
 * Writes Tiro's replies into the mirror, each in one transaction. Replies arrive in any order, from any run or process,
 * so each fact is stored with the time of its call, and an older fact never replaces a newer one.
 */
export class PageWriter {
  readonly notes: NoteWriter;
  readonly #mirror: Mirror;
  readonly #mentions: MentionWriter;
  /** The names that have come or gone in this transaction. */
  readonly #renamed: string[] = [];

  constructor(mirror: Mirror, workspaceGuid: string) {
    this.#mirror = mirror;
    this.notes = new NoteWriter(mirror, workspaceGuid);
    this.#mentions = new MentionWriter(mirror, workspaceGuid, this.notes);
  }

  /** `position` is that of the first row, where the rows are a stretch of the unfiltered list. */
  putRows(rows: Row[], stamp: Stamp, position?: number): void {
    this.putPlacedRows(
      rows.map((row, index) => ({ row, stamp, position: position === undefined ? undefined : position + index })),
    );
  }

  putPlacedRows(rows: { row: Row; stamp: Stamp; position: number | undefined }[]): void {
    if (rows.length === 0) return;
    this.#write(() => {
      for (const { row, stamp, position } of rows) {
        this.#edit(row.guid, stamp, (page) => {
          page.position = position ?? page.position;
          this.#takeRow(page, row, stamp);
        });
      }
    });
  }

  /** A copy is passed over if the page has been seen to differ since. */
  putCopy({ row, rowAt, aliases, links, mentions, mentionsReadAt }: PageCopy, stampOf: (time: number) => Stamp): void {
    const { guid } = row;
    const take = (page: Draft): void => {
      const { reads, row: known } = page;
      const isSame = !known || (isRow(known) ? !differs(known, row) : !countDiffers(known, row));
      if (!isSame && Math.max(reads.rowAt, reads.summaryAt) >= stampOf(rowAt).sentAt) return;
      // The other replica saw this row sooner, so what it has read since is current. No row shows what a hint tells of.
      const isHinted = this.#mirror.work.get({ kind: "hintedPage", id: guid }) !== undefined;
      if (isSame && page.isListed && !isHinted && aliases && links && mentions) {
        const { sentAt } = stampOf(Math.min(aliases.at, links.at, mentions.at));
        if (sentAt > reads.linksAt || sentAt > reads.mentionsAt) reads.changedAt = Math.min(reads.changedAt, sentAt);
      }
      this.#takeRow(page, row, stampOf(rowAt));
      if (aliases) this.#takeAliases(page, aliases.value, stampOf(aliases.at));
      if (links) this.#takeLinks(page, links.value, 0, stampOf(links.at));
      const [startedAt, readAt] = [stampOf(mentions?.at ?? 0).sentAt, stampOf(mentionsReadAt).sentAt];
      if (!mentions || startedAt < page.reads.mentionsAt) return;
      this.#takeMentions(page, mentions.value, { startedAt, count: 0 }, undefined);
      // Where only the new ones were looked for, the others are as old as the last whole reading.
      page.reads.mentionsReadAt = readAt;
      if (readAt < startedAt) this.#mirror.mentions.age(guid, readAt);
      // Reading it here now would add nothing.
      if (aliases && links && readAt >= page.reads.changedAt)
        for (const kind of ["oldPage", "hintedPage"] as const) this.#mirror.work.finish({ kind, id: guid });
    };
    this.#write(() => this.#edit(guid, stampOf(rowAt), take));
  }

  /** Takes a slice of the graph, and gives the guids of the links among its pages. It may hold all of `around`'s. */
  putSlice(answer: Answer<Graph>, around?: string): string[] {
    const { links, reads } = this.#mirror;
    const { data, sentAt } = answer;
    this.putGraph(answer, around);
    return this.#write(() => {
      const pages = new Set([around, ...data.pages.map(({ guid }) => guid)]);
      const inner = data.links.filter(({ source, target }) => pages.has(source) && pages.has(target));
      const guids = inner.map(({ guid }) => guid);
      const held = new Set(links.get(guids).map((link) => JSON.stringify(link)));
      const isNews = (link: Link): boolean =>
        [link.source, link.target].every((end) => reads.of(end).linksAt <= sentAt);
      links.put(inner.filter((link) => !held.has(JSON.stringify(link)) && isNews(link)));
      return [...new Set(guids)];
    });
  }

  /** Tells whether the graph held all the links of the page that it is `around`. */
  putGraph({ data, ...stamp }: Answer<Graph>, around?: string): boolean {
    return this.#write(() => {
      for (const summary of data.pages)
        this.#edit(summary.guid, stamp, (page) => this.#takeSummary(page, summary, stamp));
      // Only a row can show that none is missing.
      const hasAll = (page: Draft): boolean =>
        isRow(page.row) && this.#takeLinks(page, data.links, linkEnds(page.row) ?? Infinity, stamp);
      return around !== undefined && this.#edit(around, stamp, hasAll) === true;
    });
  }

  /** Tells whether the reply held all of the page's links. */
  putPage(guid: string, { data, ...stamp }: Answer<PageParts>): boolean {
    const { row, aliases, links, mentions } = data;
    const take = (page: Draft): boolean => {
      this.#takeRow(page, { ...row, guid }, stamp);
      if (aliases) this.#takeAliases(page, aliases, stamp);
      if (mentions && new Set(mentions.map((mention) => mention.guid)).size === row.mentionCount) {
        this.#takeMentions(page, mentions, { startedAt: stamp.sentAt, count: 0 }, undefined);
      }
      return !!links && this.#takeLinks(page, links, linkEnds(row) ?? 0, stamp);
    };
    return this.#write(() => this.#edit(guid, stamp, take) === true);
  }

  /**
   * Takes the next reply of a reading, and tells whether the mirror now has all of the page's mentions. A page that
   * was all read since `readSince`, and has only gained some, is done when the row's count is reached.
   */
  putMentions(
    guid: string,
    answer: Answer<GivenMention[]>,
    reading: MentionReading,
    next: string | undefined,
    readSince: number,
  ): boolean {
    const take = (page: Draft): boolean => {
      const { reads } = page;
      const added = this.#takeMentions(page, answer.data, reading, next);
      if (next === undefined) return true;
      const mayStop = added > 0 && reads.mentionsReadAt > 0 && reads.mentionsReadAt >= readSince;
      if (!mayStop || this.#mirror.mentions.tally(guid).count !== page.row?.mentionCount) return false;
      this.#mirror.mentions.shiftUnseen(guid, reading.startedAt, reading.count);
      Object.assign(reads, { mentionsAt: Math.max(reads.mentionsAt, reading.startedAt), unfinished: undefined });
      return true;
    };
    return this.#write(() => this.#edit(guid, answer, take) ?? true);
  }

  /** The kept cursor may be what is wrong, so the next reading starts over. */
  dropReading(guid: string): void {
    const { reads } = this.#mirror;
    this.#write(() => {
      const old = reads.read(guid);
      if (old.unfinished) reads.put(guid, { ...old, unfinished: undefined }, old);
    });
  }

  /** Takes the pages that a listing which began at `time` did not hold out of the lists, and gives them. */
  markMissed(time: number): string[] {
    return this.#write(() => {
      const missed = this.#mirror.reads.unseenSince(time);
      for (const guid of missed) {
        this.#edit(guid, { sentAt: time }, (page) => {
          page.isListed = false;
          page.reads.changedAt = Math.max(page.reads.changedAt, time);
        });
      }
      return missed;
    });
  }

  /** Tiro has said that the page is gone. */
  remove(guid: string): void {
    const mirror = this.#mirror;
    // A neighbour's links may lead to it before anything else is known of it. They stay until the neighbour is read again.
    if (!mirror.pages.get(guid)) return;
    this.#write(() => {
      this.#renamed.push(...namesOf(mirror.pages.read(guid)));
      this.#mentions.removeUnseen(guid, Infinity);
      mirror.links.remove(itemsOf(mirror.links.of(guid)));
      mirror.pages.remove(guid);
      mirror.reads.remove(guid);
      mirror.work.finish({ kind: "page", id: guid });
    });
  }

  #write<Result>(work: () => Result): Result {
    return this.#mirror.write(() => {
      const result = work();
      this.notes.rename(this.#renamed.splice(0));
      return result;
    });
  }

  /** Gives undefined, and changes nothing, for a page that was removed after the reply's call was sent. */
  #edit<Result>(guid: string, { sentAt }: Pick<Stamp, "sentAt">, change: (page: Draft) => Result): Result | undefined {
    const { pages, reads, work } = this.#mirror;
    const [old, oldReads] = [pages.read(guid), reads.read(guid)];
    if (!old && pages.removedAt(guid) > sentAt) return undefined;
    const blank = { guid, row: null, aliases: [], path: null, sortKey: guid, position: UNPLACED, isListed: false };
    const page: Draft = { ...(old ?? blank), reads: { ...oldReads } };
    const result = change(page);
    const { reads: times, ...record } = page;
    pages.put(record, old);
    const [was, is] = [namesOf(old), namesOf(record)];
    if (was.join("\n") !== is.join("\n") || old?.row?.subtype !== record.row?.subtype)
      this.#renamed.push(...was, ...is);
    reads.put(guid, times, oldReads);
    const task = { kind: "page", id: guid } as const;
    const hasParts = [times.aliasesAt, times.linksAt, times.mentionsAt].every((at) => isCurrent(times, at));
    if (page.isListed && hasParts) work.finish(task);
    else work.add(task, { rank: -(page.row?.mentionCount ?? 0) });
    return result;
  }

  #takeRow(page: Draft, row: Row, stamp: Stamp): void {
    const { reads, row: known } = page;
    if (stamp.sentAt <= reads.rowAt) return;
    if (!isRow(known)) reads.changedAt = Math.max(reads.changedAt, this.#lastChangeOf(page, row, stamp));
    else if (differs(known, row)) reads.changedAt = Math.max(reads.changedAt, stamp.sentAt);
    page.row = known && reads.summaryAt > stamp.sentAt ? withSummary(row, known) : row;
    page.isListed = true;
    reads.rowAt = stamp.sentAt;
    if (row.aliasCount === 0) this.#takeAliases(page, [], stamp);
    if (linkEnds(row) === 0) this.#takeLinks(page, [], 0, stamp);
    if (row.mentionCount === 0) this.#takeMentions(page, [], { startedAt: stamp.sentAt, count: 0 }, undefined);
  }

  /** For a page's first row: from when on what was read of the page before the row came can be trusted. */
  #lastChangeOf({ guid, reads, row: summary }: Draft, row: Row, { sentAt, sourceTime }: Stamp): number {
    const { links, mentions } = this.#mirror;
    const mentionCount = reads.mentionsAt ? mentions.tally(guid).count : (summary ?? row).mentionCount;
    const linksFit = !reads.linksAt || countEnds(itemsOf(links.of(guid)), guid) === linkEnds(row);
    if (!row.updatedAt || !linksFit || mentionCount !== row.mentionCount) return sentAt;
    return Math.min(sentAt, parseTime(row.updatedAt) + LAG_MS + (sentAt - sourceTime));
  }

  #takeSummary(page: Draft, summary: Summary, { sentAt }: Stamp): void {
    const { reads, row: known } = page;
    if (sentAt <= Math.max(reads.rowAt, reads.summaryAt)) return;
    if (known && countDiffers(known, summary)) reads.changedAt = sentAt;
    page.row = known ? withSummary(known, summary) : summary;
    reads.summaryAt = sentAt;
    if (summary.mentionCount === 0) this.#takeMentions(page, [], { startedAt: sentAt, count: 0 }, undefined);
  }

  #takeAliases(page: Draft, aliases: string[], { sentAt }: Stamp): void {
    if (sentAt < page.reads.aliasesAt) return;
    page.aliases = aliases;
    page.reads.aliasesAt = sentAt;
  }

  /** Takes the page's own links among `given`, unless they have fewer than `ends` ends there. */
  #takeLinks({ guid, reads }: Draft, given: Link[], ends: number, { sentAt }: Stamp): boolean {
    const { links } = this.#mirror;
    const own = new Map(
      given.filter(({ source, target }) => source === guid || target === guid).map((link) => [link.guid, link]),
    );
    if (countEnds([...own.values()], guid) < ends) return false;
    if (sentAt < reads.linksAt) return true;
    const held = new Map(itemsOf(links.of(guid)).map((link) => [link.guid, link]));
    // A link is stored once for both its ends, so the end that was read last decides.
    const isOursToSay = (link: Link): boolean => this.#mirror.reads.of(otherEnd(link, guid)).linksAt <= sentAt;
    const isSame = (link: Link): boolean => JSON.stringify(link) === JSON.stringify(held.get(link.guid));
    links.remove([...held.values()].filter((link) => !own.has(link.guid) && isOursToSay(link)));
    links.put([...own.values()].filter((link) => !isSame(link) && isOursToSay(link)));
    reads.linksAt = sentAt;
    return true;
  }

  /** Moves `reading` on, and gives how many of the mentions are new. */
  #takeMentions(
    { guid, reads }: Draft,
    given: GivenMention[],
    reading: MentionReading,
    next: string | undefined,
  ): number {
    const { startedAt, count } = reading;
    Object.assign(reading, { count: count + given.length, cursor: next });
    if (startedAt < reads.mentionsAt) return 0;
    const added = this.#mentions.put(guid, given, { startedAt, count }, reads.mentionsAt === 0);
    const isLatest = startedAt >= (reads.unfinished?.startedAt ?? 0);
    if (next === undefined) {
      this.#mentions.removeUnseen(guid, startedAt);
      Object.assign(reads, { mentionsAt: startedAt, mentionsReadAt: startedAt });
    }
    if (isLatest) reads.unfinished = next === undefined ? undefined : { ...reading };
    return added;
  }
}

function namesOf(page: PageRecord | undefined): string[] {
  return page?.isListed && page.row ? [page.row.name, ...page.aliases] : [];
}

/** A field that one route gives and another leaves out is no change. */
function differs<Fields extends object>(a: Fields, b: Fields): boolean {
  return (Object.keys(a) as (keyof Fields)[]).some((key) => a[key] !== b[key] && a[key] !== null && b[key] !== null);
}

function countDiffers(a: Summary, b: Summary): boolean {
  return differs({ count: a.mentionCount }, { count: b.mentionCount });
}

function withSummary<Known extends Summary>(known: Known, summary: Summary): Known {
  const { name, pageType, subtype, extractionStatus, mentionCount } = summary;
  return {
    ...known,
    name,
    pageType,
    subtype: subtype ?? known.subtype,
    extractionStatus: extractionStatus ?? known.extractionStatus,
    mentionCount: mentionCount ?? known.mentionCount,
  };
}
