import { isGateError, isWikiError } from "../../../errors.ts";
import type { Task, TaskKind } from "../../../mirror/tiro/work.ts";
import { now } from "../../../primitives/clock.ts";
import type { Maybe } from "../../../primitives/maybe.ts";
import type { Run } from "../../run.ts";
import { type Running, waitBriefly } from "../patience.ts";
import { PROBE_INTERVAL_MS } from "../rest/circuit-breaker.ts";
import { backgroundRequester } from "../rest/client.ts";
import type { TiroWiki } from "../wiki.ts";
import { listPages } from "./list-pages.ts";
import { type Handler, WorkQueue } from "./queue.ts";
import { readPage } from "./read-page.ts";

export type ListKind = "pageList" | "noteList";

export const PAGE_LIST: Task = { kind: "pageList", id: "" };
export const NOTE_LIST: Task = { kind: "noteList", id: "" };
/** After this many failures in a row, another try is unlikely to help soon. */
export const HOPELESS_ATTEMPTS = 3;

/** Notes come after pages, since only the pages' mentions can tie them. Summaries cost the most, and come last. */
const FILLING: TaskKind[] = ["pageList", "page", "noteList", "note", "hintedNote", "hintedPage", "summary"];
/** Among replicas, the lease goes to the most urgent work. Any other kind keeps a query waiting, and comes before these. */
const URGENCY: Partial<Record<TaskKind, number>> = { oldPage: 1, oldNote: 1, summary: 2 };
const MOST_URGENT = 3;
/** The share of its TTL after which a listing or a part is read again, so that no query has to wait for that. */
const RENEW_AT = 0.8;
/** A key that has spent this many calls on a workspace is likely to spend more. */
const CALLS_BEFORE_LISTING = 20;

/** Decides what is read into one mirror in the background. An idle gateway makes no calls once the mirror is whole. */
export class Sync implements Handler {
  readonly queue: WorkQueue;
  /** Until then only listings are made, and only when a run asks for one. */
  isStarted = false;
  /** Whether any run has been told that the mirror is complete. */
  wasComplete = false;
  /** How many runs wait for all old parts, which are then read at the sync's own pace. */
  renewals = 0;

  readonly #wiki: TiroWiki;
  #plannedAt = 0;
  #callsSinceListing = 0;

  constructor(wiki: TiroWiki) {
    this.#wiki = wiki;
    this.queue = new WorkQueue(wiki.mirror, this);
  }

  /** Begins, unless the settings forbid it, or goes on after a halt. */
  start(): void {
    const { settings, home, mirror } = this.#wiki;
    if (settings.sync === "off" || home.isOutgrown) return;
    if (!this.isStarted) mirror.write(() => mirror.work.hasten());
    this.isStarted = true;
    this.#plan();
  }

