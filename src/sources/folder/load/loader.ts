import { realpathSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import type { Mirror } from "../../../mirror/mirror.ts";
import { type NoteFacts, SharedFacts } from "../../../notes/link/facts.ts";
import { buildGraph } from "../../../notes/link/graph.ts";
import { isMarkdownFile } from "../../../notes/paths.ts";
import type { Problem } from "../../../notes/problem.ts";
import { type FolderSummary, summarize } from "../report.ts";
import type { Warning } from "../warnings.ts";
import { type Listing, listFiles, type Subfolder } from "./list-files.ts";
import { type Changes, type Linked, Update, type UpdateOptions } from "./update.ts";

/** The build puts a hash of the worker's code here. Other code may read the same files differently. */
const READER = "__CODE_HASH__";
const LOCK_RETRY_MS = 50;

export interface LoadOptions extends UpdateOptions {
  /** The folder's absolute path. It may be a link, which is followed anew at each load. */
  dir: string;
  /** Patterns of the files to leave out. */
  ignore: string[];
  /** The stamps of the files that took more memory than there is. */
  tooLarge: string[];
  /** Resolves once the mirror may be written. */
  beforeWrite(): Promise<void>;
}

export interface Loaded {
  /** The root first. */
  folders: Subfolder[];
  /** Those that this loader has not given before. */
  warnings: Warning[];
  summary: FolderSummary;
  /** How many notes were left out. */
  skippedFiles: number;
  /** The mirror's, after the load. */
  revision: number;
  /** How many files had to be read, or undefined where nothing had to be written. */
  filesRead: number | undefined;
}

/** Brings one mirror into line with a folder, reading only the files that differ from what it holds. */
export class Loader {
  readonly mirror: Mirror;
  /** What the mirror was written from, as of a revision. Another process may have moved on since. */
  #lastLinked: { linked: Linked; revision: number } | undefined;
  /** The paths that the last listing warned of. Undefined before the first. */
  #warnedOf: Set<string> | undefined;

  constructor(mirror: Mirror) {
    this.mirror = mirror;
  }

  /** One at a time. If it fails, the mirror stays as it was. */
  async load(options: LoadOptions): Promise<Loaded> {
    const { mirror } = this;
    for (;;) {
      const listing = listFiles(realpathSync(options.dir), options.ignore);
      // An unmounted drive leaves an empty folder behind, and that must not pass for an empty wiki.
      if (listing.files.length === 0) throw Object.assign(new Error(), { code: "it holds no notes" });
      mirror.catchUp();
      const { revision } = mirror;
      const changes = this.#changesIn(listing, options);
      if (!changes) return this.#outcome(listing, undefined);
      const update = new Update(mirror, this.#isReadAlike ? this.linked() : undefined, changes, options);
      await update.read();
      await options.beforeWrite();
      if (await this.#write(update, revision, options)) return this.#outcome(listing, update);
    }
  }

  /** What the mirror was written from. */
  linked(): Linked {
    const { mirror } = this;
    if (this.#lastLinked?.revision === mirror.revision) return this.#lastLinked.linked;
    const [facts, links] = [new Map<string, NoteFacts>(), new SharedFacts()];
    for (const [, note] of mirror.files.values<NoteFacts>("facts")) {
      note.references = note.references.map((reference) => links.shared(reference));
      for (const agenda of note.agendas) agenda.entries = agenda.entries.map((entry) => links.shared(entry));
      facts.set(note.path, note);
    }
    const folders = mirror.state<string[]>("folderPaths") ?? [];
    return { facts, folders, graph: buildGraph(facts.values(), folders) };
  }

  get #isReadAlike(): boolean {
    return this.mirror.state("reader") === READER;
  }

  /** Undefined where there is nothing to write. */
  #changesIn(listing: Listing, { wholeNotes, tooLarge }: LoadOptions): Changes | undefined {
    // Such a file gets another stamp, so that the next launch, which may have more memory, reads it again.
    const files = listing.files
      .filter(({ path }) => wholeNotes || isMarkdownFile(path))
      .map((file) =>
        tooLarge.includes(file.stamp) ? { ...file, stamp: `${file.stamp} skipped`, isTooLarge: true } : file,
      );
    const folders = listing.folders.map(({ path }) => path).slice(1);
    if (!this.#isReadAlike) return { files, changed: files, removed: [], folders };
    const stamps = this.mirror.files.stamps();
    const changed = files.filter(({ path, stamp }) => stamps.get(path) !== stamp);
    for (const { path } of files) stamps.delete(path);
    const hasSameFolders = this.mirror.state<string[]>("folderPaths")?.join("\0") === folders.join("\0");
    const isSame = changed.length === 0 && stamps.size === 0 && hasSameFolders;
    return isSame ? undefined : { files, changed, removed: [...stamps.keys()], folders };
  }

  /** Gives false, and writes nothing, where another process has written since `revision`. It may have done it all. */
  async #write(update: Update, revision: number, { checkpoint }: LoadOptions): Promise<boolean> {
    const { mirror } = this;
    let written: number | undefined;
    const write = (): void => {
      if (mirror.revision !== revision) return;
      update.write();
      mirror.setState("reader", READER);
      mirror.setState("folderPaths", update.linked.folders);
      mirror.setState("summary", summarize(update.linked, mirror));
      written = mirror.change();
    };
    while (!mirror.tryToWrite(write)) await sleep(LOCK_RETRY_MS).then(checkpoint);
    this.#lastLinked = written === undefined ? undefined : { linked: update.linked, revision: written };
    return written !== undefined;
  }

  #outcome({ folders, warnings }: Listing, update: Update | undefined): Loaded {
    const { mirror } = this;
    const problems: [string, Problem[]][] = this.#warnedOf
      ? (update?.files.map(({ path, problems }) => [path, problems]) ?? [])
      : [...mirror.files.values<Problem[]>("problems")];
    const ofFiles = problems.flatMap(([path, all]) => all.map((problem) => ({ ...problem, path })));
    const ofListing = warnings.filter(({ path }) => !this.#warnedOf?.has(path));
    this.#warnedOf = new Set(warnings.map(({ path }) => path));
    const summary = mirror.state("summary") as FolderSummary;
    return {
      folders,
      warnings: [...ofListing, ...ofFiles],
      summary,
      skippedFiles: warnings.length + summary.unreadFiles,
      revision: mirror.revision,
      filesRead: update?.files.length,
    };
  }
}
