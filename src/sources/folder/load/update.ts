import type { Mirror } from "../../../mirror/mirror.ts";
import type { Folder } from "../../../mirror/model.ts";
import { isRow } from "../../../mirror/pages.ts";
import { libraryFormatOf } from "../../../notes/formats/readers.ts";
import { noteIdOf } from "../../../notes/ids.ts";
import { changedNameTest, graphDifference, isRedated, leadsElsewhere } from "../../../notes/link/difference.ts";
import { factsOf, linksAlike, type NoteFacts, SharedFacts } from "../../../notes/link/facts.ts";
import { buildGraph, type Graph } from "../../../notes/link/graph.ts";
import type { RowSettings } from "../../../notes/link/note-rows.ts";
import { linkRowOf, numberFolders, recordOf } from "../../../notes/link/page-rows.ts";
import { topicDescriptionOf } from "../../../notes/link/topic-pages.ts";
import type { Note } from "../../../notes/note.ts";
import { parentOf } from "../../../notes/paths.ts";
import type { Problem } from "../../../notes/problem.ts";
import type { NoteFile } from "./list-files.ts";
import { NoteWriter } from "./note-writer.ts";
import type { ReadOptions } from "./read-note.ts";
import { needsLibrary, type Outcome, readAnyNote, readNote, readText } from "./read-note.ts";

/**
 * Notes are parsed before they can be linked, and a parsed note takes seven times its text. Where more text than this has
 * changed, each is parsed a second time rather than kept.
 */
const KEPT_BYTES = 24 * 2 ** 20;
/** A file of this size could take all of the worker's memory by itself. */
const HUGE_BYTES = 2 ** 20;
const BATCH_ROWS = 2000;

/** What a folder's mirror was written from. */
export interface Linked {
  /** By path. */
  facts: Map<string, NoteFacts>;
  folders: string[];
  graph: Graph;
}

export interface Changes {
  files: NoteFile[];
  /** Those of `files` that are new or differ. */
  changed: NoteFile[];
  /** The paths of the files that are gone. */
  removed: string[];
  folders: string[];
}

export interface UpdateOptions extends RowSettings, ReadOptions {
  /** When the changes count as having been made. */
  time: number;
  /** Called between files. It throws to stop the update. */
  checkpoint(): void;
  onProgress(done: number, total: number): void;
  /** Told before work on each file begins, with its stamp if it is large enough to use up the memory by itself. */
  onFile(hugeStamp: string | undefined): void;
}

/** One change of a folder on its way into the mirror. It is read, which writes nothing, and then written. */
export class Update {
  readonly files: { path: string; stamp: string; problems: Problem[]; facts?: NoteFacts }[] = [];
  /** Set by `read`. */
  linked!: Linked;
  readonly #mirror: Mirror;
  /** Undefined where the mirror is to be written from nothing. */
  readonly #before: Linked | undefined;
  readonly #changes: Changes;
  readonly #options: UpdateOptions;
  /** The files whose rows are to be written, each with its note if that was kept. */
  readonly #stale = new Map<NoteFile, Note | undefined>();

  constructor(mirror: Mirror, before: Linked | undefined, changes: Changes, options: UpdateOptions) {
    this.#mirror = mirror;
    this.#before = before;
    this.#changes = changes;
    this.#options = options;
  }

