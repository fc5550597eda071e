import { now } from "../../primitives/clock.ts";
import type { Note } from "../model.ts";
import type { Storage } from "../storage/storage.ts";
import type { Work } from "./work.ts";

/** A note as Tiro lists it. Nothing there leads to its mentions but the uuids of its paragraphs. */
export interface ListedNote {
  guid: string;
  /** Differs once the note has changed. */
  version: string;
  details: Pick<Note, "title" | "url" | "date" | "participants">;
}

export interface StoredListedNote extends ListedNote {
  /** The id of the mentioned note that it is tied to. */
  noteId: string | null;
  /** When a listing last showed it to be new or changed. */
  changedAt: number;
  readAt: number;
}

export interface NoteCounts {
  listed: number;
  tied: number;
  refused: number;
}

/** Tiro's list of notes: when each was read, and which are tied. It holds none of their text. */
export class ListedNotes {
  readonly #storage: Storage;
  readonly #work: Work;

  constructor(storage: Storage, work: Work) {
    this.#storage = storage;
    this.#work = work;
  }

  counts(): NoteCounts {
    const sql = "SELECT count(*) AS listed, count(noteId) AS tied, total(isRefused) AS refused FROM listedNotes";
    return this.#storage.recall("listed notes", () => this.#storage.db.get(sql) as NoteCounts);
  }

  get(guid: string): StoredListedNote | undefined {
    const { db } = this.#storage;
    const row = db.get<Omit<StoredListedNote, "details"> & { details: string }>(
      "SELECT guid, version, details, noteId, changedAt, readAt FROM listedNotes WHERE guid = :guid",
      { guid },
    );
    return row && { ...row, details: db.parse(row.details) };
  }

  /** A note that is new, or differs from what was listed before, is to be read. */
  see({ guid, version, details }: ListedNote, seenAt: number): void {
    const { db } = this.#storage;
    const parameters = { guid, version, details: JSON.stringify(details), seenAt, now: now() };
    const unchanged = `UPDATE listedNotes SET seenAt = max(seenAt, :seenAt)
      WHERE guid = :guid AND (seenAt > :seenAt OR version = :version AND details = :details)`;
    if (db.run(unchanged, parameters) > 0) return;
    this.#storage.change();
    db.run(
      `INSERT INTO listedNotes (guid, version, details, seenAt, changedAt) VALUES (:guid, :version, :details, :seenAt, :now)
       ON CONFLICT DO UPDATE SET version = :version, details = :details, seenAt = :seenAt, changedAt = :now`,
      parameters,
    );
    this.#work.add({ kind: "note", id: guid });
  }

  /** Removes the notes that no listing has held since `time`, and gives the ids that they were tied to. */
  removeUnseen(time: number): string[] {
    const { db } = this.#storage;
    db.run("DELETE FROM listedParagraphs WHERE note IN (SELECT guid FROM listedNotes WHERE seenAt < :time)", { time });
    const gone = db.all<{ guid: string; noteId: string | null }>(
      "DELETE FROM listedNotes WHERE seenAt < :time RETURNING guid, noteId",
      { time },
    );
    for (const { guid } of gone) this.#work.finish({ kind: "note", id: guid });
    if (gone.length > 0) this.#storage.change();
    return gone.flatMap(({ noteId }) => noteId ?? []);
  }

  /** Records a reading that began at `readAt`. Without `paragraphs`, Tiro refused it. */
  markRead(
    guid: string,
    readAt: number,
    paragraphs: { uuid: string; text: string | null }[] | undefined,
    noteId: string | undefined,
  ): void {
    const { db } = this.#storage;
    this.#storage.change();
    db.run("UPDATE listedNotes SET readAt = :readAt, noteId = :noteId, isRefused = :isRefused WHERE guid = :guid", {
      guid,
      readAt,
      noteId,
      isRefused: !paragraphs,
    });
    db.run("DELETE FROM listedParagraphs WHERE note = :guid", { guid });
    const rows = paragraphs?.map(({ uuid, text }) => [guid, uuid, text !== null]) ?? [];
    db.put("listedParagraphs", ["note", "uuid", "hasText"], rows);
    this.#work.finish({ kind: "note", id: guid }, readAt);
  }

  /** Has the notes with these paragraphs read again, since a mention there has come or gone. */
  reopen(uuids: string[]): void {
    if (uuids.length === 0) return;
    const sql = "SELECT DISTINCT note FROM listedParagraphs WHERE uuid IN (SELECT value FROM json_each(:uuids))";
    for (const id of this.#storage.db.column<string>(sql, { uuids })) this.#work.add({ kind: "note", id });
  }

  isTied(noteId: string): boolean {
    return this.#storage.db.number("SELECT count(*) FROM listedNotes WHERE noteId = :noteId", { noteId }) > 0;
  }

  untie(noteId: string): void {
    this.#storage.db.run("UPDATE listedNotes SET noteId = NULL WHERE noteId = :noteId", { noteId });
  }
}
