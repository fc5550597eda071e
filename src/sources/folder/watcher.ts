import { type FSWatcher, watch } from "node:fs";
import { basename, dirname } from "node:path";
import { isAttachment, isNeverRead, isNoteFile } from "../../notes/paths.ts";
import type { Log } from "../../primitives/log.ts";
import type { Subfolder } from "./load/list-files.ts";
import { causeOf } from "./warnings.ts";

const QUIET_MS = 100;
/** A folder that never falls quiet, as during a long copy, is still read this often. */
const LONGEST_WAIT_MS = 800;
/** Windows cannot rename a folder while one inside it is watched, and can watch a whole tree at no cost. */
const IS_RECURSIVE = process.platform === "win32";

interface Target {
  location: string;
  /** For the folder above the notes: the one name in it that matters. */
  only?: string;
}

/**
 * Tells when something in a folder of notes may have changed. Each change has the whole folder listed again, so one watch
 * for each of its folders is all that it takes, and the listing says which those are.
 */
export class Watcher {
  readonly #watches = new Map<string, FSWatcher | undefined>();
  readonly #options: { dir: string; name: string; log: Log };
  readonly #onChange: () => void;
  readonly #reported = new Set<string>();
  #timer: NodeJS.Timeout | undefined;
  #burstStart: number | undefined;

  /** `onChange` is called once for each burst of changes. */
  constructor(options: { dir: string; name: string; log: Log }, onChange: () => void) {
    this.#options = options;
    this.#onChange = onChange;
  }

  /** Watches exactly these folders, the root first. Tells whether any is new. */
  follow(folders: Subfolder[]): boolean {
    const [root] = folders;
    const watched = IS_RECURSIVE ? folders.slice(0, 1) : folders;
    const targets = new Map<string, Target>(
      watched.map(({ location, stamp }) => [`${stamp} ${location}`, { location }]),
    );
    // A watch follows its folder when that is moved away. Only the parent sees another, or a new link, take its place.
    for (const path of root ? [root.location, this.#options.dir] : [])
      targets.set(`above ${root?.stamp} ${path}`, { location: dirname(path), only: basename(path) });
    for (const [key, watcher] of this.#watches) {
      if (targets.has(key)) continue;
      watcher?.close();
      this.#watches.delete(key);
    }
    const added = [...targets].filter(([key]) => !this.#watches.has(key));
    for (const [key, target] of added) this.#watches.set(key, this.#watch(target));
    return added.length > 0;
  }

  close(): void {
    this.follow([]);
    clearTimeout(this.#timer);
  }

  #watch({ location, only }: Target): FSWatcher | undefined {
    // What is renamed may be a folder, whatever its name ends in.
    const matters = (event: string, name: string): boolean =>
      only ? name === only : !isNeverRead(name) && (event === "rename" || isNoteFile(name) || !isAttachment(name));
    try {
      return watch(location, { recursive: IS_RECURSIVE && !only }, (event, name) => {
        if (name === null || matters(event, IS_RECURSIVE ? name.replaceAll("\\", "/") : name)) this.#changed();
      }).on("error", (error) => this.#warn(error));
    } catch (error) {
      this.#warn(error);
      return undefined;
    }
  }

  #changed(): void {
    this.#burstStart ??= performance.now();
    clearTimeout(this.#timer);
    const endBurst = (): void => {
      this.#burstStart = undefined;
      this.#onChange();
    };
    this.#timer = setTimeout(
      endBurst,
      Math.max(0, Math.min(QUIET_MS, this.#burstStart + LONGEST_WAIT_MS - performance.now())),
    );
  }

  /** The system refuses each folder past its limit in turn, and once is enough to say so. */
  #warn(error: unknown): void {
    const cause = causeOf(error);
    // Listing the folder reports these three, by name.
    if (["ENOENT", "EACCES", "EPERM"].includes(cause) || this.#reported.has(cause)) return;
    this.#reported.add(cause);
    const reason = cause === "ENOSPC" || cause === "EMFILE" ? "the system is out of file watches" : "watching failed";
    this.#options.log.warn(
      { cause },
      `${this.#options.name}: ${reason} (${cause}); some edits will show only after --fresh`,
    );
  }
}
