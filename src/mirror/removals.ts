import { now } from "../primitives/clock.ts";
import type { Storage } from "./storage/storage.ts";

const KEPT_MS = 86_400_000;

/** Once a day, drops the records of the pages and notes that were removed over a day ago. */
export function forgetOldRemovals(storage: Storage): void {
  const longAgo = now() - KEPT_MS;
  if (longAgo <= (storage.state<number>("sweptAt") ?? 0)) return;
  for (const table of ["removedPages", "removedNotes"])
    storage.db.run(`DELETE FROM ${table} WHERE at < :longAgo`, { longAgo });
  storage.setState("sweptAt", now());
}
