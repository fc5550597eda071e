// The ways in which a list of attendees shows that someone on it did not come.

import type { Block } from "../document.ts";
import type { Listed } from "./attendee-names.ts";
import { nameIn, splitNames } from "./names.ts";
import type { Line } from "./segments.ts";
import { wordsFor } from "./words.ts";

// What stands in brackets or after a dash is about the name before it, so the first alternative steps over it.
const ABSENT_LABEL = new RegExp(
  String.raw`\([^()]{0,200}\)|(?<=[^-–—] |[.;,。、，])(${wordsFor("absent")})(?: for absence| received)?(?: ?[:：]| from | [-–—] )`,
  "gi",
);
/** More than this is a passage that was struck out, not a few names. */
const LONGEST_STRUCK = 500;
const struckNames = new WeakMap<Block, Set<string>>();

/** "Ann, Bo." from "Ann, Bo. Apologies: Cy, Di", or else the line itself. */
export function beforeAbsences(line: Line): Line {
  for (const { 1: word, index } of line.text.matchAll(ABSENT_LABEL)) {
    if (word) return { ...line, text: line.text.slice(0, index).replace(/ ?[|/]? ?$/, "") };
  }
  return line;
}

/** One list, in which those are absent who are struck out, or whose box is empty where another's is ticked. */
export function withAbsences(list: Listed[]): Listed[] {
  const blocks = [...new Set(list.map(({ segment }) => segment.block))];
  const hasTicks = blocks.some(({ box }) => box === "ticked");
  if (!hasTicks && blocks.every(({ marks }) => marks.length === 0)) return list;
  const struck =
    blocks[0] && blocks.length === 1 ? struckIn(blocks[0]) : new Set(blocks.flatMap((block) => [...struckIn(block)]));
  return list.map((listed) => {
    const { box } = listed.segment.block;
    if (hasTicks && (box === "empty" || box === "cancelled")) return { ...listed, rule: "not ticked", isAbsent: true };
    const isStruck = struck.has(listed.name) || listed.labels.some((label) => struck.has(label));
    return isStruck ? { ...listed, rule: "struck out", isAbsent: true } : listed;
  });
}

/** One paragraph may hold thousands of lists, so each block is read once. */
function struckIn(block: Block): Set<string> {
  const known = struckNames.get(block);
  if (known) return known;
  const pieces = block.marks
    .filter(({ kind, start, end }) => kind === "struck" && end - start <= LONGEST_STRUCK)
    .flatMap(({ start, end }) => splitNames({ text: block.text.slice(start, end), at: 0 }));
  const names = new Set(pieces.map((piece) => nameIn(piece).text));
  struckNames.set(block, names);
  return names;
}
