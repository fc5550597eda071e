import { TimeZone } from "../../primitives/time-zone.ts";
import type { Database } from "./database.ts";
import type { HotCache, Scope } from "./hot-cache.ts";

/** What a mirror's tables share: the database, its transactions, its revision, and the objects kept from it. */
export class Storage {
  readonly db: Database;
  /** Nothing that is stored depends on it. */
  readonly zone: TimeZone;

  readonly #hot: HotCache;
  readonly #state = new Map<string, unknown>();
  readonly #commitListeners: (() => void)[] = [];
  #ofPages: Scope = new Map();
  #ofWiki: Scope = new Map();
  #dataVersion = 0;
  #hasChanged = false;
  #isWriting = false;

  constructor(db: Database, hot: HotCache, zone = new TimeZone()) {
    this.db = db;
    this.zone = zone;
    this.#hot = hot;
  }

  /** Moves with every write that could change an answer. */
  get revision(): number {
    return this.state<number>("revision") ?? 0;
  }

  /** Takes notice of what other processes have written to the file. */
  catchUp(): void {
    if (this.db.isInMemory) return;
    const version = this.db.number("PRAGMA data_version");
    if (version !== this.#dataVersion) this.forgetAll();
    this.#dataVersion = version;
  }

  state<Value>(name: string): Value | undefined {
    if (!this.#state.has(name)) {
      const [json] = this.db.column<string>("SELECT value FROM state WHERE name = :name", { name });
      this.#state.set(name, json === undefined ? undefined : this.db.parse(json));
    }
    return this.#state.get(name) as Value | undefined;
  }

  setState(name: string, value: unknown): void {
    this.db.run("REPLACE INTO state VALUES (:name, :json)", { name, json: JSON.stringify(value) });
    this.#state.set(name, value);
  }

  /** `read`, remembered until the page is next written. */
  recallOfPage<Value>(guid: string, key: string, read: () => Value): Value {
    return this.#hot.recall(this.#ofPages, guid, key, read);
  }

  /** `read`, remembered until the revision next moves. */
  recall<Value>(key: string, read: () => Value): Value {
    return this.#hot.recall(this.#ofWiki, key, "", read);
  }

  forgetPage(guid: string): void {
    this.#hot.drop(this.#ofPages, guid);
  }

  forgetAll(): void {
    this.#state.clear();
    this.#ofPages = new Map();
    this.#ofWiki = new Map();
  }

  /** A table calls this as it changes an answer. It gives the revision that the transaction makes. */
  change(): number {
    if (!this.#hasChanged) this.setState("revision", this.revision + 1);
    this.#hasChanged = true;
    this.#ofWiki = new Map();
    return this.revision;
  }

  /** Tells `listener` after each transaction that this connection commits. */
  onCommit(listener: () => void): void {
    this.#commitListeners.push(listener);
  }

  /** Runs `work` in one transaction. Within another `write`, it is part of that one. */
  write<Result>(work: () => Result): Result {
    if (this.#isWriting) return work();
    this.db.exec("BEGIN IMMEDIATE");
    return this.#finish(work);
  }

  /** `write`, where another process may hold the lock for long. Gives false, and does nothing, while one does. */
  tryToWrite(work: () => void): boolean {
    if (!this.db.tryToBegin()) return false;
    this.#finish(work);
    return true;
  }

  /** The last step of a transaction that has changed an answer. */
  protected beforeCommit(): void {}

  #finish<Result>(work: () => Result): Result {
    try {
      this.catchUp();
      this.#isWriting = true;
      const result = work();
      this.#commit();
      return result;
    } finally {
      this.#end();
    }
  }

  #commit(): void {
    if (this.#hasChanged) this.beforeCommit();
    this.db.exec("COMMIT");
    this.#isWriting = false;
    this.#hasChanged = false;
    for (const listener of this.#commitListeners) listener();
  }

  #end(): void {
    this.#isWriting = false;
    // After some faults SQLite has already rolled back.
    if (this.#hasChanged || this.db.isInTransaction) this.forgetAll();
    this.#hasChanged = false;
    if (this.db.isInTransaction) this.db.exec("ROLLBACK");
  }
}
