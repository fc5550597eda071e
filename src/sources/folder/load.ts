import { realpathSync } from "node:fs";
import { StartError } from "../../errors.ts";
import type { Log } from "../../primitives/log.ts";
import type { Wiki } from "./link/model.ts";
import { buildWiki } from "./link/wiki.ts";
import { type Reading, readFolder } from "./read/reader.ts";
import { causeOf, report } from "./warnings.ts";

export interface LoadOptions {
  log: Log;
  /** Called as files are read during the first load, for a progress line on a terminal. */
  onProgress?: (done: number, total: number) => void;
}

export interface Loaded {
  /** The folder's real path. */
  root: string;
  reading: Reading;
  wiki: Wiki;
}

const REFUSALS: Record<string, string> = { ENOENT: "does not exist", ENOTDIR: "is not a folder" };

/** Reads the folder at `dir` for the first time, and logs what it holds under `name`. */
export async function load(dir: string, name: string, { log, onProgress }: LoadOptions): Promise<Loaded> {
  const { root, reading } = await readAtStart(dir, onProgress);
  if (reading.outcomes.size === 0) throw new StartError(`The notes folder ${dir} holds no Markdown (.md) files`);
  report(reading.newWarnings, name, log);

  const wiki = await buildWiki(reading.notes, reading.folders);
  const counts = Object.entries(wiki.counts).map(
    ([things, count]) => `${count.toLocaleString("en")} ${count === 1 ? things.slice(0, -1) : things}`,
  );
  log.info({ ...wiki.counts }, `${name}: ${counts.join(", ")}`);
  if (reading.notes.every((note) => note.isEvent)) {
    log.warn({}, `${name} has no written page yet: add a file per person or topic, and its mentions will be found`);
  }
  return { root, reading, wiki };
}

async function readAtStart(dir: string, onProgress: LoadOptions["onProgress"]): Promise<Omit<Loaded, "wiki">> {
  try {
    const root = realpathSync(dir);
    return { root, reading: await readFolder(root, { onProgress }) };
  } catch (error) {
    const cause = causeOf(error);
    throw new StartError(`The notes folder ${dir} ${REFUSALS[cause] ?? `could not be read (${cause})`}`);
  }
}
