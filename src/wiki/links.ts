import { isWikiError } from "../errors.ts";
import type { LinkDirection, LinkFilter } from "../mirror/links.ts";
import { itemsOf, type List } from "../mirror/list.ts";
import { type Link, otherEnd } from "../mirror/model.ts";
import { after, all, type Maybe } from "../primitives/maybe.ts";
import type { Page, Wiki } from "./wiki.ts";

/** A link of one wiki. */
export interface WikiLink {
  wiki: Wiki;
  link: Link;
}

/** A link, seen from one of its ends. */
export interface PageLink extends WikiLink {
  from: Page;
}

export function directionOf({ link, from }: PageLink): LinkDirection {
  if (!link.isDirectional) return "UNDIRECTED";
  return link.source === from.guid ? "OUT" : "IN";
}

export function labelOf({ labelEn, labelKo, type }: Link, language: "EN" | "KO"): string {
  return (language === "KO" ? labelKo || labelEn : labelEn || labelKo) || type;
}

/** The page at the other end of one of `from`'s links. */
export function across(from: Page, link: Link): Page {
  return from.wiki.page(otherEnd(link, from.guid), from.guid);
}

export function listLinks(from: Page, filter: LinkFilter): List<Link> {
  const { reader, mirror } = from.wiki;
  const links = mirror.links.of(from.guid, filter);
  return {
    read: (cursor, limit) =>
      after(reader.loadLinks(from.guid), () => after(loadRanks(from, filter), () => links.read(cursor, limit))),
    count: () => {
      const isUnfiltered = filter.direction === undefined && filter.type === undefined && !filter.isDistinct;
      return (isUnfiltered ? countByRow(from) : undefined) ?? after(reader.loadLinks(from.guid), links.count);
    },
  };
}

/** A link to itself counts in both of a row's numbers, so their sum is right only where one of them is 0. */
function countByRow({ wiki: { reader }, guid }: Page): number | undefined {
  const row = reader.hasLinks(guid) ? undefined : reader.knownRow(guid);
  if (row?.incomingLinkCount == null || row.outgoingLinkCount == null) return undefined;
  return row.incomingLinkCount * row.outgoingLinkCount === 0
    ? row.incomingLinkCount + row.outgoingLinkCount
    : undefined;
}

/** Loads what the neighbours are sorted by. A failure would misplace a page in silence, so it fails the list. */
function loadRanks(from: Page, { orderBy, direction, type }: LinkFilter): Maybe<unknown> {
  const { reader, mirror } = from.wiki;
  if (!orderBy || reader.hasAllRows) return;
  const ranks = itemsOf(mirror.links.of(from.guid, { direction, type })).map((link) => {
    const other = across(from, link);
    const rank = orderBy === "MOST_MENTIONED" ? other.summary() : other.row();
    return rank instanceof Promise ? rank.catch(unlessGone) : rank;
  });
  return all<unknown>(ranks);
}

function unlessGone(error: unknown): void {
  if (!isWikiError(error, "NOT_FOUND")) throw error;
}
