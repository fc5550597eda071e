import type { Period } from "../../mirror/model.ts";

const MONTHS = "january february march april may june july august september october november december".split(" ");
const YEAR = /(?<![\w.#-])((?:19|20)\d\d)(?!\w|\.\d)(?:-(\d\d)\b)?/;
/** "May" and "march" are verbs too, so a month needs its capital, and "May" a word such as "in" or a number beside it. */
const NAMED_MONTH =
  /\b(?:(?<=(?:in|of|last|since|during|from|\d) )May|May(?= \d)|(?!May)[A-Z][a-z]{2,8})\b|(?<=\bin )[a-z]{3,9}\b|\b[a-z]{3,9}(?= (?:19|20)\d\d)/g;
const NUMBERED_MONTH = /(?<!\d)(\d\d?) ?[월月]/;

/** The month or the year that a question names. A month with no year is the last one so named that has begun by `now`. */
export function periodIn(question: string, now: number): Required<Period> | undefined {
  const text = question.normalize("NFKC");
  const [, year, isoMonth] = YEAR.exec(text) ?? [];
  const month = Number(isoMonth ?? NUMBERED_MONTH.exec(text)?.[1] ?? namedMonthIn(text)) - 1;
  if (!(month >= 0 && month < 12))
    return year ? { since: Date.UTC(Number(year), 0), until: Date.UTC(Number(year) + 1, 0) } : undefined;
  const today = new Date(now);
  const inYear = year ? Number(year) : today.getUTCFullYear() - Number(month > today.getUTCMonth());
  return { since: Date.UTC(inYear, month), until: Date.UTC(inYear, month + 1) };
}

/** From 1. */
function namedMonthIn(text: string): number | undefined {
  return (text.match(NAMED_MONTH) ?? []).map((word) => monthNumberOf(word.toLowerCase())).find(Boolean);
}

/** Whether a folded word of the question is one that named the period. */
export function isPeriodWord(word: string): boolean {
  return /^(?:(?:19|20)\d\d|\d\d?|[년年월月])$/.test(word) || monthNumberOf(word) > 0;
}

function monthNumberOf(word: string): number {
  return MONTHS.findIndex((month) => month === word || month.slice(0, 3) === word) + 1;
}
