import type { Storage } from "./storage/storage.ts";

const VIEWS = { passages: "currentPassages", mentions: "currentMentions", notes: "currentNotes" };

const ANY_OUTDATED = `SELECT EXISTS (SELECT 1 FROM pageReads WHERE mentionsAt < changedAt)
  OR EXISTS (SELECT 1 FROM listedNotes WHERE readAt < changedAt)`;

/**
 * What to select from in place of `table`, so that nothing known to be out of date is counted. A view costs a lookup for
 * each row, so it is used only while it has something to hide, which in a folder is never.
 */
export function current(storage: Storage, table: keyof typeof VIEWS): string {
  return storage.recall("any outdated", () => storage.db.number(ANY_OUTDATED)) ? VIEWS[table] : table;
}
