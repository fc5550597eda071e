import type { LinkDirection, LinkFilter } from "../mirror/links.ts";
import { itemsOf, type List } from "../mirror/list.ts";
import { type Link, otherEnd, type Row } from "../mirror/model.ts";
import { after, all, type Maybe } from "../primitives/maybe.ts";
import { ALL_ROWS } from "../sources/need.ts";
import { unlessNotFound } from "../sources/not-found.ts";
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
  const { wiki, guid } = from;
  const need = { kind: "links", page: guid } as const;
  const links = wiki.mirror.links.of(guid, filter);
  return {
    read: (cursor, limit) =>
      wiki.ensure(need, () => wiki.after(loadRanks(from, filter), () => links.read(cursor, limit))),
    count: () => {
      const isUnfiltered = filter.direction === undefined && filter.type === undefined && !filter.isDistinct;
      const isRowCheaper = isUnfiltered && !wiki.reader.has(need) && wiki.reader.has({ kind: "row", page: guid });
      return after(
        isRowCheaper ? after(from.row(), countIn) : undefined,
        (count) => count ?? wiki.ensure(need, links.count),
      );
    },
  };
}

/** A link to itself counts in both of a row's numbers, so their sum is right only where one of them is 0. */
function countIn({ incomingLinkCount: incoming, outgoingLinkCount: outgoing }: Row): number | undefined {
  return incoming !== null && outgoing !== null && incoming * outgoing === 0 ? incoming + outgoing : undefined;
}

/** Loads what the neighbours are sorted by. A failure would misplace a page in silence, so it fails the list. */
function loadRanks(from: Page, { orderBy, direction, type }: LinkFilter): Maybe<unknown> {
  const { reader, mirror } = from.wiki;
  if (!orderBy) return;
  if (reader.has(ALL_ROWS)) return reader.ensure(ALL_ROWS);
  const ranks = itemsOf(mirror.links.of(from.guid, { direction, type })).map((link) => {
    const other = across(from, link);
    const rank = orderBy === "MOST_MENTIONED" ? other.summary() : other.row();
    return rank instanceof Promise ? rank.catch(unlessNotFound) : rank;
  });
  return all(ranks);
}
