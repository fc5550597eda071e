// Days and stretches of days. The gateway decides which day a time falls on, so UTC is only for the arithmetic.
import type { WikiTimeUnit } from "../operations/generated/graphql.ts";
import { nameOfDay } from "./words.ts";

/** The first and the last day, as an address holds them. */
export interface Days {
  since?: string;
  until?: string;
}

const DAY_MS = 86_400_000;

const dayOf = (time: number): string => new Date(time).toISOString().slice(0, 10);

export const ALL_DAYS: Days = { since: undefined, until: undefined };

export function isDay(text: string): boolean {
  const time = Date.parse(text);
  // A browser may take 30 February for a day in March.
  return /^\d{4}-\d\d-\d\d$/.test(text) && !Number.isNaN(time) && dayOf(time) === text;
}

export const isCut = ({ since, until }: Days): boolean => Boolean(since || until);
export const isReversed = ({ since, until }: Days): boolean => Boolean(since && until && since > until);
export const addDays = (day: string, days: number): string => dayOf(Date.parse(day) + days * DAY_MS);

/** Whether some of a period lies within the chosen days. With none chosen, it does not. */
export function overlap({ since, until }: Required<Days>, chosen: Days): boolean {
  return isCut(chosen) && since <= (chosen.until ?? until) && until >= (chosen.since ?? since);
}

/** The period of the same length just before or after. Whole months are followed by whole months. */
export function shifted({ since, until }: Required<Days>, step: -1 | 1): Days {
  const [start, end] = [new Date(since), new Date(addDays(until, 1))];
  if (start.getUTCDate() > 1 || end.getUTCDate() > 1) {
    const days = (step * (end.getTime() - start.getTime())) / DAY_MS;
    return { since: addDays(since, days), until: addDays(until, days) };
  }
  const months = 12 * (end.getUTCFullYear() - start.getUTCFullYear()) + end.getUTCMonth() - start.getUTCMonth();
  const moved = (date: Date): number => date.setUTCMonth(date.getUTCMonth() + step * months);
  return { since: dayOf(moved(start)), until: dayOf(moved(end) - DAY_MS) };
}

/** The gateway's `until` is the first moment that is left out. */
export function boundsOf({ since, until }: Days): Days {
  return { since, until: until && addDays(until, 1) };
}

/** The unit that gives a wiki's whole history a few dozen bars at most. */
export function unitFor(first?: string | null, last?: string | null): WikiTimeUnit {
  const days = first && last ? (Date.parse(last) - Date.parse(first)) / DAY_MS : 0;
  return days <= 31 ? "DAY" : days <= 210 ? "WEEK" : days <= 1100 ? "MONTH" : "YEAR";
}

export function daysOf(start: string, unit: WikiTimeUnit): Required<Days> {
  const end = new Date(start);
  if (unit === "DAY" || unit === "WEEK") end.setUTCDate(end.getUTCDate() + (unit === "DAY" ? 1 : 7));
  else end.setUTCMonth(end.getUTCMonth() + (unit === "MONTH" ? 1 : 12));
  return { since: dayOf(Date.parse(start)), until: dayOf(end.getTime() - DAY_MS) };
}

export function nameOfPeriod(start: string, unit: WikiTimeUnit): string {
  if (unit === "DAY" || unit === "WEEK") return `${unit === "WEEK" ? "Week of " : ""}${nameOfDay(start)}`;
  const month = unit === "MONTH" ? "short" : undefined;
  return new Date(start).toLocaleDateString("en-GB", { year: "numeric", month, timeZone: "UTC" });
}

export function nameOfDays({ since, until }: Days): string {
  if (since && until) return since === until ? nameOfDay(since) : `${nameOfDay(since)} to ${nameOfDay(until)}`;
  return since ? `from ${nameOfDay(since)}` : `up to ${nameOfDay(until ?? "")}`;
}
