// What a passage's plain text leaves out, so that a note can be shown as it was written. None of it is searched.
import type { Layout, LayoutSpan } from "../mirror/model.ts";
import type { Segment } from "./annotate/segments.ts";
import type { Block, Document } from "./document.ts";
import { wordAt } from "./text.ts";

/** For each segment. Most have none. */
export function layoutsOf({ blocks }: Document, segments: readonly Segment[]): (Layout | undefined)[] {
  let left: LayoutSpan[] = [];
  const layouts = segments.map((segment) => {
    const { block, at, text } = segment;
    if (at === 0) left = [...cellsOf(block), ...marksOf(block)];
    if (text === block.text) return layoutOf(segment, left);
    // A paragraph may hold thousands of turns, so each takes its own spans off the end of the list.
    if (at === 0) left = left.sort((a, b) => a.start - b.start).reverse();
    return layoutOf(segment, left.splice(left.findLastIndex(({ start }) => start >= at + text.length) + 1).reverse());
  });
  let next = 0;
  for (const { code, line, asText } of segments.length > 0 ? blocks : []) {
    if (!code || line === null) continue;
    while ((segments[next]?.block.line ?? Infinity) < line) next++;
    // It turned out to be a list of attendees, and is shown as passages.
    if (asText?.some((part) => part === segments[next]?.block)) continue;
    const layout = layouts[Math.max(0, next - 1)] ?? {};
    layouts[Math.max(0, next - 1)] = layout;
    const side = next > 0 ? "codeBelow" : "codeAbove";
    layout[side] ??= [];
    layout[side].push(code);
  }
  return layouts;
}

function layoutOf({ block, at, text }: Segment, candidates: LayoutSpan[]): Layout | undefined {
  const number = at === 0 ? block.number : undefined;
  const spans = candidates
    .filter(({ start, end }) => start >= at && end <= at + text.length)
    .map((span) => ({ ...span, start: span.start - at, end: span.end - at }));
  return number || spans.length > 0 ? { number, spans } : undefined;
}

function cellsOf({ row, text }: Block): LayoutSpan[] {
  if (!row) return [];
  const kind = row.isHeader ? "HEADER_CELL" : "CELL";
  return [...row.bars, text.length].map((end, index) => ({ kind, start: (row.bars[index - 1] ?? -1) + 1, end }));
}

function marksOf({ marks, text }: Block): LayoutSpan[] {
  return marks.flatMap((mark): LayoutSpan[] => {
    const [start, end] = [wordAt(text, mark.start), mark.end];
    if (start >= end) return [];
    if (mark.kind === "link") return mark.form === "url" ? [{ kind: "LINK", start, end, url: mark.target }] : [];
    // An escaped `#` is marked as code only so that it starts no tag.
    return mark.kind === "code" && text.slice(start, end) !== "#" ? [{ kind: "CODE", start, end }] : [];
  });
}
