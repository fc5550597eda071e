/** Such as "1 link" or "1,745 mentions". */
export function count(amount: number, noun: string): string {
  return `${amount.toLocaleString("en")} ${noun}${amount === 1 ? "" : "s"}`;
}

/** A term of an open vocabulary, such as `WORK_ITEM`, as "Work item". */
export function inWords(term: string): string {
  return term.charAt(0).toUpperCase() + term.slice(1).toLowerCase().replaceAll("_", " ");
}

/** Such as "5 Mar 2026". In UTC, which is how a day without a time is parsed. */
export function nameOfDay(moment: string): string {
  return new Date(moment).toLocaleDateString("en-GB", { dateStyle: "medium", timeZone: "UTC" });
}

export function titleOf(note: { noteId: string; title?: string | null }): string {
  // A file's name often starts or ends with its date, which is shown beside the title anyway.
  return (
    note.title?.replace(/^\d{4}-\d\d-\d\d[\s_-]+(?=\S)|(?<=[\p{L})])[\s_-]+\d{4}-\d\d-\d\d$/u, "") ??
    `Note ${note.noteId}`
  );
}

/** A URL is the source's to choose, and one with another scheme could run code here. */
export function isWebUrl(url: string | null | undefined): url is string {
  return /^https?:\/\//i.test(url ?? "");
}

/** Such as "50 of 2,000 pages", or "12 pages" where that is all of them. */
export function share(shown: number, total: number, noun: string): string {
  return shown < total ? `${shown.toLocaleString("en")} of ${count(total, noun)}` : count(total, noun);
}

/** A message of the gateway's, less such codes as "(UND_ERR_SOCKET)". */
export function withoutCodes(message: string): string {
  return message.replace(/ \([A-Z][A-Z_]{4,}\)/g, "");
}
