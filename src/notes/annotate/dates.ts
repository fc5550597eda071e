import { utcDayOf } from "../../primitives/time-zone.ts";
import { timeAfter } from "./time-of-day.ts";

/** Milliseconds since the epoch, or "ambiguous" for a date such as 03/05/2026 that has two readings. */
export type DateReading = number | "ambiguous";

export interface FoundDate {
  time: DateReading;
  /** The day as it is written. Null where the time is marked as UTC, since that is seldom where the meeting was. */
  day: string | null;
  /** A zone's name that has several meanings, such as CST. The time is then read as UTC. */
  unknownZone?: string;
  start: number;
  end: number;
}

type Parts = Record<string, string | undefined>;

const MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];
const MONTH_NAME =
  "jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?";
const YEAR = String.raw`(?<year>[12]\d{3})`;
const MONTH = String.raw`(?<![a-z])(?<month>${MONTH_NAME})\.?`;
const DAY = String.raw`(?<day>\d\d?)(?:st|nd|rd|th)?`;

const DAY_FORMS = [
  String.raw`${YEAR}(?<mark>[-_/. ]|\. )(?<month>\d\d?)\k<mark>(?<day>\d\d?)`,
  // Zoom names its files "GMT20260305-140000_Recording".
  String.raw`(?<![a-z])(?:GMT|UTC)?(?<year>(?:19|20)\d\d)(?<month>\d\d)(?<day>\d\d)(?![a-su-z])`,
  String.raw`${YEAR} ?[년年] ?(?<month>\d\d?) ?[월月] ?(?<day>\d\d?) ?[일日]`,
  String.raw`${DAY}(?: of |\. |[ -])${MONTH}(?:, |[ -])${YEAR}`,
  `${MONTH}[ -]${DAY}(?:, ?|[ -])${YEAR}`,
  `${YEAR}-${MONTH}-${DAY}`,
  String.raw`(?<first>\d\d?)(?<mark>[-_/.])(?<second>\d\d?)\k<mark>${YEAR}`,
].map((form) => new RegExp(String.raw`(?<!\d)${form}(?!\d)`, "i"));

const MONTH_FORMS = [
  String.raw`${YEAR}(?:[-_/.]|[년年][ /]?)(?<month>\d\d?)[월月]?`,
  `${YEAR}[-_/ ]${MONTH}(?![a-z])`,
  `${MONTH},?[-_ ]${YEAR}`,
].map((form) => new RegExp(String.raw`(?<!\d)${form}(?!\d)`, "i"));

const YEARLESS_FORMS = [
  `${MONTH}[-_ ]?${DAY}`,
  `${DAY}(?: of |[-_ ])?${MONTH}(?![a-z])`,
  String.raw`(?<month>\d\d?) ?[월月] ?(?<day>\d\d?) ?[일日]`,
].map((form) => new RegExp(String.raw`(?<!\d)${form}(?![\d:])`, "i"));
// Two digits each, unlike "1-1" or "1.2", and neither a count such as "sprint-10-11" nor part of a longer run of numbers.
const NUMBERED_DAY =
  /(?<![\da-z]|\d[-_.]|(?:sprint|week|part|release|version)s?[-_ ])(?<month>\d\d)[-_.](?<day>\d\d)(?![-_.]?\d|[a-z])/i;

// An underscore sets it off from the title. "7 July bombings" and "September_11_attacks" are titles that hold a day.
const DAY_STAMP = new RegExp(String.raw`^(?:\d\d-?(?:${MONTH_NAME})|(?:${MONTH_NAME})-?\d\d)_`, "i");

const WEEKDAY = /^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]{0,6},? /i;
const WEEK_OR_QUARTER = /^[12]\d{3}-(?:W\d\d?|Q[1-4])$/i;

