import { setTimeout as sleep } from "node:timers/promises";
import { isWikiError } from "../../errors.ts";
import { now } from "../../primitives/clock.ts";
import { backgroundPayer } from "../../sources/run.ts";
import type { Client, Stamp } from "../../sources/tiro/rest/client.ts";
import type { WorkspaceRoutes } from "../../sources/tiro/rest/routes.ts";
import { WINDOW_MS } from "../../sources/tiro/rest/window.ts";
import type { Row } from "../../sources/tiro/rest/wire.ts";
import { Pager } from "../pager.ts";
import type { Cache, Shelf } from "./cache.ts";
import { Catalog } from "./catalog.ts";

/** A key that has spent this many calls on a workspace is likely to spend more. */
const CALLS_BEFORE_LOAD = 20;
/** The share of a catalog's life after which use starts the next load. */
const RELOAD_AT = 0.8;
const REST_AFTER_FAILURE_MS = 30_000;

/** Loads one workspace's catalog in the background when it would pay, and again before it is too old. */
export class CatalogLoader {
  readonly #client: Client;
  readonly #routes: WorkspaceRoutes;
  readonly #cache: Cache;
  readonly #shelf: Shelf<Catalog>;
  readonly #onAnswer: (stamp: Stamp) => void;
  readonly #controller = new AbortController();
  #loading: { catalog: Catalog; done: Promise<void> } | undefined;
  #callsSpent = 0;
  #restsUntil = 0;

  constructor(client: Client, routes: WorkspaceRoutes, cache: Cache, onAnswer: (stamp: Stamp) => void) {
    this.#onAnswer = onAnswer;
    this.#client = client;
    this.#routes = routes;
    this.#cache = cache;
    this.#shelf = cache.shelf();
  }

  /** The catalog, if one is loaded and young enough at `time`. */
  at(time: number): Catalog | undefined {
    const catalog = this.#shelf.peek("catalog");
    return catalog && time - catalog.startedAt <= this.#cache.confirmMs ? catalog : undefined;
  }

  /** An operation is about to read the workspace. */
  noteUse(time: number): void {
    const catalog = this.at(time) && this.#shelf.get("catalog");
    if (catalog && time - catalog.startedAt > RELOAD_AT * this.#cache.confirmMs) void this.load();
  }

  noteCall(): void {
    if (!this.at(now()) && ++this.#callsSpent >= CALLS_BEFORE_LOAD) void this.load();
  }

  put(row: Row, stamp: Stamp): void {
    this.#loading?.catalog.put(row, stamp);
    const catalog = this.#shelf.peek("catalog");
    const bytes = catalog?.bytes;
    catalog?.put(row, stamp);
    if (catalog && catalog.bytes !== bytes) this.#shelf.set("catalog", catalog, catalog.bytes);
  }

  delete(guid: string): void {
    this.#loading?.catalog.delete(guid);
    this.#shelf.peek("catalog")?.delete(guid);
  }

  /** Starts a load or joins the one under way. Never rejects: without a catalog, rows are fetched singly. */
  load(): Promise<void> {
    if (!this.#loading && now() >= this.#restsUntil) {
      const catalog = new Catalog(now());
      const done = this.#fill(catalog)
        .catch(() => {
          this.#restsUntil = now() + REST_AFTER_FAILURE_MS;
        })
        .finally(() => {
          this.#loading = undefined;
          this.#callsSpent = 0;
        });
      this.#loading = { catalog, done };
    }
    return this.#loading?.done ?? Promise.resolve();
  }

  close(): void {
    this.#controller.abort();
    this.#shelf.clear();
  }

  async #fill(catalog: Catalog): Promise<void> {
    const { signal } = this.#controller;
    const ask = { caller: backgroundPayer(signal), priority: "background", notBefore: catalog.startedAt } as const;
    const pager = new Pager<Row>("pages");
    while (!pager.isComplete) {
      try {
        const answer = await pager.advance((cursor) => this.#client.get(this.#routes.pages({}, cursor), ask));
        for (const row of answer.data) catalog.put(row, answer);
        this.#onAnswer(answer);
      } catch (error) {
        if (!isWikiError(error, "RATE_LIMITED") || error.extensions.retryAfterSeconds * 1000 > WINDOW_MS) throw error;
        await sleep(error.extensions.retryAfterSeconds * 1000, undefined, { signal, ref: false });
      }
      // A catalog that crowds out the records, or is stale before it is whole, costs more than it saves.
      if (catalog.bytes > this.#cache.maxBytes * 0.75 || now() - catalog.startedAt > this.#cache.confirmMs) {
        this.#restsUntil = now() + this.#cache.maxAgeMs;
        return;
      }
    }
    signal.throwIfAborted();
    catalog.reorder(pager.items);
    this.#shelf.set("catalog", catalog, catalog.bytes);
  }
}
