import { isWikiError } from "../errors.ts";
import { itemsOf } from "../mirror/list.ts";
import { type Link, linkEnds } from "../mirror/model.ts";
import type { Maybe } from "../primitives/maybe.ts";
import { across, type WikiLink } from "./links.ts";
import { quietestChain } from "./quietest-chain.ts";
import type { Page } from "./wiki.ts";

/** Left to the operation, so that the pages of a chain can still be named. */
const CALLS_KEPT_BACK = 2;
const LARGEST_BATCH = 16;

export interface Path {
  pages: Page[];
  links: WikiLink[];
  isExhaustive: boolean;
}

/** The search from one end. */
interface Side {
  /** Each page that it has reached, with the step that led there. */
  steps: Map<Page, { from: Page; link: Link } | undefined>;
  /** The farthest of them, whose links have not been followed. */
  frontier: Page[];
}

/** A shortest chain of links. With a whole mirror it is always the same one. */
export function findPath(start: Page, end: Page, maxHops: number): Maybe<Path> {
  const { wiki } = start;
  if (!wiki.reader.hasAllParts) return searchByCalls(start, end, maxHops);
  const guids = quietestChain(wiki.mirror, start.guid, end.guid, maxHops);
  const links = guids
    .slice(1)
    .flatMap((other, index) => itemsOf(wiki.mirror.links.of(guids[index] ?? "", { other, isDistinct: true })));
  return {
    pages: guids.map((guid) => wiki.page(guid)),
    links: links.map((link) => ({ wiki, link })),
    isExhaustive: true,
  };
}

/**
 * Searches from both ends a level at a time. Whole levels make the first meeting a shortest
 * one, so a level is read in growing batches, the likeliest pages first, and left as soon as the sides meet.
 */
async function searchByCalls(start: Page, end: Page, maxHops: number): Promise<Path> {
  const { wiki } = start;
  const [forward, backward] = [sideFrom(start), sideFrom(end)];
  let isExhaustive = true;

  async function linksOf(page: Page): Promise<Link[]> {
    try {
      await wiki.reader.loadLinks(page.guid);
      return itemsOf(wiki.mirror.links.of(page.guid));
    } catch (error) {
      if (!isWikiError(error, "NOT_FOUND", "QUERY_TOO_COSTLY", "RATE_LIMITED")) throw error;
      if (error.extensions.code !== "NOT_FOUND") isExhaustive = false;
      return [];
    }
  }

  /** Moves `side` one hop on, and gives the page at which it met `other`. */
  async function advance(side: Side, other: Side): Promise<Page | undefined> {
    const unread = side.frontier.filter(needsCall).sort((a, b) => knownLinkCount(b) - knownLinkCount(a));
    let batch = side.frontier.filter((page) => !needsCall(page));
    side.frontier = [];
    for (let size = 1; ; size = Math.min(Math.ceil(size * 1.5), LARGEST_BATCH)) {
      const lists = await Promise.all(batch.map(async (from) => ({ from, links: await linksOf(from) })));
      for (const { from, links } of lists) {
        for (const link of links) {
          const page = across(from, link);
          if (side.steps.has(page)) continue;
          side.steps.set(page, { from, link });
          if (other.steps.has(page)) return page;
          side.frontier.push(page);
        }
      }
      batch = unread.splice(0, Math.min(size, wiki.workspace.run.callsLeft - CALLS_KEPT_BACK));
      if (batch.length === 0) break;
    }
    if (unread.length > 0) isExhaustive = false;
    return undefined;
  }

  let meeting = start === end ? start : undefined;
  for (let hops = 0; !meeting && hops < maxHops && forward.frontier.length * backward.frontier.length > 0; hops++) {
    meeting = await (cost(forward) <= cost(backward) ? advance(forward, backward) : advance(backward, forward));
  }
  if (!meeting) return { pages: [], links: [], isExhaustive };

  const [before, beyond] = [stepsBack(forward, meeting).reverse(), stepsBack(backward, meeting)];
  return {
    pages: [...before.map(({ from }) => from), meeting, ...beyond.map(({ from }) => from)],
    links: [...before, ...beyond].map(({ link }) => ({ wiki, link })),
    isExhaustive,
  };
}

function sideFrom(page: Page): Side {
  return { steps: new Map([[page, undefined]]), frontier: [page] };
}

function needsCall(page: Page): boolean {
  return !page.wiki.reader.hasLinks(page.guid);
}

function cost(side: Side): number {
  return side.frontier.filter(needsCall).length;
}

function stepsBack(side: Side, page: Page): { from: Page; link: Link }[] {
  const step = side.steps.get(page);
  return step ? [step, ...stepsBack(side, step.from)] : [];
}

function knownLinkCount({ wiki, guid }: Page): number {
  return linkEnds(wiki.reader.knownRow(guid)) ?? 0;
}
