import { randomUUID } from "node:crypto";
import { indexedForm } from "../text/search.ts";
import { Database, StorageError } from "./database.ts";
import { FORMAT, MIGRATIONS } from "./migrations.ts";
import { TABLES } from "./tables.ts";

/** An empty mirror has a page for each table and index, so small pages keep a thousand keys' mirrors small. */
export function openInMemory(): Database {
  return migrated(new Database(":memory:"), "PRAGMA page_size = 1024; PRAGMA temp_store = MEMORY");
}

/**
 * Memory that every thread of this process can open: a new database, or the one at `location`. It holds 1 GiB at most,
 * and nobody can read it while another thread writes.
 */
export function openInSharedMemory(location = `file:/${randomUUID()}?vfs=memdb`): Database {
  return migrated(new Database(location), "PRAGMA cache_size = -16000; PRAGMA temp_store = MEMORY");
}

/**
 * The write-ahead log lets several processes read while one writes, and a kill loses only the transaction that it cut
 * short. Deleted text is overwritten where that costs no further write.
 */
export function openFile(location: string): Database {
  return migrated(
    new Database(location),
    `PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA secure_delete = FAST;
     PRAGMA cache_size = -32000; PRAGMA journal_size_limit = 8000000; PRAGMA temp_store = MEMORY`,
  );
}

function migrated(database: Database, settings: string): Database {
  const version = (): number => database.number("PRAGMA user_version");
  try {
    if (version() > FORMAT) throw new StorageError("from a newer version");
    database.exec(settings);
    database.define("indexedForm", indexedForm);
    while (version() < FORMAT) {
      database.exec("BEGIN IMMEDIATE");
      // Another process may have taken this step while this one waited for the lock.
      const [step, format] = version() === 0 ? [TABLES, FORMAT] : [MIGRATIONS[version() + 1], version() + 1];
      database.exec(step ? `${step}; PRAGMA user_version = ${format}; COMMIT` : "COMMIT");
    }
    return database;
  } catch (error) {
    database.close();
    throw error;
  }
}
