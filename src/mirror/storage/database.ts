import { DatabaseSync, type DatabaseSyncInstance, type StatementSyncInstance } from "@photostructure/sqlite";
import { LRUCache } from "lru-cache";
import { escapeList, escapeText, unescapeText } from "./escape.ts";

/** A list is bound as JSON, and undefined as null. */
export type Value = string | number | boolean | null | undefined | Uint8Array | readonly unknown[];
type Stored = string | number | Uint8Array | null;
/** For a statement's `:names`. */
export type Parameters = Record<string, Value>;

/** Another process holds the file's write lock only for a moment, unless it is loading a folder. */
const BUSY_TIMEOUT_MS = 5000;
/** SQLite's messages for storage that has failed, as opposed to a wrong statement. The binding often gives no code. */
const FAULTS: [RegExp, Fault][] = [
  [/database is locked|locking protocol/, "locked"],
  [/readonly database/, "read-only"],
  [/disk I\/O error|unable to open database/, "unwritable"],
  [/malformed|not a database|corrupt|vtable constructor failed|unsupported file format|invalid fts5 file/, "damaged"],
  [/disk is full/, "full"],
];

export type Fault = "locked" | "read-only" | "unwritable" | "damaged" | "full" | "from a newer version";

export class StorageError extends Error {
  override readonly name = "StorageError";
  readonly fault: Fault;

  constructor(fault: Fault) {
    super(`The mirror's file is ${fault}`);
    this.fault = fault;
  }
}

/** One SQLite connection, with cached statements, named parameters, and text that stays as it was. */
export class Database {
  /** Told before a `StorageError` is thrown. */
  onFault: ((fault: Fault) => void) | undefined;
  /** What another thread opens it by. */
  readonly location: string;
  readonly isInMemory: boolean;
  readonly #connection: DatabaseSyncInstance;
  readonly #statements = new LRUCache<string, StatementSyncInstance>({ max: 300 });

  constructor(location: string) {
    this.location = location;
    this.isInMemory = location === ":memory:" || location.endsWith("?vfs=memdb");
    this.#connection = this.#guarded(() => new DatabaseSync(location, { timeout: BUSY_TIMEOUT_MS }));
  }

  get isInTransaction(): boolean {
    return this.#connection.isOpen && this.#connection.isTransaction;
  }

  exec(sql: string): void {
    this.#guarded(() => this.#connection.exec(sql));
  }

  /** Gives the number of rows that it changed. */
  run(sql: string, parameters: Parameters = {}): number {
    return Number(this.#guarded(() => this.#prepared(sql).run(bound(parameters))).changes);
  }

  all<Result>(sql: string, parameters: Parameters = {}): Result[] {
    const rows: Record<string, unknown>[] = this.#guarded(() => this.#prepared(sql).all(bound(parameters)));
    for (const row of rows) {
      for (const name in row) if (typeof row[name] === "string") row[name] = unescapeText(row[name]);
    }
    return rows as Result[];
  }

  get<Result>(sql: string, parameters?: Parameters): Result | undefined {
    return this.all<Result>(sql, parameters)[0];
  }

  /** The first column of each row. */
  column<Cell>(sql: string, parameters?: Parameters): Cell[] {
    return this.all<object>(sql, parameters).map((row) => Object.values(row)[0]);
  }

  /** The one number that a statement selects, or 0. */
  number(sql: string, parameters?: Parameters): number {
    return this.column<number | null>(sql, parameters)[0] ?? 0;
  }

  /**
   * Writes rows, each in place of any that has its key. A statement that may replace first copies every page that it
   * touches, so that it can be undone. That doubles the cost of a new row, so a plain insert is tried first.
   */
  put(table: string, columns: readonly string[], rows: readonly Value[][]): void {
    this.replace(table, columns, this.#writeEach("INSERT OR IGNORE", table, columns, rows));
  }

  /** `put`, for the text index, which cannot tell that it has a key. */
  replace(table: string, columns: readonly string[], rows: readonly Value[][]): void {
    this.#writeEach("REPLACE", table, columns, rows);
  }

  /** Reads a column that holds JSON. Only damage can have made it anything else. */
  parse<Parsed>(json: string): Parsed {
    try {
      return JSON.parse(json);
    } catch {
      throw this.#fail("damaged");
    }
  }

  /** Makes a function of texts callable from SQL. */
  define(name: string, work: (...texts: string[]) => string | number): void {
    this.#connection.function(name, { deterministic: true }, work);
  }

  /** Begins a write transaction, unless another process is in one. */
  tryToBegin(): boolean {
    this.exec("PRAGMA busy_timeout = 0");
    try {
      this.#connection.exec("BEGIN IMMEDIATE");
      return true;
    } catch (error) {
      if (faultOf(error) === "locked") return false;
      throw this.#explained(error);
    } finally {
      this.exec(`PRAGMA busy_timeout = ${BUSY_TIMEOUT_MS}`);
    }
  }

  /**
   * The binding cannot finalize a statement, so SQLite really closes only once they have all been collected. Until then
   * a file's log would stay unmerged and a database in memory would keep its pages, so both are seen to here.
   */
  close(): void {
    const connection = this.#connection;
    if (!connection.isOpen) return;
    try {
      if (this.location !== ":memory:") {
        connection.exec("PRAGMA busy_timeout = 0; PRAGMA wal_checkpoint(TRUNCATE); PRAGMA shrink_memory");
      } else {
        const tables = this.column<string>(
          "SELECT name FROM pragma_table_list WHERE type IN ('table', 'virtual') AND name NOT LIKE 'sqlite%'",
        );
        connection.exec(`PRAGMA journal_mode = OFF; ${tables.map((name) => `DROP TABLE ${name};`).join(" ")} VACUUM`);
      }
    } catch {
      // A file that has failed has nothing worth merging.
    }
    this.#statements.clear();
    connection.close();
  }

  /** Gives the rows that were not written. */
  #writeEach(verb: string, table: string, columns: readonly string[], rows: readonly Value[][]): Value[][] {
    if (rows.length === 0) return [];
    return this.#guarded(() => {
      const statement = this.#prepared(`${verb} INTO ${table} (${columns}) VALUES (${columns.map(() => "?")})`);
      return rows.filter((row) => statement.run(...row.map(stored)).changes === 0);
    });
  }

  #prepared(sql: string): StatementSyncInstance {
    let statement = this.#statements.get(sql);
    if (!statement) {
      statement = this.#connection.prepare(sql);
      statement.setAllowUnknownNamedParameters(true);
      this.#statements.set(sql, statement);
    }
    return statement;
  }

  #guarded<Result>(work: () => Result): Result {
    try {
      return work();
    } catch (error) {
      throw this.#explained(error);
    }
  }

  #explained(error: unknown): unknown {
    const fault = faultOf(error);
    return fault ? this.#fail(fault) : error;
  }

  #fail(fault: Fault): StorageError {
    this.onFault?.(fault);
    return new StorageError(fault);
  }
}

function faultOf(error: unknown): Fault | undefined {
  return error instanceof Error ? FAULTS.find(([message]) => message.test(error.message))?.[1] : undefined;
}

function bound(parameters: Parameters): Record<string, Stored> {
  const values: Record<string, Stored> = {};
  for (const name in parameters) values[name] = stored(parameters[name]);
  return values;
}

function stored(value: Value): Stored {
  if (value == null) return null;
  if (value instanceof Uint8Array) return value;
  if (typeof value === "string") return escapeText(value);
  return typeof value === "object" ? escapeList(value) : Number(value);
}
