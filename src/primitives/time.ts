const HAS_TIME_BUT_NO_OFFSET = /T[\d:.]+$/;

/** An ISO 8601 timestamp with no offset is UTC, where `Date.parse` would take local time. */
export function withOffset(iso: string): string {
  return !iso.endsWith("Z") && HAS_TIME_BUT_NO_OFFSET.test(iso) ? `${iso}Z` : iso;
}

/** Epoch milliseconds of an ISO 8601 timestamp. */
export function parseTime(iso: string): number {
  return Date.parse(withOffset(iso));
}

/** ISO 8601 in UTC, with a fraction only where there is one. */
export function formatTime(ms: number): string {
  return new Date(ms).toISOString().replace(".000Z", "Z");
}
