import { isWikiError } from "../errors.ts";
import { after, all, type Maybe } from "../primitives/maybe.ts";
import type { Edge } from "../sources/tiro/rest/wire.ts";
import { linkCount } from "./cache/record.ts";
import { type Listing, wholeListing } from "./listing.ts";
import { byRank, type PageOrder, rankOf } from "./order.ts";
import type { Page } from "./page.ts";
import type { Wiki } from "./wiki.ts";

export type LinkDirection = "IN" | "OUT" | "UNDIRECTED";

/** An edge of one wiki. */
export interface Link {
  wiki: Wiki;
  edge: Edge;
}

/** A link, seen from one of its ends. */
export interface PageLink extends Link {
  from: Page;
}

export interface LinkFilter {
  direction?: LinkDirection;
  type?: string;
  orderBy?: PageOrder;
}

export function directionOf(edge: Edge, from: Page): LinkDirection {
  if (!edge.isDirectional) return "UNDIRECTED";
  return edge.sourcePageGuid === from.guid ? "OUT" : "IN";
}

export function labelOf(
  { linkTypeDisplayEn: en, linkTypeDisplayKo: ko, linkType }: Edge,
  language: "EN" | "KO",
): string {
  return (language === "KO" ? ko || en : en || ko) || linkType;
}

export function listLinks(from: Page, { direction, type, orderBy }: LinkFilter): Listing<PageLink> {
  const passes = (edge: Edge): boolean => {
    if (type !== undefined && edge.linkType !== type) return false;
    const isLoop = edge.sourcePageGuid === edge.targetPageGuid;
    if (direction === undefined || !edge.isDirectional || (isLoop && direction === "IN")) return true;
    return directionOf(edge, from) === direction;
  };
  const filtered = (): Maybe<PageLink[]> =>
    after(from.edges(), (edges) => edges.filter(passes).map((edge) => ({ wiki: from.wiki, edge, from })));

  return {
    ...wholeListing<PageLink>(
      `l:${from.guid}`,
      ({ edge }) => edge.guid,
      () => (orderBy ? after(filtered(), (links) => ranked(links, orderBy)) : filtered()),
    ),
    count: () => {
      const isUnfiltered = direction === undefined && type === undefined;
      const counted = isUnfiltered && !from.knownEdges ? linkCount(from.record.row) : undefined;
      return counted ?? after(filtered(), (links) => links.length);
    },
  };
}

function ranked(links: PageLink[], order: PageOrder): Maybe<PageLink[]> {
  const ranks = links.map(({ from, edge }) => {
    const other = from.across(edge);
    const rank = after(order === "MOST_MENTIONED" ? other.node() : other.row(), (row) => rankOf(row, order));
    return rank instanceof Promise ? rank.catch(lastIfGone) : rank;
  });
  return after(all(ranks), (known) => byRank(links, (_, index) => known[index] ?? 0));
}

/** Any other failure would misplace a page in silence, so it fails the list. */
function lastIfGone(error: unknown): number {
  if (isWikiError(error, "NOT_FOUND")) return -1;
  throw error;
}
