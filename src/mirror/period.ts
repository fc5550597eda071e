// How a period is put to a table that has the columns `time` and `day`. `day` is the day or the month as the note wrote
// it. It is null where the time was given in UTC, and that time then falls on its day in the gateway's zone.
import type { TimeZone, When } from "../primitives/time-zone.ts";
import type { Period } from "./model.ts";

export const UNDATED = "recency = 1e16";
/** A written day and its time lie less than this apart, in any two zones. */
const SLACK_MS = 2 * 86_400_000;

/** A row with only a month passes where all of that month does. */
export function inPeriod(table: string, { since, until }: Period): string[] {
  const goesByTime = (when: unknown): string =>
    typeof when === "string" ? `${table}.day IS NULL` : `${table}.time IS NOT NULL`;
  return [
    since !== undefined &&
      `iif(${goesByTime(since)}, ${table}.time >= :sinceTime, substr(${table}.day || '-01', 1, 10) >= :sinceDay)`,
    until !== undefined &&
      `iif(${goesByTime(until)}, ${table}.time < :untilTime, substr(${table}.day || '-99', 1, 10) < :untilDay)`,
  ].filter((condition) => condition !== false);
}

/** What `inPeriod` implies, in a form that an index on `recency` can serve. */
export function nearPeriod(table: string, { since }: Period): string | false {
  return since !== undefined && `(${table}.recency <= ${SLACK_MS} - :sinceTime OR ${table}.${UNDATED})`;
}

export function periodParameters({ since, until }: Period, zone: TimeZone): Record<string, string | number> {
  return {
    ...(since !== undefined && { sinceTime: zone.startOf(since), sinceDay: zone.dayOf(since) }),
    ...(until !== undefined && { untilTime: zone.startOf(until), untilDay: zone.dayOf(until) }),
  };
}

/** Null for what has no date, or only a month. */
export function dayOf({ time, day }: { time: number | null; day: string | null }, zone: TimeZone): string | null {
  return time === null ? null : (day ?? zone.dayOf(time));
}

export function isEmpty({ since = -Infinity, until = Infinity }: Period): boolean {
  const timeOf = (when: When): number => (typeof when === "string" ? Date.parse(when) : when);
  return timeOf(until) <= timeOf(since);
}
