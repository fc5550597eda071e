// The period that a question names, in UTC.
import type { Period } from "../../mirror/model.ts";

type Bounds = Required<Period>;

const MONTHS = "january february march april may june july august september october november december".split(" ");
const MONTH = `(?<month>${MONTHS.flatMap((month) => [month, month.slice(0, 3)]).join("|")})`;
const YEAR = String.raw`(?<![\w.#-])(?<year>(?:19|20)\d\d)`;
/** May, April and Jan are people too, so a month needs one of these before it, or a year after it. */
const DURING = String.raw`\b(?:in|of|during|since|last|early|late|mid|the)[ -]`;
/** What may cling to a date in Korean. */
const PARTICLE = String.raw`\p{sc=Hangul}*`;

/** The first that matches counts. */
const RULES: [pattern: string, boundsOf: (parts: Record<string, string | undefined>, today: Date) => Bounds][] = [
  [String.raw`${YEAR}-(?<month>0[1-9]|1[0-2])(?:-\d\d)?\b`, monthOf],
  [String.raw`\b${MONTH},? ${YEAR}\b`, monthOf],
  [String.raw`${DURING}${MONTH}\b`, monthOf],
  [String.raw`(?:${YEAR} ?[년年] ?)?(?<!\d)(?<month>0?[1-9]|1[0-2]) ?[월月]${PARTICLE}`, monthOf],
  [String.raw`${DURING}Q(?<quarter>[1-4])(?: ${YEAR})?\b`, quarterOf],
  [String.raw`${DURING}${YEAR}\b(?![.-]\w)`, yearOf],
  [`${YEAR} ?[년年]${PARTICLE}`, yearOf],
  [String.raw`\b(?:yesterday|today)\b|(?:어제|오늘)${PARTICLE}|昨日|今日`, (_, today) => lastDays(1, today)],
  [String.raw`\b(?:last|this|past) week\b|(?:지난|이번) ?주${PARTICLE}|[先今]週`, (_, today) => lastDays(14, today)],
  [String.raw`\b(?:last|this|past) month\b|(?:지난|이번) ?달${PARTICLE}|[先今]月`, (_, today) => lastDays(62, today)],
];
const PATTERNS = RULES.map(([pattern, boundsOf]) => ({ pattern: new RegExp(pattern, "iu"), boundsOf }));

/** `rest` is the question without the words that named the period. */
export function periodIn(question: string, now: number): { period?: Bounds; rest: string } {
  for (const { pattern, boundsOf } of PATTERNS) {
    const match = pattern.exec(question);
    if (match) return { period: boundsOf(match.groups ?? {}, new Date(now)), rest: question.replace(pattern, " ") };
  }
  return { rest: question };
}

function monthOf({ month = "", year }: Record<string, string | undefined>, today: Date): Bounds {
  const named = MONTHS.findIndex((name) => name.startsWith(month.toLowerCase()));
  return monthsFrom(named >= 0 ? named : Number(month) - 1, 1, year, today);
}

function quarterOf({ quarter, year }: Record<string, string | undefined>, today: Date): Bounds {
  return monthsFrom(3 * (Number(quarter) - 1), 3, year, today);
}

function yearOf({ year }: Record<string, string | undefined>, today: Date): Bounds {
  return monthsFrom(0, 12, year, today);
}

/** `first` is from 0. With no year, it is the last such month that has begun. */
function monthsFrom(first: number, count: number, year: string | undefined, today: Date): Bounds {
  const inYear = year ? Number(year) : today.getUTCFullYear() - Number(first > today.getUTCMonth());
  return { since: Date.UTC(inYear, first), until: Date.UTC(inYear, first + count) };
}

/** People mean these loosely, and their day may not be UTC's, so the period is generous. */
function lastDays(count: number, today: Date): Bounds {
  const [year, month, day] = [today.getUTCFullYear(), today.getUTCMonth(), today.getUTCDate()];
  return { since: Date.UTC(year, month, day - count), until: Date.UTC(year, month, day + 1) };
}