  /** A run has been admitted after a check. It waits briefly where the listing of the pages has lapsed. */
  noteUse(run: Run): Maybe<void> {
    const { pagesListedAt, settings, freshness } = this.#wiki;
    const listing = pagesListedAt > 0 && this.#isAging(pagesListedAt) ? this.requestListing() : undefined;
    if (this.isStarted && this.#plannedAt < freshness.checkedAt) this.#plan();
    if (listing && pagesListedAt < run.startedAt - settings.ttl.row) return waitBriefly(listing, run.signal);
  }

  /** A run has made a call that a listing might have saved. */
  noteCall(): void {
    if (++this.#callsSinceListing >= CALLS_BEFORE_LISTING) this.requestListing();
  }

  /** Has the pages listed in the background, unless that has just failed. */
  requestListing(): Running | undefined {
    return this.#wiki.home.isOutgrown ? undefined : this.queue.request(PAGE_LIST);
  }

  kinds(): TaskKind[] {
    const { freshness, settings, mirror } = this.#wiki;
    const isInUse = this.renewals > 0 || freshness.isCheckedSince(now() - settings.ttl.row);
    if (!this.isStarted) return [];
    if (!isInUse) return FILLING;
    // In a large wiki some page is always due, so neither kind may wait for the other to be done.
    const areNotesOlder = mirror.reads.oldest("notes") < mirror.reads.oldest("pages");
    return areNotesOlder ? [...FILLING, "oldNote", "oldPage"] : [...FILLING, "oldPage", "oldNote"];
  }

  /** Among replicas, only the holder of the lease reads parts. A listing has a lease of its own: see `#list`. */
  admit(kind: TaskKind | undefined): boolean {
    const { shared } = this.#wiki;
    if (!shared) return true;
    if (kind === undefined || kind === "pageList" || kind === "noteList") {
      shared.askToWork(0);
      return true;
    }
    return shared.askToWork(this.renewals > 0 ? MOST_URGENT : (URGENCY[kind] ?? MOST_URGENT));
  }

  /** Another replica's listing has been taken. */
  noteListing(kind: ListKind): void {
    const { mirror } = this.#wiki;
    if (kind === "pageList") this.#callsSinceListing = 0;
    if (this.#isListedAfter(kind, 0)) mirror.write(() => mirror.work.finish({ kind, id: "" }));
  }

  async perform({ kind, id }: Task, attempts: number): Promise<void> {
    const wiki = this.#wiki;
    const isOld = kind === "oldPage" || kind === "oldNote";
    const priority = isOld && this.renewals === 0 ? "refresh" : "sync";
    const ask = { requester: backgroundRequester(wiki.mirror.retired), priority, isSuspect: attempts > 0 } as const;
    switch (kind) {
      case "pageList":
      case "noteList":
        return this.#list(kind);
      case "note":
      case "hintedNote":
      case "oldNote":
        return wiki.paragraphs.readInBackground(id, ask, attempts + 1 >= HOPELESS_ATTEMPTS);
      case "summary":
        return wiki.summaries.readInBackground(id, ask, attempts + 1 >= HOPELESS_ATTEMPTS);
      case "hintedPage":
      case "page":
      case "oldPage":
        return readPage(wiki, id, ask, now() - (isOld ? RENEW_AT : 1) * wiki.settings.ttl.part).catch((error) => {
          // A 403 may be this page's alone. A listing shows whether the key has lost the whole workspace.
          const isNews = attempts === 0 && wiki.pagesListedAt < now() - PROBE_INTERVAL_MS;
          if (isWikiError(error, "FORBIDDEN") && isNews) this.requestListing();
          throw error;
        });
    }
  }

  isFatal(error: unknown, { kind }: Task): boolean {
    const { client, settings } = this.#wiki;
    if (!isWikiError(error)) settings.log.error({ error: (error as Error).name }, "A sync failed unexpectedly");
    const isRefusal = isGateError(error) || isWikiError(error, "UNAUTHENTICATED");
    const hasLostWorkspace = kind === "pageList" && isWikiError(error, "FORBIDDEN");
    return !isWikiError(error) || isRefusal || hasLostWorkspace || client.breaker.isOpen;
  }

  /** Runs ask for listings, and on every replica at about the same time. One replica makes it, and the others take that. */
  async #list(kind: ListKind): Promise<void> {
    const wiki = this.#wiki;
    const list = async (): Promise<void> => {
      if (kind === "noteList") return wiki.noteList.read();
      await listPages(wiki);
      this.#callsSinceListing = 0;
    };
    if (!wiki.shared) return list();
    const before = this.#listedAt(kind);
    // Tiro must accept the key first.
    const ask = { requester: backgroundRequester(wiki.mirror.retired), priority: "listing" } as const;
    if (!wiki.shared.hasJoined)
      await this.queue.whenBudgetAllows(() => wiki.send(wiki.routes.pages({}, undefined, 1), ask));
    await wiki.shared.listOnce(kind, list, () => this.#isListedAfter(kind, before));
  }

  #listedAt(kind: ListKind): number {
    return kind === "pageList" ? this.#wiki.pagesListedAt : this.#wiki.noteList.listedAt;
  }

  /** Whether the mirror has a listing from after `time` that makes another needless. */
  #isListedAfter(kind: ListKind, time: number): boolean {
    const listedAt = this.#listedAt(kind);
    const hintedAt = kind === "noteList" ? this.#wiki.noteList.hintedAt : 0;
    return listedAt > Math.max(time, hintedAt) && !this.#isAging(listedAt);
  }

  /** Adds to the queue what has grown old. */
  #plan(): void {
    const { mirror, settings, pagesListedAt, noteList } = this.#wiki;
    this.#plannedAt = now();
    mirror.write(() => {
      if (this.#isAging(pagesListedAt) && !this.queue.running(PAGE_LIST)) mirror.work.add(PAGE_LIST);
      if (this.#isAging(noteList.listedAt) && !this.queue.running(NOTE_LIST)) mirror.work.add(NOTE_LIST);
      if (settings.ttl.reply > 0) mirror.work.addOld(now() - RENEW_AT * settings.ttl.part);
    });
    this.queue.resume();
  }

  #isAging(listedAt: number): boolean {
    return now() - listedAt >= RENEW_AT * this.#wiki.settings.ttl.row;
  }
}
