import { isGateError, isWikiError } from "../../errors.ts";
import { now } from "../../primitives/clock.ts";
import type { Maybe } from "../../primitives/maybe.ts";
import type { Run } from "../../sources/run.ts";
import type { Client, Stamp } from "../../sources/tiro/rest/client.ts";
import { type WorkspaceRoutes, workspaceRoutes } from "../../sources/tiro/rest/routes.ts";
import type { Row } from "../../sources/tiro/rest/wire.ts";
import { Pager } from "../pager.ts";
import type { Cache } from "./cache.ts";
import { CatalogLoader } from "./catalog-loader.ts";
import { LAG_MS } from "./record.ts";
import { Store } from "./store.ts";

/** Past this many replies of changed rows, starting afresh is cheaper than reading on. */
const MAX_CHECK_REPLIES = 5;

/** Keeps one workspace's store true: an operation gets it only behind a recent check for changes. */
export class Keeper {
  readonly client: Client;
  readonly routes: WorkspaceRoutes;
  readonly cache: Cache;
  #store: Store;
  #version: number | undefined;
  #hasChecked = false;
  #refusal: { error: unknown; at: number } | undefined;
  /** A check from before this time no longer vouches for the store. */
  #suspendedAt = -Infinity;

  constructor(client: Client, workspaceGuid: string, cache: Cache) {
    this.client = client;
    this.routes = workspaceRoutes(workspaceGuid);
    this.cache = cache;
    this.#store = this.#newStore();
    this.#version = client.version;
  }

  /** The store for what needs no check, being outside the wiki and kept for `--fresh` only. */
  unchecked(operation: Run): Store {
    if (operation.readsThrough) return new Store(this.cache);
    if (this.client.version !== this.#version) this.#reset();
    return this.#store;
  }

  /** The store that `operation` may read the wiki from. Throws a refusal that is still remembered. */
  open(operation: Run): Maybe<Store> {
    const store = this.unchecked(operation);
    if (operation.readsThrough) return store;
    const notBefore = operation.notBefore(this.cache.freshMs);
    if (this.#refusal && this.#refusal.at >= notBefore) throw this.#refusal.error;

    const { checked } = store;
    const isVouchedFor = checked && checked.sentAt >= Math.max(notBefore, this.#suspendedAt);
    if (checked && !isVouchedFor && this.#version === undefined) return this.#check(store, checked, operation);
    store.catalogs?.noteUse(operation.startedAt);
    return store;
  }

  /** Until the first real check, the earliest reply that `store` holds stands for one. */
  noteAnswer(store: Store, { sentAt, sourceTime }: Stamp): void {
    const isEarliest = store.checked && !this.#hasChecked && sentAt < store.checked.sentAt;
    if (!store.checked || isEarliest) store.checked = { sentAt, sourceTime };
    store.catalogs?.noteCall();
  }

  /** A 403 on one route may be a missing scope, so it only brings the next check forward. */
  noteFailure(error: unknown): void {
    if (isGateError(error) || isWikiError(error, "UNAUTHENTICATED")) this.#refuse(error);
    else if (isWikiError(error, "FORBIDDEN")) this.#suspendedAt = now();
  }

  close(): void {
    this.#store.close();
  }

  async #check(store: Store, checked: Stamp, operation: Run): Promise<Store> {
    try {
      const isWorthKeeping = operation.startedAt - checked.sentAt <= this.cache.maxAgeMs;
      const isCurrent = isWorthKeeping && (await this.#applyChanges(store, checked, operation));
      if (!isCurrent && store === this.#store) this.#reset();
    } catch (error) {
      // The other routes may work where this one fails, but nothing cached can be served.
      if (isWikiError(error, "UPSTREAM_UNAVAILABLE", "UPSTREAM_CONTRACT", "BAD_USER_INPUT"))
        return new Store(this.cache);
      if (isGateError(error) || isWikiError(error, "UNAUTHENTICATED", "FORBIDDEN")) this.#refuse(error);
      throw error;
    }
    this.#store.catalogs?.noteUse(operation.startedAt);
    return this.#store;
  }

  /** Takes in the rows that changed since `checked`. False where there are too many. */
  async #applyChanges(store: Store, checked: Stamp, operation: Run): Promise<boolean> {
    const notBefore = Math.max(operation.notBefore(this.cache.freshMs), this.#suspendedAt);
    const ask = { caller: operation, priority: "check", notBefore } as const;
    const since = Math.floor((checked.sourceTime - LAG_MS) / 1000) * 1000;
    const pager = new Pager<Row>("pages");
    let first: Stamp | undefined;
    while (!pager.isComplete) {
      if (pager.replies === MAX_CHECK_REPLIES) return false;
      const answer = await pager.advance((cursor) => this.client.get(this.routes.pages({ since }, cursor), ask));
      first ??= { sentAt: answer.sentAt, sourceTime: answer.sourceTime };
      for (const row of answer.data) store.putRow(store.record(row.guid, answer.sentAt), row, answer);
    }
    if (first && first.sentAt > (store.checked?.sentAt ?? 0)) store.checked = first;
    this.#hasChecked = true;
    return true;
  }

  #refuse(error: unknown): void {
    this.#suspendedAt = now();
    this.#refusal = { error, at: this.#suspendedAt };
  }

  #reset(): void {
    this.#store.close();
    this.#store = this.#newStore();
    this.#version = this.client.version;
    this.#hasChecked = false;
  }

  #newStore(): Store {
    const catalogs = new CatalogLoader(this.client, this.routes, this.cache, (stamp) => this.noteAnswer(store, stamp));
    const store = new Store(this.cache, catalogs);
    return store;
  }
}
