import { WikiError } from "../errors.ts";
import { after, type Maybe } from "../primitives/maybe.ts";
import type { Run } from "../sources/run.ts";
import type { Sources } from "../sources/sources.ts";
import { checkGuid } from "../sources/tiro/rest/routes.ts";
import type { Account } from "./account.ts";
import { Workspace } from "./workspace.ts";

/** The workspaces that one operation reaches. Each belongs to the first account that lists it. */
export class Directory {
  readonly #accounts: readonly Account[];
  readonly #operation: Run;
  readonly #workspaces = new Map<string, Workspace>();
  #relisting: Promise<(Error | undefined)[]> | undefined;

  /** With no accounts, the caller had to bring a key and did not. */
  constructor(sources: Sources, operation: Run) {
    const { accounts, release } = sources.lease(operation.caller.apiKey);
    operation.onEnd(release);
    this.#accounts = accounts;
    this.#operation = operation;
  }

  /** An account that fails is its error, in the place of its workspaces. */
  async all(): Promise<(Workspace | Error)[]> {
    const failures = await this.#relist();
    const claimed = new Set<string>();
    return this.#accounts.flatMap((account, index): (Workspace | Error)[] => {
      const own = account.lastListed.filter(({ guid }) => !claimed.has(guid) && claimed.add(guid));
      const failure = failures[index];
      return failure ? [failure] : own.map(({ guid }) => this.#open(account, guid));
    });
  }

  home(): Maybe<Workspace> {
    const account = this.#first();
    return after(account.home(this.#operation), (guid) => this.#open(account, guid));
  }

  find(guid: string): Maybe<Workspace> {
    return this.#workspaces.get(checkGuid(guid, "guid")) ?? this.#findFrom(0, guid);
  }

  #findFrom(index: number, guid: string): Maybe<Workspace> {
    const account = this.#accounts[index];
    if (!account) return this.#findUnknown(guid);
    return after(account.refresh(this.#operation), () =>
      account.holds(guid) ? this.#open(account, guid) : this.#findFrom(index + 1, guid),
    );
  }

  /** It may be new, or belong to an account that is failing. */
  async #findUnknown(guid: string): Promise<Workspace> {
    const failures = await this.#relist();
    const account = this.#accounts.find((candidate) => candidate.holds(guid));
    if (account) return this.#open(account, guid);
    const message = `No workspace ${JSON.stringify(guid)} is within reach. List the workspaces to see which are.`;
    throw failures.find(Boolean) ?? new WikiError(message, { code: "FORBIDDEN" });
  }

  /** Asks every account for a fresh list, once in the operation, and gives each one's failure. */
  #relist(): Promise<(Error | undefined)[]> {
    this.#first();
    const isAlone = this.#accounts.length === 1;
    this.#relisting ??= Promise.allSettled(
      this.#accounts.map((account) => {
        const { freshMs } = account.cache;
        return isAlone ? account.list(this.#operation, freshMs) : account.listPromptly(this.#operation, freshMs);
      }),
    ).then((results) => results.map((result) => (result.status === "rejected" ? result.reason : undefined)));
    return this.#relisting;
  }

  #first(): Account {
    const [account] = this.#accounts;
    if (account) return account;
    throw new WikiError("Send your Tiro API key as `Authorization: Bearer {id}.{secret}`.", {
      code: "UNAUTHENTICATED",
    });
  }

  #open(account: Account, guid: string): Workspace {
    const workspace = this.#workspaces.get(guid) ?? new Workspace(guid, account, this.#operation);
    this.#workspaces.set(guid, workspace);
    this.#operation.workspaces.add(guid);
    return workspace;
  }
}
