import { realpathSync } from "node:fs";
import { basename, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { type Settings, servesSample, showsWholeNotes } from "../../config/settings.ts";
import { StartError } from "../../errors.ts";
import type { Mirrors } from "../../mirror/mirrors.ts";
import { workspaceGuidOf } from "../../notes/ids.ts";
import { PACKAGE_ROOT } from "../../primitives/package-root.ts";
import type { Indexer } from "../embeddings/indexer.ts";
import { holdsNotes } from "./load/list-files.ts";
import { SampleSource } from "./sample.ts";
import { FolderSource } from "./source.ts";
import { causeOf } from "./warnings.ts";

const REFUSALS: Record<string, string> = { ENOENT: "does not exist", ENOTDIR: "is not a folder" };

/** The folders of notes, or else the sample. All are checked before any begins to load, so a failed start is one line. */
export function openFolders(
  settings: Settings,
  mirrors: Mirrors,
  indexer: Indexer | undefined,

  onProgress?: (folder: string, done: number, total: number) => void,
): FolderSource[] {
  const { notes, ignore, topics, watch, log } = settings;
  const shared = { mirrors, indexer, log, topics, wholeNotes: showsWholeNotes(settings) };
  if (servesSample(settings)) {
    const dir = fileURLToPath(new URL("sample/Acme", PACKAGE_ROOT));
    return [
      new SampleSource({ ...shared, dir, name: "Acme", workspaceGuid: "ws_acme", home: {}, ignore: [], watch: false }),
    ];
  }

  const folders = notes.map((dir) => {
    const name = nameOfFolder(dir);
    rootOf(dir, ignore);
    return { dir, name, workspaceGuid: workspaceGuidOf(name) };
  });
  for (const folder of folders) {
    const { dir, workspaceGuid } = folder;
    const twin = folders.find((other) => other.workspaceGuid === workspaceGuid);
    if (twin !== folder) {
      throw new StartError(
        `The notes folders ${twin?.dir} and ${dir} would both be the workspace ${workspaceGuid}; rename one`,
      );
    }
  }
  return folders.map(({ dir, ...folder }) => {
    const home = {
      identity: JSON.stringify([resolve(dir), folder.name, shared.wholeNotes, ...ignore, ...(topics ? [] : [topics])]),
    };
    return new FolderSource({
      ...shared,
      ...folder,
      dir: resolve(dir),
      home,
      ignore,
      watch,
      onProgress: (done, total) => onProgress?.(dir, done, total),
    });
  });
}

export function nameOfFolder(dir: string): string {
  return basename(resolve(dir)).normalize("NFC") || "Notes";
}

/** The real path of a folder that holds notes. */
export function rootOf(dir: string, ignore: string[]): string {
  let problem = `holds no Markdown (.md) files or other notes${ignore.length > 0 ? " that are not ignored" : ""}`;
  try {
    const root = realpathSync(dir);
    if (holdsNotes(root, ignore)) return root;
  } catch (error) {
    const cause = causeOf(error);
    problem = REFUSALS[cause] ?? `could not be read (${cause})`;
  }
  throw new StartError(`The notes folder ${dir} ${problem}`);
}
