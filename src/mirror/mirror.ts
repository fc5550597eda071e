import { setMaxListeners } from "node:events";
import { Changes } from "./changes.ts";
import { Files } from "./files.ts";
import { Layouts } from "./layouts.ts";
import { Links } from "./links.ts";
import { Meetings } from "./meetings.ts";
import { Mentions } from "./mentions.ts";
import { Names } from "./names.ts";
import { Notes } from "./notes.ts";
import { Outcomes } from "./outcomes.ts";
import { Pages } from "./pages.ts";
import { PassageSearch } from "./passage-search.ts";
import { Passages, TEXT_INDEXES } from "./passages.ts";
import { Postings } from "./postings.ts";
import { Stats } from "./stats.ts";
import { Storage } from "./storage/storage.ts";
import { Ties } from "./ties.ts";
import { ListedNotes } from "./tiro/listed-notes.ts";
import { Reads } from "./tiro/reads.ts";
import { Work } from "./tiro/work.ts";
import { Vectors } from "./vectors.ts";

const CLEARED = [
  ...["pages", "removedPages", "names", "links", "notes", "removedNotes", "labels", "passages", "subjects", "mentions"],
  ...["meetings", "outcomes", "layouts", "pageReads", "work", "listedNotes", "listedParagraphs", "listedText", "files"],
];

/** One wiki, as one key or one folder shows it. Its source alone writes to it, and every resolver reads it. */
export class Mirror extends Storage {
  readonly names: Names = new Names(this);
  readonly pages: Pages = new Pages(this, this.names);
  readonly links: Links = new Links(this);
  readonly mentions: Mentions = new Mentions(this);
  readonly notes: Notes = new Notes(this);
  readonly meetings: Meetings = new Meetings(this);
  readonly outcomes: Outcomes = new Outcomes(this);
  readonly layouts: Layouts = new Layouts(this);
  readonly passages: Passages = new Passages(this, this.outcomes);
  readonly search: PassageSearch = new PassageSearch(this, this.passages);
  readonly postings: Postings = new Postings(this);
  readonly vectors: Vectors = new Vectors(this, this.passages);
  readonly stats: Stats = new Stats(this);
  readonly ties: Ties = new Ties(this);
  readonly changes: Changes = new Changes(this);
  readonly files: Files = new Files(this);
  readonly reads: Reads = new Reads(this);
  readonly work: Work = new Work(this);
  readonly listedNotes: ListedNotes = new ListedNotes(this, this.work);
  /** Its file failed, so what was read from it is not to be trusted. */
  hasFailed = false;
  readonly #retirement = new AbortController();
  #users = 0;
  #hasSnapshot = false;
  readonly #awaitingRelease: (() => void)[] = [];

  /** Aborts when the mirror is given up. Its source then stops the work on it, and opens another when asked. */
  get retired(): AbortSignal {
    setMaxListeners(0, this.#retirement.signal);
    return this.#retirement.signal;
  }

  get isRetired(): boolean {
    return this.#retirement.signal.aborted;
  }

  get isHeld(): boolean {
    return this.#users > 0;
  }

  /** Keeps the database open, even past retirement, until the function that it gives is called. */
  hold(): () => void {
    this.#users++;
    return () => {
      if (--this.#users > 0) return;
      if (this.#hasSnapshot && this.db.isInTransaction) this.db.exec("ROLLBACK");
      this.#hasSnapshot = false;
      if (this.isRetired) this.db.close();
      for (const tell of this.#awaitingRelease.splice(0)) tell();
    };
  }

  /** Resolves when the last of those who hold it now has let go. */
  released(): Promise<void> {
    return this.isHeld ? new Promise((resolve) => this.#awaitingRelease.push(resolve)) : Promise.resolve();
  }

  /** Hides what other threads and processes write to its file, for as long as anyone holds it. Nothing may write here. */
  takeSnapshot(): void {
    if (this.#hasSnapshot || this.db.isInMemory) return;
    this.#hasSnapshot = true;
    this.db.exec("BEGIN");
  }

  retire(): void {
    // A fault retires a mirror in the middle of a statement, which must end before the database can close.
    queueMicrotask(this.hold());
    this.#retirement.abort();
  }

  /** Empties it, within a transaction. A vector stays if its text is back by the end of that. */
  clear(): void {
    for (const table of CLEARED) this.db.exec(`DELETE FROM ${table}`);
    this.db.exec("DELETE FROM state WHERE name <> 'revision'");
    for (const index of TEXT_INDEXES) this.db.exec(`INSERT INTO ${index} (${index}) VALUES ('delete-all')`);
    this.db.exec("UPDATE vectors SET isComplete = NULL");
    this.change();
    this.forgetAll();
  }

  protected override beforeCommit(): void {
    this.outcomes.settle();
    this.vectors.sweep();
  }

  /**
   * Drops the indexes of the largest tables, within a transaction that fills them from nothing. An index that grows with
   * its table is written all over, which gets slower with its size. Gives the function that builds them again.
   */
  dropIndexes(): () => void {
    const indexes = this.db.all<{ name: string; sql: string }>(
      "SELECT name, sql FROM sqlite_schema WHERE type = 'index' AND tbl_name IN ('passages', 'subjects', 'mentions', 'links')",
    );
    for (const { name } of indexes) this.db.exec(`DROP INDEX ${name}`);
    // An index is sorted in memory. It is read and written in order, so the page cache gives up its room meanwhile.
    const restore = `PRAGMA cache_size = ${this.db.number("PRAGMA cache_size")}`;
    return () => this.db.exec(["PRAGMA cache_size = -2000", ...indexes.map(({ sql }) => sql), restore].join(";"));
  }
}
