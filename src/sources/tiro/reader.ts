import { setImmediate } from "node:timers/promises";
import { isWikiError } from "../../errors.ts";
import type { Mirror } from "../../mirror/mirror.ts";
import type { Row, Summary } from "../../mirror/model.ts";
import type { PageFilter } from "../../mirror/pages.ts";
import { after, type Maybe } from "../../primitives/maybe.ts";
import { endsWithin } from "../../primitives/waiting.ts";
import type { Run } from "../run.ts";
import type { Reader, SyncState } from "../source.ts";
import type { Horizon } from "./freshness.ts";
import { Holdings, type Part } from "./holdings.ts";
import { PATIENCE_MS } from "./job.ts";
import { MentionLoader } from "./mention-loader.ts";
import { PageFetcher } from "./page-fetcher.ts";
import { createPageLoader, type PageLoader } from "./page-loader.ts";
import { TiroRemote } from "./remote.ts";
import type { Answer } from "./rest/client.ts";
import { type Call, keyOf } from "./rest/routes.ts";
import { refusalOfWhole, waitForWhole } from "./whole.ts";
import type { TiroWiki } from "./wiki.ts";

/** One run's way into a Tiro wiki. It takes from the mirror what is young enough, and asks for nothing twice. */
export class TiroReader implements Reader {
  readonly mirror: Mirror;
  readonly remote: TiroRemote;
  readonly #wiki: TiroWiki;
  readonly #run: Run;
  readonly #holdings: Holdings;
  readonly #fetcher: PageFetcher;
  readonly #mentions: MentionLoader;
  readonly #calls = new Map<string, Promise<Answer<unknown>>>();
  readonly #links = new Map<string, Maybe<void>>();
  readonly #linkReads = new Set<Promise<unknown>>();
  #loader: PageLoader | undefined;
  #isWhole: Maybe<boolean> | undefined;
  #notesListed: Promise<unknown> | undefined;

