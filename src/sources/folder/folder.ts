import { basename, resolve } from "node:path";
import type { Transport } from "../tiro/rest/transport.ts";
import { answer } from "./answer/routes.ts";
import { workspaceGuidOf } from "./ids.ts";
import { buildWiki } from "./link/wiki.ts";
import { type LoadOptions, load } from "./load.ts";
import { isSameReading, readFolder } from "./read/reader.ts";
import { watchFolder } from "./read/watch.ts";
import { causeOf, report } from "./warnings.ts";

export interface FolderOptions extends LoadOptions {
  /** Follow changes to the files until `close`. */
  watch?: boolean;
}

export interface NotesFolder extends Transport {
  readonly guid: string;
  readonly version: number;
  close(): Promise<void>;
}

/** The Markdown under `dir` as one workspace. Throws a `StartError` if there is no such folder or no Markdown. */
export async function openFolder(dir: string, options: FolderOptions): Promise<NotesFolder> {
  const { log } = options;
  const name = basename(resolve(dir)).normalize("NFC") || "Notes";
  const guid = workspaceGuidOf(name);
  let { root, reading, wiki } = await load(dir, name, options);
  let version = 1;

  async function onChange(): Promise<void> {
    try {
      const next = await readFolder(root, { previous: reading });
      report(next.newWarnings, name, log);
      if (!isSameReading(reading, next)) {
        wiki = await buildWiki(next.notes, next.folders, wiki);
        version++;
        log.debug({ ...wiki.counts, version }, `${name}: rebuilt`);
      }
      reading = next;
    } catch (error) {
      const cause = causeOf(error);
      log.warn({ cause }, `${name} could not be read again (${cause}); still serving it as it was`);
    }
  }

  // The system refuses each folder past its limit in turn, and once is enough to say so.
  const reported = new Set<string>();
  function onError(error: unknown): void {
    const cause = causeOf(error);
    if (reported.has(cause)) return;
    reported.add(cause);
    const reason = cause === "ENOSPC" || cause === "EMFILE" ? "the system is out of file watches" : "watching failed";
    log.warn({ cause }, `${name}: ${reason} (${cause}); still serving, but some edits will show only after a restart`);
  }

  const onReady = (): void => log.debug({}, `${name}: watching`);
  const stopWatching = options.watch ? await watchFolder(root, { onChange, onReady, onError }) : undefined;
  return {
    guid,
    get version(): number {
      return version;
    },
    get: async (path, query) => answer([{ guid, name, wiki }], path, query),
    close: async () => stopWatching?.(),
  };
}
