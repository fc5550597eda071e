import { LRUCache } from "lru-cache";
import { sha256 } from "../primitives/sha256.ts";
import type { Account } from "../wiki/account.ts";

const MAX_ACCOUNTS = 2000;

/** The accounts that one operation may read, until it lets go of them. */
export interface Lease {
  accounts: readonly Account[];
  release(): void;
}

/** One account for each key that callers bring, kept under the key's hash once Tiro has accepted it. */
export class Keyring {
  readonly #open: (key: string) => Account;
  readonly #accepted = new LRUCache<string, Account>({ max: MAX_ACCOUNTS, dispose: (account) => account.close() });
  /** Keys that operations in flight are trying, so that made-up keys crowd out no real one. */
  readonly #onTrial = new Map<string, { account: Account; users: number }>();

  constructor(open: (key: string) => Account) {
    this.#open = open;
  }

  get accounts(): Account[] {
    return [...this.#accepted.values()];
  }

  lease(key: string): Lease {
    const hash = sha256(key);
    const known = this.#accepted.get(hash);
    if (known) return { accounts: [known], release: () => {} };

    const trial = this.#onTrial.get(hash) ?? { account: this.#open(key), users: 0 };
    this.#onTrial.set(hash, trial);
    trial.users++;
    return {
      accounts: [trial.account],
      release: () => {
        if (trial.account.isAccepted) this.#accepted.set(hash, trial.account);
        if (--trial.users === 0) this.#onTrial.delete(hash);
      },
    };
  }
}