  constructor(wiki: TiroWiki, run: Run, horizon: Horizon) {
    this.mirror = wiki.mirror;
    this.#wiki = wiki;
    this.#run = run;
    this.#holdings = new Holdings(wiki.mirror, wiki.settings, run, horizon);
    this.#fetcher = new PageFetcher(wiki, (call, notBefore) => this.#call(call, notBefore));
    const parts = { wiki, run, holdings: this.#holdings, fetcher: this.#fetcher };
    this.#mentions = new MentionLoader(parts, (guid) => this.#has(guid, "mentions"));
    this.remote = new TiroRemote(parts, this.#mentions);
  }

  get hasAllRows(): boolean {
    return this.#holdings.isConfirmed(this.#wiki.listing.listedAt);
  }

  get hasAllParts(): boolean {
    const { backlog } = this.mirror;
    return this.hasAllRows && backlog.counts().due === 0 && this.#holdings.isYoung(backlog.oldestRead());
  }

  get hidesNotes(): boolean {
    const { listedAt } = this.#wiki.notes;
    if (listedAt === -Infinity || this.#holdings.isConfirmed(listedAt)) return false;
    // The next listing of notes brings them back, and moves no revision.
    this.#run.expireAt(0);
    return true;
  }

  summary(guid: string, via?: string): Maybe<Summary> {
    return this.#holdings.summary(guid) ?? this.#pages.load({ guid, need: "summary", via });
  }

  row(guid: string): Maybe<Row> {
    return this.#holdings.row(guid) ?? (this.#pages.load({ guid, need: "row" }) as Promise<Row>);
  }

  knownRow(guid: string): Row | undefined {
    return this.#holdings.row(guid);
  }

  aliases(guid: string): Maybe<string[]> {
    const fetched = this.#holdings.part(guid, "aliases") === "held" ? undefined : this.#fetcher.aliases(guid);
    return after(fetched, () => this.mirror.pages.get(guid)?.aliases ?? []);
  }

  hasLinks(guid: string): boolean {
    return this.#holdings.part(guid, "links") === "held";
  }

  loadLinks(guid: string): Maybe<void> {
    if (this.#links.has(guid) || this.hasLinks(guid)) return this.#links.get(guid);
    const wantsNames = !this.hasAllRows && this.knownRow(guid) !== undefined;
    const read: Promise<void> = this.#fetcher.links(guid, wantsNames).finally(() => this.#linkReads.delete(read));
    this.#linkReads.add(read);
    this.#links.set(guid, read);
    return read;
  }

  hasMentions(guid: string): boolean {
    return this.#mentions.hasAll(guid);
  }

  loadMentions(guid: string): Maybe<void> {
    return this.#mentions.loadAll(guid);
  }

  loadRows(filter: PageFilter): Maybe<PageFilter> {
    return this.remote.rows.load(filter);
  }

  loadWhole(isPartial: boolean): Maybe<void> {
    this.#isWhole ??= !this.#wiki.home.isOutgrown && waitForWhole(this.#wiki, this.#run, this.#holdings.horizon);
    return after(this.#isWhole, (isWhole) => {
      const refusal = isWhole ? undefined : refusalOfWhole(this.#wiki, () => this.#state(), isPartial);
      if (refusal) throw refusal;
      // A partial answer may come from a file, which Tiro must first have let this process read.
      if (!isWhole) return this.meetGate();
    });
  }

  confirmNotes(): Maybe<unknown> {
    if (!this.hidesNotes) return;
    const listed = (): Promise<void> => this.#wiki.notes.ensureListed(this.#holdings.horizon.rows).catch(() => {});
    this.#notesListed ??= endsWithin(listed(), PATIENCE_MS);
    return this.#notesListed;
  }

  renew(): Promise<void> {
    return this.#wiki.sync.renew();
  }

  meetGate(): Maybe<void> {
    const { standing, replies } = this.#holdings.horizon;
    if (standing === "unchecked" && !this.#wiki.freshness.isVouchedFor(replies)) return this.remote.rows.tryOne();
  }

  syncState(): Maybe<SyncState> {
    return after(this.mirror.state("checked") ? this.meetGate() : undefined, () => this.#settledState());
  }

  #settledState(): Maybe<SyncState> {
    const state = this.#state();
    if (state.isComplete) return state;
    this.#run.expireAt(0);
    // A whole-wiki field beside this one may be about to wait for the sync, and this should describe what it gets.
    return setImmediate()
      .then(() => this.#isWhole)
      .catch(() => {})
      .then(() => this.#state());
  }

  #state(): SyncState {
    const { listing, notes, sync } = this.#wiki;
    this.#holdings.isConfirmed(Math.min(listing.listedAt, notes.listedAt));
    return sync.state(this.#holdings.horizon.rows);
  }

  /** Whether a part is held. Confirming it by the page's row takes one call, where reading it again may take many. */
  #has(guid: string, part: Part): Maybe<boolean> {
    const state = this.#holdings.part(guid, part);
    if (state !== "unconfirmed") return state === "held";
    return Promise.resolve(this.row(guid)).then(
      () => this.#holdings.part(guid, part) === "held",
      (error) => (isWikiError(error, "UPSTREAM_CONTRACT") ? false : Promise.reject(error)),
    );
  }

  get #pages(): PageLoader {
    const { listing } = this.#wiki;
    this.#loader ??= createPageLoader({
      upstream: this.#wiki,
      run: this.#run,
      holdings: this.#holdings,
      fetcher: this.#fetcher,
      linkReads: this.#linkReads,
      list: async () => {
        if (this.#run.readsThrough || this.hasAllRows) return;
        listing.start();
        await listing.job.waitBriefly(this.#run.signal);
      },
    });
    return this.#loader;
  }

  /** A failure stands for the whole run. */
  #call<Data>(call: Call<Data>, notBefore: number): Promise<Answer<Data>> {
    const key = keyOf(call);
    const answer = this.#calls.get(key) ?? this.#send(call, Math.max(notBefore, this.#holdings.horizon.replies));
    this.#calls.set(key, answer);
    return answer as Promise<Answer<Data>>;
  }

  async #send<Data>(call: Call<Data>, notBefore: number): Promise<Answer<Data>> {
    const { listing, sync, client } = this.#wiki;
    this.#run.expireAt(0);
    try {
      const answer = await this.#wiki.send(call, { payer: this.#run, notBefore });
      if (!this.#run.readsThrough && !this.hasAllRows) listing.noteCall();
      return answer;
    } catch (error) {
      if (isWikiError(error, "RATE_LIMITED") && client.budget.isSpent && !this.#run.readsThrough) sync.start();
      throw error;
    }
  }
}
