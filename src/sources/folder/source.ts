import { setImmediate } from "node:timers/promises";
import { WikiError } from "../../errors.ts";
import type { Home, Mirrors } from "../../mirror/mirrors.ts";
import type { Folder } from "../../mirror/model.ts";
import type { Log } from "../../primitives/log.ts";
import { after, type Maybe } from "../../primitives/maybe.ts";
import type { Run } from "../run.ts";
import type { Reader, Source, SyncState, WorkspaceInfo } from "../source.ts";
import { Loader, type LoaderOptions } from "./loader.ts";
import { FolderReader } from "./reader.ts";
import { reportLoad } from "./report.ts";
import { causeOf, report } from "./warnings.ts";
import { Watcher } from "./watcher.ts";

export interface FolderOptions extends LoaderOptions {
  home: Home;
  mirrors: Mirrors;
  /** Follow changes to the files until `close`. */
  watch: boolean;
  log: Log;
}

/** A folder of notes as one workspace. It is loaded in the background, and again after each burst of changes. */
export class FolderSource implements Source {
  readonly lastListed: WorkspaceInfo[];
  readonly #options: FolderOptions;
  readonly #watcher: Watcher | undefined;
  #loader: Loader | undefined;
  /** The last load that was asked for. Each waits for the one before. */
  #loading: Promise<void> = setImmediate();
  #isQueued = false;
  #isClosed = false;
  #failure: unknown;

  constructor(options: FolderOptions) {
    this.lastListed = [{ guid: options.workspaceGuid, name: options.name, isWikiEnabled: true }];
    this.#options = options;
    this.#watcher = options.watch ? new Watcher(options.root, () => this.#loadSoon(), warnOnce(options)) : undefined;
    this.#loadSoon();
  }

  workspaces(): WorkspaceInfo[] {
    return this.lastListed;
  }

  refresh(): void {}

  home(): string {
    return this.#options.workspaceGuid;
  }

  folders(_: string, run: Run): Maybe<Folder[]> {
    return after(this.#use(run), ({ folders }) => folders);
  }

  open(_: string, run: Run): Maybe<Reader> {
    return after(this.#use(run), ({ mirror }) => new FolderReader(mirror, this.#options.wholeNotes));
  }

  loading(_: string): SyncState | undefined {
    if (this.isReady()) return undefined;
    const notice = this.#failure ? this.#unreadable().message : null;
    return { isComplete: false, pagesDone: 0, pagesTotal: null, hasWholeNotes: false, notice };
  }

  isReady(): boolean {
    return !!this.#loader?.hasLoaded && !this.#loader.mirror.isRetired;
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    this.#watcher?.close();
    this.#loader?.mirror.retire();
    await this.#loading;
  }

  /** A run waits for the first load however long that takes, and for a change that is being written. */
  #use(run: Run): Maybe<Loader> {
    const loader = this.#loader;
    if (!loader || !this.isReady()) return this.#firstLoad().then(() => this.#use(run));
    if (loader.writing) return loader.writing.catch(() => {}).then(() => this.#use(run));
    const { mirror, writes } = loader;
    const isTorn = (revision: number): boolean => {
      // Another process may have written to the file.
      mirror.catchUp();
      return loader.writes !== writes || mirror.revision !== revision;
    };
    run.use({ mirror, mayBeServed: () => !loader.writing, isTorn });
    return loader;
  }

  async #firstLoad(): Promise<void> {
    if (this.#failure || this.#loader?.mirror.isRetired) this.#loadSoon();
    for (let loading: Promise<void> | undefined; !this.isReady() && loading !== this.#loading; await loading)
      loading = this.#loading;
    if (!this.isReady()) throw this.#unreadable();
  }

  #unreadable(): WikiError {
    const cause = this.#isClosed ? "the gateway is closing" : causeOf(this.#failure);
    return new WikiError(`The folder ${this.#options.name} could not be read (${cause}).`, {
      code: "UPSTREAM_UNAVAILABLE",
    });
  }

  #loadSoon(): void {
    if (this.#isQueued || this.#isClosed) return;
    this.#isQueued = true;
    this.#loading = this.#loading.then(() => {
      this.#isQueued = false;
      return this.#isClosed ? undefined : this.#load();
    });
  }

  async #load(): Promise<void> {
    const { name, mirrors, home, log } = this.#options;
    if (!this.#loader || this.#loader.mirror.isRetired) this.#loader = new Loader(mirrors.open(home), this.#options);
    const loader = this.#loader;
    const isFirst = !loader.hasLoaded;
    try {
      const { listing, warnings, hasWritten } = await loader.load();
      this.#failure = undefined;
      report(warnings, name, log);
      if (isFirst && loader.counts) reportLoad(loader.counts, loader.mirror, name, log);
      else if (hasWritten) log.debug({ ...loader.counts }, `${name}: updated`);
      if (this.#isClosed || !this.#watcher) return;
      if (this.#watcher.follow(listing.folders)) this.#loadSoon();
      else log.debug({}, `${name}: watching`);
    } catch (error) {
      // The mirror's file has failed, and the next load gets another.
      if (loader.mirror.isRetired) return this.#loadSoon();
      this.#failure = error;
      const cause = causeOf(error);
      log.warn({ cause }, `${name} could not be read (${cause})${isFirst ? "" : "; still serving it as it was"}`);
    }
  }
}

/** The system refuses each folder past its limit in turn, and once is enough to say so. */
function warnOnce({ name, log }: FolderOptions): (error: unknown) => void {
  const reported = new Set<string>();
  return (error) => {
    const cause = causeOf(error);
    if (reported.has(cause)) return;
    reported.add(cause);
    const reason = cause === "ENOSPC" || cause === "EMFILE" ? "the system is out of file watches" : "watching failed";
    log.warn({ cause }, `${name}: ${reason} (${cause}); still serving, but some edits will show only after a restart`);
  };
}
