import type { Storage } from "./storage/storage.ts";

const VIEWS = { passages: "currentPassages", mentions: "currentMentions", notes: "currentNotes" };

const ANY_OUTDATED = `SELECT EXISTS (SELECT 1 FROM pageReads WHERE mentionsAt < changedAt)
  OR EXISTS (SELECT 1 FROM listedNotes WHERE min(readAt, summaryAt) < changedAt AND (readAt < changedAt OR summaryAt > 0))`;
const TIES = `SELECT count(noteId) AS tied, count(shownAs) AS read, total(isRefused) AS refused, total(readAt = 0) AS unread,
  EXISTS (SELECT 1 FROM mentions) AS hasMentions FROM listedNotes`;
/** If so many notes have been read and none ties, the rest are unlikely to. */
const ENOUGH_TO_TELL = 50;

/** Which of Tiro's text: only what the mentions give, or only what the note routes give. */
export type Provenance = "mentions" | "notes";

/**
 * What to select from in place of `table`, so that nothing known to be out of date is counted. A view costs a lookup for
 * each row, so it is used only while it has something to hide, which in a folder is never.
 */
export function current(storage: Storage, table: keyof typeof VIEWS): string {
  return storage.recall("any outdated", () => storage.db.number(ANY_OUTDATED)) ? VIEWS[table] : table;
}

/** `current` for notes, with those of one origin alone where both would count twice. */
export function currentNotes(storage: Storage, origin = soleOrigin(storage)): string {
  const from = current(storage, "notes");
  return origin
    ? `(SELECT * FROM ${from} WHERE noteId ${origin === "notes" ? "" : "NOT"} IN (SELECT guid FROM listedNotes))`
    : from;
}

/**
 * Until some note is tied to a mention, any listed note may be one that the mentions give too, so only one origin counts.
 * That is the mentions while the notes are being read, and then the notes, which hold more.
 */
export function soleOrigin(storage: Storage): Provenance | undefined {
  return storage.recall("sole origin", () => {
    type Counts = Record<"tied" | "read" | "refused" | "unread" | "hasMentions", number>;
    const { tied, read, refused, unread, hasMentions } = storage.db.get(TIES) as Counts;
    if (tied > 0 || read === 0 || !hasMentions) return undefined;
    return read > refused && (unread === 0 || read >= ENOUGH_TO_TELL) ? "notes" : "mentions";
  });
}
