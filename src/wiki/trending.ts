import type { Period } from "../mirror/model.ts";
import { isEmpty } from "../mirror/period.ts";
import type { Page, Wiki } from "./wiki.ts";

const DAY_MS = 86_400_000;

export interface WikiTrend {
  page: Page;
  count: number;
  countBefore: number;
}

export interface TrendChoice extends Period {
  /** The length of a period with no `since`. */
  days: number;
  subtype?: string;
}

/** The period ends just past the latest dated mention unless it is given, so a wiki that has gone quiet still has trends. */
export function trendsOf(wiki: Wiki, choice: TrendChoice, limit: number): WikiTrend[] {
  const { stats, zone } = wiki.mirror;
  const last = stats.lastMentioned();
  if (last === undefined && choice.until === undefined) return [];
  const until = choice.until ?? (last ?? 0) + 1;
  const period = { since: choice.since ?? zone.startOf(until) - choice.days * DAY_MS, until };
  if (isEmpty(period)) return [];
  return stats.trending(period, choice.subtype, limit).map((trend) => ({ ...trend, page: wiki.page(trend.page) }));
}
