// When a note is from.

import { utcDayOf } from "../../primitives/time-zone.ts";
import type { Annotation, Property } from "../document.ts";
import { fileNameOf, foldersOf, lastSegment, withoutNotionIds } from "../paths.ts";
import type { Problem } from "../problem.ts";
import type { FoundDate } from "./dates.ts";
import { type DateReading, findDate, findDayIn, findMonth, findNumberedDayIn, namesDay, wholeMonth } from "./dates.ts";
import { KEYS, named } from "./properties.ts";
import type { Segment } from "./segments.ts";
import { type DateLine, dateLinesOf, isDateLabel } from "./text-dates.ts";

export interface DateClues {
  path: string;
  properties: readonly Property[];
  segments: readonly Segment[];
  firstLine: number;
}

/** A date, and what was wrong with the clues on the way to it. `rule` is the one that gave the day. */
export interface Dating extends Annotation {
  readonly day?: number;
  /** That day as it is written. Null where its time is marked as UTC. */
  readonly written?: string | null;
  /** The start of a month, for a note that states no more. */
  readonly month?: number;
  readonly problems: readonly Problem[];
}

/** An event has more clues than a page, and its date helps to tell which a note is, so both are given. */
export interface NoteDates {
  readonly asPage: Dating;
  readonly asEvent: Dating;
  /** Whether its opening lines give a day, even one that cannot be placed, such as "Feb 12" or "03/05/2026". */
  readonly hasVagueDay: boolean;
  /** Whether they do so with a label such as "Date:". */
  readonly hasLabelledDay: boolean;
}

type Finding = { day?: number; written?: string | null; month?: number; problem?: Problem };
type Clues = Pick<DateClues, "path" | "segments"> & Record<"labelled" | "short", DateLine[]>;
type Rule<From> = [rule: string, find: (clues: From) => Finding[]];

// Dendron and Logseq write milliseconds since the epoch.
const EPOCH_MILLISECONDS = /^1\d{12}$/;
const YEAR = /(?<!\d)(?:19|20)\d\d(?!\d)/;
const MAY_BE_VERSION = /(?<!\d)\d{4}\.\d\d?\.\d/;
const DAY_WITH_SHORT_YEAR = /(?<!\d)\d\d?([-/.])\d\d?\1\d\d(?!\d)/;
const UNDATED: Dating = { rule: "none", problems: [] };

// The first rule that finds a day decides. The text is read only if the first table finds none.
const FOR_ALL: Rule<DateClues>[] = [
  ["property", ({ properties }) => inProperties(properties, KEYS.date)],
  ["file name", ({ path }) => [findingOf(findDate(withoutNotionIds(lastSegment(path))), "the file name")]],
];
const LABELLED_LINE: Rule<Clues> = ["labelled line", ({ labelled }) => labelled.map(onLine)];
const FOR_PAGES = [LABELLED_LINE];
const FOR_EVENTS: Rule<Clues>[] = [
  ["first heading", inHeading],
  ["path", ({ path }) => [{ ...findingOf(findDate(withoutNotionIds(path)), "its path"), problem: undefined }]],
  LABELLED_LINE,
  ["short line", ({ short }) => short.map(onLine)],
  ["file name and folder's year", ({ path }) => [{ day: filedDay(path) }]],
  ["labelled line and folder's year", ({ path, labelled }) => [{ day: findDayIn(yearOf(path), labelled[0]?.text) }]],
];

export function dateNote(given: DateClues): NoteDates {
  const stated = firstDay(FOR_ALL, given, UNDATED);
  if (stated.day !== undefined) return { asPage: stated, asEvent: stated, hasVagueDay: false, hasLabelledDay: false };

  const { path, segments, firstLine } = given;
  const { labelled, short } = dateLinesOf(segments, firstLine);
  const clues = { path, segments, labelled, short };
  const { rule, day, written, month, problems } = firstDay(FOR_EVENTS, clues, stated);
  const monthInPath = settled(findMonth(withoutNotionIds(path))?.time);
  const hasLabelledDay = labelled.some(({ text }) => givesDay(text) || DAY_WITH_SHORT_YEAR.test(text));
  return {
    asPage: firstDay(FOR_PAGES, clues, stated),
    asEvent: { rule, day, written, month: month ?? monthInPath, problems: [...problems, ...checkYear(day, path)] },
    hasVagueDay: hasLabelledDay || short.some(({ text }) => givesDay(text)),
    hasLabelledDay,
  };
}

