// A transcript in any kind of file: a label with a name and a time opens a turn, which becomes one passage.
import type { Block, Mark } from "../document.ts";
import { NONE, TextBuilder } from "../text.ts";
import type { Turn } from "./cues.ts";
import { findDialogue, isSpeakerName, type NoteLine } from "./dialogue.ts";
import { labelOf } from "./labels.ts";
import { markerOf } from "./markers.ts";
import { isName } from "./names.ts";
import { lineNumberOf, linesOf, readLines, type Segment } from "./segments.ts";
import { mayHoldTime, type TimedLabel } from "./timed-labels.ts";
import { oneOf } from "./words.ts";

interface SegmentLine extends NoteLine {
  segment: Segment;
  /** In the file. */
  number: number | null;
}

/** The lines of one passage. */
interface Run {
  lines: [SegmentLine, ...SegmentLine[]];
  /** That of the turn which it opens or goes on with. */
  label: TimedLabel | undefined;
  opensTurn: boolean;
}

const NOTICE = oneOf("toolNotice");

/** The segments, with one for each turn. A message to one person and a tool's own notices are left out. */
export function withTurns(segments: Segment[]): Segment[] {
  if (!segments.some(({ text, turn }) => !turn && mayHoldTime(text))) return segments;
  const lines = segments.flatMap(linesWithMarks);
  const labels = findDialogue(lines);
  if (labels.size === 0) return segments;

  /** What stands in the place of a heading or list item, for the blocks under it. */
  const parents = new Map<Block | undefined, Block | undefined>();
  return runsOf(lines, labels).map((run) => {
    const { segment } = run.lines[0];
    const parent = parents.has(segment.parent) ? parents.get(segment.parent) : segment.parent;
    const isWhole = !run.label && run.lines.length >= linesOf(segment).length;
    if (isWhole) return { ...segment, parent };
    const block = blockOf(run);
    if (segment.block.role !== "paragraph" && !parents.has(segment.block))
      parents.set(segment.block, block.role === "item" ? block : parent);
    const keptLines = block.breaks.length > 0 ? readLines(block) : undefined;
    return { ...segment, text: block.text, block, parent, keptLines, isTitle: false, turn: turnOf(run, block) };
  });
}

/** Whether most of a note is what was said. */
export function isMostlySpeech(segments: readonly Segment[]): boolean {
  return segments.reduce((lead, { text, turn }) => lead + (turn ? text.length : -text.length), 0) > 0;
}

function runsOf(lines: SegmentLine[], labels: Map<number, TimedLabel>): Run[] {
  const runs: Run[] = [];
  const lastLabel = [...labels.keys()].reduce((a, b) => Math.max(a, b));
  let label: TimedLabel | undefined;
  for (const [index, line] of lines.entries()) {
    const run = runs.at(-1);
    const opened = label && index <= label.last ? undefined : labels.get(index);
    if (opened) {
      label = opened;
      runs.push({ lines: [line], label, opensTurn: true });
    } else if (label && index <= label.last + Number(label.isAlone && line.block.level === 0)) run?.lines.push(line);
    else if (line.text.length > 100 || !NOTICE.test(line.text)) {
      const isSameBlock = line.block === lines[index - 1]?.block;
      if (label && endsTurn(line, label, isSameBlock, index < lastLabel)) label = undefined;
      if (run && run.label === label && run.lines.at(-1)?.block === line.block) run.lines.push(line);
      else runs.push({ lines: [line], label, opensTurn: false });
    }
  }
  return runs.filter((run) => !run.label || !isPrivate(run.label));
}

/**
 * A label holds for further paragraphs if it has a line of its own, or is a chat's with more to come. A heading ends any
 * turn, and "Ann:" or "Decision:" any but a private one.
 */
function endsTurn({ block, text }: SegmentLine, label: TimedLabel, isSameBlock: boolean, hasMore: boolean): boolean {
  const holds = label.isAlone || (hasMore && (label.form === "chat" || label.clock.length === 3));
  if (block.level > 0 || (!holds && !isSameBlock)) return true;
  if (isPrivate(label) || (label.isAlone && isSameBlock)) return false;
  return block.role === "row" || markerOf(text) !== undefined || isName(labelOf({ text, isBold: false })?.name ?? "");
}

function isPrivate({ form, audience }: TimedLabel): boolean {
  return form === "chat" && audience !== "everyone";
}

function blockOf({ lines, label }: Run): Block {
  const text = new TextBuilder();
  for (const [index, line] of lines.entries()) {
    if (index > 0 && !label) text.breakLine();
    text.write(" ");
    text.append(line);
  }
  const [{ block, number }] = lines;
  const role = block.role === "item" && block.text.startsWith(lines[0].text) ? "item" : "paragraph";
  return { ...block, ...text.build(), role, level: 0, line: number, box: role === "item" ? block.box : undefined };
}

function turnOf({ lines, label, opensTurn }: Run, block: Block): Turn | undefined {
  if (!label) return undefined;
  const labelLength = opensTurn ? label.length + (label.last > label.first ? lines[0].text.length + 1 : 0) : 0;
  const voice = isSpeakerName(label.name) ? label.name : undefined;
  return { rule: "name and time", block, labelLength, voice, isAnonymous: !voice };
}

/** Each line as a text of its own. A mark goes with the line on which it starts. */
function linesWithMarks(segment: Segment): SegmentLine[] {
  const { block } = segment;
  if (!segment.keptLines)
    return [{ text: block.text, marks: block.marks, breaks: NONE, block, segment, number: block.line }];
  const left = block.marks.toSorted((a, b) => a.start - b.start).reverse();
  return segment.keptLines.map((line, index, all) => {
    const { text, at } = line;
    const end = index === all.length - 1 ? Infinity : at + text.length;
    const within = (offset: number): number => Math.max(0, Math.min(text.length, offset - at));
    const marks: Mark[] = [];
    for (let mark = left.at(-1); mark && mark.start < end; mark = left.at(-1)) {
      marks.push({ ...mark, start: within(mark.start), end: within(mark.end) });
      left.pop();
    }
    return { text, marks, breaks: NONE, block, segment, number: lineNumberOf(segment, line) };
  });
}