  /** Reads and links the files. */
  async read(): Promise<void> {
    const before = this.#before;
    const { changed, removed, folders } = this.#changes;
    const facts = await this.#readChanged();
    const isLinkedAlike =
      before?.folders.join("\0") === folders.join("\0") &&
      [...removed, ...changed.map(({ path }) => path)].every((path) =>
        linksAlike(before.facts.get(path), facts.get(path)),
      ) &&
      before.graph.hasTopicsOf(facts.values());
    const graph = isLinkedAlike ? before.graph : buildGraph(facts.values(), folders, before?.graph);
    this.linked = { facts, folders, graph };
    if (before && !isLinkedAlike) this.#findStale(before.graph);
    // The write cannot wait for a library.
    for (const [file, kept] of this.#stale)
      if (!kept && needsLibrary(file) && facts.has(file.path)) this.#stale.set(file, (await this.#read(file)).note);
  }

  /** Writes within the caller's transaction. */
  write(): void {
    const [mirror, before] = [this.#mirror, this.#before];
    const edits = new Map(mirror.state<[string, number][]>("edits"));
    const retyped = this.#retyped();
    if (!before) mirror.clear();
    const buildIndexes = before ? undefined : mirror.dropIndexes();

    const notes = this.#writeNotes(retyped);
    const { pages, addedLinks, removedLinks } = graphDifference(before?.graph, this.linked.graph);
    inBatches(removedLinks, (links) => mirror.links.remove(links.map(linkRowOf)));
    inBatches(addedLinks, (links) => mirror.links.put(links.map(linkRowOf)));
    mirror.files.remove(this.#changes.removed);
    inBatches(this.files, (files) => mirror.files.put(files));
    buildIndexes?.();

    const ownPages = [...retyped].flatMap((path) => this.linked.facts.get(path)?.pageGuid ?? []);
    const edited = new Set([...(before ? pages : []), ...notes.mentioned, ...ownPages]);
    for (const guid of edited) edits.set(guid, this.#options.time);
    for (const guid of new Set([...pages, ...edited, ...notes.descriptions.keys()]))
      this.#writePage(guid, notes.descriptions.get(guid), edits.get(guid), edited.has(guid));
    mirror.setState(
      "edits",
      [...edits].filter(([guid]) => this.linked.graph.pages.has(guid)),
    );
    mirror.setState("folders", this.#visibleFolders());
  }

  /** Gives the facts of all notes. */
  async #readChanged(): Promise<Map<string, NoteFacts>> {
    const { changed, removed } = this.#changes;
    const [facts, links] = [new Map(this.#before?.facts), new SharedFacts()];
    const keepsNotes = changed.reduce((bytes, file) => bytes + (needsLibrary(file) ? 0 : file.size), 0) <= KEPT_BYTES;
    for (const path of removed) facts.delete(path);
    for (const file of changed) {
      const { path, stamp } = file;
      const [old, { note, problems }] = [facts.get(path), await this.#read(file)];
      if (note) facts.set(path, factsOf(note, this.#options.wholeNotes, links));
      else facts.delete(path);
      // A checkout or a copy gives a file a new stamp and the same text.
      if (!note || note.digest !== old?.digest || note.date !== old.date)
        this.#stale.set(file, keepsNotes || needsLibrary(file) ? note : undefined);
      this.files.push({ path, stamp, problems, facts: facts.get(path) });
      this.#options.onProgress(this.files.length, changed.length);
    }
    return facts;
  }

  /** Finds the unchanged notes in which a link or a name now means something else, or whose meeting has another date. */
  #findStale(before: Graph): void {
    const { facts, graph } = this.linked;
    const holdsChangedName = changedNameTest(before, graph);
    const mayName = (file: NoteFile): boolean => {
      try {
        return holdsChangedName?.(needsLibrary(file) ? this.#storedText(file) : readText(file)) ?? false;
      } catch {
        // Reading it as a note says what is wrong.
        return true;
      }
    };
    for (const file of this.#changes.files) {
      const note = facts.get(file.path);
      if (!note || this.#stale.has(file)) continue;
      if (leadsElsewhere(note, before, graph) || isRedated(note, before, graph) || (note.isMinutes && mayName(file)))
        this.#stale.set(file, undefined);
    }
  }

  /** All the text of a file that is not Markdown is in the mirror, where it is much quicker to get. */
  #storedText({ path }: NoteFile): string {
    return this.#mirror.passages
      .ofNote(noteIdOf(path))
      .map(({ text }) => text)
      .join("\n");
  }

  /** The paths of the notes whose text is not what the mirror last saw. A mirror's first load is no edit. */
  #retyped(): Set<string> {
    const stored = this.#before ? undefined : this.#mirror.files.digests();
    if (stored?.size === 0) return new Set();
    const oldDigest = (path: string): string | undefined => stored?.get(path) ?? this.#before?.facts.get(path)?.digest;
    return new Set(
      this.files.filter(({ path, facts }) => facts && facts.digest !== oldDigest(path)).map(({ path }) => path),
    );
  }

  #writeNotes(retyped: Set<string>): NoteWriter {
    const { facts, graph } = this.linked;
    const notes = new NoteWriter(this.#mirror, graph, this.#options);
    for (const path of this.#changes.removed) notes.replace(path, undefined);
    // Huge notes go last, when the others' memory is free for their rows.
    for (const file of [...this.#stale.keys()].sort(
      (a, b) => Number(a.size > HUGE_BYTES) - Number(b.size > HUGE_BYTES),
    )) {
      const kept = this.#stale.get(file);
      this.#stale.delete(file);
      this.#begin(file);
      const isUnread = !kept && facts.has(file.path) && !needsLibrary(file);
      const note = isUnread ? readNote(file, this.#options).note : kept;
      if (this.#before || retyped.has(file.path)) notes.replace(file.path, note);
      else if (note) notes.add(note);
    }
    notes.flush();
    return notes;
  }

  /** `description` is undefined where the page's file was not written. */
  #writePage(
    guid: string,
    description: string | null | undefined,
    editedAt: number | undefined,
    isEdited: boolean,
  ): void {
    const { pages, mentions } = this.#mirror;
    const [page, old] = [this.linked.graph.pages.get(guid), this.#before && pages.read(guid)];
    if (!page && old) pages.remove(guid);
    if (!page) return;
    const kept = page.note && isRow(old?.row) ? old.row.description : null;
    const details = {
      note: page.note && this.linked.facts.get(page.note.path),
      description: page.isTopic ? topicDescriptionOf(page, mentions) : description === undefined ? kept : description,
      mentions: mentions.tally(guid),
      editedAt,
      showsPath: this.#options.wholeNotes,
    };
    pages.put(recordOf(page, details), old, isEdited);
  }

  /** With whole notes off, a folder's name is as hidden as the notes in it. */
  #visibleFolders(): Folder[] {
    const folders = numberFolders(this.linked.folders);
    if (this.#options.wholeNotes) return folders;
    const visible = new Set<string>();
    for (const path of this.#mirror.notes.paths()) {
      for (let folder = parentOf(path); folder && !visible.has(folder); folder = parentOf(folder)) visible.add(folder);
    }
    return folders.filter(({ path = "" }) => visible.has(path));
  }

  async #read(file: NoteFile): Promise<Outcome> {
    // A small file may unpack to any size.
    const mayBeHuge = libraryFormatOf(file.path)?.isBinary;
    this.#begin(file, mayBeHuge);
    const outcome = await readAnyNote(file, this.#options);
    if (mayBeHuge) this.#begin(file);
    return outcome;
  }

  #begin(file: NoteFile, mayBeHuge = false): void {
    this.#options.checkpoint();
    this.#options.onFile((mayBeHuge || file.size > HUGE_BYTES) && !file.isTooLarge ? file.stamp : undefined);
  }
}

function inBatches<Item>(items: Item[], write: (batch: Item[]) => void): void {
  for (let start = 0; start < items.length; start += BATCH_ROWS) write(items.slice(start, start + BATCH_ROWS));
}
