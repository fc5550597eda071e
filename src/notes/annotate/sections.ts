// Headings that date what is under them, and the files in which each of those is a meeting.

import { utcDayOf } from "../../primitives/time-zone.ts";
import type { Annotation, Block, Property } from "../document.ts";
import { fileNameOf, isInEventFolder } from "../paths.ts";
import { isReference } from "../text.ts";
import type { Listed } from "./attendee-names.ts";
import { findDate, openingDayIn, startsWithDate, wholeMonth } from "./dates.ts";
import { labelOf } from "./labels.ts";
import { isName } from "./names.ts";
import { type Dating, yearOf } from "./note-dates.ts";
import { KEYS, named } from "./properties.ts";
import { linesOf, type Segment } from "./segments.ts";
import { isDateLabel } from "./text-dates.ts";
import { oneOf, wordsFor } from "./words.ts";

export interface SectionDate extends Annotation {
  readonly heading: Block;
  /** Undefined where it gives only a month. */
  readonly time: number | undefined;
  /** The day or the month as it is written. Null where the time is marked as UTC. */
  readonly day: string | null;
}

/** A dated heading, and all that lies under it. */
interface Section {
  date: SectionDate;
  text: Segment[];
}

const OPENS_HEADING = "dated heading";
const INSIDE_HEADING = "date in a heading";
const LONGEST_HEADING = 80;
const OTHER_DATE = new RegExp(wordsFor("otherDate"), "i");
const ORDINARY_WORD = oneOf("remark", "subject");
const MEETING_SIGN = new RegExp(wordsFor("meetingSign"), "i");
/** The headings of a changelog, whose entries may well say that something was decided. */
const CHANGES = /^(?:added|changed|fixed|removed|deprecated|bug fixes|breaking changes)$/i;
const CHANGELOG = /^(?:change ?log|changes|release[ _-]?notes)$/i;
const VERSION = /(?<![\d.])v?\d{1,3}\.\d+\.\d+(?![\d.])/;

/** Every heading that gives a date. A day with no year takes it from the file's name or path. */
export function findDatedHeadings(segments: readonly Segment[], path: string): SectionDate[] {
  const year = yearOf(`${path}/`);
  return segments.flatMap(({ block: heading, text }): SectionDate | [] => {
    if (heading.level === 0 || !/\d/.test(text)) return [];
    const { time, day = null, start } = findDate(text) ?? {};
    if (typeof time === "number") {
      if (startsWithDate(text)) return { rule: OPENS_HEADING, heading, time, day };
      const isOwn =
        text.length <= LONGEST_HEADING &&
        !OTHER_DATE.test(text) &&
        !isDateLabel(text) &&
        !/\d\.(?:\d|x)/.test(text.slice(0, start));
      return isOwn ? { rule: INSIDE_HEADING, heading, time, day } : [];
    }
    const filed = time === undefined ? openingDayIn(year, text) : undefined;
    if (filed !== undefined) return { rule: "day and the path's year", heading, time: filed, day: utcDayOf(filed) };
    const month = wholeMonth(text)?.day;
    return month ? { rule: "month", heading, time: undefined, day: month.slice(0, 7) } : [];
  });
}

/** The dated headings that each open a meeting. None, unless most of them read as one. */
export function findMeetingSections(
  segments: readonly Segment[],
  dated: readonly SectionDate[],
  { path, listed, isEvent, isDated }: { path: string; listed: readonly Listed[]; isEvent: boolean; isDated: boolean },
): SectionDate[] {
  const days = dated.filter(({ time }) => time !== undefined);
  const [first, second] = days.length > 0 ? days : dated;
  if (!first || CHANGELOG.test(fileNameOf(path))) return [];
  // A title dates the whole note, unless other headings like it follow.
  const isTitle = first.heading === segments[0]?.block && first.heading.level < (second?.heading.level ?? 2);
  const sections = sectionsOf(segments, (days.length > 0 ? days : dated).slice(Number(isTitle)));
  const size = (text: readonly Segment[]): number => text.reduce((sum, segment) => sum + segment.text.length, 0);
  const areSeveral = new Set(sections.map(({ date }) => date.time ?? date.day)).size > 1;
  const covered = sections.reduce((sum, { date, text }) => sum + date.heading.text.length + size(text), 0);
  const areMostOfIt = areSeveral && 2 * covered >= size(segments);
  // One meeting's minutes may well have a dated heading or two.
  if (isEvent && isDated && !areMostOfIt) return [];

  const listing = new Set(listed.map(({ segment }) => segment.block));
  const candidates = sections.filter((section) => section.text.length > 0 && !pointsToOwnNote(section));
  const meetings = candidates.filter(
    (section) =>
      !isRelease(section) && ((isEvent && areMostOfIt && isFiledAsMinutes(path)) || readsAsMeeting(section, listing)),
  );
  return 2 * meetings.length >= Math.max(1, candidates.length) ? candidates.map(({ date }) => date) : [];
}

