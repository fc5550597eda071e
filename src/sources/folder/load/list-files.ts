// Synchronous calls throughout: they run in the worker, and for many small files are faster than the thread pool.

import { type Dirent, readdirSync, realpathSync, type Stats, statSync } from "node:fs";
import { isAbsolute, join, relative, sep } from "node:path";
import { isNoteFile, withoutExtension } from "../../../notes/paths.ts";
import { compareText } from "../../../primitives/text.ts";
import { causeOf, type Warning } from "../warnings.ts";
import { ignoring } from "./ignoring.ts";

export interface NoteFile {
  /** From the root, in NFC and joined by "/" on every system. */
  path: string;
  /** Where the system finds it. */
  location: string;
  size: number;
  modifiedAt: number;
  /** Differs once the file has been written, replaced or given other permissions. */
  stamp: string;
  /** Reading it has used up the worker's memory before. */
  isTooLarge?: boolean;
}

export interface Subfolder {
  /** From the root, which is "". */
  path: string;
  location: string;
  /** Differs once another folder has taken its place. */
  stamp: string;
}

export interface Listing {
  files: NoteFile[];
  /** The root first. */
  folders: Subfolder[];
  warnings: Warning[];
  /** The paths of the files that no reader is for. */
  others: string[];
}

const TEMPLATE = "skipped: it is in a folder of templates; --ignore '!templates' reads those";

/** The notes and the folders under the real path `root`, in order. Throws if `root` cannot be listed. */
export function listFiles(root: string, ignore: string[]): Listing {
  const files = new Map<string, NoteFile>();
  const listing: Listing = { files: [], folders: [], warnings: [], others: [] };

  for (const file of walk(root, ignore, listing)) {
    const key = withoutExtension(file.path);
    const message = "skipped: another file has this name in another form";
    const twin = files.get(key);
    // "a.md" wins over "a.markdown".
    const [kept, skipped] = twin && twin.path.length <= file.path.length ? [twin, file] : [file, twin];
    if (skipped) listing.warnings.push({ path: skipped.path, kind: "duplicate", message });
    files.set(key, kept);
  }
  listing.files = [...files].sort(([a], [b]) => compareText(a, b)).map(([, file]) => file);
  listing.folders = [...new Map(listing.folders.map((folder) => [folder.path, folder])).values()];
  listing.folders.sort((a, b) => compareText(a.path, b.path));
  return listing;
}

/** Looks no further than the first note. */
export function holdsNotes(root: string, ignore: string[]): boolean {
  return !walk(root, ignore, { folders: [], warnings: [], others: [] }).next().done;
}

function* walk(
  root: string,
  ignore: string[],
  { folders, warnings, others }: Omit<Listing, "files">,
): Generator<NoteFile> {
  const judge = ignoring(ignore);
  const seen = new Set([root]);
  const symlinks: [path: string, location: string][] = [];

  function* enter(path: string, location: string, holdsTemplates = false): Generator<NoteFile> {
    const { ino, birthtimeMs } = statSync(location);
    if (!holdsTemplates) folders.push({ path, location, stamp: `${ino} ${birthtimeMs}` });
    for (const entry of readdirSync(location, { withFileTypes: true })) {
      const inner = (path && `${path}/`) + entry.name.normalize("NFC");
      const verdict = judge(inner, entry.isDirectory());
      if (verdict === "ignored") continue;
      const place = join(location, entry.name);
      if (verdict === "template") {
        if (entry.isDirectory()) yield* attempt(inner, enter(inner, place, true));
        else if (isNoteFile(inner)) warnings.push({ path: inner, kind: "template", message: TEMPLATE });
      } else if (entry.isSymbolicLink()) symlinks.push([inner, place]);
      else yield* attempt(inner, visit(inner, place, entry));
    }
  }

  function* visit(path: string, location: string, entry: Dirent | Stats): Generator<NoteFile> {
    if (seen.has(location)) return;
    seen.add(location);
    if (entry.isDirectory()) {
      yield* enter(path, location);
    } else if (entry.isFile() && isNoteFile(path)) {
      const { size, mtimeMs, ctimeMs, ino } = statSync(location);
      yield { path, location, size, modifiedAt: Math.floor(mtimeMs), stamp: [ino, size, mtimeMs, ctimeMs].join() };
    } else others.push(path);
  }

  function* follow(path: string, location: string): Generator<NoteFile> {
    const target = realpathSync(location);
    const route = relative(root, target);
    if (route.split(sep)[0] !== ".." && !isAbsolute(route)) yield* visit(path, target, statSync(target));
    else warnings.push({ path, kind: "symlink", message: "skipped: it is a symbolic link that leaves the folder" });
  }

  function* attempt(path: string, step: Generator<NoteFile>): Generator<NoteFile> {
    try {
      yield* step;
    } catch (error) {
      warnings.push({ path, kind: "unreadable", message: `skipped: it could not be read (${causeOf(error)})` });
    }
  }

  yield* enter("", root);
  // Links come last, so that a file with two names is one note, under its real name.
  for (const [path, location] of symlinks) yield* attempt(path, follow(path, location));
}
