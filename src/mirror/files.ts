import type { Storage } from "./storage/storage.ts";

const BATCH_ROWS = 1000;

/** A folder's files as they were last read, so that a launch reads only those that differ. */
export class Files {
  readonly #storage: Storage;

  constructor(storage: Storage) {
    this.#storage = storage;
  }

  /** By path. */
  stamps(): Map<string, string> {
    const [json = "[]"] = this.#storage.db.column<string>(
      "SELECT json_group_array(json_array(path, stamp)) FROM files",
    );
    return new Map(this.#storage.db.parse<[string, string][]>(json));
  }

  /** By path, the digest of each note's text. Every version has stored that in the same way. */
  digests(): Map<string, string> {
    const sql = "SELECT path, facts ->> 'digest' AS digest FROM files WHERE facts IS NOT NULL";
    return new Map(
      this.#storage.db.all<{ path: string; digest: string }>(sql).map(({ path, digest }) => [path, digest]),
    );
  }

  /** What the source stored in that column, for each file that has any. They are read a batch at a time. */
  *values<Value>(column: "problems" | "facts"): Generator<[path: string, value: Value]> {
    const { db } = this.#storage;
    const sql = `SELECT rowid, path, ${column} AS json FROM files WHERE rowid > :after AND json IS NOT NULL
                 ORDER BY rowid LIMIT ${BATCH_ROWS}`;
    for (let after: number | undefined = 0; after !== undefined; ) {
      const rows: { rowid: number; path: string; json: string }[] = db.all(sql, { after });
      for (const { path, json } of rows) yield [path, db.parse(json)];
      after = rows.at(-1)?.rowid;
    }
  }

  put(files: { path: string; stamp: string; problems: unknown[]; facts?: unknown }[]): void {
    this.#storage.change();
    const rows = files.map(({ path, stamp, problems, facts }) => [
      path,
      stamp,
      problems.length > 0 ? JSON.stringify(problems) : null,
      facts ? JSON.stringify(facts) : null,
    ]);
    this.#storage.db.put("files", ["path", "stamp", "problems", "facts"], rows);
  }

  remove(paths: string[]): void {
    this.#storage.change();
    this.#storage.db.run("DELETE FROM files WHERE path IN (SELECT value FROM json_each(:paths))", { paths });
  }
}
