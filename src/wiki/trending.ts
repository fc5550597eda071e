import type { Period } from "../mirror/model.ts";
import { badInput } from "../primitives/bad-input.ts";
import type { Page, Wiki } from "./wiki.ts";

const DEFAULT_PERIOD_MS = 30 * 86_400_000;

export interface WikiTrend {
  page: Page;
  count: number;
  countBefore: number;
}

export function checkPeriod({ since, until }: Period): void {
  if (since !== undefined && until !== undefined && since >= until) throw badInput("since", "must be before until.");
}

/** The period ends just past the latest dated mention unless it is given, so a wiki that has gone quiet still has trends. */
export function trendsOf(wiki: Wiki, period: Period, subtype: string | undefined, limit: number): WikiTrend[] {
  const { stats } = wiki.mirror;
  const until = period.until ?? (stats.lastMentioned() ?? Number.NaN) + 1;
  const since = period.since ?? until - DEFAULT_PERIOD_MS;
  if (!(since < until)) return [];
  return stats.trending(since, until, subtype, limit).map((trend) => ({ ...trend, page: wiki.page(trend.page) }));
}
