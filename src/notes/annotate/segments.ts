// What annotators read. Markdown joins the lines of a paragraph, but people put one name, property or turn on each.
import { append } from "../../primitives/lists.ts";
import type { Annotation, Block } from "../document.ts";
import { wordAt } from "../text.ts";
import type { Turn } from "./cues.ts";

/** A stretch of text, and its offset in the text that it was read from. */
export interface Piece {
  readonly text: string;
  readonly at: number;
}

export interface Line extends Piece {
  /** Counted from 0 at the start of the block. */
  readonly index: number;
  /** Whether it opens in bold. */
  readonly isBold: boolean;
}

/** A view of a block, or of some of its lines. All offsets are the block's. */
export interface Segment extends Piece {
  readonly block: Block;
  readonly parent: Block | undefined;
  /** Read them with `linesOf`. They are not kept for a block of one line, since a note may have 250,000 of those. */
  readonly keptLines: readonly Line[] | undefined;
  /** Whether it is a top heading that the note opens with. */
  readonly isTitle: boolean;
  /** The span that shows it to state a property of the note. */
  readonly property: LineSpan | undefined;
  /** In a transcript, the turn that it is, or is a later paragraph of. */
  readonly turn: Turn | undefined;
}

/** Neighbouring lines of one segment that make a passage of their own. */
export interface LineSpan extends Annotation {
  readonly segment: Segment;
  readonly lines: readonly [Line, ...Line[]];
  readonly isProperty: boolean;
  /** For a property, the type of the edges that its links give. */
  readonly linkType?: string;
}

/** The lines that hold text. */
export function linesOf({ keptLines, block }: Segment): readonly Line[] {
  return keptLines ?? (block.text ? readLines(block) : []);
}

export function readLines({ text, breaks, marks, box }: Block): Line[] {
  // Inner marks come later, so each offset is left with its outermost mark.
  const opening = marks.some(({ kind }) => kind === "bold")
    ? new Map(marks.toReversed().map(({ start, kind }) => [wordAt(text, start), kind]))
    : undefined;
  const lineAt = (start: number, index: number): Line => {
    const at = wordAt(text, start);
    const isBold = opening?.get(at) === "bold" && !(box && index === 0);
    return { text: text.slice(at, breaks[index]).trimEnd(), at, index, isBold };
  };
  return breaks.length === 0 ? [lineAt(0, 0)] : [0, ...breaks].map(lineAt).filter((line) => line.text);
}

/** Where a segment, or one of its lines, stands in the file. */
export function lineNumberOf(
  { block, at, keptLines }: Segment,
  line = at > 0 ? keptLines?.[0] : undefined,
): number | null {
  return block.line === null ? null : block.line + (line?.index ?? 0);
}

/** Replaces each segment that has spans by a segment for each. Its spans must cover all of it, in order. */
export function divide(segments: readonly Segment[], spans: readonly LineSpan[]): readonly Segment[] {
  if (spans.length === 0) return segments;
  const bySegment = new Map<Segment, LineSpan[]>();
  for (const span of spans) append(bySegment, span.segment, span);
  return segments.flatMap((segment) => bySegment.get(segment)?.map(segmentOf) ?? segment);
}

function segmentOf(span: LineSpan): Segment {
  const { block, parent, isTitle, turn } = span.segment;
  const [{ at }] = span.lines;
  const last = span.lines.at(-1) ?? span.lines[0];
  const text = block.text.slice(at, last.at + last.text.length);
  const property = span.segment.property ?? (span.isProperty ? span : undefined);
  return { text, at, block, parent, keptLines: span.lines, isTitle: isTitle && at === 0, property, turn };
}

/** Groups neighbouring lines. The first line starts a group, and so does each that `starts` holds for. */
export function groupLines(
  lines: readonly Line[],
  starts: (line: Line, previous: Line | undefined) => boolean,
): [Line, ...Line[]][] {
  const groups: [Line, ...Line[]][] = [];
  for (const [index, line] of lines.entries()) {
    if (starts(line, lines[index - 1]) || index === 0) groups.push([line]);
    else groups.at(-1)?.push(line);
  }
  return groups;
}
