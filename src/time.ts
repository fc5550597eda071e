const HAS_TIME_BUT_NO_OFFSET = /T[\d:.]+$/;

/** Epoch milliseconds of an ISO 8601 timestamp. One with no offset is UTC, where `Date.parse` would take local time. */
export function parseTime(iso: string): number {
  return Date.parse(HAS_TIME_BUT_NO_OFFSET.test(iso) ? `${iso}Z` : iso);
}

/** ISO 8601 in UTC, with a fraction only where there is one. */
export function formatTime(ms: number): string {
  return new Date(ms).toISOString().replace(".000Z", "Z");
}
