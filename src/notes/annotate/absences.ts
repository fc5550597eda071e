// The ways in which a list of attendees shows that someone on it did not come.

import { readInline } from "../formats/inline.ts";
import type { Line } from "../formats/lines.ts";
import type { Entry } from "../formats/outline.ts";
import type { Listed } from "./attendee-names.ts";
import { nameIn, splitNames } from "./names.ts";
import { wordsFor } from "./words.ts";

// What stands in brackets or after a dash is about the name before it, so the first alternative steps over it.
const ABSENT_LABEL = new RegExp(
  String.raw`\([^()]{0,200}\)|(?<=[^-–—] |[.;,。、，])(${wordsFor("absent")})(?: for absence| received)?(?: ?[:：]| from | [-–—] )`,
  "gi",
);
const TICKED = /^\[[xX]\] /;
const UNTICKED = /^\[[ -]\] /;
const STRUCK = /~~([^~]{1,500})~~/g;

/** "Ann, Bo." from "Ann, Bo. Apologies: Cy, Di", or else the line itself. */
export function beforeAbsences(line: Line): Line {
  for (const { 1: word, index } of line.text.matchAll(ABSENT_LABEL)) {
    if (word) return { ...line, text: line.text.slice(0, index).replace(/ ?[|/]? ?$/, "") };
  }
  return line;
}

/** Marks those of one list who are struck out, or whose box is empty where another's is ticked. */
export function markAbsent(list: Listed[]): Listed[] {
  const hasTicks = list.some(({ entry }) => TICKED.test(entry.source));
  const struck = new Set([...new Set(list.map(({ entry }) => entry))].flatMap(struckIn));
  if (!hasTicks && struck.size === 0) return list;
  return list.map((listed) => {
    const isStruck = [listed.name, ...listed.labels].some((name) => struck.has(name));
    return { ...listed, isAbsent: isStruck || (hasTicks && UNTICKED.test(listed.entry.source)) };
  });
}

function struckIn({ source }: Entry): string[] {
  if (!source.includes("~~")) return [];
  return [...source.matchAll(STRUCK)]
    .flatMap(([, inside = ""]) => splitNames({ text: readInline(inside).text, at: 0 }))
    .map((piece) => nameIn(piece).text);
}
