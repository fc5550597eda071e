import { now } from "../../primitives/clock.ts";
import { parseTime } from "../../primitives/time.ts";
import type { Note, PassageKind } from "../model.ts";
import type { Storage } from "../storage/storage.ts";
import { foldName } from "../text/fold.ts";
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
  /** That id, or else its guid. Null until it has been read, and while Tiro refuses it. */
  shownAs: string | null;
  /** The id that it had when it was last tied. */
  formerId: string | null;
  /** When a listing last held it. */
  seenAt: number;
  /** What was read before this time is out of date. */
  changedAt: number;
  readAt: number;
  summaryAt: number;
}

/** A paragraph, one speaker's turn in it, or a block of the summary, with all that the note itself tells of it. */
export interface RecordedLine {
  /** The paragraph's. Empty in a summary. */
  uuid: string;
  ordinal: number;
  /** Null for a paragraph that is empty or locked. */
  text: string | null;
  speakerName?: string;
  kind?: PassageKind;
  headings?: string[];
  items?: string[];
  listDepth?: number;
  /** Of an owner, `isPerson` tells whether the note shows them to be one. */
  outcome?: { isInferred: boolean; owners: { name: string; isPerson: boolean }[]; key: string };
}

/** One of a note's two parts, as a call that was sent at `readAt` gave it. Without `lines`, Tiro refused it. */
export interface NoteReading {
  part: "paragraphs" | "summary";
  readAt: number;
  lines: RecordedLine[] | undefined;
}

export type NoteCounts = Record<
  "listed" | "tied" | "refused" | "hinted" | "summariesLeft" | "summariesRefused",
  number
>;

/** The tasks that a current reading of each part makes needless. */
const TASKS = { paragraphs: ["note", "hintedNote", "oldNote"], summary: ["summary"] } as const;
const COLUMNS = "guid, version, details, noteId, shownAs, formerId, seenAt, changedAt, readAt, summaryAt";

