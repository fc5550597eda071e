// Finds paragraphs, headings, lists and tables in a PDF's lines, by their size and place.

import { CJK } from "../../../primitives/text.ts";
import { plainText } from "../../text.ts";
import { type OpenBlock, openBlock } from "../outline.ts";
import { markerOf, TypedList } from "../typed-lists.ts";
import { type Line, textOf } from "./lines.ts";
import { areRows, rowOf } from "./tables.ts";

/** How much larger than the body a heading's font is, at least. */
const HEADING_SIZE = 1.12;
const LONGEST_HEADING = 120;
/** From one line of a paragraph to the next, at most, as a share of the font's size. */
const LEADING = 1.7;
/** A narrower line that reaches the right edge is aligned there, or is in a column. As a share of the page's width. */
const NARROWEST_FULL_LINE = 0.4;
/** In points. Numbers in a list may be aligned at their right, so smaller differences do not count. */
const INDENT = 12;
const NEEDS_NO_SPACE = new RegExp(String.raw`(?:\p{L}-|(?!\p{sc=Hangul})[${CJK}、。])$`, "u");

export function blocksOf(lines: Line[]): OpenBlock[] {
  const sizes = headingSizes(lines);
  const rightEdge = rightEdgeOf(lines);
  const isRow = lines.map(
    (line, index) =>
      (line.cells.length > 2 && !markerOf(textOf(line))) ||
      areRows(lines[index - 1], line) ||
      areRows(line, lines[index + 1]),
  );
  const list = new TypedList();
  const blocks: OpenBlock[] = [];
  let previous: Line | undefined;

  for (const [index, line] of lines.entries()) {
    const [text, last] = [textOf(line), blocks.at(-1)];
    const marker = markerOf(text);
    if (last && !last.row && !isRow[index] && !marker && previous && wraps(previous, line, rightEdge)) {
      last.text += NEEDS_NO_SPACE.test(textOf(previous).slice(-2)) ? text : ` ${text}`;
    } else {
      const block: OpenBlock = { ...openBlock("paragraph", plainText(text), null), pdfPage: line.page.number };
      const level = text.length > LONGEST_HEADING ? 0 : Math.min(6, sizes.indexOf(sizeOf(line)) + 1);
      if (isRow[index]) Object.assign(block, rowOf(line, !last?.row));
      else if (level > 0) Object.assign(block, { role: "heading", level });
      else if (marker) list.add(Object.assign(block, { text: text.slice(marker.length) }), marker, indentOf(line));
      if (block.role !== "item") list.end();
      blocks.push(block);
    }
    previous = line;
  }
  return blocks;
}

/** Whether `next` goes on with the paragraph: its first word had no room on `line`, or is in lower case. */
function wraps(line: Line, next: Line, rightEdge: number): boolean {
  const [before, text] = [textOf(line), textOf(next)];
  const isUnfinished = !/[.!?:。]["'”’)]?$/.test(before);
  const drop = next.baseline - line.baseline;
  const isNear = next.page === line.page ? drop > 0 && drop < LEADING * line.size : isUnfinished;
  if (sizeOf(line) !== sizeOf(next) || !isNear) return false;
  if (isUnfinished && /^\p{Ll}/u.test(text)) return true;
  if (line.right - line.left < NARROWEST_FULL_LINE * line.page.width) return false;
  // "Absent: …" starts anew even after a full line.
  if (/^\p{Lu}[\p{L} ]{1,30}: /u.test(text) && !isUnfinished) return false;
  const firstWord = NEEDS_NO_SPACE.test(text.charAt(0)) ? 1 : `${text} `.indexOf(" ");
  // Letters differ in width, so one more is allowed for, besides the space.
  return line.right + ((firstWord + 2) * (next.right - next.left)) / text.length > rightEdge;
}

/** Where full lines end. A short text may have none, and its right margin is then taken to be as wide as its left. */
function rightEdgeOf(lines: Line[]): number {
  const [left, right] = [lines.map((line) => line.left), lines.map((line) => line.right)].map((places) =>
    places.sort((a, b) => a - b),
  );
  const width = lines[0]?.page.width ?? 0;
  // A few lines, such as a page's number, may stand in the margin.
  const edge = right?.[Math.floor(0.95 * lines.length)] ?? 0;
  const full = lines.filter((line) => Math.abs(line.right - edge) < 2 * line.size);
  return full.length >= 4 && edge > 0.7 * width ? edge : Math.max(edge, width - (left?.[0] ?? 0));
}

/** The sizes of font that are larger than that of most of the text, largest first. */
function headingSizes(lines: Line[]): number[] {
  const letters = new Map<number, number>();
  for (const line of lines) letters.set(sizeOf(line), (letters.get(sizeOf(line)) ?? 0) + textOf(line).length);
  const [body = 0] = [...letters].sort(([, a], [, b]) => b - a)[0] ?? [];
  return [...letters.keys()].filter((size) => size >= HEADING_SIZE * body).sort((a, b) => b - a);
}

function sizeOf({ size }: Line): number {
  return Math.round(2 * size) / 2;
}

function indentOf({ left }: Line): number {
  return Math.round(left / INDENT);
}
