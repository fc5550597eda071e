import { setImmediate } from "node:timers/promises";
import type { Mirror } from "../../mirror/mirror.ts";
import { after, type Maybe } from "../../primitives/maybe.ts";
import { endsWithin } from "../../primitives/waiting.ts";
import type { Need, Subset } from "../need.ts";
import type { Run } from "../run.ts";
import type { Gaps, Reader, SyncState, Traits } from "../source.ts";
import { ageOf } from "./ages.ts";
import type { Terms } from "./freshness.ts";
import { MentionLoader } from "./loaders/mentions.ts";
import { loadName } from "./loaders/names.ts";
import { PageLoader } from "./loaders/pages.ts";
import { loadRows, tryOneRow } from "./loaders/rows.ts";
import { loadAmong, loadAround } from "./loaders/slices.ts";
import { createTextLoader, type TextLoader } from "./loaders/text.ts";
import { TiroAnswers } from "./own-answers.ts";
import { PageFetcher } from "./page-fetcher.ts";
import { PATIENCE_MS } from "./patience.ts";
import { RunCalls } from "./run-calls.ts";
import { isComplete, syncStateOf } from "./sync/state.ts";
import { NOTE_LIST } from "./sync/sync.ts";
import { ensureListed, refusalOfWhole, renew, waitForWhole } from "./sync/whole.ts";
import { seenAt, servableUntil } from "./ttl.ts";
import type { TiroWiki } from "./wiki.ts";

const TRAITS: Traits = { mentionOrder: "SOURCE", datesByNote: true };

/** While anyone subscribes, the pages are listed no more often than this, however small `--max-age` is. */
const LEAST_LISTING_MS = 60_000;

/** One run's way into a Tiro wiki. It takes from the mirror what may be served, and asks Tiro for nothing twice. */
export class TiroReader implements Reader {
  readonly traits: Traits = TRAITS;
  readonly mirror: Mirror;
  readonly wiki: TiroWiki;
  readonly run: Run;
  readonly terms: Terms;
  readonly ownAnswers: TiroAnswers = new TiroAnswers(this);
  readonly calls: RunCalls = new RunCalls(this);
  readonly fetcher: PageFetcher;
  readonly #mentions = new MentionLoader(this);
  #pages: PageLoader | undefined;
  #texts: TextLoader | undefined;
  #isWhole: Promise<boolean> | undefined;
  #notesListed: Promise<unknown> | undefined;

  constructor(wiki: TiroWiki, run: Run, terms: Terms) {
    this.mirror = wiki.mirror;
    this.wiki = wiki;
    this.run = run;
    this.terms = terms;
    this.fetcher = new PageFetcher(wiki, (call, notBefore) => this.calls.send(call, notBefore));
  }

  /** The earliest time from which a row or a listing counts. */
  get listedSince(): number {
    return this.terms.asOf - this.terms.ttl.row;
  }

  has(need: Need): boolean {
    return servableUntil(ageOf(need, this), this.terms.ttl) >= this.terms.asOf;
  }

  ensure(need: Need): Maybe<Subset | undefined> {
    if (need.kind === "whole" && !this.wiki.sync.isStarted) this.wiki.sync.start();
    if (need.kind === "whole" && this.wiki.sync.isStarted && this.mirror.listedNotes.counts().summariesLeft > 0)
      this.run.syncing.add(this.wiki.guid);
    const until = servableUntil(ageOf(need, this), this.terms.ttl);
    if (until < this.terms.asOf) return this.#load(need) as Maybe<Subset | undefined>;
    this.run.expireAt(until);
    return undefined;
  }

  syncState(): Maybe<SyncState> {
    const { wiki, run } = this;
    const state = (): SyncState => {
      const current = syncStateOf(wiki, this.listedSince);
      wiki.sync.wasComplete ||= current.isComplete;
      return { ...current, wasComplete: wiki.sync.wasComplete };
    };
    // A file tells how large the wiki is, so Tiro must first have let this process read it.
    return after(this.mirror.state("checked") ? this.ensure({ kind: "access" }) : undefined, () => {
      run.expireAt(servableUntil(seenAt(Math.min(wiki.pagesListedAt, wiki.noteList.listedAt)), this.terms.ttl));
      if (isComplete(wiki, this.listedSince)) return state();
      run.expireAt(0);
      // A whole-wiki field beside this one may be about to wait for the sync, and this should describe what it gets.
      return setImmediate()
        .then(() => this.#isWhole)
        .then(state, state);
    });
  }

  gaps(): Gaps {
    const { reads, listedNotes } = this.mirror;
    const { hinted, summariesLeft, summariesRefused } = listedNotes.counts();
    const { part } = this.wiki.settings.ttl;
    const oldest = Math.min(reads.oldest("pages"), reads.oldest("notes"));
    this.run.expireAt(oldest + part);
    const oldBefore = this.run.startedAt - part;
    return {
      isSyncing: !isComplete(this.wiki, this.listedSince) || hinted + summariesLeft > 0,
      summariesRefused,
      oldParts: oldest < oldBefore ? reads.countBefore(oldBefore) : 0,
      lacksWholeNotes: !this.wiki.settings.wholeNotes || !!this.wiki.noteList.shortfall,
      skippedFiles: 0,
    };
  }

  async exclusively<Result>(work: () => Result): Promise<Result> {
    await setImmediate();
    return work();
  }

  #load(need: Need): Maybe<Subset | undefined> | Maybe<void> {
    switch (need.kind) {
      case "summary":
      case "row":
      case "links":
        this.#pages ??= new PageLoader(this);
        return need.kind === "links" ? this.#pages.links(need.page) : this.#pages.row(need);
      case "aliases":
        return this.fetcher.aliases(need.page);
      case "mentions":
        return this.#mentions.load(need.page, need.first);
      case "rows":
        return loadRows(this, need.filter);
      case "name":
        return loadName(this, need.name);
      case "around":
        return loadAround(this, need.page, need.hops);
      case "among":
        return loadAmong(this, need.pages);
      case "text":
        this.run.expireAt(0);
        this.#texts ??= createTextLoader(this);
        return this.#texts.load(need.passage);
      case "noteDetails":
        return this.#listNotes();
      case "whole":
        return this.#loadWhole(need.isPartial);
      case "renewal":
        return renew(this.wiki);
      case "access":
        return tryOneRow(this);
      case "changes":
        return after(this.ensure({ kind: "access" }), () => this.#keepListing());
    }
  }

  async #loadWhole(isPartial: boolean): Promise<void> {
    const { wiki, run } = this;
    run.expireAt(0);
    this.#isWhole ??= wiki.home.isOutgrown ? Promise.resolve(false) : waitForWhole(wiki, run, this.listedSince);
    if (await this.#isWhole) return;
    if (wiki.sync.isStarted) run.syncing.add(wiki.guid);
    const refusal = refusalOfWhole(wiki, syncStateOf(wiki, this.listedSince), isPartial);
    if (refusal) throw refusal;
    // A partial answer may come from a file, which Tiro must first have let this process read.
    await this.ensure({ kind: "access" });
  }

  /** If that fails or is slow, the notes' details stay hidden. It starts no sync. */
  async #listNotes(): Promise<void> {
    this.run.expireAt(0);
    this.#notesListed ??= endsWithin(ensureListed(this.wiki, NOTE_LIST, this.listedSince), PATIENCE_MS);
    await this.#notesListed;
  }

  #keepListing(): void {
    const { pagesListedAt, settings, sync } = this.wiki;
    if (pagesListedAt < this.run.startedAt - Math.max(settings.ttl.row, LEAST_LISTING_MS)) sync.requestListing();
  }
}
