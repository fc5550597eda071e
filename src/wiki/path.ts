// The search for a shortest chain of links. It grows a level at a time from both ends, so the first meeting is a shortest
// one. Where links must be fetched, it reads a level in growing batches and stops as soon as the two sides meet.
import { isWikiError } from "../errors.ts";
import { itemsOf } from "../mirror/list.ts";
import { all, type Maybe } from "../primitives/maybe.ts";
import { ALL_ROWS } from "../sources/need.ts";
import type { WikiLink } from "./links.ts";
import type { Page, Wiki } from "./wiki.ts";

/** Left to the operation, so that the pages of a chain can still be named. */
const CALLS_KEPT_BACK = 2;
const LARGEST_BATCH = 16;

export interface Path {
  pages: Page[];
  links: WikiLink[];
  isExhaustive: boolean;
}

/** The best way from one end to a page. */
interface Way {
  /** From that end to the page. */
  guids: string[];
  /** How many links those pages have together, the end's own aside. */
  links: number;
  /** How many the last of them has. */
  lastLinks: number;
}

/** The search from one end. */
interface Side {
  reached: Map<string, Way>;
  /** The farthest pages, whose links have not been followed. */
  frontier: Set<string>;
}

/**
 * Of the shortest chains that it finds, the one through the least linked pages. A hub joins anything to anything, so a
 * chain that avoids it says more. With a whole mirror it finds them all, and so always gives the same.
 */
export function findPath(start: Page, end: Page, maxHops: number): Maybe<Path> {
  return new PathSearch(start, end).within(maxHops);
}

class PathSearch {
  readonly #wiki: Wiki;
  readonly #sides: [forward: Side, backward: Side];
  #isExhaustive = true;

  constructor(start: Page, end: Page) {
    this.#wiki = start.wiki;
    this.#sides = [sideFrom(start), sideFrom(end)];
  }

  within(hops: number): Maybe<Path> {
    const [forward, backward] = this.#sides;
    const chain = this.#bestChain();
    if (chain || hops === 0 || forward.frontier.size * backward.frontier.size === 0) return this.#pathOf(chain ?? []);
    const [calls, otherCalls] = [this.#unread(forward).length, this.#unread(backward).length];
    const isForward = calls === otherCalls ? stepsLeft(forward) <= stepsLeft(backward) : calls < otherCalls;
    return this.#wiki.after(this.#advance(isForward ? forward : backward), () => this.within(hops - 1));
  }

  /** Moves a side one hop on. The best linked pages are the likeliest to lead to the other, so they are fetched first. */
  #advance(side: Side): Maybe<void> {
    const wiki = this.#wiki;
    const unread = new Set(this.#unread(side).sort((a, b) => linksOf(side, b) - linksOf(side, a)));
    const [held, queue] = [[...side.frontier].filter((guid) => !unread.has(guid)), [...unread]];
    side.frontier = new Set();
    const follow = (batch: string[], size: number): Maybe<void> =>
      wiki.after(all(batch.map((guid) => this.#load(guid))), (loaded) => {
        this.#step(side, loaded.flat());
        if (queue.length === 0 || this.#bestChain()) return;
        const next = queue.splice(0, Math.min(size, wiki.workspace.run.callsLeft - CALLS_KEPT_BACK));
        if (next.length > 0) return follow(next, Math.min(Math.ceil(size * 1.5), LARGEST_BATCH));
        this.#isExhaustive = false;
      });
    return follow(held, 1);
  }

  /** Gives the page if its links could be had. */
  #load(page: string): Maybe<string[]> {
    const loading = this.#wiki.reader.ensure({ kind: "links", page });
    if (!(loading instanceof Promise)) return [page];
    return loading.then(
      () => [page],
      (error) => {
        if (!isWikiError(error, "NOT_FOUND", "QUERY_TOO_COSTLY", "RATE_LIMITED")) throw error;
        if (error.extensions.code !== "NOT_FOUND") this.#isExhaustive = false;
        return [];
      },
    );
  }

  #step({ reached, frontier }: Side, pages: string[]): void {
    const { mirror, reader } = this.#wiki;
    for (const { from, to, linkCount } of mirror.links.stepsFrom(pages, { isUnlisted: !reader.has(ALL_ROWS) })) {
      const way = reached.get(from);
      if (!way || (reached.has(to) && !frontier.has(to))) continue;
      reached.set(
        to,
        better(reached.get(to), { guids: [...way.guids, to], links: way.links + linkCount, lastLinks: linkCount }),
      );
      frontier.add(to);
    }
  }

  #unread({ frontier }: Side): string[] {
    return [...frontier].filter((page) => !this.#wiki.reader.has({ kind: "links", page }));
  }

  #bestChain(): string[] | undefined {
    const [forward, backward] = this.#sides;
    let best: Way | undefined;
    for (const [guid, there] of forward.reached) {
      const back = backward.reached.get(guid);
      if (!back) continue;
      const guids = [...there.guids, ...back.guids.slice(0, -1).reverse()];
      // The page at which the sides meet is in both sums. If it is an end, it is the same for every chain.
      const links = there.links + back.links - Math.min(there.lastLinks, back.lastLinks);
      best = better(best, { guids, links, lastLinks: 0 });
    }
    return best?.guids;
  }

  #pathOf(guids: string[]): Path {
    const wiki = this.#wiki;
    const links = guids
      .slice(1)
      .flatMap((other, index) => itemsOf(wiki.mirror.links.of(guids[index] ?? "", { other, isDistinct: true })));
    return {
      pages: guids.map((guid, index) => wiki.page(guid, guids[index - 1])),
      links: links.map((link) => ({ wiki, link })),
      isExhaustive: this.#isExhaustive,
    };
  }
}

function sideFrom({ guid }: Page): Side {
  return { reached: new Map([[guid, { guids: [guid], links: 0, lastLinks: 0 }]]), frontier: new Set([guid]) };
}

function linksOf({ reached }: Side, guid: string): number {
  return reached.get(guid)?.lastLinks ?? 0;
}

/** How many steps lead on from the frontier. */
function stepsLeft(side: Side): number {
  return [...side.frontier].reduce((sum, guid) => sum + linksOf(side, guid), 0);
}

function better(a: Way | undefined, b: Way): Way {
  if (!a) return b;
  const difference = a.guids.length - b.guids.length || a.links - b.links;
  return difference < 0 || (difference === 0 && a.guids.join() < b.guids.join()) ? a : b;
}
