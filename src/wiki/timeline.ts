import type { PassageFilter } from "../mirror/passage-filter.ts";
import type { PeriodCount, TimeUnit } from "../mirror/passage-search.ts";
import type { Wiki } from "./wiki.ts";

/**
 * At most `limit` periods, oldest first, from the first that has a passage to the last. Empty ones are among them, unless
 * it `isCompact` and they would not all fit.
 */
export function timelineOf(
  wiki: Wiki,
  filter: PassageFilter,
  unit: TimeUnit,
  limit: number,
  isCompact: boolean,
): PeriodCount[] {
  // One more than is shown tells whether the empty periods before the oldest of them lie within the timeline.
  const counted = wiki.mirror.search.periods(filter, unit, limit + 1);
  const byStart = new Map(counted.map((period) => [period.start, period]));
  const oldest = counted.at(-1)?.start ?? Infinity;
  const periods: PeriodCount[] = [];
  for (
    let start = counted[0]?.start ?? -Infinity;
    start >= oldest && periods.length < limit;
    start = before(start, unit)
  ) {
    periods.push(byStart.get(start) ?? { start, count: 0, noteCount: 0 });
  }
  return (isCompact && periods.at(-1)?.start !== oldest ? counted.slice(0, limit) : periods).toReversed();
}

function before(start: number, unit: TimeUnit): number {
  const date = new Date(start);
  if (unit === "YEAR") return date.setUTCFullYear(date.getUTCFullYear() - 1);
  if (unit === "MONTH") return date.setUTCMonth(date.getUTCMonth() - 1);
  return date.setUTCDate(date.getUTCDate() - (unit === "WEEK" ? 7 : 1));
}
