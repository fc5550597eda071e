import { type FSWatcher, watch } from "node:fs";
import { basename, dirname } from "node:path";
import { isAttachment, isSkipped } from "../../notes/paths.ts";
import type { Subfolder } from "./list-files.ts";

const QUIET_MS = 100;
/** A folder that never falls quiet, as during a long copy, is still read this often. */
const LONGEST_WAIT_MS = 800;

/**
 * Tells when something under a root may have changed. Each change has the whole folder listed again, so one watch for
 * each of its folders is all that it takes, and the listing says which those are.
 */
export class Watcher {
  readonly #watches = new Map<string, { stamp: string; watcher: FSWatcher | undefined }>();
  readonly #parent: FSWatcher | undefined;
  readonly #onChange: () => void;
  readonly #onError: (error: unknown) => void;
  #timer: NodeJS.Timeout | undefined;
  #burstStart: number | undefined;

  /** `onChange` is called once for each burst of changes. */
  constructor(root: string, onChange: () => void, onError: (error: unknown) => void) {
    this.#onChange = onChange;
    this.#onError = onError;
    // A watch follows its folder when that is moved away, so only the parent sees another take its place.
    this.#parent = this.#watch(dirname(root), (name) => name === basename(root));
  }

  /** Watches exactly these folders. Tells whether any is new, and so may have changed before it was watched. */
  follow(folders: Subfolder[]): boolean {
    const stamps = new Map(folders.map(({ location, stamp }) => [location, stamp]));
    for (const [location, { stamp, watcher }] of this.#watches) {
      if (stamps.get(location) === stamp) continue;
      watcher?.close();
      this.#watches.delete(location);
    }
    const added = folders.filter(({ location }) => !this.#watches.has(location));
    for (const { location, stamp } of added) {
      this.#watches.set(location, {
        stamp,
        watcher: this.#watch(location, (name) => !isSkipped(name) && !isAttachment(name)),
      });
    }
    return added.length > 0;
  }

  close(): void {
    this.follow([]);
    this.#parent?.close();
    clearTimeout(this.#timer);
  }

  #watch(location: string, matters: (name: string) => boolean): FSWatcher | undefined {
    const onError = (error: unknown): void => {
      // Listing the folder reports these, by name.
      if (!["ENOENT", "EACCES", "EPERM"].includes((error as NodeJS.ErrnoException).code ?? "")) this.#onError(error);
    };
    try {
      return watch(location, (_, name) => (name === null || matters(name)) && this.#changed()).on("error", onError);
    } catch (error) {
      onError(error);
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
}
