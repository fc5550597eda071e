// A year of two digits is read only where no other part of the date could be the year.
import { calendarDay } from "./dates.ts";

const MONTH = String.raw`(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\.?`;
const DAY = String.raw`\d\d?(?:st|nd|rd|th)?`;
const IN_NUMBERS = /(?<![\d/.:-])(\d\d?)([-/.])(\d\d?)\2(\d\d)(?![\d/:]|[.-]\d| ?[ap]\.?m\b)/i;
// "5-Mar-26" and "March 5, '26". A bare number after a space could be the hour, unless it ends the line.
const AFTER_MONTH_NAME = new RegExp(
  String.raw`(?<=\b${DAY}-${MONTH}-)\d\d\b|(?<=\b(?:${DAY} ${MONTH}|${MONTH} ${DAY}),? )(?:['’]\d\d\b|\d\d$)`,
  "i",
);
/** "10.30.15" is then a time of day. */
const TIME_LABEL = /^\P{L}*time\b/iu;

/** Rewrites "3.25.26" as "2026-03-25". It leaves "25/03/26", whose year may be first or last. */
export function withFullYear(text: string): string {
  const [written, first = "", mark, second = "", last = ""] = IN_NUMBERS.exec(text) ?? [];
  if (!written) return text.replace(AFTER_MONTH_NAME, (year) => String(yearOf(year.slice(-2))));
  if (mark === "." && TIME_LABEL.test(text)) return text;
  const readings = [
    calendarDay(yearOf(last), Number(first), Number(second)),
    calendarDay(yearOf(last), Number(second), Number(first)),
    first.length === 2 ? calendarDay(yearOf(first), Number(second), Number(last)) : undefined,
  ];
  const [day, rival] = new Set(readings.filter((time) => time !== undefined));
  if (day === undefined || rival !== undefined) return text;
  return text.replace(written, new Date(day).toISOString().slice(0, 10));
}

/** As POSIX has it, 69 is 1969 and 68 is 2068. */
function yearOf(digits: string): number {
  return Number(digits) + (Number(digits) < 69 ? 2000 : 1900);
}
