import { LRUCache } from "lru-cache";
import { sha256 } from "../primitives/sha256.ts";
import type { Run } from "./run.ts";
import type { TiroKey } from "./tiro/key.ts";

const MAX_KEYS = 2000;

/** One source for each key that callers bring, kept under the key's hash. */
export class Keyring {
  readonly #open: (key: string) => TiroKey;
  readonly #accepted = new LRUCache<string, TiroKey>({ max: MAX_KEYS, dispose: (source) => source.close() });
  /** Keys that Tiro has not accepted. Each remembers its refusal, and made-up ones crowd out no real one. */
  readonly #onTrial = new LRUCache<string, TiroKey>({ max: MAX_KEYS });

  constructor(open: (key: string) => TiroKey) {
    this.#open = open;
  }

  get sources(): TiroKey[] {
    return [...this.#accepted.values()];
  }

  sourceFor(key: string, run: Run): TiroKey {
    const hash = sha256(key);
    const accepted = this.#accepted.get(hash);
    if (accepted) return accepted;

    const source = this.#onTrial.get(hash) ?? this.#open(key);
    this.#onTrial.set(hash, source);
    run.onEnd(() => {
      if (!source.isAccepted) return;
      this.#onTrial.delete(hash);
      this.#accepted.set(hash, source);
    });
    return source;
  }
}
