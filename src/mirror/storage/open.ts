import { Database, StorageError } from "./database.ts";
import { MIGRATIONS } from "./format.ts";

/** An empty mirror has a page for each table and index, so small pages keep a thousand keys' mirrors small. */
export function openInMemory(isSmall: boolean): Database {
  return migrated(new Database(":memory:"), `PRAGMA page_size = ${isSmall ? 1024 : 4096}; PRAGMA temp_store = MEMORY`);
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
    if (version() > MIGRATIONS.length) throw new StorageError("from a newer version");
    database.exec(settings);
    while (version() < MIGRATIONS.length) {
      database.exec("BEGIN IMMEDIATE");
      // Another process may have taken this step while this one waited for the lock.
      const step = MIGRATIONS[version()];
      database.exec(step ? `${step}; PRAGMA user_version = ${version() + 1}; COMMIT` : "COMMIT");
    }
    return database;
  } catch (error) {
    database.close();
    throw error;
  }
}
