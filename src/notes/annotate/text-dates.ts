// Dates in a note's text: the line near the top that dates a meeting, and headings that date what is under them.

import { linesOf } from "../formats/lines.ts";
import type { Entry } from "../formats/outline.ts";
import { findDate, startsWithDate } from "./dates.ts";
import { settleByWeekday } from "./weekdays.ts";
import { wordsFor } from "./words.ts";

interface DateLine {
  text: string;
  /** In the file, from 1. */
  line: number;
}

const LINES_FOR_LABEL = 15;
const LINES_FOR_SHORT = 5;
const SHORT = 60;
const DAY = 86_400_000;
const LABEL = new RegExp(String.raw`^\P{L}{0,4}${wordsFor("date")} ?[:：|]`, "iu");
// The end of "May 30-31, 2017" or "30-31 May 2017".
const LAST_DAY =
  /(?<=[a-z]\.? \d\d?(?:st|nd|rd|th)?) ?[-–] ?\d\d?(?:st|nd|rd|th)?(?=,? \d{4})|(?<=(?<![\d:-])\d\d?) ?[-–] ?\d\d?(?= [a-z]{3})/i;
// "6/16/17" has one reading only. Where the second number could be a month, the year could be first or last.
const SHORT_YEAR = /(?<![\d/])((?:0?[1-9]|1[0-2])\/(?:1[3-9]|[23]\d)\/)(?=\d\d(?![\d/]))/;
const OTHER_DATE = new RegExp(wordsFor("otherDate"), "i");

/** The lines at the top that have a label such as "Date:", and those so short that a date is all they can mean. */
export function dateLinesOf(entries: Entry[], bodyLine: number): Record<"labelled" | "short", DateLine[]> {
  let lastLine = bodyLine - 1 + LINES_FOR_LABEL;
  const opening: Entry[] = [];
  for (const entry of entries) {
    if (entry.line > lastLine && opening.length >= LINES_FOR_SHORT) break;
    // A table of contents pushes the rest down, so lines are counted from its end.
    if (entry.line <= lastLine && isContentsLine(entry)) lastLine = entry.line + LINES_FOR_LABEL;
    else opening.push(entry);
  }
  const top = opening.flatMap((entry) =>
    linesOf(entry).map(({ text, index }) => ({ text, line: entry.line + index, entry })),
  );
  return {
    labelled: top
      .filter(({ text, line }) => line <= lastLine && LABEL.test(text))
      .map(({ text, line }) => ({
        text: settleByWeekday(text.slice(0, 200))
          .replace(LAST_DAY, "")
          .replace(SHORT_YEAR, (start) => `${start}20`),
        line,
      })),
    short: top.slice(0, LINES_FOR_SHORT).filter(({ text, entry }) => isShortDateLine(text, entry)),
  };
}

export function isDateLabel(text: string): boolean {
  return LABEL.test(text);
}

/** A list item that is only a link to a place in the same note. */
function isContentsLine({ block, source }: Entry): boolean {
  return block.depth > 0 && /^\[.{1,200}\]\(#[^()]*\)$/.test(source);
}

function isShortDateLine(text: string, { passage }: Entry): boolean {
  if (text.length > SHORT || LABEL.test(text) || OTHER_DATE.test(text)) return false;
  const isSentence = /[.!?。]$/.test(text) && !startsWithDate(text);
  // A table of contents links to other notes by their dates.
  return /\d/.test(text) && !isSentence && !passage.references.some(({ form }) => form === "markdown");
}

/** Gives its date to each heading that starts with one, and to all that lies under it. */
export function markDates(entries: Entry[], noteDate: number | undefined): void {
  for (const [index, entry] of entries.entries()) {
    const { block, passage, parent } = entry;
    // The title is one of the clues to the note's own date, and may have lost to a better one.
    const isTitle = index === 0 && block.role === "title" && noteDate !== undefined;
    const time = block.level > 0 && !isTitle && startsWithDate(passage.text) ? findDate(passage.text)?.time : undefined;
    if (typeof time !== "number") entry.date = parent?.date;
    // The note may know the time of day as well.
    else entry.date = noteDate !== undefined && time === noteDate - (noteDate % DAY) ? noteDate : time;
  }
}
