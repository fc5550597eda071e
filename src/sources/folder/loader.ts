import type { Mirror } from "../../mirror/mirror.ts";
import type { Folder } from "../../mirror/model.ts";
import { LinkFacts, type NoteFacts } from "../../notes/link/facts.ts";
import { buildGraph } from "../../notes/link/graph.ts";
import type { RowSettings } from "../../notes/link/note-rows.ts";
import { numberFolders } from "../../notes/link/page-rows.ts";
import { isTranscriptFile } from "../../notes/paths.ts";
import type { Problem } from "../../notes/problem.ts";
import { VERSION } from "../../primitives/version.ts";
import { type Listing, listFiles } from "./list-files.ts";
import { type Counts, countsOf } from "./report.ts";
import { type Changes, type Linked, Update } from "./update.ts";
import type { Warning } from "./warnings.ts";

export interface LoaderOptions extends RowSettings {
  /** The folder's real path. */
  root: string;
  name: string;
  /** Told as files are read during the first load. */
  onProgress?: (done: number, total: number) => void;
}

export interface Loaded {
  listing: Listing;
  /** Those that this loader has not given before. */
  warnings: Warning[];
  hasWritten: boolean;
}

/** Brings one mirror into line with a folder, reading only the files that differ from what it holds. */
export class Loader {
  readonly mirror: Mirror;
  /** Set while the mirror holds half of a change. */
  writing: Promise<unknown> | undefined;
  /** How many changes it has begun to write. */
  writes = 0;
  hasLoaded = false;
  readonly #options: LoaderOptions;
  /** What the mirror was written from, as of a revision. Another process may have moved on since. */
  #lastLinked: { linked: Linked; revision: number } | undefined;
  /** The transaction under way, which `writing` becomes once it changes anything. */
  #transaction: Promise<unknown> | undefined;
  #listingWarnings = new Set<string>();

  constructor(mirror: Mirror, options: LoaderOptions) {
    this.mirror = mirror;
    this.#options = options;
  }

  get folders(): Folder[] {
    return this.mirror.state<Folder[]>("folders") ?? [];
  }

  get counts(): Counts | undefined {
    return this.mirror.state<Counts>("counts");
  }

  /** One at a time. Throws if the folder cannot be listed, and leaves the mirror as it was. */
  async load(): Promise<Loaded> {
    const { mirror } = this;
    const release = mirror.hold();
    try {
      let listing = await listFiles(this.#options.root);
      let warnings: Warning[] = [];
      mirror.catchUp();
      const { revision } = mirror;
      let changes = this.#changesIn(listing);
      const work = async (): Promise<void> => {
        if (mirror.revision !== revision) {
          // Another process had the lock, and may have done it all.
          listing = await listFiles(this.#options.root);
          changes = this.#changesIn(listing);
        }
        if (changes) warnings = await this.#update(changes);
      };
      if (changes) await this.#transact(work);
      if (!this.hasLoaded)
        warnings = [...mirror.files.values<Problem[]>("problems")].flatMap(([path, all]) => warningsOf(path, all));
      warnings.unshift(...listing.warnings.filter(({ path }) => !this.#listingWarnings.has(path)));
      this.#listingWarnings = new Set(listing.warnings.map(({ path }) => path));
      this.hasLoaded = true;
      return { listing, warnings, hasWritten: changes !== undefined };
    } finally {
      release();
    }
  }

  async #transact(work: () => Promise<void>): Promise<void> {
    this.#transaction = this.mirror.writeAtLength(work, this.mirror.retired);
    try {
      await this.#transaction;
    } catch (error) {
      this.#lastLinked = undefined;
      throw error;
    } finally {
      this.writing = undefined;
    }
  }

  /** Undefined where there is nothing to write. */
  #changesIn(listing: Listing): Changes | undefined {
    const files = listing.files.filter(({ path }) => this.#options.wholeNotes || !isTranscriptFile(path));
    const folders = listing.folders.map(({ path }) => path).slice(1);
    if (!this.#isOfThisVersion) return { files, changed: files, removed: [], folders };
    const stamps = this.mirror.files.stamps();
    const changed = files.filter(({ path, stamp }) => stamps.get(path) !== stamp);
    for (const { path } of files) stamps.delete(path);
    const hasSameFolders = this.folders.map(({ path }) => path).join("\0") === folders.join("\0");
    const hasOldEdits = !this.hasLoaded && this.#edits.size > 0;
    const isSame = changed.length === 0 && stamps.size === 0 && hasSameFolders && !hasOldEdits;
    return isSame ? undefined : { files, changed, removed: [...stamps.keys()], folders };
  }

  /** Another version may read the same files differently. */
  get #isOfThisVersion(): boolean {
    return this.mirror.state("version") === VERSION;
  }

  /** When each page was last edited under a running gateway. A launch forgets them, as one with no data folder would. */
  get #edits(): Map<string, number> {
    return new Map(this.mirror.state<[string, number][]>("edits"));
  }

  async #update(changes: Changes): Promise<Warning[]> {
    const { mirror, hasLoaded } = this;
    const before = this.#isOfThisVersion ? await this.linked() : undefined;
    const onProgress = hasLoaded ? undefined : this.#options.onProgress;
    const update = new Update(mirror, before, changes, { ...this.#options, onProgress, signal: mirror.retired });
    const linked = await update.read();

    this.writing = this.#transaction;
    this.writes++;
    if (!before) mirror.clear();
    const edits = hasLoaded ? this.#edits : new Map<string, number>();
    await update.write(linked, edits, hasLoaded, hasLoaded ? [] : [...this.#edits.keys()]);
    const counts = countsOf([...linked.facts.values()], linked.graph, mirror);
    const state = { version: VERSION, folders: numberFolders(changes.folders), edits: [...edits], counts };
    for (const [name, value] of Object.entries(state)) mirror.setState(name, value);
    this.#lastLinked = { linked, revision: mirror.change() };
    return update.files.flatMap(({ path, problems }) => warningsOf(path, problems));
  }

  /** What the mirror was written from. */
  async linked(): Promise<Linked> {
    if (this.#lastLinked?.revision === this.mirror.revision) return this.#lastLinked.linked;
    const [facts, links] = [new Map<string, NoteFacts>(), new LinkFacts()];
    for (const [, note] of this.mirror.files.values<NoteFacts>("facts")) {
      note.references = note.references.map((reference) => links.shared(reference));
      facts.set(note.path, note);
    }
    const folders = this.folders.map(({ path = "" }) => path);
    return { facts, folders, graph: await buildGraph(facts.values(), folders) };
  }
}

function warningsOf(path: string, problems: Problem[]): Warning[] {
  return problems.map((problem) => ({ ...problem, path }));
}
