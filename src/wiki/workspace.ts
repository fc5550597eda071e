import { type GateExtensions, isGateError, type TypedError, WikiError } from "../errors.ts";
import { after, type Maybe } from "../primitives/maybe.ts";
import type { Run } from "../sources/run.ts";
import { keyOf } from "../sources/tiro/rest/routes.ts";
import type { Folder, WorkspaceRow } from "../sources/tiro/rest/wire.ts";
import type { Account } from "./account.ts";
import { Wiki } from "./wiki.ts";

export type Gate = TypedError<GateExtensions["code"]>;

/** A workspace, as one operation sees it. */
export class Workspace {
  readonly guid: string;
  readonly #account: Account;
  readonly #operation: Run;
  #wiki: Maybe<Wiki> | undefined;
  #folders: Maybe<Folder[]> | undefined;

  constructor(guid: string, account: Account, operation: Run) {
    this.guid = guid;
    this.#account = account;
    this.#operation = operation;
  }

  row(): Maybe<WorkspaceRow> {
    return after(this.#account.list(this.#operation, this.#account.cache.freshMs), (rows) => {
      const row = rows.find(({ guid }) => guid === this.guid);
      if (!row) throw new WikiError("The API key no longer reaches this workspace.", { code: "FORBIDDEN" });
      return row;
    });
  }

  /** Folders lie outside the wiki, and so outside its gate. */
  folders(): Maybe<Folder[]> {
    this.#folders ??= this.#readFolders();
    return this.#folders;
  }

  wiki(): Maybe<Wiki> {
    const keeper = this.#account.keeper(this.guid);
    this.#wiki ??= after(keeper.open(this.#operation), (store) => new Wiki(this, keeper, store, this.#operation));
    return this.#wiki;
  }

  /** Why the wiki is closed, or null once the source has shown that it is open. */
  async gate(): Promise<Gate | null> {
    try {
      await (await this.wiki()).ensureOpen();
      return null;
    } catch (error) {
      if (isGateError(error)) return { message: error.message, extensions: error.extensions };
      throw error;
    }
  }

  #readFolders(): Maybe<Folder[]> {
    const keeper = this.#account.keeper(this.guid);
    const store = keeper.unchecked(this.#operation);
    const call = keeper.routes.folders();
    const notBefore = this.#operation.notBefore(keeper.cache.freshMs);
    return (
      store.recall<Folder[]>(keyOf(call), notBefore)?.data ??
      keeper.client.get(call, { caller: this.#operation, notBefore }).then((answer) => {
        store.remember(keyOf(call), answer);
        return answer.data;
      })
    );
  }
}
