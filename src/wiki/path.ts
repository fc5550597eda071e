import { isWikiError } from "../errors.ts";
import type { Edge } from "../sources/tiro/rest/wire.ts";
import { linkCount } from "./cache/record.ts";
import type { Link } from "./links.ts";
import { byRank } from "./order.ts";
import type { Page } from "./page.ts";

/** Left to the operation, so that the pages of a chain can still be named. */
const CALLS_KEPT_BACK = 2;
const LARGEST_BATCH = 16;

export interface Path {
  pages: Page[];
  links: Link[];
  isExhaustive: boolean;
}

/** The search from one end. */
interface Side {
  /** Each page that it has reached, with the step that led there. */
  steps: Map<Page, { from: Page; edge: Edge } | undefined>;
  /** The farthest of them, whose links have not been followed. */
  frontier: Page[];
}

/**
 * A shortest chain of links, searched from both ends a level at a time. Whole levels make the first meeting a shortest
 * one, so a level is read in growing batches, the likeliest pages first, and left as soon as the sides meet.
 */
export async function findPath(start: Page, end: Page, maxHops: number): Promise<Path> {
  const { wiki } = start;
  const [forward, backward] = [sideFrom(start), sideFrom(end)];
  let isExhaustive = true;

  async function edgesOf(page: Page): Promise<Edge[]> {
    try {
      return await page.edges();
    } catch (error) {
      if (!isWikiError(error, "NOT_FOUND", "QUERY_TOO_COSTLY", "RATE_LIMITED")) throw error;
      if (error.extensions.code !== "NOT_FOUND") isExhaustive = false;
      return [];
    }
  }

  /** Moves `side` one hop on, and gives the page at which it met `other`. */
  async function advance(side: Side, other: Side): Promise<Page | undefined> {
    const unread = byRank(side.frontier.filter(needsCall), (page) => linkCount(page.record.row) ?? 0);
    let batch = side.frontier.filter((page) => !needsCall(page));
    side.frontier = [];
    for (let size = 1; ; size = Math.min(Math.ceil(size * 1.5), LARGEST_BATCH)) {
      const lists = await Promise.all(batch.map(async (from) => ({ from, edges: await edgesOf(from) })));
      for (const { from, edges } of lists) {
        for (const edge of edges) {
          const page = from.across(edge);
          if (side.steps.has(page)) continue;
          side.steps.set(page, { from, edge });
          if (other.steps.has(page)) return page;
          side.frontier.push(page);
        }
      }
      batch = unread.splice(0, Math.min(size, wiki.callsLeft - CALLS_KEPT_BACK));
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
    links: [...before, ...beyond].map(({ edge }) => ({ wiki, edge })),
    isExhaustive,
  };
}

function sideFrom(page: Page): Side {
  return { steps: new Map([[page, undefined]]), frontier: [page] };
}

function needsCall(page: Page): boolean {
  return !page.knownEdges;
}

function cost(side: Side): number {
  return side.frontier.filter(needsCall).length;
}

function stepsBack(side: Side, page: Page): { from: Page; edge: Edge }[] {
  const step = side.steps.get(page);
  return step ? [step, ...stepsBack(side, step.from)] : [];
}
