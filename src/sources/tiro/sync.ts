import { setImmediate, setTimeout as sleep } from "node:timers/promises";
import { isGateError, isWikiError } from "../../errors.ts";
import { now } from "../../primitives/clock.ts";
import type { SyncState } from "../source.ts";
import { Job } from "./job.ts";
import { type Listing, RENEW_AT } from "./listing.ts";
import type { NoteSync } from "./note-sync.ts";
import { readPage } from "./read-page.ts";
import { type Ask, backgroundPayer } from "./rest/client.ts";
import { PROBE_INTERVAL_MS } from "./rest/outage.ts";
import { Retries } from "./retries.ts";
import type { Upstream } from "./upstream.ts";

/** Enough to keep to the budget's pace while each call takes most of a second. */
const READS_AT_ONCE = 4;
/** A busy gateway looks for work this often, rather than at every run. */
const WAKE_INTERVAL_MS = 250;
/** The share of `--max-age` after which a page is read again. */
const REFRESH_AT = 0.8;
const NAMED_FAILURES = 3;
const POLL_MS = 20;
/** A sync that has stopped this often in a row is unlikely to go on soon. */
const HOPELESS_STOPS = 5;

type Pace = "sync" | "refresh";

export const OUTGROWN = "This wiki's mirror has outgrown --cache-mb, so it cannot be whole. Give the gateway --data.";

/** Fills one mirror in the background: the list, then each page that lacks a part, then the notes. */
export class Sync {
  /** Its end, good or bad, means that nothing more can be read for now. */
  readonly job = new Job();
  isStarted = false;
  readonly #upstream: Upstream;
  readonly #listing: Listing;
  readonly #notes: NoteSync;
  readonly #refreshing = new Job();
  readonly #failedPages = new Retries();
  readonly #failedNotes = new Retries();
  /** The pages that are being read. */
  readonly #reading = new Set<string>();
  #usedAt = 0;
  #stops = 0;
  #timer: NodeJS.Timeout | undefined;

