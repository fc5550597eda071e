// Synchronous calls throughout: for thousands of small files they are several times faster than the thread pool.
import { type Dirent, readdirSync, realpathSync, type Stats, statSync } from "node:fs";
import { isAbsolute, join, relative, sep } from "node:path";
import { compareText } from "../../../primitives/text.ts";
import { isNoteFile, isSkipped, isTranscriptFile, withoutExtension } from "../parse/paths.ts";
import { causeOf, type Warning } from "../warnings.ts";

export interface NoteFile {
  /** From the root, in NFC and joined by "/" on every system. */
  path: string;
  /** Where the system finds it. */
  location: string;
  size: number;
  modifiedAt: number;
  /** Differs once the file has been written, replaced or given other permissions. */
  stamp: string;
}

export interface Listing {
  files: NoteFile[];
  folders: string[];
  warnings: Warning[];
}

/** The Markdown files and the folders under the real path `root`, in order. Throws if `root` cannot be listed. */
export function listFiles(root: string): Listing {
  const files = new Map<string, NoteFile>();
  const folders = new Set<string>();
  const warnings: Warning[] = [];
  const seen = new Set([root]);
  const symlinks: [path: string, location: string][] = [];

  function enter(prefix: string, location: string): void {
    for (const entry of readdirSync(location, { withFileTypes: true })) {
      const path = prefix + entry.name.normalize("NFC");
      if (isSkipped(path)) continue;
      if (entry.isSymbolicLink()) symlinks.push([path, join(location, entry.name)]);
      else attempt(path, () => visit(path, join(location, entry.name), entry));
    }
  }

  function visit(path: string, location: string, entry: Dirent | Stats): void {
    if (seen.has(location)) return;
    seen.add(location);
    if (entry.isDirectory()) {
      folders.add(path);
      enter(`${path}/`, location);
    } else if (entry.isFile() && isNoteFile(path)) {
      const { size, mtimeMs, ctimeMs, ino } = statSync(location);
      const file = {
        path,
        location,
        size,
        modifiedAt: Math.floor(mtimeMs),
        stamp: [ino, size, mtimeMs, ctimeMs].join(),
      };
      // A transcript often lies beside the notes of the same name.
      const key = isTranscriptFile(path) ? path : withoutExtension(path);
      if (!files.has(key)) files.set(key, file);
      else warnings.push({ path, kind: "duplicate", message: "skipped: another file has this name in another form" });
    }
  }

  function follow(path: string, location: string): void {
    const target = realpathSync(location);
    const route = relative(root, target);
    if (route.split(sep)[0] !== ".." && !isAbsolute(route)) visit(path, target, statSync(target));
    else warnings.push({ path, kind: "symlink", message: "skipped: it is a symbolic link that leaves the folder" });
  }

  function attempt(path: string, step: () => void): void {
    try {
      step();
    } catch (error) {
      warnings.push({ path, kind: "unreadable", message: `skipped: it could not be read (${causeOf(error)})` });
    }
  }

  enter("", root);
  // Links come last, so that a file with two names is one note, under its real name.
  for (const [path, location] of symlinks) attempt(path, () => follow(path, location));
  return {
    files: [...files].sort(([a], [b]) => compareText(a, b)).map(([, file]) => file),
    folders: [...folders].sort(),
    warnings,
  };
}
