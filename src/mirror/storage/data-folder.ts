import {
  accessSync,
  constants,
  mkdirSync,
  readdirSync,
  renameSync,
  rmSync,
  statSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { sha256 } from "../../primitives/sha256.ts";

const KEPT_MS = 30 * 86_400_000;
/** The folder may hold other files too, and only these are ever deleted. */
const OWN_FILE = /^([\da-f]{32}\.sqlite)(?:-wal|-shm|\.aside)?$/;

/** Where mirrors' files lie. Only their owner can read them, and their names tell nothing. */
export class DataFolder {
  readonly #dir: string;

  /** Throws the system's error if `dir` cannot be made or written. */
  constructor(dir: string) {
    this.#dir = dir;
    mkdirSync(dir, { recursive: true, mode: 0o700 });
    accessSync(dir, constants.R_OK | constants.W_OK | constants.X_OK);
    this.#deleteUnused();
  }

  /** The file for the mirror that `identity` describes, made if need be, and marked as used now. */
  claim(identity: string): string {
    const location = this.#locate(identity);
    try {
      // SQLite gives its side files the same mode. Opening a file that exists would drop this process's locks on it.
      writeFileSync(location, "", { flag: "wx", mode: 0o600 });
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "EEXIST") throw error;
      utimesSync(location, new Date(), new Date());
    }
    return location;
  }

  /** Makes room for a new file. A process that has the old one open goes on with it undisturbed. */
  setAside(identity: string): void {
    const location = this.#locate(identity);
    for (const side of ["-wal", "-shm"]) rmSync(location + side, { force: true });
    renameSync(location, `${location}.aside`);
  }

  #locate(identity: string): string {
    return join(this.#dir, `${sha256(identity).slice(0, 32)}.sqlite`);
  }

  #deleteUnused(): void {
    const usedAt = (name: string): number => statSync(join(this.#dir, name), { throwIfNoEntry: false })?.mtimeMs ?? 0;
    for (const name of readdirSync(this.#dir)) {
      const main = OWN_FILE.exec(name)?.[1];
      if (!main) continue;
      const together = name.endsWith(".aside") ? [name] : [name, main, `${main}-wal`];
      if (Date.now() - Math.max(...together.map(usedAt)) > KEPT_MS) rmSync(join(this.#dir, name), { force: true });
    }
  }
}