/** For each segment, the date of the heading that it is or lies under. */
export function findSectionDates(
  segments: readonly Segment[],
  dated: readonly SectionDate[],
  meetings: readonly SectionDate[],
  { day: noteTime, written }: Dating,
): (SectionDate | undefined)[] {
  // A date in the title dates no section: the note's own date may have come from a better source.
  const title = noteTime !== undefined && segments[0]?.isTitle ? segments[0].block : undefined;
  const applies = ({ rule, heading }: SectionDate): boolean =>
    rule === OPENS_HEADING ? heading !== title : rule !== INSIDE_HEADING && noteTime === undefined;
  const dates = new Map<Block | undefined, SectionDate>();
  for (const date of [...dated.filter(applies), ...meetings]) {
    // The note may know the time of day as well.
    const isNotesDay = noteTime !== undefined && date.time === Date.parse(written ?? utcDayOf(noteTime));
    dates.set(date.heading, isNotesDay ? { ...date, time: noteTime, day: written ?? null } : date);
  }
  return segments.map(({ block, parent }) => {
    const [own, above] = [dates.get(block), dates.get(parent)];
    const date = own && (own.time !== undefined || !above) ? own : above;
    if (date) dates.set(block, date);
    return date;
  });
}

/** Those of the headings that lie under no other of them. */
function sectionsOf(segments: readonly Segment[], dated: readonly SectionDate[]): Section[] {
  const dates = new Map(dated.map((date) => [date.heading, date]));
  const sections: Section[] = [];
  let open: Section | undefined;
  for (const segment of segments) {
    const { block } = segment;
    if (open && block.level > 0 && block.level <= open.date.heading.level) open = undefined;
    const date = open ? undefined : dates.get(block);
    if (!date) open?.text.push(segment);
    else {
      open = { date, text: [] };
      sections.push(open);
    }
  }
  return sections;
}

/** An index has a section for each day too, which links to that day's note. */
function pointsToOwnNote({ date: { heading, time }, text }: Section): boolean {
  const day = time === undefined ? "" : utcDayOf(time);
  const isOfDay = (target: string): boolean =>
    findDate(target)?.day === day || (day !== "" && target.includes(day.slice(5)));
  const blocks = [heading, ...blocksOf(text)];
  return blocks.some(({ marks }) => marks.filter(isReference).some(({ target }) => isOfDay(target)));
}

/** Each once, though a block may be many segments. */
function blocksOf(text: readonly Segment[]): Block[] {
  return [...new Set(text.map(({ block }) => block))];
}

/** An entry of a changelog. */
function isRelease({ date: { heading }, text }: Section): boolean {
  const hasVersion = VERSION.test(heading.text) && !/\d{4}\.\d/.test(heading.text);
  return hasVersion || text.some(({ block }) => block.level > 0 && CHANGES.test(block.text));
}

/** Its folder says that it holds meetings, and its name that it is not of one day. */
function isFiledAsMinutes(path: string): boolean {
  return isInEventFolder(path) && !findDate(path);
}

/** People came, spoke, discussed or decided. */
function readsAsMeeting({ text }: Section, listing: Set<Block>): boolean {
  if (blocksOf(text).some((block) => listing.has(block) || MEETING_SIGN.test(block.text))) return true;
  const labels = text.flatMap(linesOf).flatMap((line) => labelOf(line)?.name ?? []);
  return new Set(labels.filter((label) => isName(label) && !ORDINARY_WORD.test(label))).size >= 2;
}

/** Whether a file of meetings has a type or text of its own. A table of contents is none. */
export function isPageToo(
  properties: readonly Property[],
  segments: readonly Segment[],
  dates: readonly (SectionDate | undefined)[],
): boolean {
  const isOwnText = ({ block, property, at }: Segment, index: number): boolean =>
    at === 0 &&
    !dates[index] &&
    !property &&
    block.level === 0 &&
    !block.marks.some(({ kind, start, end }) => kind === "link" && end - start >= block.text.length);
  return named(properties, [...KEYS.kind, ...KEYS.description, ...KEYS.aliases]).length > 0 || segments.some(isOwnText);
}
