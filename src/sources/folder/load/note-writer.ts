import type { Mirror } from "../../../mirror/mirror.ts";
import type { Mention } from "../../../mirror/model.ts";
import { noteIdOf } from "../../../notes/ids.ts";
import type { Graph } from "../../../notes/link/graph.ts";
import { type NoteRows, type RowSettings, rowsOf } from "../../../notes/link/note-rows.ts";
import type { Note } from "../../../notes/note.ts";
import { isPage } from "../../../notes/paths.ts";
import { append } from "../../../primitives/lists.ts";
import { detached } from "../../../primitives/text.ts";

/** The text index ends a segment whenever a note is written, so notes are written many at once. */
const BATCH_PASSAGES = 5000;

/** Writes notes' rows within one transaction, and tells which pages' mentions that changed. */
export class NoteWriter {
  /** The guids of the pages whose mentions differ in a note that was replaced. */
  readonly mentioned = new Set<string>();
  /** By the guid of each page whose file was written. */
  readonly descriptions = new Map<string, string | null>();
  readonly #mirror: Mirror;
  readonly #graph: Graph;
  readonly #settings: RowSettings;

  #batch: NoteRows[] = [];
  #batchStart: number;
  #nextId: number;

  constructor(mirror: Mirror, graph: Graph, settings: RowSettings) {
    this.#mirror = mirror;
    this.#graph = graph;
    this.#settings = settings;

    this.#nextId = mirror.passages.nextId();
    this.#batchStart = this.#nextId;
  }

  /** For a note that the mirror does not hold. */
  add(note: Note): NoteRows {
    if (this.#nextId - this.#batchStart >= BATCH_PASSAGES) this.flush();
    const rows = rowsOf(note, this.#graph, this.#nextId, this.#settings);
    if (isPage(note)) this.descriptions.set(note.pageGuid, rows.description && detached(rows.description));
    this.#batch.push(rows);
    this.#nextId += rows.passages.length;
    return rows;
  }

  /** Without `note`, the file is gone or was skipped. */
  replace(path: string, note: Note | undefined): void {
    this.#removeOld(noteIdOf(path), note && this.add(note));
  }

  flush(): void {
    const { notes, meetings, passages, outcomes, layouts, mentions } = this.#mirror;
    const batch = this.#batch;
    notes.put(batch.flatMap((rows) => rows.note ?? []));
    passages.put(batch.flatMap((rows) => rows.passages));
    meetings.put(batch.flatMap((rows) => rows.meetings));
    outcomes.put(batch.flatMap((rows) => rows.outcomes));
    layouts.put(batch.flatMap((rows) => rows.layouts));
    passages.putSubjects(batch.flatMap((rows) => rows.subjects));
    mentions.put(batch.flatMap((rows) => rows.mentions));
    this.#batch = [];
    this.#batchStart = this.#nextId;
  }

  /** Removes the note's old rows. A mention that comes again keeps its revision, so that no subscriber takes it for new. */
  #removeOld(noteId: string, rows: NoteRows | undefined): void {
    const mirror = this.#mirror;
    const keyOf = ({ page, kind }: Pick<Mention, "page" | "kind">, text: string | undefined): string =>
      `${page} ${kind} ${text}`;
    const old = new Map<string, ReturnType<Mirror["mentions"]["ofNote"]>>();
    for (const mention of mirror.mentions.ofNote(noteId).reverse()) append(old, keyOf(mention, mention.text), mention);
    const texts = new Map(rows?.passages.map(({ id, text }) => [id, text]));
    for (const mention of rows?.mentions ?? []) {
      const same = old.get(keyOf(mention, mention.text ?? texts.get(mention.passage)))?.pop();
      mention.revision = same?.revision ?? mirror.change();
      if (same?.createdAt !== mention.createdAt || same.guid !== mention.guid) this.mentioned.add(mention.page);
    }
    const lost = [...new Set([...old.values()].flat().map(({ page }) => page))];
    for (const page of lost) this.mentioned.add(page);
    if (!rows?.note) mirror.notes.recordLoss(noteId, [...lost, mirror.notes.read(noteId)?.page ?? []].flat());
    mirror.passages.remove(mirror.passages.ofNote(noteId).map(({ id }) => id));
    mirror.notes.remove(noteId);
  }
}
