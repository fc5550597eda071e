import type { Mirror } from "../mirror/mirror.ts";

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
  reached: Set<string>;
  /** The farthest pages. */
  frontier: Map<string, Way>;
}

/**
 * Of the shortest chains between two pages, the one through the least linked pages, as guids. A hub joins anything to
 * anything, so a chain that avoids it says more. Empty where there is none within `maxHops`.
 */
export function quietestChain(mirror: Mirror, start: string, end: string, maxHops: number): string[] {
  const [forward, backward] = [sideFrom(start), sideFrom(end)];
  for (let hops = 0; ; hops++) {
    let best: Way | undefined;
    for (const [guid, there] of forward.frontier) {
      const back = backward.frontier.get(guid);
      if (!back) continue;
      const guids = [...there.guids, ...back.guids.slice(0, -1).reverse()];
      // The page at which the sides meet is in both sums. If it is an end, it is the same for every chain.
      best = better(best, {
        guids,
        links: there.links + back.links - Math.min(there.lastLinks, back.lastLinks),
        lastLinks: 0,
      });
    }
    if (best || hops === maxHops || forward.frontier.size * backward.frontier.size === 0) return best?.guids ?? [];
    advance(mirror, effortOf(forward) <= effortOf(backward) ? forward : backward);
  }
}

function sideFrom(guid: string): Side {
  return { reached: new Set([guid]), frontier: new Map([[guid, { guids: [guid], links: 0, lastLinks: 0 }]]) };
}

/** How many steps lead on from the frontier. */
function effortOf({ frontier }: Side): number {
  return [...frontier.values()].reduce((sum, { lastLinks }) => sum + lastLinks, 0);
}

function advance({ links }: Mirror, side: Side): void {
  const next = new Map<string, Way>();
  for (const { from, to, linkCount } of links.stepsFrom([...side.frontier.keys()])) {
    const way = side.frontier.get(from);
    if (!way || side.reached.has(to)) continue;
    next.set(
      to,
      better(next.get(to), { guids: [...way.guids, to], links: way.links + linkCount, lastLinks: linkCount }),
    );
  }
  for (const guid of next.keys()) side.reached.add(guid);
  side.frontier = next;
}

function better(a: Way | undefined, b: Way): Way {
  return a && (a.links < b.links || (a.links === b.links && a.guids.join() < b.guids.join())) ? a : b;
}
