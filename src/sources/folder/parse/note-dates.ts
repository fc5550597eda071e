import type { Problem } from "../warnings.ts";
import { type FoundDate, findDate, findMonth, wholeMonth } from "./dates.ts";
import { lastSegment } from "./paths.ts";
import { KEYS, named, type Property } from "./properties.ts";

interface Clues {
  path: string;
  properties: Property[];
  isEvent: boolean;
  firstHeading: string | undefined;
  fileTime: number;
}

interface NoteDates {
  date: number;
  statedDate: number | undefined;
  updated: number | undefined;
  problems: Problem[];
}

// Dendron and Logseq write milliseconds since the epoch.
const EPOCH_MILLISECONDS = /^1\d{12}$/;

/** Dates a note by the first clue that holds a date, and reports each clue on the way that could not be used. */
export function dateNote({ path, properties, isEvent, firstHeading = "", fileTime }: Clues): NoteDates {
  const problems: Problem[] = [];

  function usable(found: FoundDate | undefined, place: string, line?: number): number | undefined {
    if (found?.time !== "ambiguous") return found?.time;
    const message = `the date in ${place} could be day first or month first, so it is ignored; write it as YYYY-MM-DD`;
    problems.push({ kind: "date", line, message });
    return undefined;
  }

  let month: number | undefined;

  function stated(keys: string[]): number | undefined {
    for (const { key, values, line } of named(properties, keys)) {
      const [value] = values;
      if (value === undefined) continue;
      if (EPOCH_MILLISECONDS.test(value)) return Number(value);
      const found = findDate(value) ?? wholeMonth(value);
      if (!found) problems.push({ kind: "date", line, message: `\`${key}\` is not a date; write it as YYYY-MM-DD` });
      const time = usable(found, `\`${key}\``, line);
      if (time === undefined) continue;
      if (keys !== KEYS.date || findDate(value)) return time;
      month ??= time;
    }
    return undefined;
  }

  let date = stated(KEYS.date) ?? usable(findDate(lastSegment(path)), "the file name");
  if (isEvent) {
    date ??= usable(findDate(firstHeading), "the first heading");
    const day = findDate(path)?.time;
    if (typeof day === "number") date ??= day;
    if (date === undefined) month ??= usable(findMonth(path), "the path");
  }
  return { date: date ?? month ?? fileTime, statedDate: date, updated: stated(KEYS.updated), problems };
}
