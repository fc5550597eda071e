/** Such as "1 link" or "1,745 mentions". */
export function count(amount: number, noun: string): string {
  return `${amount.toLocaleString("en")} ${noun}${amount === 1 ? "" : "s"}`;
}

/** A term of an open vocabulary, such as `WORK_ITEM`, as "Work item". */
export function inWords(term: string): string {
  return term.charAt(0).toUpperCase() + term.slice(1).toLowerCase().replaceAll("_", " ");
}

/** In UTC, because a note that has only a date is stamped with that day's midnight there. */
export function day(moment: string): string {
  return new Date(moment).toLocaleDateString("en-GB", { dateStyle: "medium", timeZone: "UTC" });
}
