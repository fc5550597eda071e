import { now } from "../primitives/clock.ts";
import { parseTime } from "../primitives/time.ts";
import { current } from "./current.ts";
import { type LocalList, sqlList } from "./list.ts";
import type { Note, Period } from "./model.ts";
import { isUnder } from "./pages.ts";
import { forgetOldRemovals } from "./removals.ts";
import type { Storage } from "./storage/storage.ts";
import { foldName } from "./text/fold.ts";

export interface NoteFilter extends Period {
  isEvent?: boolean;
  /** The guids of pages that it must all mention. */
  about?: string[];
  /** Someone with that page, or with no page of their own and one of those names. */
  participant?: { page?: string; names: string[] };
  tag?: string;
  property?: { name: string; value?: string };
  /** The path of a folder that it lies under. */
  under?: string;
  isUndated?: boolean;
}

function hasLabel(kind: string, condition: string): string {
  return `EXISTS (SELECT 1 FROM labels l WHERE l.noteId = notes.noteId AND kind = '${kind}' AND (${condition}))`;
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
    const { isEvent, about = [], participant, tag, property, under, since, until, isUndated } = filter;
    return sqlList(
      this.#storage.db,
      (key, read) => this.#storage.recall(`notes ${JSON.stringify(filter)}${key}`, read),
      () => ({
        select: "noteId",
        from: `${current(this.#storage, "notes")} notes`,
        where: [
          isEvent !== undefined && "isEvent = :isEvent",
          ...about.map((_, index) => `noteId IN (SELECT noteId FROM mentions WHERE page = :about ->> ${index})`),
          participant !== undefined &&
            hasLabel(
              "participant",
              "value = :page OR (value = '' OR :page IS NULL) AND name IN (SELECT j.value FROM json_each(:names) j)",
            ),
          tag !== undefined && hasLabel("tag", "name = :tag OR name > :tag || '/' AND name < :tag || '0'"),
          property !== undefined && hasLabel("property", "name = :name AND ifnull(value = :value, true)"),
          under !== undefined && isUnder("path"),
          since !== undefined && "recency <= -:since",
          until !== undefined && "time < :until",
          isUndated === true && "time IS NULL",
        ],
        order: ["recency", "noteId"],
        parameters: {
          ...{ isEvent, about, under, since, until },
          page: participant?.page,
          names: participant?.names.map(foldName),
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
      ["noteId", "note", "path", "isEvent", "time", "revision"],
      notes.map((note) => [
        note.noteId,
        JSON.stringify(note),
        note.path,
        note.isEvent,
        note.date && parseTime(note.date),
        revision,
      ]),
    );
  }

  /** Its passages are the caller's to remove. */
  remove(noteId: string): void {
    const { db } = this.#storage;
    db.run("DELETE FROM labels WHERE noteId = :noteId", { noteId });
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
