import { now } from "../primitives/clock.ts";
import type { Note } from "./model.ts";
import type { Storage } from "./storage/storage.ts";

/** A note as Tiro lists it. Nothing there leads to its mentions but the uuids of its paragraphs. */
export interface ListedNote {
  guid: string;
  /** Differs once the note has changed. */
  version: string;
  details: Pick<Note, "title" | "url" | "date" | "participants">;
  /** The id of the mentioned note that it is tied to. */
  noteId: string | null;
}

export interface NoteCounts {
  listed: number;
  due: number;
  tied: number;
  refused: number;
}

/** Tiro's list of notes: which are still to be read, and which are tied. It holds none of their text. */
export class ListedNotes {
  readonly #storage: Storage;

  constructor(storage: Storage) {
    this.#storage = storage;
  }

  counts(): NoteCounts {
    const sql = `SELECT count(*) AS listed, count(dueAt) AS due, count(noteId) AS tied, total(isRefused) AS refused
                 FROM listedNotes`;
    return this.#storage.recall("listed notes", () => this.#storage.db.get(sql) as NoteCounts);
  }

  dueBy(time: number): number {
    return this.#storage.db.number("SELECT count(*) FROM listedNotes WHERE dueAt <= :time", { time });
  }

  due(limit: number, except: string[]): string[] {
    return this.#storage.db.column(
      `SELECT guid FROM listedNotes WHERE dueAt IS NOT NULL AND guid NOT IN (SELECT value FROM json_each(:except))
       LIMIT :limit`,
      { limit, except },
    );
  }

  refused(): string[] {
    const sql = "SELECT guid FROM listedNotes WHERE isRefused AND dueAt IS NULL";
    return this.#storage.recall("refused notes", () => this.#storage.db.column(sql));
  }

  get(guid: string): ListedNote | undefined {
    const { db } = this.#storage;
    const row = db.get<Omit<ListedNote, "details"> & { details: string }>(
      "SELECT guid, version, details, noteId FROM listedNotes WHERE guid = :guid",
      { guid },
    );
    return row && { ...row, details: db.parse(row.details) };
  }

  /** A note that is new, or differs from what was listed before, becomes due. */
  see({ guid, version, details }: Omit<ListedNote, "noteId">, seenAt: number): void {
    const { db } = this.#storage;
    const parameters = { guid, version, details: JSON.stringify(details), seenAt };
    const unchanged = `UPDATE listedNotes SET seenAt = max(seenAt, :seenAt)
                       WHERE guid = :guid AND (seenAt > :seenAt OR version = :version AND details = :details)`;
    if (db.run(unchanged, parameters) > 0) return;
    this.#storage.change();
    db.run(
      `INSERT INTO listedNotes (guid, version, details, seenAt, dueAt) VALUES (:guid, :version, :details, :seenAt, :seenAt)
       ON CONFLICT DO UPDATE SET version = :version, details = :details, seenAt = :seenAt, dueAt = ifnull(dueAt, :seenAt)`,
      parameters,
    );
  }

  /** Removes the notes that no listing has held since `time`, and gives the ids that they were tied to. */
  removeUnseen(time: number): string[] {
    const { db } = this.#storage;
    db.run("DELETE FROM listedParagraphs WHERE note IN (SELECT guid FROM listedNotes WHERE seenAt < :time)", { time });
    const ties = db.column<string | null>("DELETE FROM listedNotes WHERE seenAt < :time RETURNING noteId", { time });
    if (ties.length > 0) this.#storage.change();
    return ties.filter((noteId) => noteId !== null);
  }

  /** Records a reading of `version`. Without `uuids`, Tiro refused it. */
  markRead(guid: string, version: string, uuids: string[] | undefined, noteId: string | undefined): void {
    const { db } = this.#storage;
    this.#storage.change();
    db.run(
      `UPDATE listedNotes SET dueAt = iif(version = :version, NULL, dueAt), noteId = :noteId, isRefused = :isRefused
       WHERE guid = :guid`,
      { guid, version, noteId, isRefused: !uuids },
    );
    db.run("DELETE FROM listedParagraphs WHERE note = :guid", { guid });
    db.put("listedParagraphs", ["note", "uuid"], uuids?.map((uuid) => [guid, uuid]) ?? []);
  }

  /** Makes the notes with these paragraphs due again, since a mention there has come or gone. */
  reopen(uuids: string[]): void {
    if (uuids.length === 0) return;
    this.#storage.db.run(
      `UPDATE listedNotes SET dueAt = ifnull(dueAt, :time)
       WHERE guid IN (SELECT note FROM listedParagraphs WHERE uuid IN (SELECT value FROM json_each(:uuids)))`,
      { uuids, time: now() },
    );
  }

  isTied(noteId: string): boolean {
    return this.#storage.db.number("SELECT count(*) FROM listedNotes WHERE noteId = :noteId", { noteId }) > 0;
  }

  untie(noteId: string): void {
    this.#storage.db.run("UPDATE listedNotes SET noteId = NULL WHERE noteId = :noteId", { noteId });
  }
}
