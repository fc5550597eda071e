import { setTimeout as sleep } from "node:timers/promises";
import type { Mirror } from "../../mirror/mirror.ts";
import type { Home, Mirrors } from "../../mirror/mirrors.ts";
import { StorageError } from "../../mirror/storage/database.ts";
import { now } from "../../primitives/clock.ts";
import type { Log } from "../../primitives/log.ts";
import type { Indexer } from "../embeddings/indexer.ts";
import type { Loaded } from "./load/loader.ts";
import type { Job } from "./load/messages.ts";
import { LoaderThread } from "./loader-thread.ts";
import { reportLoad } from "./report.ts";
import { causeOf, report } from "./warnings.ts";
import { Watcher } from "./watcher.ts";
import { WriteLock } from "./write-lock.ts";

/** After a check, this many times its length passes before the next. So checks take at most a tenth of the time. */
const REST_FACTOR = 9;
const RETRY_MS = 1000;

export interface FolderOptions
  extends Pick<Job, "dir" | "ignore" | "name" | "workspaceGuid" | "wholeNotes" | "topics"> {
  home: Home;
  mirrors: Mirrors;
  /** Load each change as soon as the system tells of it. */
  watch: boolean;
  log: Log;
  /** Told as files are read during the first load. */
  onProgress?: (done: number, total: number) => void;
  /** Gives the notes their vectors after each load. */
  indexer?: Indexer;
}

/** Keeps a mirror in line with a folder: it loads it at the start, after each burst of changes, and at each check. */
export class Follower {
  readonly lock = new WriteLock();
  /** When the last load that has ended began. */
  listedAt = -Infinity;
  /** Why that load failed, if it did. */
  failure: string | undefined;
  /** How many notes the last load had to leave out. */
  skippedFiles = 0;

  readonly #options: FolderOptions;
  readonly #watcher: Watcher | undefined;
  readonly #thread = new LoaderThread();
  #mirror: Mirror;
  #hasLoaded = false;
  #isClosed = false;
  /** The last load that was asked for. Each waits for the one before. */
  #loading: Promise<void> = Promise.resolve();
  #isQueued = false;
  #checking: Promise<void> | undefined;
  #restUntil = 0;

  constructor(options: FolderOptions) {
    this.#options = options;
    this.#mirror = options.mirrors.open(options.home);
    this.#watcher = options.watch ? new Watcher(options, () => this.load()) : undefined;
    this.load();
  }

  /** Undefined until the folder has been loaded, and while it cannot be. */
  get mirror(): Mirror | undefined {
    return this.#hasLoaded && !this.failure && !this.#mirror.isRetired ? this.#mirror : undefined;
  }

  /** Resolves once the mirror can be read, or a load has failed. */
  async ready(): Promise<void> {
    while (!this.mirror && !this.failure) await (this.#mirror.isRetired ? this.load() : this.#loading);
  }

  /** Resolves when a load that has not begun yet has ended. */
  load(): Promise<void> {
    if (this.#isQueued) return this.#loading;
    this.#isQueued = true;
    this.#loading = this.#loading.then(() => {
      this.#isQueued = false;
      return this.#isClosed ? undefined : this.#load();
    });
    return this.#loading;
  }

  /** `load`, for when nothing is known to have changed. It first lets the disk rest. */
  check(): Promise<void> {
    this.#checking ??= this.#loading
      .then(() => sleep(Math.max(0, this.#restUntil - now()), undefined, { ref: false }))
      .then(() => {
        this.#checking = undefined;
        return this.load();
      });
    return this.#checking;
  }

  /** Does `work` between two loads, while no run reads the mirror. */
  exclusively<Result>(work: () => Result): Promise<Result> {
    const turn = this.#loading
      .then(() => this.lock.take(this.#mirror))
      .then(work)
      .finally(() => this.lock.release());
    this.#loading = Promise.allSettled([turn]).then(() => {});
    return turn;
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    this.failure = "the gateway is closing";
    this.#watcher?.close();
    this.#thread.stop();
    await this.#loading;
    await this.#thread.release();
    this.#mirror.retire();
  }

  async #load(): Promise<void> {
    const { mirrors, home } = this.#options;
    if (this.#mirror.isRetired) {
      await this.#thread.release();
      [this.#mirror, this.#hasLoaded] = [mirrors.open(home), false];
    }
    const [mirror, startedAt, start] = [this.#mirror, now(), performance.now()];
    let hasWritten = false;
    try {
      const loaded = await this.#loadInto(mirror);
      hasWritten = loaded.filesRead !== undefined;
      if (!this.#isClosed) this.#succeed(loaded);
    } catch (error) {
      // A file that has failed is given up, and the next load gets another mirror.
      if (error instanceof StorageError) mirror.db.onFault?.(error.fault);
      if (mirror.isRetired) return void this.load();
      if (!this.#isClosed) this.#fail(error);
    }
    this.listedAt = startedAt;
    if (!hasWritten) this.#restUntil = now() + REST_FACTOR * (performance.now() - start);
  }

  /**
   * A file is read as it was while the worker writes to it, so the lock is taken only for a moment, to move on to the new
   * state. Memory cannot be read meanwhile, and is locked throughout.
   */
  async #loadInto(mirror: Mirror): Promise<Loaded> {
    const { dir, ignore, name, workspaceGuid, wholeNotes, topics, onProgress } = this.#options;
    const { location, isInMemory } = mirror.db;
    const job = {
      dir,
      ignore,
      name,
      workspaceGuid,
      wholeNotes,
      topics,
      time: Date.now(),
      database: { location, isInMemory },
    };
    try {
      const loaded = await this.#thread.load(job, {
        onProgress: (done, total) => this.#hasLoaded || onProgress?.(done, total),
        beforeWrite: async () => (isInMemory ? this.lock.take(mirror) : undefined),
      });
      if (!isInMemory && !mirror.isRetired && loaded.revision !== mirror.revision) await this.lock.take(mirror);
      return loaded;
    } finally {
      if (!this.lock.isFree) mirror.forgetAll();
      this.lock.release();
    }
  }

  #succeed({ folders, warnings, summary, filesRead, skippedFiles }: Loaded): void {
    const { name, log, indexer } = this.#options;
    if (!this.#hasLoaded || filesRead !== undefined)
      indexer?.fill({ mirror: this.#mirror, exclusively: (work) => this.exclusively(work) });
    report(warnings, name, log);
    if (!this.#hasLoaded) reportLoad(summary, name, log);
    else if (this.failure) log.info({}, `${name} can be read again`);
    if (filesRead !== undefined)
      log.debug({ ...summary.counts, filesRead }, `${name}: ${this.#hasLoaded ? "updated" : "loaded"}`);
    [this.#hasLoaded, this.failure, this.skippedFiles] = [true, undefined, skippedFiles];
    // A folder that is new may have changed before it was watched.
    if (this.#watcher?.follow(folders)) this.load();
    else if (this.#watcher) log.debug({}, `${name}: watching`);
  }

  #fail(error: unknown): void {
    const { name, log } = this.#options;
    const isFull = error instanceof StorageError && error.fault === "full";
    const cause = isFull
      ? "its mirror has outgrown the 1 GiB that memory can hold; give the gateway --data"
      : causeOf(error);
    if (cause !== this.failure)
      log.warn({ cause }, `${name} could not be read (${cause}); its fields fail until it can`);
    this.failure = cause;
    setTimeout(() => this.#isClosed || this.check(), RETRY_MS).unref();
  }
}
