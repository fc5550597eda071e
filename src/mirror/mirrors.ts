import type { Log } from "../primitives/log.ts";
import type { TimeZone } from "../primitives/time-zone.ts";
import { Mirror } from "./mirror.ts";
import type { DataFolder } from "./storage/data-folder.ts";
import { type Database, type Fault, StorageError } from "./storage/database.ts";
import { HotCache } from "./storage/hot-cache.ts";
import { openFile, openInMemory, openInSharedMemory } from "./storage/open.ts";

const REBUILT: Fault[] = ["damaged", "from a newer version"];
const CAUSES: Partial<Record<Fault, string>> = {
  full: "The data folder's disk is full",
  unwritable: "A mirror's file is unwritable (is the disk full?)",
};

/** Where one wiki's mirror lives. It outlasts any one `Mirror`, which a fault or a lack of memory may retire. */
export interface Home {
  /** Tells this wiki's file from every other. Without it, the mirror stays in memory. */
  identity?: string;
  /** Set for a Tiro mirror, which counts against the bound on memory. */
  isBounded?: boolean;
  /** Set here once it has passed that bound alone. */
  isOutgrown?: boolean;

  /** Counted here: how often its file has been set aside. */
  rebuilds?: number;
}

/** Opens a gateway's mirrors, in files or in memory, and keeps those in memory within their bound. */
export class Mirrors {
  readonly hot = new HotCache();
  /** For each mirror that had to move from its file to memory, why. */
  readonly fileFaults: string[] = [];
  readonly #folder: DataFolder | undefined;
  readonly #maxBytes: number;
  readonly #log: Log;
  readonly #zone: TimeZone | undefined;
  /** The size of each bounded mirror, the least recently used first. */
  readonly #sizes = new Map<Mirror, number>();
  #bytes = 0;

  constructor(folder: DataFolder | undefined, maxBytes: number, log: Log, zone?: TimeZone) {
    this.#zone = zone;
    this.#folder = folder;
    this.#maxBytes = maxBytes;
    this.#log = log;
  }

  /** The size of the bounded mirrors together. */
  get bytes(): number {
    return this.#bytes;
  }

  open(home: Home): Mirror {
    const file = this.#openFile(home);
    const mirror = new Mirror(file ?? (home.isBounded ? openInMemory() : openInSharedMemory()), this.hot, this.#zone);
    if (file) {
      file.onFault = (fault) => {
        if (mirror.isRetired) return;
        mirror.hasFailed = true;
        mirror.retire();
        this.#recover(home, fault);
      };
    } else if (home.isBounded) {
      const pageSize = mirror.db.number("PRAGMA page_size");
      const measure = (): number => pageSize * mirror.db.number("PRAGMA page_count");
      mirror.onCommit(() => mirror.isRetired || this.#resize(mirror, home, measure()));
      mirror.retired.addEventListener("abort", () => this.#forget(mirror));
    }
    return mirror;
  }

  noteUse(mirror: Mirror): void {
    const size = this.#sizes.get(mirror);
    if (size !== undefined && this.#sizes.delete(mirror)) this.#sizes.set(mirror, size);
  }

  #openFile(home: Home): Database | undefined {
    while (this.#folder && home.identity !== undefined) {
      try {
        return openFile(this.#folder.claim(home.identity));
      } catch (error) {
        this.#recover(home, error instanceof StorageError ? error.fault : "unwritable");
      }
    }
    return undefined;
  }

  /** A file that cannot be read is replaced, once. After any other fault, the wiki's mirror lives in memory. */
  #recover(home: Home, fault: Fault): void {
    if (REBUILT.includes(fault) && !home.rebuilds && this.#setAside(home)) {
      home.rebuilds = 1;
      this.#log.warn({ fault }, `A mirror's file is ${fault}, so it was set aside and is being rebuilt`);
    } else {
      home.identity = undefined;
      const cause = CAUSES[fault] ?? `A mirror's file is ${fault}`;
      this.fileFaults.push(cause);
      this.#log.warn({ fault }, `${cause}, so that mirror is kept in memory until a restart`);
    }
  }

  #setAside({ identity = "" }: Home): boolean {
    try {
      this.#folder?.setAside(identity);
      return true;
    } catch (error) {
      // Another process has just done the same.
      return (error as NodeJS.ErrnoException).code === "ENOENT";
    }
  }

  #resize(mirror: Mirror, home: Home, size: number): void {
    this.#forget(mirror);
    if (size > this.#maxBytes) {
      if (!home.isOutgrown) {
        this.#log.warn(
          {},
          "A wiki's mirror has outgrown --cache-mb, and goes on as a cache; give it --data or more memory",
        );
      }
      home.isOutgrown = true;
      mirror.retire();
      return;
    }
    this.#sizes.set(mirror, size);
    this.#bytes += size;
    for (const oldest of this.#sizes.keys()) {
      if (this.#bytes <= this.#maxBytes) break;
      oldest.retire();
    }
  }

  #forget(mirror: Mirror): void {
    this.#bytes -= this.#sizes.get(mirror) ?? 0;
    this.#sizes.delete(mirror);
  }
}
