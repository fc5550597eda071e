// The parts that each shape builds its picture from. Their classes and data are those that style.ts reads.
import type { ElementDefinition } from "cytoscape";
import type { LinkLineFragment, PageDotFragment } from "../../operations/generated/graphql.ts";
import { colourOf, isInferredLink, kindOf } from "../kinds.ts";
import type { Point } from "./geometry.ts";

export const idOf = (guid: string): string => `page ${guid}`;

/** About how many pixels a name takes. Korean, Japanese and Chinese letters are twice as wide as Latin ones. */
export function widthOf(text: string): number {
  return [...text].reduce((sum, letter) => sum + (letter > "\u2e7f" ? 13 : letter > "\u036f" ? 8 : 6.8), 0);
}

export function shorten(text: string, width: number): string {
  if (widthOf(text) <= width) return text;
  const letters = [...text].slice(0, width / 6);
  while (letters.length > 1 && widthOf(letters.join("")) > width - 10) letters.pop();
  return `${letters.join("").trimEnd()}…`;
}

/** `text` on at most that many lines, broken at spaces. */
function broken(text: string, width: number, lines: number): string {
  if (lines === 1 || widthOf(text) <= width) return shorten(text, width);
  const end = shorten(text, width + 10).lastIndexOf(" ");
  return end < 1 ? shorten(text, width) : `${text.slice(0, end)}\n${broken(text.slice(end + 1), width, lines - 1)}`;
}

/** Gives each page a diameter of up to `largest`, by its mentions. */
export function sizer(pages: PageDotFragment[], largest: number): (page: PageDotFragment) => number {
  const most = Math.max(1, ...pages.map(({ mentionCount }) => mentionCount ?? 0));
  return ({ mentionCount }) => 11 + (largest - 11) * Math.sqrt((mentionCount ?? 0) / most);
}

interface Look {
  diameter: number;
  /** How wide its name may be. */
  room: number;
  /** Where its name stands. By default, below. */
  side?: "left" | "right";
  /** How many lines its name may take. */
  lines?: number;
}

export function dot(
  page: PageDotFragment,
  { x, y }: Point,
  { diameter, room, side, lines = 1 }: Look,
): ElementDefinition {
  const label = broken(page.name, room, lines);
  const data = { id: idOf(page.guid), page: page.guid, label, diameter, textWidth: 999 };
  return { data: { ...data, colour: colourOf(kindOf(page)) }, position: { x, y }, classes: `page ${side ?? ""}` };
}

/** One line with no label for each pair of the pages that is linked. */
export function threads(pages: PageDotFragment[], links: LinkLineFragment[]): ElementDefinition[] {
  const guids = new Set(pages.map(({ guid }) => guid));
  const lines = new Map<string, ElementDefinition>();
  for (const { sourcePageGuid: source, targetPageGuid: target } of links) {
    if (source === target || !guids.has(source) || !guids.has(target)) continue;
    lines.set([source, target].sort().join(), { data: { source: idOf(source), target: idOf(target) } });
  }
  return [...lines.values()];
}

/**
 * One line from a page to another that stands for all their `links`. Its label has a row for each direction, with an
 * arrow that points as the link does on screen. `heading` is the way from the first page to the other.
 */
export function tie(
  from: PageDotFragment,
  to: PageDotFragment,
  links: LinkLineFragment[],
  heading: "left" | "right" | "down",
  room: number,
): ElementDefinition {
  const wordsOf = (some: LinkLineFragment[]): string =>
    shorten([...new Set(some.map(({ label }) => label.replaceAll("_", " ").toLowerCase()))].join(", "), room);
  const directed = links.filter(({ isDirectional }) => isDirectional);
  const forth = wordsOf(directed.filter(({ sourcePageGuid }) => sourcePageGuid === from.guid));
  const back = wordsOf(directed.filter(({ sourcePageGuid }) => sourcePageGuid !== from.guid));
  const [rightward, leftward] = heading === "left" ? [back, forth] : [forth, back];
  const rows =
    heading === "down"
      ? [forth && `${forth} ↓`, back && `${back} ↑`]
      : [rightward && `${rightward} →`, leftward && `← ${leftward}`];
  const label = [...rows, wordsOf(links.filter(({ isDirectional }) => !isDirectional))].filter(Boolean).join("\n");
  const isInferred = links.every((link) => isInferredLink(link, [from, to]));
  return {
    data: { source: idOf(from.guid), target: idOf(to.guid), label, goesForth: forth !== "", goesBack: back !== "" },
    classes: `tie ${heading === "down" ? "step" : "ray"} ${isInferred ? "inferred" : ""}`,
  };
}
