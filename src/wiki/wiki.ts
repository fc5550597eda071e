import { after, type Maybe } from "../primitives/maybe.ts";
import type { Run } from "../sources/run.ts";
import type { Answer, Stamp } from "../sources/tiro/rest/client.ts";
import { type Call, keyOf, type WorkspaceRoutes } from "../sources/tiro/rest/routes.ts";
import type { Node, Row } from "../sources/tiro/rest/wire.ts";
import type { Catalog } from "./cache/catalog.ts";
import type { Keeper } from "./cache/keeper.ts";
import type { Store } from "./cache/store.ts";
import { Page } from "./page.ts";
import { createPageLoader, type PageLoader } from "./page-loader.ts";
import type { Workspace } from "./workspace.ts";

/** An open wiki, as one operation reads it. It asks for nothing twice, and files all that a reply holds. */
export class Wiki {
  readonly workspace: Workspace;
  readonly routes: WorkspaceRoutes;
  readonly store: Store;
  readonly operation: Run;
  /** Reads of links that are under way, each of which is about to refer to more pages. */
  readonly linkReads = new Set<Promise<unknown>>();
  readonly #keeper: Keeper;
  readonly #pages = new Map<string, Page>();
  readonly #calls = new Map<string, Promise<Answer<unknown>>>();
  #loader: PageLoader | undefined;

  constructor(workspace: Workspace, keeper: Keeper, store: Store, operation: Run) {
    this.workspace = workspace;
    this.routes = keeper.routes;
    this.store = store;
    this.operation = operation;
    this.#keeper = keeper;
  }

  get catalog(): Catalog | undefined {
    return this.store.catalogs?.at(this.operation.startedAt);
  }

  get loader(): PageLoader {
    this.#loader ??= createPageLoader(this);
    return this.#loader;
  }

  /** How many more calls the operation may cause here. */
  get callsLeft(): number {
    return this.#keeper.client.budget ? this.operation.callsLeft : Infinity;
  }

  /** The earliest time from which a search or a slice is still served. */
  get freshSince(): number {
    return this.operation.notBefore(this.#keeper.cache.freshMs);
  }

  /** Meets the gate, if there is one. A store that has been checked shows that there is none. */
  async ensureOpen(): Promise<void> {
    if (!this.store.checked) await this.recall(this.routes.pages({}, undefined, 1));
  }

  /** A reference to a page, which may not exist. It costs no call. */
  page(guid: string): Page {
    let page = this.#pages.get(guid);
    if (!page) {
      page = new Page(this, this.store.record(guid, this.operation.startedAt));
      this.#pages.set(guid, page);
    }
    return page;
  }

  pageOfRow(row: Row, stamp: Stamp): Page {
    const page = this.page(row.guid);
    this.store.putRow(page.record, row, stamp);
    return page;
  }

  pageOfNode(node: Node, stamp: Stamp): Page {
    const page = this.page(node.guid);
    this.store.putNode(page.record, node, stamp);
    return page;
  }

  /** Makes a call, or joins one that was sent at or after `notBefore`. A failure stands for the whole operation. */
  call<Data>(call: Call<Data>, notBefore: number): Promise<Answer<Data>> {
    const key = keyOf(call);
    const answer = this.#calls.get(key) ?? this.#send(call, notBefore);
    this.#calls.set(key, answer);
    return answer as Promise<Answer<Data>>;
  }

  /** `call`, for an answer that no record holds. It is simply kept for `--fresh`. */
  recall<Data>(call: Call<Data>): Maybe<Answer<Data>> {
    const key = keyOf(call);
    return (
      this.store.recall<Data>(key, this.freshSince) ??
      after(this.call(call, this.freshSince), (answer) => {
        this.store.remember(key, answer);
        return answer;
      })
    );
  }

  async #send<Data>(call: Call<Data>, notBefore: number): Promise<Answer<Data>> {
    try {
      const answer = await this.#keeper.client.get(call, { caller: this.operation, notBefore });
      this.#keeper.noteAnswer(this.store, answer);
      return answer;
    } catch (error) {
      this.#keeper.noteFailure(error);
      throw error;
    }
  }
}
