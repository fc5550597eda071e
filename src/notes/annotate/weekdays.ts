// A weekday can tell which of a date's numbers is the month.
import { calendarDay } from "./dates.ts";

const WEEKDAYS = ["sun", "mon", "tue", "wed", "thu", "fri", "sat"];
const AFTER_WEEKDAY =
  /\b(sun|mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?)(?:day)?\.?,? (\d\d?)([-/.])(\d\d?)\3([12]\d{3}|[0-6]\d)(?!\d)/i;

/** Rewrites "Friday 8/11/17" as "2017-08-11", if exactly one way to read the numbers falls on that weekday. */
export function settleByWeekday(text: string): string {
  const [written, weekday = "", first = "", , second = "", last = ""] = AFTER_WEEKDAY.exec(text) ?? [];
  if (!written) return text;
  const year = Number(last.padStart(4, "20"));
  const readings = [calendarDay(year, Number(first), Number(second)), calendarDay(year, Number(second), Number(first))];
  const mayStartWithYear = first.length === 2 && last.length === 2;
  if (mayStartWithYear) readings.push(calendarDay(Number(`20${first}`), Number(second), Number(last)));

  const stated = WEEKDAYS.indexOf(weekday.slice(0, 3).toLowerCase());
  const [day, rival] = new Set(readings.filter((time) => time !== undefined && new Date(time).getUTCDay() === stated));
  if (day === undefined || rival !== undefined) return text;
  return text.replace(written, new Date(day).toISOString().slice(0, 10));
}
