import { WHOLE_NOTE } from "../../../mirror/meetings.ts";
import type { Mirror } from "../../../mirror/mirror.ts";
import type { Note } from "../../../mirror/model.ts";
import { passageGuid, type StoredPassage } from "../../../mirror/passages.ts";
import { parseTime } from "../../../primitives/time.ts";
import type { Paragraph } from "../rest/wire.ts";

/** All that mentions alone say of a note. */
export function blankNote(noteId: string, date: string | null): Note {
  return {
    noteId,
    title: null,
    path: null,
    url: null,
    date,
    isEvent: true,
    page: null,
    participants: [],
    tags: [],
    properties: [],
  };
}

export function paragraphOf(
  place: Pick<StoredPassage, "id" | "guid" | "noteId" | "ordinal">,
  uuid: string | null,
  text: string,
  time: number | null,
): StoredPassage {
  return {
    ...place,
    uuid,
    text,
    time,
    day: null,
    line: null,
    kind: "TEXT",
    labelLength: 0,
    listDepth: 0,
    headings: [],
    speaker: null,
    isFromNote: false,
  };
}

/** Ties Tiro's notes to the notes that mentions refer to, and undoes that, within the caller's transaction. */
export class TieWriter {
  readonly #mirror: Mirror;
  readonly #workspaceGuid: string;

  constructor(mirror: Mirror, workspaceGuid: string) {
    this.#mirror = mirror;
    this.#workspaceGuid = workspaceGuid;
  }

  /** Writes a note, whose passages all take its date. */
  put(note: Note): void {
    const { notes, meetings, passages } = this.#mirror;
    const [{ noteId }, time] = [note, note.date ? parseTime(note.date) : null];
    notes.put([note]);
    meetings.put([{ ...WHOLE_NOTE, guid: noteId, noteId, rank: 0, time, day: null }]);
    passages.redate(noteId, time);
  }

  /** Takes a reading of a listed note that began at `readAt`. Without `paragraphs`, Tiro refused it. */
  take(guid: string, readAt: number, paragraphs: Paragraph[] | undefined): void {
    const { listedNotes, passages } = this.#mirror;
    const listed = listedNotes.get(guid);
    if (!listed || listed.readAt > readAt) return;
    const uuids = paragraphs?.map(({ uuid }) => uuid);
    // The only tie is a paragraph whose uuid a mention has. Uuids that lead to several notes prove nothing.
    const mentioned = passages.notesMentioning(uuids ?? []);
    const noteId = mentioned.length === 1 ? mentioned[0] : undefined;
    if (listed.noteId !== null && listed.noteId !== noteId) this.untie(listed.noteId);
    listedNotes.markRead(guid, readAt, paragraphs, noteId);
    if (noteId === undefined) return;
    this.#setParagraphs(noteId, paragraphs ?? []);
    this.put({ ...blankNote(noteId, null), ...listed.details });
  }

  /** Takes away all that came from the note routes. */
  untie(noteId: string): void {
    this.#mirror.listedNotes.untie(noteId);
    this.#setParagraphs(noteId, []);
    const date = this.#mirror.mentions.firstDateIn(noteId);
    if (date === undefined) this.#mirror.notes.remove(noteId);
    else this.put(blankNote(noteId, date));
  }

  /** After a note has lost a passage: it may have a later date now, or be gone. */
  settle(noteId: string): void {
    const { listedNotes, mentions, notes } = this.#mirror;
    const date = mentions.firstDateIn(noteId);
    if (date === undefined || (!listedNotes.isTied(noteId) && date !== notes.read(noteId)?.date)) this.untie(noteId);
  }

  /** A passage with a mention outlasts its paragraph, and then has the mention's text again. */
  #setParagraphs(noteId: string, paragraphs: Paragraph[]): void {
    const { passages, mentions } = this.#mirror;
    const unplaced = new Map(paragraphs.map(({ uuid, text }, ordinal) => [uuid, { text, ordinal }]));
    const [written, gone] = [[] as StoredPassage[], [] as number[]];
    for (const old of passages.ofNote(noteId)) {
      const paragraph = unplaced.get(old.uuid ?? "");
      unplaced.delete(old.uuid ?? "");
      const mentioned = mentions.longestIn(old.id);
      const text = paragraph?.text ?? mentioned;
      const passage = {
        ...old,
        text: text ?? "",
        ordinal: paragraph?.ordinal ?? old.ordinal,
        isFromNote: text !== mentioned,
      };
      if (text === undefined) gone.push(old.id);
      else if (JSON.stringify(passage) !== JSON.stringify(old)) written.push(passage);
    }
    let id = passages.nextId();
    for (const [uuid, { text, ordinal }] of unplaced) {
      const guid = passageGuid(this.#workspaceGuid, noteId, uuid);
      if (text)
        written.push({ ...paragraphOf({ id: id++, guid, noteId, ordinal }, uuid, text, null), isFromNote: true });
    }
    passages.remove(gone);
    passages.put(written);
  }
}