/** The first full date in `text`, with the time of day that follows it. With no zone, it is read as UTC. */
export function findDate(text: string): FoundDate | undefined {
  const found = firstOf(DAY_FORMS, text);
  if (typeof found?.time !== "number") return found;
  const { sinceMidnight, isUtc, unknownZone } = timeAfter(text.slice(found.start, found.end), text.slice(found.end));
  return { ...found, time: found.time + sinceMidnight, day: isUtc ? null : found.day, unknownZone };
}

/** The day of `year` that `text` gives with a month's name, as in "january-20". */
export function findDayIn(year: string | undefined, text = ""): number | undefined {
  return year ? dayIn(year, YEARLESS_FORMS.map((form) => form.exec(text)?.groups).find(Boolean)) : undefined;
}

/** `findDayIn`, for a text that opens with that day, perhaps after a weekday. */
export function openingDayIn(year: string | undefined, text: string): number | undefined {
  const rest = text.replace(WEEKDAY, "");
  return YEARLESS_FORMS.some((form) => form.exec(rest)?.index === 0) ? findDayIn(year, rest) : undefined;
}

/** Whether `text` gives a day with a month's name, in whatever year. */
export function namesDay(text: string): boolean {
  return YEARLESS_FORMS.some((form) => form.test(text));
}

/** Whether a file's name opens with a day as its stamp, as "12-Jun_budget" does. */
export function hasDayStamp(name: string): boolean {
  return DAY_STAMP.test(name);
}

/** The day of `year` that `text` gives in numbers, as in "WG-09-12". After a year, the month comes first. */
export function findNumberedDayIn(year: string, text: string): number | undefined {
  return dayIn(year, NUMBERED_DAY.exec(text)?.groups);
}

/** The first day of the first year and month in `text`. */
export function findMonth(text: string): FoundDate | undefined {
  return firstOf(MONTH_FORMS, text);
}

/** The first day of the month that is all of `text`. */
export function wholeMonth(text: string): FoundDate | undefined {
  const month = findMonth(text);
  return month?.start === 0 && month.end === text.length ? month : undefined;
}

export function startsWithDate(name: string): boolean {
  return findDate(name.replace(WEEKDAY, ""))?.start === 0;
}

/** Whether `name` is nothing but a month, a week or a quarter, as periodic notes are named. */
export function isPeriod(name: string): boolean {
  return WEEK_OR_QUARTER.test(name) || wholeMonth(name) !== undefined;
}

function dayIn(year: string, parts: Parts | undefined): number | undefined {
  const time = parts && readDay({ ...parts, year });
  return typeof time === "number" ? time : undefined;
}

function firstOf(forms: RegExp[], text: string): FoundDate | undefined {
  if (!/\d{4}/.test(text)) return undefined;
  let first: FoundDate | undefined;
  for (const form of forms) {
    const match = form.exec(text);
    if (!match?.groups || (first && first.start <= match.index)) continue;
    const time = readDay(match.groups);
    if (time !== undefined)
      first = {
        time,
        day: time === "ambiguous" ? null : utcDayOf(time),
        start: match.index,
        end: match.index + match[0].length,
      };
  }
  return first;
}

function readDay({ year, month = "", day = "1", first, second }: Parts): DateReading | undefined {
  if (first === undefined) {
    const monthNumber = Number(month) || MONTHS.indexOf(month.slice(0, 3).toLowerCase()) + 1;
    return calendarDay(Number(year), monthNumber, Number(day));
  }
  const monthFirst = calendarDay(Number(year), Number(first), Number(second));
  const dayFirst = calendarDay(Number(year), Number(second), Number(first));
  if (monthFirst === undefined || dayFirst === undefined) return monthFirst ?? dayFirst;
  return monthFirst === dayFirst ? dayFirst : "ambiguous";
}

/** Undefined for a day that does not exist. */
export function calendarDay(year: number, month: number, day: number): number | undefined {
  const date = new Date(Date.UTC(year, month - 1, day));
  return date.getUTCMonth() === month - 1 && date.getUTCDate() === day ? date.getTime() : undefined;
}
