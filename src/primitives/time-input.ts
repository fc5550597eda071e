// Times as callers write them.

import * as z from "zod";
import { parseTime } from "./time.ts";
import type { When } from "./time-zone.ts";
import { utcDayOf } from "./time-zone.ts";

const DAY_MS = 86_400_000;

/** `7d` and `2w` count back from today, and `2026`, `2026-03` and `2026-Q2` stand for their first day. Other text stays. */
export function expandShorthand(text: string, today: string): string {
  const [, count, unit] = /^(\d{1,4})([dw])$/i.exec(text.trim()) ?? [];
  if (unit) return utcDayOf(Date.parse(today) - Number(count) * (unit.toLowerCase() === "w" ? 7 : 1) * DAY_MS);
  const [, year, month, quarter] = /^(\d{4})(?:-(\d\d)|-Q([1-4]))?$/i.exec(text.trim()) ?? [];
  if (!year) return text;
  return `${year}-${month ?? String(3 * Number(quarter ?? 1) - 2).padStart(2, "0")}-01`;
}

/** A date alone, which stays a day, or a date and a time, as epoch milliseconds. */
export const isoWhen: z.ZodType<When> = z.union([
  z.iso.date(),
  z
    .union([z.iso.datetime({ offset: true, local: true }), z.iso.datetime({ offset: true, precision: -1 })])
    .transform(parseTime),
]);
