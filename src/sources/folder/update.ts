import type { Mirror } from "../../mirror/mirror.ts";
import { isRow } from "../../mirror/pages.ts";
import { changedNameTest, graphDifference, leadsElsewhere } from "../../notes/link/difference.ts";
import { factsOf, LinkFacts, linksAlike, type NoteFacts } from "../../notes/link/facts.ts";
import { buildGraph, type Graph } from "../../notes/link/graph.ts";
import type { RowSettings } from "../../notes/link/note-rows.ts";
import { linkRowOf, recordOf } from "../../notes/link/page-rows.ts";
import type { Note } from "../../notes/note.ts";
import type { Problem } from "../../notes/problem.ts";
import { Turn } from "../../primitives/turn.ts";
import type { NoteFile } from "./list-files.ts";
import { NoteWriter } from "./note-writer.ts";
import { readNote, readText } from "./read-note.ts";

/**
 * Notes are parsed before they can be linked, and a parsed note takes seven times its text. Where more text than this has
 * changed, each is parsed a second time rather than kept.
 */
const KEPT_BYTES = 24 * 2 ** 20;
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

export interface ReadFile {
  path: string;
  stamp: string;
  problems: Problem[];
  facts?: NoteFacts;
}

export interface UpdateOptions extends RowSettings {
  /** That of the served folder. */
  name: string;
  signal: AbortSignal;
  onProgress?: (done: number, total: number) => void;
}

/** One change of a folder on its way into the mirror. `read` writes nothing, so queries are answered until `write`. */
export class Update {
  readonly files: ReadFile[] = [];
  readonly #mirror: Mirror;
  readonly #before: Linked | undefined;
  readonly #changes: Changes;
  readonly #options: UpdateOptions;
  readonly #turn = new Turn();
  /** The files whose rows are to be written, each with its note if that was kept. */
  readonly #stale = new Map<NoteFile, Note | undefined>();

  constructor(mirror: Mirror, before: Linked | undefined, changes: Changes, options: UpdateOptions) {
    this.#mirror = mirror;
    this.#before = before;
    this.#changes = changes;
    this.#options = options;
  }

  /** Parses the changed files, links all notes, and finds the unchanged ones whose rows that changes. */
  async read(): Promise<Linked> {
    const before = this.#before;
    const { changed, removed, folders } = this.#changes;
    const facts = new Map(before?.facts);
    const links = new LinkFacts();
    const keepsNotes = changed.reduce((bytes, { size }) => bytes + size, 0) <= KEPT_BYTES;
    for (const path of removed) facts.delete(path);
    for (const file of changed) {
      const { path, stamp } = file;
      const { note, problems } = readNote(file, this.#options.name);
      if (note) facts.set(path, factsOf(note, this.#options.wholeNotes, links));
      else facts.delete(path);
      this.#stale.set(file, keepsNotes ? note : undefined);
      this.files.push({ path, stamp, problems, facts: facts.get(path) });
      this.#options.onProgress?.(this.files.length, changed.length);
      await this.#pause();
    }
    const isLinkedAlike =
      before?.folders.join("\0") === folders.join("\0") &&
      [...removed, ...changed.map(({ path }) => path)].every((path) =>
        linksAlike(before.facts.get(path), facts.get(path)),
      );
    const graph = isLinkedAlike ? before.graph : await buildGraph(facts.values(), folders, before?.graph);
    if (before && !isLinkedAlike) await this.#findStale(before.graph, { facts, folders, graph });
    return { facts, folders, graph };
  }

  /**
   * Writes within the caller's transaction. `edits` holds when each page was last edited, and gains the pages that this
   * changes if `isEdit`. The pages in `rewritten` are written whether or not anything of them differs.
   */
  async write(after: Linked, edits: Map<string, number>, isEdit: boolean, rewritten: string[]): Promise<void> {
    const mirror = this.#mirror;
    const { facts, graph } = after;
    const indexings = this.#before ? [] : mirror.dropIndexes();
    const notes = new NoteWriter(mirror, graph, this.#options, !this.#before);
    for (const path of this.#changes.removed) notes.write(path, undefined);
    // Huge notes go last, when the others' memory is free for their rows. The rest keep their order, since it breaks
    // the ties of a search.
    for (const file of [...this.#stale.keys()].sort((a, b) => Number(isHuge(a)) - Number(isHuge(b)))) {
      const kept = this.#stale.get(file);
      this.#stale.delete(file);
      notes.write(file.path, facts.has(file.path) ? (kept ?? readNote(file, this.#options.name).note) : undefined);
      await this.#pause();
    }
    notes.flush();

    const { pages, addedLinks, removedLinks } = graphDifference(this.#before?.graph, graph);
    await this.#inBatches(removedLinks, (links) => mirror.links.remove(links.map(linkRowOf)));
    await this.#inBatches(addedLinks, (links) => mirror.links.put(links.map(linkRowOf)));
    mirror.files.remove(this.#changes.removed);
    await this.#inBatches(this.files, (files) => mirror.files.put(files));
    for (const buildIndex of indexings) {
      buildIndex();
      await this.#pause();
    }

    const reread = this.files.flatMap((file) => file.facts ?? []);
    const retyped = reread.filter(({ path, digest }) => this.#before?.facts.get(path)?.digest !== digest);
    const edited = new Set([...pages, ...notes.mentioned, ...retyped.map(({ pageGuid }) => pageGuid)]);
    const time = Date.now();
    for (const guid of new Set([...edited, ...notes.descriptions.keys(), ...rewritten])) {
      const [page, old] = [graph.pages.get(guid), this.#before && mirror.pages.read(guid)];
      const isNews = isEdit && edited.has(guid);
      if (page && isNews) edits.set(guid, time);
      const note = page?.note && facts.get(page.note.path);
      const oldDescription = isRow(old?.row) ? old.row.description : null;
      const description = notes.descriptions.has(guid) ? (notes.descriptions.get(guid) ?? null) : oldDescription;
      const details = { note, description, mentions: mirror.mentions.tally(guid), editedAt: edits.get(guid) };
      if (page) mirror.pages.put(recordOf(page, details), old, isNews);
      else if (old) mirror.pages.remove(guid);
      await this.#pause();
    }
  }

  async #findStale(before: Graph, { facts, graph }: Linked): Promise<void> {
    const holdsChangedName = changedNameTest(before, graph);
    const mayName = (file: NoteFile): boolean => {
      try {
        return holdsChangedName?.(readText(file)) ?? false;
      } catch {
        // Reading it as a note says what is wrong.
        return true;
      }
    };
    for (const file of this.#changes.files) {
      const note = facts.get(file.path);
      if (!note || this.#stale.has(file)) continue;
      if (leadsElsewhere(note, before, graph) || (note.isEvent && mayName(file))) this.#stale.set(file, undefined);
      if (this.#turn.isOver) await this.#pause();
    }
  }

  async #inBatches<Item>(items: Item[], write: (batch: Item[]) => void): Promise<void> {
    for (let start = 0; start < items.length; start += BATCH_ROWS) {
      write(items.slice(start, start + BATCH_ROWS));
      await this.#pause();
    }
  }

  async #pause(): Promise<void> {
    if (this.#turn.isOver) await this.#turn.next();
    this.#options.signal.throwIfAborted();
  }
}

function isHuge({ size }: NoteFile): boolean {
  return size > 2 ** 20;
}
