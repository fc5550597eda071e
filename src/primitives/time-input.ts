// Times as callers write them.
import * as z from "zod";
import { formatTime, parseTime } from "./time.ts";

const DAY_MS = 86_400_000;

/** `7d` and `2w` count back from today, and `2026`, `2026-03` and `2026-Q2` stand for their first day. Other text stays. */
export function expandShorthand(text: string, now: number): string {
  const [, count, unit] = /^(\d{1,4})([dw])$/i.exec(text.trim()) ?? [];
  if (unit) return formatTime(now - Number(count) * (unit.toLowerCase() === "w" ? 7 : 1) * DAY_MS).slice(0, 10);
  const [, year, month, quarter] = /^(\d{4})(?:-(\d\d)|-Q([1-4]))?$/i.exec(text.trim()) ?? [];
  if (!year) return text;
  return `${year}-${month ?? String(3 * Number(quarter ?? 1) - 2).padStart(2, "0")}-01`;
}

/** A date, or a date and a time, as epoch milliseconds. */
export const isoTime: z.ZodType<number> = z
  .union([z.iso.date(), z.iso.datetime({ offset: true, local: true }), z.iso.datetime({ offset: true, precision: -1 })])
  .transform(parseTime);
