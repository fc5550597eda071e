// The line near the top of a note that dates a meeting.

import type { Block } from "../document.ts";
import { isReference } from "../text.ts";
import { startsWithDate } from "./dates.ts";
import { lineNumberOf, linesOf, type Segment } from "./segments.ts";
import { withFullYear } from "./short-years.ts";
import { settleByWeekday } from "./weekdays.ts";
import { wordsFor } from "./words.ts";

export interface DateLine {
  readonly text: string;
  /** In the file, from 1. */
  readonly line: number | null;
}

const LINES_FOR_LABEL = 15;
const LINES_FOR_SHORT = 5;
const SHORT = 60;
const LABEL = new RegExp(String.raw`^\P{L}{0,4}${wordsFor("date")} ?[:：|]`, "iu");
// The end of "May 30-31, 2017" or "30-31 May 2017".
const LAST_DAY =
  /(?<=[a-z]\.? \d\d?(?:st|nd|rd|th)?) ?[-–] ?\d\d?(?:st|nd|rd|th)?(?=,? \d{4})|(?<=(?<![\d:-])\d\d?) ?[-–] ?\d\d?(?= [a-z]{3})/i;
const OTHER_DATE = new RegExp(wordsFor("otherDate"), "i");

/** The lines at the top that have a label such as "Date:", and those so short that a date is all they can mean. */
export function dateLinesOf(segments: readonly Segment[], firstLine: number): Record<"labelled" | "short", DateLine[]> {
  let lastLine = firstLine - 1 + LINES_FOR_LABEL;
  // Where a file has no lines, each block counts as one.
  const opening: [segment: Segment, start: number][] = [];
  for (const [index, segment] of segments.entries()) {
    const start = lineNumberOf(segment) ?? index + 1;
    if (start > lastLine && opening.length >= LINES_FOR_SHORT) break;
    // A table of contents pushes the rest down, so lines are counted from its end.
    if (start <= lastLine && isContentsLine(segment.block)) lastLine = start + LINES_FOR_LABEL;
    else opening.push([segment, start]);
  }
  const top = opening.flatMap(([segment, start]) =>
    linesOf(segment).map((line) => ({ text: line.text, line: lineNumberOf(segment, line), segment, start })),
  );
  return {
    labelled: top
      .map((line, index) => ({ ...line, text: withValue(line.text, top[index + 1]?.text) }))
      .filter(({ text, line, start }) => (line ?? start) <= lastLine && LABEL.test(text))
      .map(({ text, line }) => ({
        text: withFullYear(settleByWeekday(text.slice(0, 200)).replace(LAST_DAY, "")),
        line,
      })),
    short: top.slice(0, LINES_FOR_SHORT).filter(({ text, segment }) => isShortDateLine(text, segment)),
  };
}

export function isDateLabel(text: string): boolean {
  return LABEL.test(text);
}

/** A form may have "Date:" on one line, and the date on the next. */
function withValue(text: string, next = ""): string {
  return LABEL.exec(text)?.[0] === text && startsWithDate(next) ? `${text} ${next}` : text;
}

/** A list item that is only a link to a place in the same note. */
function isContentsLine({ listDepth, box, text, marks: [mark] }: Block): boolean {
  const isAnchor = mark?.kind === "link" && mark.form === "markdown" && mark.target === "";
  return listDepth > 0 && !box && isAnchor && mark.start === 0 && mark.end === text.length;
}

function isShortDateLine(text: string, segment: Segment): boolean {
  if (text.length > SHORT || LABEL.test(text) || OTHER_DATE.test(text)) return false;
  const isSentence = /[.!?。]$/.test(text) && !startsWithDate(text);
  // A table of contents links to other notes by their dates.
  return /\d/.test(text) && !isSentence && !linksToFile(segment);
}

function linksToFile({ block, at, text }: Segment): boolean {
  const links = block.marks.filter(isReference).filter(({ form }) => form === "markdown");
  return links.some(({ end }) => end >= at && end <= at + text.length);
}
