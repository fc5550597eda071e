import { hash } from "node:crypto";
import { WHOLE_NOTE } from "../../../mirror/meetings.ts";
import type { Mirror } from "../../../mirror/mirror.ts";
import type { Note, Participant } from "../../../mirror/model.ts";
import { foldName } from "../../../mirror/text/fold.ts";
import type { NoteReading, RecordedLine, StoredListedNote } from "../../../mirror/tiro/listed-notes.ts";
import { parseTime } from "../../../primitives/time.ts";
import { noteRowsOf } from "./note-rows.ts";
import { PageNames } from "./page-names.ts";

/** All that mentions alone say of a note. */
export function blankNote(noteId: string, date: string | null): Note {
  return {
    noteId,
    date,
    title: null,
    path: null,
    url: null,
    isEvent: true,
    page: null,
    participants: [],
    tags: [],
    properties: [],
  };
}

/** Writes Tiro's notes, and ties them to the notes that mentions refer to, within the caller's transaction. */
export class NoteWriter {
  readonly #mirror: Mirror;
  readonly #workspaceGuid: string;
  readonly #names: PageNames;

  constructor(mirror: Mirror, workspaceGuid: string) {
    this.#mirror = mirror;
    this.#workspaceGuid = workspaceGuid;
    this.#names = new PageNames(mirror);
  }

  /** Writes a note, which is one meeting, and whose passages all take its date. */
  put(note: Note): void {
    const { notes, meetings, passages } = this.#mirror;
    const [{ noteId }, time] = [note, note.date ? parseTime(note.date) : null];
    notes.put([note]);
    meetings.put([{ ...WHOLE_NOTE, guid: noteId, noteId, rank: 0, time, day: null }]);
    passages.redate(noteId, time);
  }

  /** Gives false, and changes nothing, where the note is gone or a later reading has come first. */
  take(guid: string, reading: NoteReading): boolean {
    const { listedNotes } = this.#mirror;
    const before = listedNotes.get(guid);
    if (!before || (reading.part === "summary" ? before.summaryAt : before.readAt) > reading.readAt) return false;
    listedNotes.put(guid, reading);
    this.retie(guid, before);
    return true;
  }

  /** The only tie is a paragraph whose uuid a mention has. Uuids that lead to several notes prove nothing. */
  retie(guid: string, before = this.#mirror.listedNotes.get(guid), isTouched = false): void {
    const { listedNotes, passages } = this.#mirror;
    const [only, rival] = passages.notesMentioning(
      listedNotes.linesOf(guid, "paragraphs")?.map(({ uuid }) => uuid) ?? [],
    );
    const isFree = only !== undefined && rival === undefined && (listedNotes.shownAs(only)?.guid ?? guid) === guid;
    const noteId = isFree ? only : null;
    if (noteId !== before?.noteId) listedNotes.tie(guid, noteId);
    const { shownAs } = listedNotes.get(guid) ?? {};
    if (before?.shownAs && before.shownAs !== shownAs) this.rewrite(before.shownAs);
    if (shownAs) this.rewrite(shownAs, isTouched || shownAs !== before?.shownAs);
  }

  /** These names have come or gone, so the notes that hold one may be about other pages now. */
  rename(names: string[]): void {
    const { listedNotes, reads } = this.#mirror;
    if (names.length === 0 || reads.oldest("notes") === Infinity) return;
    this.#names.noteChange();
    for (const noteId of listedNotes.idsOf(listedNotes.mayName(names))) this.rewrite(noteId);
  }

  /**
   * Makes a note's rows anew. One that no listed note stands for has only its mentions, and goes with the last of them.
   * Rows that come out as they last did are not written, unless something else has touched them since.
   */
  rewrite(noteId: string, isTouched = false): void {
    const { listedNotes, passages, mentions, outcomes, notes } = this.#mirror;
    const listed = listedNotes.shownAs(noteId);
    const lines = listed ? this.#linesOf(listed) : [];
    const note = { ...blankNote(noteId, mentions.firstDateIn(noteId) ?? null), ...listed?.details };
    note.participants = this.#withSpeakers(note.participants, lines);

    const old = passages.ofNote(noteId);
    const rows = noteRowsOf(
      {
        ...{ workspaceGuid: this.#workspaceGuid, noteId, lines, participants: note.participants },
        ...{ time: note.date ? parseTime(note.date) : null, mentions: mentions.ofNote(noteId) },
        ...{ passages: old, nextId: passages.nextId() },
      },
      this.#names,
    );
    const moved = rows.homes.filter(([mention, passage]) => mention.passage !== passage);
    const digest = hash("sha1", JSON.stringify([note, rows.passages, rows.subjects, rows.outcomes]), "base64");
    const isSame = listed && !listedNotes.hasNewRows(listed.guid, digest) && old.length === rows.passages.length;
    if (isSame && !isTouched && moved.length === 0) return;

    const kept = new Set(rows.passages.map(({ id }) => id));
    passages.strip([...kept]);
    passages.put(rows.passages);
    for (const [mention, passage] of moved) mentions.move(mention, passage);
    passages.remove(old.map(({ id }) => id).filter((id) => !kept.has(id)));
    passages.putSubjects(rows.subjects);
    outcomes.put(rows.outcomes);
    if (listed || kept.size > 0) this.put(note);
    else notes.remove(noteId);
  }

  /** Whoever spoke took part. Two names of one page are one person. */
  #withSpeakers(participants: Participant[], lines: RecordedLine[]): Participant[] {
    const personOf = (name: string): string => this.#names.pageCalled(name)?.guid ?? foldName(name);
    const all = [...participants];
    for (const name of new Set(lines.flatMap(({ speakerName }) => speakerName ?? [])))
      if (!all.some((other) => personOf(other.name) === personOf(name))) all.push({ name });
    return all;
  }

  /** A note that could not be tied leaves out the paragraphs that mentions give under other notes. */
  #linesOf({ guid, noteId }: StoredListedNote): RecordedLine[] {
    const { listedNotes, passages } = this.#mirror;
    const paragraphs = listedNotes.linesOf(guid, "paragraphs") ?? [];
    const isShared = noteId === null && passages.notesMentioning(paragraphs.map(({ uuid }) => uuid)).length > 0;
    const own = isShared ? paragraphs.filter(({ uuid }) => passages.notesMentioning([uuid]).length === 0) : paragraphs;
    return [...(listedNotes.linesOf(guid, "summary") ?? []), ...own];
  }
}