/** JSON text less all in which two spellings of one name can differ: case, spaces, quotes and Unicode form. */
function looseForm(json: string): string {
  return foldName(json).replace(/\\[nrt]|[\s\\"'’]|\u0307/g, "");
}

/** Tiro's list of notes: what was read of each and when, and which are tied. */
export class ListedNotes {
  readonly #storage: Storage;
  readonly #work: Work;

  constructor(storage: Storage, work: Work) {
    this.#storage = storage;
    this.#work = work;
    storage.db.define("holdsAny", (json, sought) => {
      const text = looseForm(json);
      return Number(sought.split("\n").some((name) => text.includes(name)));
    });
  }

  counts(): NoteCounts {
    const sql = `SELECT count(*) AS listed, count(noteId) AS tied, total(isRefused) AS refused, total(readAt < hintAt) AS hinted,
      total(summaryAt < changedAt AND NOT isRefused) AS summariesLeft, total(isSummaryRefused) AS summariesRefused FROM listedNotes`;
    return this.#storage.recall("listed notes", () => this.#storage.db.get(sql) as NoteCounts);
  }

  get(guid: string): StoredListedNote | undefined {
    return this.#select("guid = :guid", { guid })[0];
  }

  all(): StoredListedNote[] {
    return this.#select("true", {});
  }

  /** The one that callers see under that id. */
  shownAs(noteId: string): StoredListedNote | undefined {
    return this.#select("shownAs = :noteId", { noteId })[0];
  }

  /** The id under which callers see the note that has this guid, or that once had this number. */
  currentId(id: string): string | undefined {
    const sql = "SELECT shownAs FROM listedNotes WHERE guid = :id OR formerId = :id";
    return this.#storage.db.column<string | null>(sql, { id })[0] ?? undefined;
  }

  /** The ids under which callers see these notes. */
  idsOf(guids: string[]): string[] {
    const sql =
      "SELECT shownAs FROM listedNotes WHERE guid IN (SELECT value FROM json_each(:guids)) AND shownAs IS NOT NULL";
    return this.#storage.db.column(sql, { guids });
  }

  /** The guids of the notes that have one of these paragraphs. */
  holding(uuids: string[]): string[] {
    const sql = "SELECT DISTINCT note FROM listedParagraphs WHERE uuid IN (SELECT value FROM json_each(:uuids))";
    return uuids.length === 0 ? [] : this.#storage.db.column(sql, { uuids });
  }

  /** The guids of the notes whose text, speakers or participants may hold one of these names. It errs toward too many. */
  mayName(names: string[]): string[] {
    const sought = [...new Set(names.map((name) => looseForm(JSON.stringify(name))))];
    return this.#storage.db.column(
      `SELECT note FROM listedText CROSS JOIN listedNotes ON guid = note
       WHERE holdsAny(concat(paragraphs, summary, details), :sought)`,
      { sought: sought.join("\n") },
    );
  }

  /** Undefined for a part that has not been read, or that Tiro refused. */
  linesOf(guid: string, part: NoteReading["part"]): RecordedLine[] | undefined {
    const { db } = this.#storage;
    const [json] = db.column<string | null>(`SELECT ${part} FROM listedText WHERE note = :guid`, { guid });
    return json ? db.parse(json) : undefined;
  }

  /** Tells whether the rows that are made of a note differ from the last, by their digest. */
  hasNewRows(guid: string, digest: string): boolean {
    const sql = `INSERT INTO listedText (note, digest) VALUES (:guid, :digest)
      ON CONFLICT DO UPDATE SET digest = :digest WHERE digest IS NOT :digest`;
    return this.#storage.db.run(sql, { guid, digest }) > 0;
  }

  /** A note that is new, or differs from what was listed before, is to be read. */
  see(note: ListedNote, seenAt: number): void {
    const { db } = this.#storage;
    const parameters = { ...note, details: JSON.stringify(note.details), seenAt };
    const unchanged = `UPDATE listedNotes SET seenAt = max(seenAt, :seenAt)
      WHERE guid = :guid AND (seenAt > :seenAt OR version = :version AND details = :details)`;
    if (db.run(unchanged, parameters) > 0) return;
    db.run(
      `INSERT INTO listedNotes (guid, version, details, seenAt) VALUES (:guid, :version, :details, :seenAt)
       ON CONFLICT DO UPDATE SET version = :version, details = :details, seenAt = :seenAt`,
      parameters,
    );
    db.run("UPDATE listedNotes SET changedAt = max(changedAt, :now) WHERE guid = :guid", {
      guid: note.guid,
      now: now(),
    });
    this.#queue(note, "note");
  }

  /** Something other than a listing has shown that the note changed before `time`. */
  doubt(note: StoredListedNote, time: number, kind: "note" | "hintedNote"): void {
    if (time <= note.readAt) return;
    const sql =
      "UPDATE listedNotes SET changedAt = max(changedAt, :time), hintAt = max(hintAt, :time) WHERE guid = :guid";
    this.#storage.db.run(sql, { guid: note.guid, time });
    this.#queue(note, kind);
  }

  /** The note was already as it is listed now at `time`, so what was read of it since then is current. */
  backdate({ guid, version, details }: ListedNote, time: number): void {
    this.#storage.db.run(
      `UPDATE listedNotes SET changedAt = max(hintAt, min(changedAt, :time))
       WHERE guid = :guid AND version = :version AND details = :details`,
      { guid, version, details: JSON.stringify(details), time },
    );
  }

  /** Removes the notes that no listing has held since `time`, and gives them. */
  removeUnseen(time: number): StoredListedNote[] {
    const { db } = this.#storage;
    const gone = this.#select("seenAt < :time", { time });
    for (const { guid } of gone) {
      for (const table of ["listedParagraphs", "listedText"])
        db.run(`DELETE FROM ${table} WHERE note = :guid`, { guid });
      db.run("DELETE FROM listedNotes WHERE guid = :guid", { guid });
      for (const kind of ["note", "hintedNote", "summary", "oldNote"] as const) this.#work.finish({ kind, id: guid });
      this.#storage.change();
    }
    return gone;
  }

  put(guid: string, { part, readAt, lines }: NoteReading): void {
    const { db } = this.#storage;
    this.#storage.change();
    db.run(`INSERT INTO listedText (note, ${part}) VALUES (:guid, :lines) ON CONFLICT DO UPDATE SET ${part} = :lines`, {
      guid,
      lines: lines && JSON.stringify(lines),
    });
    const columns = part === "summary" ? "summaryAt = :readAt, isSummaryRefused" : "readAt = :readAt, isRefused";
    db.run(`UPDATE listedNotes SET ${columns} = :isRefused WHERE guid = :guid`, { guid, readAt, isRefused: !lines });
    const note = this.get(guid);
    if (readAt >= (note?.changedAt ?? 0)) for (const kind of TASKS[part]) this.#work.finish({ kind, id: guid });
    if (part === "summary") return;
    // Its summary is passed over for as long as Tiro refuses the note.
    if (lines && note && note.summaryAt < note.changedAt) this.#queueSummary(note);
    db.run("DELETE FROM listedParagraphs WHERE note = :guid", { guid });
    db.put(
      "listedParagraphs",
      ["note", "uuid", "hasText"],
      lines?.map(({ uuid, text }) => [guid, uuid, text !== null]) ?? [],
    );
  }

  tie(guid: string, noteId: string | null): void {
    this.#storage.change();
    const sql = "UPDATE listedNotes SET formerId = ifnull(noteId, formerId), noteId = :noteId WHERE guid = :guid";
    this.#storage.db.run(sql, { guid, noteId });
  }

  #queue(note: ListedNote, kind: "note" | "hintedNote"): void {
    this.#storage.change();
    this.#work.add({ kind, id: note.guid });
    this.#queueSummary(note);
  }

  /** The newest notes' summaries are read first. */
  #queueSummary({ guid: id, details: { date } }: ListedNote): void {
    this.#work.add({ kind: "summary", id }, { rank: date ? -parseTime(date) : 0 });
    this.#work.hasten({ kind: "summary", id });
  }

  #select(where: string, parameters: Record<string, string | number>): StoredListedNote[] {
    const { db } = this.#storage;
    return db
      .all<Omit<StoredListedNote, "details"> & { details: string }>(
        `SELECT ${COLUMNS} FROM listedNotes WHERE ${where}`,
        parameters,
      )
      .map((row) => ({ ...row, details: db.parse(row.details) }));
  }
}