/** Whether a note has a date besides those that any page may have: the day it was created, and those of its sections. */
export function hasOwnDate(clues: DateClues): boolean {
  const first = clues.segments.find(({ text }) => text);
  const isDatedSection = ({ block, text }: Segment): boolean =>
    block.level > 1 && block !== first?.block && !isDateLabel(text) && findDate(text) !== undefined;
  const properties = clues.properties.filter(({ key }) => key !== "created");
  const segments = clues.segments.filter((segment) => !isDatedSection(segment));
  return dateNote({ ...clues, properties, segments }).asEvent.day !== undefined;
}

/** A tool's `created_at` may be when it saved the file, so it yields to any other date and makes no event. */
export function orWhenCreated(dating: Dating, properties: readonly Property[]): Dating {
  if (dating.day !== undefined) return dating;
  return firstDay([["created_at", () => inProperties(properties, KEYS.createdAt)]], undefined, dating);
}

/** The date in the first of these properties that holds one. */
export function statedBy(properties: readonly Property[], keys: string[]): Dating {
  return firstDay([["property", () => inProperties(properties, keys)]], undefined, UNDATED);
}

/** Goes on from `before` until a rule finds a day. */
function firstDay<From>(rules: Rule<From>[], clues: From, before: Dating): Dating {
  const problems = [...before.problems];
  let { month } = before;
  for (const [rule, find] of rules) {
    for (const finding of find(clues)) {
      month ??= finding.month;
      if (finding.problem) problems.push(finding.problem);
      const { day, written = day === undefined ? null : utcDayOf(day) } = finding;
      if (day !== undefined) return { rule, day, written, month, problems };
    }
  }
  return { rule: UNDATED.rule, month, problems };
}

function inProperties(properties: readonly Property[], keys: string[]): Finding[] {
  return named(properties, keys).map(({ key, values: [value], line }): Finding => {
    if (!value) return {};
    if (EPOCH_MILLISECONDS.test(value.typed)) return { day: Number(value.typed), written: null };
    const date = findDate(value.typed);
    if (date) return findingOf(date, `\`${key}\``, line);
    const month = settled(wholeMonth(value.typed)?.time);
    return month === undefined
      ? { problem: problemAt(line, `\`${key}\` is not a date; write it as YYYY-MM-DD`) }
      : { month };
  });
}

/** What may be a version, such as 2026.1.5, yields to a labelled line. */
function inHeading({ segments, labelled }: Clues): Finding[] {
  const heading = segments.find(({ block }) => block.level > 0)?.text ?? "";
  if (MAY_BE_VERSION.test(heading) && labelled.some((line) => onLine(line).day !== undefined)) return [];
  return [findingOf(findDate(heading), "the first heading")];
}

function onLine({ text, line }: DateLine): Finding {
  return findingOf(findDate(text), "this line", line);
}

function findingOf(date: FoundDate | undefined, place: string, line: number | null = null): Finding {
  const { time, day: written, unknownZone } = date ?? {};
  const ofZone = `the zone ${unknownZone} in ${place} has no one offset, so the time is read as UTC; the day is kept`;
  if (time !== "ambiguous") return { day: time, written, problem: unknownZone ? problemAt(line, ofZone) : undefined };
  const message = `the date in ${place} could be day first or month first, so it is ignored; write it as YYYY-MM-DD`;
  return { problem: problemAt(line, message) };
}

function problemAt(line: number | null, message: string): Problem {
  return { kind: "date", line: line ?? undefined, message };
}

function settled(time: DateReading | undefined): number | undefined {
  return time === "ambiguous" ? undefined : time;
}

function givesDay(text: string): boolean {
  return namesDay(text) || findDate(text) !== undefined;
}

/** That in the name of the nearest folder that has one. */
export function yearOf(path: string): string | undefined {
  return YEAR.exec(foldersOf(path).findLast((folder) => YEAR.test(folder)) ?? "")?.[0];
}

/** The month and day in the file's name, in the year of its folder. */
function filedDay(path: string): number | undefined {
  const year = yearOf(path);
  return year ? (findDayIn(year, fileNameOf(path)) ?? findNumberedDayIn(year, fileNameOf(path))) : undefined;
}

/** A note copied from last year's may keep that year. It may also be filed by fiscal year, so this only warns. */
function checkYear(day: number | undefined, path: string): Problem[] {
  if (day === undefined) return [];
  const [a, b] = [new Date(day), new Date(filedDay(path) ?? day)];
  const isSameDay = a.getUTCMonth() === b.getUTCMonth() && a.getUTCDate() === b.getUTCDate();
  if (!isSameDay || a.getUTCFullYear() === b.getUTCFullYear()) return [];
  const message = `its date is not in ${yearOf(path)}, the year of its folder; the date is kept, so check its year`;
  return [problemAt(null, message)];
}
