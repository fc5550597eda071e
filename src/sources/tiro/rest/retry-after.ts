const LONGEST_PAUSE_MS = 3_600_000;
// `Date.parse` alone would take "-1" for a date.
const HTTP_DATE = /^[a-z]{3,9}, .+ GMT$/i;

/** How long a `Retry-After` header asks to wait, or undefined where it names no time ahead. */
export function retryAfterMs(header: string | undefined, sentAt: number): number | undefined {
  const text = header?.trim() ?? "";
  const ms = HTTP_DATE.test(text) ? Date.parse(text) - sentAt : /^\d+(\.\d+)?$/.test(text) ? Number(text) * 1000 : 0;
  return ms > 0 ? Math.min(ms, LONGEST_PAUSE_MS) : undefined;
}