  constructor(upstream: Upstream, listing: Listing, notes: NoteSync) {
    this.#upstream = upstream;
    this.#listing = listing;
    this.#notes = notes;
    upstream.mirror.retired.addEventListener("abort", () => clearTimeout(this.#timer));
  }

  /** Begins, unless the settings forbid it, and takes up at once whatever is due. */
  start(): void {
    if (this.#upstream.settings.sync === "off" || this.#upstream.home.isOutgrown) return;
    this.isStarted = true;
    this.#resume();
  }

  /** The mirror is in use, so a sync that has begun keeps it whole and young. An idle gateway makes no calls. */
  wake(): void {
    if (!this.isStarted || now() - this.#usedAt < WAKE_INTERVAL_MS) return;
    this.#usedAt = now();
    this.#resume();
    if (!this.job.isRunning || this.#upstream.mirror.backlog.counts().due === 0)
      this.#refreshing.start(() => this.#refresh());
  }

  /** Reads the pages that are past `--max-age`, and the notes that Tiro did not give, at the sync's own pace. */
  async renew(): Promise<void> {
    const [time, reading] = [now() - this.#upstream.settings.maxAgeMs, new Set<string>()];
    await severalAtOnce(() => this.#readAgain(time, reading, "sync"));
    // The background may be in the middle of one of those pages.
    for (const guid of [...this.#reading]) while (this.#reading.has(guid)) await sleep(POLL_MS);
  }

  isReading(guid: string): boolean {
    return this.#reading.has(guid);
  }

  /** Reads one page that is too large for any run, whether or not the sync has begun. */
  readSoon(guid: string): void {
    if (this.#reading.has(guid) || this.#upstream.home.isOutgrown) return;
    this.#readPage(guid, "sync", now() - this.#upstream.settings.maxAgeMs).catch(() => {});
  }

  /** Why it has stopped short, if it has. */
  get stop(): unknown {
    return this.job.failure?.error;
  }

  /** Listings count only if they began at or after `notBefore`. */
  state(notBefore: number): SyncState {
    const { mirror, settings } = this.#upstream;
    const { pages, due } = mirror.backlog.counts();
    const notes = mirror.listedNotes.counts();
    const hasNotes = this.#notes.listedAt >= notBefore && notes.due === 0;
    const isComplete = this.#listing.listedAt >= notBefore && due === 0 && hasNotes;
    const hopeless = this.#failedPages.hopelessCount + this.#failedNotes.hopelessCount;
    return {
      isComplete,
      isRunning: this.isStarted && !isComplete,
      isOff: settings.sync === "off",
      pagesDone: pages - due,
      pagesTotal: this.#listing.listedAt > -Infinity ? pages : null,
      hasWholeNotes: settings.wholeNotes && hasNotes && !this.#notes.shortfall,
      notice: (isComplete ? undefined : this.#obstacle()) ?? this.#notes.shortfall ?? null,
      notes: { done: notes.listed - notes.due, total: notes.listed },
      isStuck: this.#stops >= HOPELESS_STOPS || (hopeless > 0 && hopeless >= due + notes.due),
    };
  }

  #obstacle(): string | undefined {
    const { mirror, home, settings } = this.#upstream;
    if (home.isOutgrown) return OUTGROWN;
    if (settings.sync === "off") return "Syncing is switched off by --sync off.";
    if (this.stop) return `The sync has stopped, and will go on when it can. ${messageOf(this.stop)}`;
    const pages = this.#failedPages.all;
    const [first] = [...pages, ...this.#failedNotes.all];
    if (!first) return undefined;
    const names = pages
      .slice(0, NAMED_FAILURES)
      .map(([guid]) => `${JSON.stringify(mirror.pages.get(guid)?.row?.name ?? guid)} (${guid})`);
    const more = pages.length > NAMED_FAILURES ? ` and ${pages.length - NAMED_FAILURES} more` : "";
    const subject =
      pages.length > 0 ? `the page ${names.join(", ")}${more}` : `${this.#failedNotes.all.length} of the notes`;
    return `The sync could not read ${subject}, and will try again. ${messageOf(first[1])}`;
  }

  #resume(): void {
    const hasJustStopped = now() - (this.job.failure?.at ?? -Infinity) < PROBE_INTERVAL_MS;
    if (!hasJustStopped && !this.#upstream.mirror.isRetired) this.job.start(() => this.#fill());
  }

  async #fill(): Promise<void> {
    const { mirror, settings } = this.#upstream;
    clearTimeout(this.#timer);
    try {
      await this.#listing.ensure(now() - settings.confirmMs);
      // A listing asks about the pages that it missed, which the sync would otherwise ask about again.
      await this.#listing.job.done().catch(() => {});
      // Notes that are tied must not wait behind pages for the listing that lets them be shown.
      if (this.#notes.listedAt > -Infinity) await this.#notes.ensureListed(now() - RENEW_AT * settings.confirmMs);
      do {
        await this.#readDuePages();
        await this.#notes.ensureListed(now() - RENEW_AT * settings.confirmMs - 1000);
      } while (await this.#readDueNotes());
      this.#stops = 0;
      this.#failedPages.sweep((guid) => !mirror.pages.get(guid)?.dueAt);
      this.#failedNotes.sweep((guid) => !mirror.listedNotes.get(guid));
      this.#resumeAt(Math.min(this.#failedPages.nextAt, this.#failedNotes.nextAt));
    } catch (error) {
      this.#stops++;
      // After a refusal, only the next run that Tiro admits takes the sync up again.
      if (isWikiError(error, "UPSTREAM_UNAVAILABLE")) this.#resumeAt(now() + PROBE_INTERVAL_MS + 100);
      if (!isWikiError(error) && !mirror.isRetired)
        settings.log.error({ error: (error as Error).name }, "A sync failed unexpectedly");
      throw error;
    }
  }

  #resumeAt(time: number): void {
    if (time < Infinity && !this.#upstream.mirror.isRetired)
      this.#timer = setTimeout(() => this.#resume(), time - now()).unref();
  }

  #readDuePages(): Promise<void> {
    const { mirror, settings } = this.#upstream;
    return severalAtOnce(async () => {
      const [guid] = mirror.backlog.due(1, [...this.#reading, ...this.#failedPages.resting]);
      if (guid !== undefined) await this.#readPage(guid, "sync", now() - settings.maxAgeMs);
      return guid !== undefined;
    });
  }

  /** Reads the notes that are due, and tells whether it has stopped for a page that became due meanwhile. */
  async #readDueNotes(): Promise<boolean> {
    const { mirror } = this.#upstream;
    const hasDuePage = (): boolean =>
      mirror.backlog.due(1, [...this.#reading, ...this.#failedPages.resting]).length > 0;
    const reading = new Set<string>();
    await severalAtOnce(async () => {
      const [guid] = hasDuePage() ? [] : mirror.listedNotes.due(1, [...reading, ...this.#failedNotes.resting]);
      if (guid !== undefined) await this.#readNote(guid, reading, "sync");
      return guid !== undefined;
    });
    return hasDuePage();
  }

  /** Reads pages again shortly before they pass `--max-age`, for as long as the mirror is in use. */
  async #refresh(): Promise<void> {
    const { settings } = this.#upstream;
    const reading = new Set<string>();
    while (now() - this.#usedAt < settings.confirmMs && settings.freshMs > 0) {
      if (!(await this.#readAgain(now() - REFRESH_AT * settings.maxAgeMs, reading, "refresh"))) return;
    }
  }

  /** Reads the oldest page from before `time`, or else a note that Tiro did not give. Tells whether there was one. */
  async #readAgain(time: number, readingNotes: Set<string>, priority: Pace): Promise<boolean> {
    const [page] = this.#upstream.mirror.backlog.readBefore(time, 1, [...this.#reading, ...this.#failedPages.resting]);
    const note =
      page === undefined ? this.#notes.nextRefused([...readingNotes, ...this.#failedNotes.resting]) : undefined;
    if (page !== undefined) await this.#readPage(page, priority, now());
    if (note !== undefined) await this.#readNote(note, readingNotes, priority);
    return (page ?? note) !== undefined;
  }

  #readNote(guid: string, reading: Set<string>, priority: Pace): Promise<void> {
    const isLastTry = this.#failedNotes.isLastTry(guid);
    return this.#attempt(guid, reading, this.#failedNotes, priority, (ask) => this.#notes.read(guid, ask, isLastTry));
  }

  #readPage(guid: string, priority: Pace, readSince: number): Promise<void> {
    return this.#attempt(guid, this.#reading, this.#failedPages, priority, (ask) =>
      readPage(this.#upstream, guid, ask, readSince),
    );
  }

  /** One thing that fails holds up no other. A failure that would be the same for all of them stops the sync. */
  async #attempt(
    guid: string,
    reading: Set<string>,
    failed: Retries,
    priority: Pace,
    read: (ask: Ask) => Promise<void>,
  ): Promise<void> {
    const { mirror, client } = this.#upstream;
    reading.add(guid);
    try {
      await read({ payer: backgroundPayer(mirror.retired), priority, isSuspect: failed.has(guid) });
      failed.forget(guid);
    } catch (error) {
      if (!isWikiError(error) || isGateError(error) || isWikiError(error, "UNAUTHENTICATED") || client.outage.isOn)
        throw error;
      // A 403 may be this page's alone. A listing shows whether the key has lost the whole workspace.
      if (isWikiError(error, "FORBIDDEN") && !failed.has(guid)) await this.#listing.ensure(now() - PROBE_INTERVAL_MS);
      failed.fail(guid, error);
    } finally {
      reading.delete(guid);
    }
  }
}

/** Repeats `step` in several lanes until it finds nothing to do. It fails as the first step does, once all have stopped. */
async function severalAtOnce(step: () => Promise<boolean>): Promise<void> {
  let failure: { error: unknown } | undefined;
  const lane = async (): Promise<void> => {
    try {
      // A step may need no call, and must still let requests in.
      while (!failure && (await step())) await setImmediate();
    } catch (error) {
      failure ??= { error };
    }
  };
  await Promise.all(Array.from({ length: READS_AT_ONCE }, lane));
  if (failure) throw failure.error;
}

function messageOf(error: unknown): string {
  return isWikiError(error) ? error.message : "The gateway's log has the cause.";
}
