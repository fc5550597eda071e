import { isWikiError, StartError } from "../errors.ts";
import { inBackground, openSources } from "../sources/sources.ts";
import { Directory } from "../wiki/directory.ts";
import { withCacheFolder } from "./data-folder.ts";
import type { Flags } from "./flags.ts";
import { createLog, showProgress } from "./log.ts";
import { settingsFrom } from "./settings.ts";
import { guidOf, renew, syncToEnd } from "./sync-to-end.ts";

/** Syncs each workspace that has a wiki, one after another, and prints a line for each. */
export async function sync(flags: Flags): Promise<void> {
  const settings = withCacheFolder(settingsFrom(flags, { log: await createLog(flags, "warn"), watch: false }), flags);
  if (settings.sync === "off") throw new StartError("sync cannot be combined with --sync off");
  const sources = await openSources(settings, { onProgress: showProgress });
  const fail = (message: string): void => {
    process.stderr.write(`tiro-graph: ${message}\n`);
    process.exitCode = 1;
  };
  try {
    const guids = flags.workspace === undefined ? [] : [await guidOf(sources, settings, flags.workspace)];
    if (guids.length === 0) {
      for (const entry of await inBackground(settings, (run) => new Directory(sources, run).all())) {
        if (entry instanceof Error) fail(entry.message);
        else if (entry.source.lastListed.some(({ guid, isWikiEnabled }) => guid === entry.guid && isWikiEnabled))
          guids.push(entry.guid);
      }
    }
    if (guids.length === 0 && !process.exitCode) fail("No workspace within reach has a wiki");
    for (const guid of guids) {
      try {
        await syncToEnd(sources, settings, guid);
        // Pages age during a long sync, so this comes after it. What it reads may make other pages and notes due.
        await renew(sources, settings, guid);
        const { pagesTotal, notice } = await syncToEnd(sources, settings, guid);
        // A mirror that has moved to memory is lost when this process ends.
        const fault = sources.mirrors.fileFaults.shift();
        if (fault) throw new StartError(`${fault}, so nothing was stored`);
        console.log(`${guid}: ${pagesTotal?.toLocaleString("en")} pages, complete.${notice ? ` ${notice}` : ""}`);
      } catch (error) {
        if (!isWikiError(error) && !(error instanceof StartError)) throw error;
        fail(`${guid}: ${error.message}`);
      }
    }
  } finally {
    await sources.close();
  }
}
