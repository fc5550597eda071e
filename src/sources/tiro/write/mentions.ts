import type { StoredMention } from "../../../mirror/mentions.ts";
import type { Mirror } from "../../../mirror/mirror.ts";
import { ROLE } from "../../../mirror/model.ts";
import { passageGuid, type StoredPassage } from "../../../mirror/passages.ts";
import type { MentionReading } from "../../../mirror/tiro/reads.ts";
import { now } from "../../../primitives/clock.ts";
import { append } from "../../../primitives/lists.ts";
import { parseTime } from "../../../primitives/time.ts";
import type { GivenMention } from "../rest/wire.ts";
import { paragraphOf } from "./note-rows.ts";
import { blankNote, type NoteWriter } from "./notes.ts";

/** Writes a page's mentions, and the passages and notes that they imply, within the caller's transaction. */
export class MentionWriter {
  readonly #mirror: Mirror;
  readonly #workspaceGuid: string;
  readonly #notes: NoteWriter;

  constructor(mirror: Mirror, workspaceGuid: string, notes: NoteWriter) {
    this.#mirror = mirror;
    this.#workspaceGuid = workspaceGuid;
    this.#notes = notes;
  }

  /** Takes the mentions that follow the `count` that a reading has had, and gives how many of them are new. */
  put(page: string, given: GivenMention[], { startedAt, count }: MentionReading, isFirstRead: boolean): number {
    if (given.length === 0) return 0;
    const mirror = this.#mirror;
    const guids = given.map(({ guid }) => guid);
    const held = new Map(mirror.mentions.held(page, guids).map((mention) => [mention.guid, mention]));
    const batch: Batch = {
      added: new Map(),
      touched: new Set(),
      corrected: new Set(),
      nextId: mirror.passages.nextId(),
    };
    const written = new Map<string, StoredMention>();
    for (const [index, mention] of given.entries()) {
      const old = held.get(mention.guid);
      // An insertion upstream makes a reading repeat a mention, and a later reading knows better.
      if (written.has(mention.guid) || (old?.seenAt ?? 0) >= startedAt) continue;
      const isSame = old && (Object.keys(mention) as (keyof GivenMention)[]).every((key) => mention[key] === old[key]);
      const revision = isSame && old.position === count + index ? 0 : mirror.change();
      if (old && !isSame) batch.touched.add(old.passage);
      if (old && old.text !== mention.text) batch.corrected.add(old.passage);
      written.set(mention.guid, {
        ...mention,
        page,
        passage: isSame ? old.passage : this.#passageFor(page, mention, batch),
        time: parseTime(mention.createdAt),
        day: null,
        isDated: true,
        sortKey: mention.guid,
        revision: old?.revision ?? revision,
        isFirstRead: old?.isFirstRead ?? isFirstRead,
        position: count + index,
        seenAt: startedAt,
      });
    }
    this.#write(page, [...written.values()], batch, startedAt);
    return [...written.keys()].filter((guid) => !held.has(guid)).length;
  }

  /** Removes the page's mentions that no reading has held since `time`. */
  removeUnseen(page: string, time: number): void {
    const ids = this.#mirror.mentions.removeUnseen(page, time);
    this.#settle(
      page,
      ids,
      new Set(ids.filter((id) => this.#mirror.mentions.longestIn(id) === undefined)),
      Math.min(time, now()),
    );
  }

  /** Mentions that share a note and a paragraph are one passage. One that names no paragraph is its own. */
  #passageFor(page: string, mention: GivenMention, batch: Batch): number {
    const { noteId, paragraphId, paragraphUuid: uuid, text, createdAt } = mention;
    const guid = passageGuid(this.#workspaceGuid, noteId, uuid ?? paragraphId ?? `${page} ${mention.guid}`);
    const known = batch.added.get(guid)?.id ?? this.#mirror.passages.idOfParagraph(noteId, guid, uuid);
    if (known !== undefined) {
      batch.touched.add(known);
      return known;
    }
    const ordinal = Number(paragraphId ?? Number.NaN);
    const place = {
      id: batch.nextId++,
      guid,
      noteId,
      ordinal: Number.isFinite(ordinal) ? ordinal : parseTime(createdAt),
    };
    batch.added.set(guid, paragraphOf(place, uuid, text, null));
    return place.id;
  }

  #write(page: string, mentions: StoredMention[], { added, touched, corrected }: Batch, readAt: number): void {
    const { passages, notes, listedNotes } = this.#mirror;
    const times = new Map<string, number>();
    const isAffected = ({ passage }: StoredMention): boolean => touched.has(passage) || passage >= firstNew;
    const firstNew = Math.min(...Array.from(added.values(), ({ id }) => id));
    const affected = mentions.filter(isAffected).sort((a, b) => a.time - b.time);
    for (const { noteId, createdAt, time } of affected) {
      if (times.has(noteId)) continue;
      const date = notes.read(noteId)?.date;
      // A note that is not tied takes the date of its first mention.
      const isFirst = !date || (time < parseTime(date) && !listedNotes.shownAs(noteId));
      if (isFirst) this.#notes.put(blankNote(noteId, createdAt));
      times.set(noteId, isFirst ? time : parseTime(date));
    }
    passages.put(Array.from(added.values(), (passage) => ({ ...passage, time: times.get(passage.noteId) ?? null })));
    this.#mirror.mentions.put(mentions);
    passages.putSubjects(affected.map(({ passage }) => ({ passage, page, roles: ROLE.named | ROLE.discussed })));
    for (const guid of listedNotes.holding([...added.values()].flatMap(({ uuid }) => uuid ?? [])))
      this.#notes.retie(guid);
    this.#settle(page, [...touched], corrected, readAt);
  }

  /**
   * Brings passages into line with their mentions, after one of `page`'s has come, changed or gone. The paragraphs behind
   * the `doubted` ones may have changed or gone as well, some time before `readAt`.
   */
  #settle(page: string, ids: number[], doubted: Set<number>, readAt: number): void {
    if (ids.length === 0) return;
    const { passages, mentions, notes, listedNotes } = this.#mirror;
    const byNote = new Map<string, StoredPassage[]>();
    for (const passage of passages.get([...new Set(ids)])) append(byNote, passage.noteId, passage);
    for (const [noteId, held] of byNote) {
      notes.recordLoss(noteId, [page]);
      const listed = listedNotes.shownAs(noteId);
      if (listed && held.some(({ id }) => doubted.has(id))) listedNotes.doubt(listed, readAt, "note");
      if (listed) this.#notes.retie(listed.guid, listed, true);
      else if (held.every(({ id, text }) => mentions.longestIn(id) === text)) {
        // A first sync comes here for nearly every mention, and must not write each note again.
        passages.dropSubject(
          page,
          held.map(({ id }) => id),
        );
      } else this.#notes.rewrite(noteId);
    }
  }
}

/** The passages that one reply bears on. */
interface Batch {
  /** By guid. */
  added: Map<string, StoredPassage>;
  /** The ids of those that were there before. */
  touched: Set<number>;
  /** Of those, the ones with a mention whose text has changed. */
  corrected: Set<number>;
  nextId: number;
}
