import { setTimeout as sleep } from "node:timers/promises";
import { isGateError, isWikiError, WikiError } from "../../errors.ts";
import { now } from "../../primitives/clock.ts";
import type { Maybe } from "../../primitives/maybe.ts";
import type { Run } from "../run.ts";
import type { SyncState } from "../source.ts";
import type { Horizon } from "./freshness.ts";
import { PATIENCE_MS } from "./job.ts";
import { OUTGROWN } from "./sync.ts";
import type { TiroWiki } from "./wiki.ts";

const POLL_MS = 20;

/**
 * Starts the sync for a whole-wiki field, and waits briefly for what was known to be missing when the run began. A page
 * that changes after that does not count, or a busy wiki would never be whole. Tells whether the mirror is whole.
 */
export function waitForWhole(wiki: TiroWiki, run: Run, horizon: Horizon): Maybe<boolean> {
  const { sync, mirror, listing, notes, settings } = wiki;
  const isListed = (): boolean => Math.min(listing.listedAt, notes.listedAt) >= horizon.rows;
  if (isListed() && sync.state(horizon.rows).isComplete) {
    if (!sync.isStarted) sync.start();
    run.expireAt(Math.min(listing.listedAt, notes.listedAt) + settings.confirmMs);
    return true;
  }
  run.expireAt(0);
  sync.start();
  return wait();

  async function wait(): Promise<boolean> {
    const deadline = now() + PATIENCE_MS;
    const isOff = settings.sync === "off";
    const errors: unknown[] = [];
    // Listings only confirm, so they are made even with the sync off, for a file that `tiro-graph sync` has filled.
    if (!isOff || listing.listedAt > -Infinity) listing.ensure(horizon.rows).catch((error) => errors.push(error));
    if (notes.listedAt > -Infinity) notes.ensureListed(horizon.rows).catch((error) => errors.push(error));

    let [pagesKnownAt, notesKnownAt] = [Infinity, Infinity];
    for (; !mirror.isRetired; await sleep(POLL_MS)) {
      run.signal.throwIfAborted();
      if (listing.listedAt >= horizon.rows) pagesKnownAt = Math.min(pagesKnownAt, now());
      const pages = pagesKnownAt < Infinity ? mirror.backlog.dueBy(pagesKnownAt) : undefined;
      if (pages === 0 && notes.listedAt >= horizon.rows) notesKnownAt = Math.min(notesKnownAt, now());
      const left = (pages ?? 0) + mirror.listedNotes.dueBy(notesKnownAt);
      if (notesKnownAt < Infinity && left === 0) return true;

      const error = errors[0] ?? sync.stop;
      if (isGateError(error) || isWikiError(error, "UNAUTHENTICATED", "FORBIDDEN")) throw error;
      if (error && listing.listedAt < horizon.rows) throw error;
      const isListing = listing.job.isRunning || notes.job.isRunning;
      // There is no use in waiting for a sync that its pace alone keeps from ending in time.
      if (error || now() + wiki.client.budget.syncMs(left) / 2 > deadline || (isOff && !isListing)) break;
      sync.start();
    }
    return false;
  }
}

/** Why a whole-wiki field cannot be answered, or undefined where a partial answer is wanted and can be given. */
export function refusalOfWhole(wiki: TiroWiki, state: () => SyncState, isPartial: boolean): WikiError | undefined {
  const { home, settings, client } = wiki;
  if (home.isOutgrown) {
    return new WikiError(OUTGROWN, { code: "QUERY_TOO_COSTLY", limit: "cacheMb", max: settings.cacheMb });
  }
  if (isPartial) return undefined;
  if (settings.sync === "off") {
    const message = "This field needs the whole wiki, which --sync off keeps the gateway from reading.";
    return new WikiError(message, { code: "QUERY_TOO_COSTLY", limit: "sync", max: 0 });
  }
  const { pagesDone, pagesTotal, notes, notice } = state();
  const left = (pagesTotal ?? pagesDone) - pagesDone + (notes ? notes.total - notes.done : 0);
  const retryAfterSeconds = Math.max(PATIENCE_MS / 1000, Math.ceil(client.budget.syncMs(left) / 1000));
  const progress = pagesTotal === null ? "its pages are being listed" : `${pagesDone} of ${pagesTotal} pages are read`;
  const advice = `Try again in ${retryAfterSeconds} s, or ask for workspace(partial: true).`;
  return new WikiError(`This field needs the whole wiki, and ${progress}. ${advice}${notice ? ` ${notice}` : ""}`, {
    code: "WIKI_SYNCING",
    pagesDone,
    pagesTotal,
    retryAfterSeconds,
  });
}
