import { now } from "../primitives/clock.ts";
import { parseTime } from "../primitives/time.ts";
import type { Provenance } from "./current.ts";
import { currentNotes } from "./current.ts";
import { type LocalList, sqlList } from "./list.ts";
import { type FolderFilter, type Note, type Period, type Person, ROLE } from "./model.ts";
import { isUnder } from "./pages.ts";
import { inPeriod, nearPeriod, periodParameters } from "./period.ts";
import { forgetOldRemovals } from "./removals.ts";
import type { Parameters } from "./storage/database.ts";
import type { Storage } from "./storage/storage.ts";
import { foldName } from "./text/fold.ts";

export interface NoteFilter extends Period, FolderFilter {
  isEvent?: boolean;
  /** The guids of pages that it must all mention. */
  about?: string[];
  participant?: Person;
  tag?: string;
  property?: { name: string; value?: string };
  origin?: Provenance;
  isUndated?: boolean;
}

function hasLabel(kind: string, condition: string, table = "notes"): string {
  return `EXISTS (SELECT 1 FROM labels l WHERE l.noteId = ${table}.noteId AND kind = '${kind}' AND (${condition}))`;
}

export function hasParticipant(table: string): string {
  const isCalledSo = "(value = '' OR :page IS NULL) AND name IN (SELECT j.value FROM json_each(:names) j)";
  return hasLabel("participant", `value = :page OR ${isCalledSo}`, table);
}

export function participantParameters(participant: Person | undefined): Parameters {
  return { page: participant?.page, names: participant?.names.map(foldName) };
}

/** A note on Tiro may hold a page's name with no mention, and has no mention at all unless it is tied. */
function notesNaming(page: string, origin: Provenance | undefined): string {
  const mentioning = `SELECT noteId FROM mentions WHERE page = ${page}`;
  if (origin === "mentions") return mentioning;
  return `${mentioning} UNION ALL SELECT noteId FROM subjects CROSS JOIN passages ON id = passage
    WHERE EXISTS (SELECT 1 FROM listedNotes) AND page = ${page} AND roles & ${ROLE.named}`;
}

/** A note that holds several meetings lies in every period that one of them does. */
function isInPeriod(period: Period): string | false {
  const [own, ofMeeting] = ["notes", "m"].map((table) => inPeriod(table, period).join(" AND "));
  return !!own && `(${own} OR EXISTS (SELECT 1 FROM meetings m WHERE m.noteId = notes.noteId AND ${ofMeeting}))`;
}

function labelsOf({ noteId, tags, participants, properties }: Note): string[][] {
  return [
    ...tags.map((tag) => [noteId, "tag", foldName(tag), tag]),
    ...participants.map(({ name, page = "" }) => [noteId, "participant", foldName(name), page]),
    ...properties.flatMap(({ name, values }) =>
      (values.length > 0 ? values : [""]).map((value) => [noteId, "property", foldName(name), foldName(value)]),
    ),
  ];
}

export class Notes {
  readonly #storage: Storage;

  constructor(storage: Storage) {
    this.#storage = storage;
  }

  get(noteId: string): Note | undefined {
    return this.#storage.recall(`note ${noteId}`, () => this.read(noteId));
  }

  /** `get`, for a note that is about to be written. */
  read(noteId: string): Note | undefined {
    const { db } = this.#storage;
    const [json] = db.column<string>("SELECT note FROM notes WHERE noteId = :noteId", { noteId });
    return json === undefined ? undefined : db.parse<Note>(json);
  }

  /** The path of every note of a folder. */
  paths(): string[] {
    return this.#storage.db.column("SELECT path FROM notes WHERE path IS NOT NULL");
  }

  idAt(path: string): string | undefined {
    return this.#storage.db.column<string>("SELECT noteId FROM notes WHERE path = :path", { path })[0];
  }

  /** The ids of the notes that pass the filter, newest first and undated ones last. */
  list(filter: NoteFilter): LocalList<string> {
    const { isEvent, about = [], participant, tag, property, under, among, isUndated } = filter;
    return sqlList(
      this.#storage.db,
      (key, read) => this.#storage.recall(`notes ${JSON.stringify(filter)}${key}`, read),
      () => ({
        select: "noteId",
        from: `${currentNotes(this.#storage, filter.origin)} notes`,
        where: [
          isEvent !== undefined && "isEvent = :isEvent",
          ...about.map((_, index) => `noteId IN (${notesNaming(`:about ->> ${index}`, filter.origin)})`),
          participant !== undefined && hasParticipant("notes"),
          tag !== undefined && hasLabel("tag", "name = :tag OR name > :tag || '/' AND name < :tag || '0'"),
          property !== undefined && hasLabel("property", "name = :name AND ifnull(value = :value, true)"),
          under !== undefined && isUnder("path"),
          among !== undefined && "noteId IN (SELECT value FROM json_each(:among))",
          nearPeriod("notes", filter),
          isInPeriod(filter),
          isUndated === true && "time IS NULL",
        ],
        order: ["recency", "noteId"],
        parameters: {
          ...{ isEvent, about, under, among },
          ...periodParameters(filter, this.#storage.zone),
          ...participantParameters(participant),
          tag: tag && foldName(tag),
          name: property && foldName(property.name),
          value: property?.value && foldName(property.value),
        },
        toItem: ({ noteId }: { noteId: string }) => noteId,
      }),
    );
  }

  put(notes: Note[]): void {
    if (notes.length === 0) return;
    const { db } = this.#storage;
    const revision = this.#storage.change();
    const ids = notes.map(({ noteId }) => noteId);
    db.run("DELETE FROM labels WHERE noteId IN (SELECT value FROM json_each(:ids))", { ids });
    db.put("labels", ["noteId", "kind", "name", "value"], notes.flatMap(labelsOf));
    db.put(
      "notes",
      ["noteId", "note", "path", "isEvent", "time", "day", "revision"],
      notes.map((note) => [
        note.noteId,
        JSON.stringify(note),
        note.path,
        note.isEvent,
        note.date && parseTime(note.date),
        note.day ?? null,
        revision,
      ]),
    );
  }

  /** Its passages are the caller's to remove. */
  remove(noteId: string): void {
    const { db } = this.#storage;
    for (const table of ["labels", "meetings"]) db.run(`DELETE FROM ${table} WHERE noteId = :noteId`, { noteId });
    // Its vectors go at the end of the transaction, unless it has been written anew by then.
    db.run("UPDATE vectors SET isComplete = NULL WHERE noteId = :noteId", { noteId });
    if (db.run("DELETE FROM notes WHERE noteId = :noteId", { noteId }) > 0) this.recordLoss(noteId, [""]);
  }

  /** Records that a note has stopped naming these pages, so that their subscribers hear of it if the note goes. */
  recordLoss(noteId: string, pages: string[]): void {
    if (pages.length === 0) return;
    const [at, revision] = [now(), this.#storage.change()];
    const rows = pages.map((page) => [noteId, page, at, revision]);
    this.#storage.db.replace("removedNotes", ["noteId", "page", "at", "revision"], rows);
    forgetOldRemovals(this.#storage);
  }
}
