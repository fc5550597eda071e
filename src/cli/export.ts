import { pipeline } from "node:stream/promises";
import type { Settings } from "../config/settings.ts";
import { isWikiError, StartError } from "../errors.ts";
import type { Mirror } from "../mirror/mirror.ts";
import { StorageError } from "../mirror/storage/database.ts";
import { inBackground, openSources } from "../sources/sources.ts";
import { findClusters } from "../wiki/clusters/find.ts";
import { Directory } from "../wiki/directory.ts";
import { withCacheFolder } from "./data-folder.ts";
import { gexf } from "./export/gexf.ts";
import { type Format, graphOf } from "./export/graph.ts";
import { graphml } from "./export/graphml.ts";
import { json } from "./export/json.ts";
import type { ExportFormat, Flags } from "./flags.ts";
import { createLog, showProgress } from "./log.ts";
import { settingsFrom } from "./settings.ts";
import { guidOf, syncToEnd } from "./sync-to-end.ts";

const FORMATS: Record<ExportFormat, Format> = { graphml, gexf, json };
const CHUNK_LENGTH = 64 * 1024;

interface Synced {
  name: string;
  mirror: Mirror;
  release(): void;
}

/** Writes one wiki's graph to standard output. Nothing is written until the mirror is whole. */
export async function exportWiki(flags: Flags & { format: ExportFormat }): Promise<void> {
  const settings = withCacheFolder(settingsFrom(flags, { log: await createLog(flags, "warn"), watch: false }), flags);
  try {
    const { name, mirror, release } = await syncAndStop(settings, flags.workspace);
    await write(name, mirror, FORMATS[flags.format]).finally(release);
  } catch (error) {
    // `guardOutput` reports a failed write, for every command.
    if ((error as NodeJS.ErrnoException).syscall === "write") return;
    throw isWikiError(error) || error instanceof StorageError ? new StartError(error.message) : error;
  }
}

/** The sources are closed afterwards, so that this process writes no more to the mirror, however slow the reader is. */
async function syncAndStop(settings: Settings, given: string | undefined): Promise<Synced> {
  const sources = await openSources(settings, { onProgress: showProgress });
  try {
    const guid =
      given === undefined
        ? (await inBackground(settings, async (run) => new Directory(sources, run).home())).guid
        : await guidOf(sources, settings, given);
    if (settings.sync !== "off") await syncToEnd(sources, settings, guid, { withSummaries: false });
    return await inBackground(settings, async (run) => {
      const workspace = await new Directory(sources, run).find(guid);
      const { name } = await workspace.info();
      return workspace.whole(({ mirror }) => ({ name, mirror, release: mirror.hold() }));
    });
  } finally {
    await sources.close();
  }
}

async function write(name: string, mirror: Mirror, format: Format): Promise<void> {
  // Other processes may write to the file meanwhile.
  mirror.takeSnapshot();
  mirror.catchUp();
  if (mirror.work.count("page") > 0)
    throw new StartError("The wiki changed just as its sync ended, so nothing was exported. Try again.");
  const graph = graphOf(name, mirror, await findClusters(mirror));
  await pipeline(inChunks(format(graph)), process.stdout);
}

function* inChunks(lines: Iterable<string>): Generator<string> {
  let chunk = "";
  for (const line of lines) {
    chunk += `${line}\n`;
    if (chunk.length < CHUNK_LENGTH) continue;
    yield chunk;
    chunk = "";
  }
  yield chunk;
}
