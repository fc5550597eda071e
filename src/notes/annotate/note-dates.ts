import type { Entry } from "../formats/outline.ts";
import { fileNameOf, foldersOf, lastSegment, withoutNotionIds } from "../paths.ts";
import type { Problem } from "../problem.ts";
import { KEYS, named, type Property } from "../properties.ts";
import { type FoundDate, findDate, findDayIn, findMonth, findNumberedDayIn, namesDay, wholeMonth } from "./dates.ts";
import { dateLinesOf, isDateLabel } from "./text-dates.ts";

/** When a note is from, and what was wrong with the clues on the way. */
export interface Dating {
  day: number | undefined;
  /** The start of a month, for a note that states no more. */
  month: number | undefined;
  /** Whether it gives a day that cannot be placed, such as "Feb 12" or "03/05/2026". */
  hasVagueDay?: boolean;
  /** Whether it does so on a line with a label such as "Date:". */
  hasLabelledDay?: boolean;
  problems: Problem[];
}

// Dendron and Logseq write milliseconds since the epoch.
const EPOCH_MILLISECONDS = /^1\d{12}$/;
const YEAR = /(?<!\d)(?:19|20)\d\d(?!\d)/;
const MAY_BE_VERSION = /(?<!\d)\d{4}\.\d\d?\.\d/;
const DAY_WITH_SHORT_YEAR = /(?<!\d)\d\d?([-/.])\d\d?\1\d\d(?!\d)/;

/** Dates a note by the first clue that holds a whole date. An event has more clues than a page, so both are given. */
export function dateNote(
  path: string,
  properties: Property[],
  entries: Entry[],
  bodyLine: number,
): Record<"asPage" | "asEvent", Dating> {
  const plainPath = withoutNotionIds(path);
  const asPage = statedBy(properties, KEYS.date);
  consider(asPage, findDate(lastSegment(plainPath)), "the file name");
  if (asPage.day !== undefined) return { asPage, asEvent: asPage };

  const asEvent = { ...asPage, problems: [...asPage.problems] };
  const { labelled, short } = dateLinesOf(entries, bodyLine);
  const heading = entries.find(({ block }) => block.level > 0)?.passage.text ?? "";
  const isInDoubt =
    MAY_BE_VERSION.test(heading) && labelled.some(({ text }) => typeof findDate(text)?.time === "number");
  if (!isInDoubt) consider(asEvent, findDate(heading), "the first heading");
  const inPath = findDate(plainPath);
  if (inPath?.time !== "ambiguous") consider(asEvent, inPath, "the path");
  for (const { text, line } of labelled) consider(asPage, findDate(text), "this line", line);
  for (const { text, line } of [...labelled, ...short]) consider(asEvent, findDate(text), "this line", line);

  const year = YEAR.exec(foldersOf(path).findLast((folder) => YEAR.test(folder)) ?? "")?.[0];
  if (year) {
    const name = fileNameOf(path);
    const filed = findDayIn(year, name) ?? findNumberedDayIn(year, name);
    asEvent.day ??= filed ?? findDayIn(year, labelled[0]?.text ?? "");
    if (differInYearOnly(asEvent.day, filed)) {
      const message = `its date is not in ${year}, the year of its folder; the date is kept, so check its year`;
      asEvent.problems.push({ kind: "date", line: undefined, message });
    }
  }
  asEvent.hasLabelledDay = labelled.some(({ text }) => givesDay(text) || DAY_WITH_SHORT_YEAR.test(text));
  asEvent.hasVagueDay = asEvent.hasLabelledDay || short.some(({ text }) => givesDay(text));
  const month = findMonth(plainPath)?.time;
  if (typeof month === "number") asEvent.month ??= month;
  return { asPage, asEvent };
}

/** Whether a note has a date besides those that any page may have: the day it was created, and those of its sections. */
export function hasOwnDate(path: string, properties: Property[], entries: Entry[], bodyLine: number): boolean {
  const first = entries.find(({ passage }) => passage.text);
  const isDatedSection = (entry: Entry): boolean => {
    const { block, passage } = entry;
    return block.level > 1 && entry !== first && !isDateLabel(passage.text) && findDate(passage.text) !== undefined;
  };
  const stated = properties.filter(({ key }) => key !== "created");
  const rest = entries.filter((entry) => !isDatedSection(entry));
  return dateNote(path, stated, rest, bodyLine).asEvent.day !== undefined;
}

/** The date in the first of these properties that holds one. */
export function statedBy(properties: Property[], keys: string[]): Dating {
  const dating: Dating = { day: undefined, month: undefined, problems: [] };
  for (const { key, values, line } of named(properties, keys)) {
    const [value] = values;
    if (value === undefined || dating.day !== undefined) continue;
    const found = EPOCH_MILLISECONDS.test(value) ? { time: Number(value) } : findDate(value);
    const month = found ? undefined : wholeMonth(value)?.time;
    if (typeof month === "number") dating.month ??= month;
    else if (found) consider(dating, found, `\`${key}\``, line);
    else dating.problems.push({ kind: "date", line, message: `\`${key}\` is not a date; write it as YYYY-MM-DD` });
  }
  return dating;
}

function givesDay(text: string): boolean {
  return namesDay(text) || findDate(text) !== undefined;
}

/** As when a note is copied from last year's. It may also be filed by fiscal year, so this is only worth a warning. */
function differInYearOnly(stated: number | undefined, filed: number | undefined): boolean {
  if (stated === undefined || filed === undefined) return false;
  const [a, b] = [new Date(stated), new Date(filed)];
  const isSameDay = a.getUTCMonth() === b.getUTCMonth() && a.getUTCDate() === b.getUTCDate();
  return isSameDay && a.getUTCFullYear() !== b.getUTCFullYear();
}

function consider(dating: Dating, found: Pick<FoundDate, "time"> | undefined, place: string, line?: number): void {
  if (dating.day !== undefined || !found) return;
  const message = `the date in ${place} could be day first or month first, so it is ignored; write it as YYYY-MM-DD`;
  if (found.time === "ambiguous") dating.problems.push({ kind: "date", line, message });
  else dating.day = found.time;
}
