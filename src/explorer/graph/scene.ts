// What the graph shows and where, as plain data. It knows nothing of Cytoscape.
import type { LinkLineFragment, PageDotFragment } from "../../operations/generated/graphql.ts";
import { kindOf } from "../kinds.ts";
import { type Body, chain, type Point, ring, type Size, separate, spread } from "./layout.ts";

export interface Overview {
  pages: PageDotFragment[];
  links: LinkLineFragment[];
  truncated: boolean;
}

/** Pages and links that are brought forward while the overview fades behind them. */
export interface Spotlight extends Overview {
  /** A ring around the first page, a chain in the pages' order, or wherever their links pull them. */
  shape: "ring" | "chain" | "scatter";
  caption: string;
}

export interface Dot extends Body {
  page: PageDotFragment;
  label: string;
  diameter: number;
  state: "plain" | "faded" | "lit" | "focus";
}

export interface Line {
  link: LinkLineFragment;
  state: "plain" | "faded" | "lit";
}

const LONGEST_LABEL = 28;

export function compose(
  overview: Overview,
  spotlight: Spotlight | undefined,
  size: Size,
): { dots: Dot[]; lines: Line[] } {
  const lit = spotlight?.pages ?? [];
  const pages = [...new Map([...overview.pages, ...lit].map((page) => [page.guid, page])).values()];
  const most = Math.max(1, ...pages.map(({ mentionCount }) => mentionCount ?? 0));
  const dots = new Map(pages.map((page) => [page.guid, dotOf(page, most, stateOf(page, spotlight))]));
  const dotsOf = (some: PageDotFragment[]): Dot[] => some.flatMap(({ guid }) => dots.get(guid) ?? []);

  const pairs = overview.links.flatMap(({ sourcePageGuid, targetPageGuid }): [Dot, Dot][] => {
    const [source, target] = [dots.get(sourcePageGuid), dots.get(targetPageGuid)];
    return source && target ? [[source, target]] : [];
  });
  spread(dotsOf(spotlight?.shape === "scatter" ? pages : overview.pages), pairs, size);
  if (spotlight?.shape === "chain") pin(dotsOf(lit), chain(lit.length, size));
  if (spotlight?.shape === "ring") {
    const byKind = lit.slice(1).sort((a, b) => kindOf(a).localeCompare(kindOf(b)));
    pin(dotsOf([...lit.slice(0, 1), ...byKind]), [{ x: 0, y: 0 }, ...ring(byKind.length, size)]);
  }
  separate([...dots.values()]);

  // Two pages may have several links. One line stands for them all, labelled by the rarest, which says the most.
  const uses = ({ label }: LinkLineFragment): number => overview.links.filter((link) => link.label === label).length;
  const lines = new Map<string, Line>();
  for (const link of [...(spotlight?.links ?? []).toSorted((a, b) => uses(a) - uses(b)), ...overview.links]) {
    const ends = [link.sourcePageGuid, link.targetPageGuid].sort();
    if (lines.has(ends.join()) || ends[0] === ends[1] || !ends.every((guid) => dots.has(guid))) continue;
    lines.set(ends.join(), { link, state: spotlight ? (spotlight.links.includes(link) ? "lit" : "faded") : "plain" });
  }
  return { dots: [...dots.values()], lines: [...lines.values()] };
}

function stateOf({ guid }: PageDotFragment, spotlight?: Spotlight): Dot["state"] {
  if (!spotlight) return "plain";
  const at = spotlight.pages.findIndex((page) => page.guid === guid);
  if (at < 0) return "faded";
  const isEnd = at === 0 || (spotlight.shape === "chain" && at === spotlight.pages.length - 1);
  return isEnd && spotlight.shape !== "scatter" ? "focus" : "lit";
}

function dotOf(page: PageDotFragment, mostMentions: number, state: Dot["state"]): Dot {
  const letters = [...page.name];
  const label = letters.length > LONGEST_LABEL ? `${letters.slice(0, LONGEST_LABEL - 1).join("")}…` : page.name;
  const diameter = state === "focus" ? 46 : 12 + 26 * Math.sqrt((page.mentionCount ?? 0) / mostMentions);
  // Korean, Japanese and Chinese letters are about twice as wide as Latin ones.
  const labelWidth = [...label].reduce((sum, letter) => sum + (letter > "\u2e7f" ? 13 : 6.8), 0);
  const box = { width: Math.max(diameter, labelWidth) + 12, height: diameter + 30 };
  return { page, label, diameter, state, x: 0, y: 0, isPinned: false, ...box };
}

function pin(dots: Dot[], points: Point[]): void {
  for (const [at, dot] of dots.entries()) Object.assign(dot, points[at], { isPinned: true });
}
