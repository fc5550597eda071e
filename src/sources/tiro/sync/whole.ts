// What a run waits for when it needs the whole wiki.
import { isGateError, isWikiError, WikiError } from "../../../errors.ts";
import type { Task } from "../../../mirror/tiro/work.ts";
import { now } from "../../../primitives/clock.ts";
import { endsWithin, unlessAborted } from "../../../primitives/waiting.ts";
import type { Run } from "../../run.ts";
import type { SyncState } from "../../source.ts";
import { PATIENCE_MS } from "../patience.ts";
import type { TiroWiki } from "../wiki.ts";
import { OUTGROWN } from "./state.ts";
import { NOTE_LIST, PAGE_LIST } from "./sync.ts";

/** Returns once there is a listing that began at or after `since`. Fails as the listing does. */
export async function ensureListed(wiki: TiroWiki, list: Task, since: number): Promise<void> {
  const listedAt = (): number => (list === PAGE_LIST ? wiki.pagesListedAt : wiki.noteList.listedAt);
  while (listedAt() < since && !wiki.home.isOutgrown) await wiki.sync.queue.run(list).done;
}

/**
 * Starts the sync, waits briefly for it, and tells whether the mirror is whole. A page that changes after the listing
 * does not count, or a busy wiki would never be whole.
 */
export async function waitForWhole(wiki: TiroWiki, run: Run, listedSince: number): Promise<boolean> {
  const { sync, mirror, noteList, client } = wiki;
  const deadline = now() + PATIENCE_MS;

  async function listed(list: Task): Promise<boolean> {
    const listing = ensureListed(wiki, list, listedSince);
    if (!(await unlessAborted(endsWithin(listing, deadline - now()), run.signal))) return false;
    return listing.then(
      () => !mirror.isRetired,
      // Without the notes there is still a partial answer.
      (error) => (mirror.isRetired || (list === NOTE_LIST && !isRefusal(error)) ? false : Promise.reject(error)),
    );
  }

  async function drained(kind: "page" | "note"): Promise<boolean> {
    for (const knownAt = now(); !mirror.isRetired; await sync.queue.progress(run.signal, deadline - now())) {
      const left = mirror.work.countAddedBy(kind, knownAt);
      if (left === 0) return true;
      const error = sync.queue.halt?.error;
      if (isRefusal(error)) throw error;
      // There is no use in waiting for a sync that its pace alone keeps from ending in time.
      if (error || !sync.isStarted || now() + client.budget.syncMs(left) / 2 > deadline) break;
    }
    return false;
  }

  sync.start();
  // With the sync off, listings are still made for a file that `tiro-graph sync` has filled, since they only confirm it.
  if (!sync.isStarted && wiki.pagesListedAt === 0) return false;
  const [hasPages] = await Promise.all([listed(PAGE_LIST), noteList.listedAt > 0 && listed(NOTE_LIST)]);
  if (!hasPages || !(await drained("page"))) return false;
  const hasNotes =
    noteList.listedAt >= listedSince || (noteList.listedAt === 0 && sync.isStarted && (await listed(NOTE_LIST)));
  return hasNotes && drained("note");
}

/** Reads again all that is past `--max-age`, and the notes that Tiro did not give. What fails is left for later. */
export async function renew({ sync, mirror, settings }: TiroWiki): Promise<void> {
  const { queue } = sync;
  const isPending = (kind: "oldPage" | "oldNote"): boolean => mirror.work.due(kind, 1, []).length > 0;
  sync.renewals++;
  try {
    sync.start();
    mirror.write(() => mirror.work.addOld(now() - settings.ttl.part));
    while (!mirror.isRetired && (isPending("oldPage") || isPending("oldNote"))) {
      if (queue.halt) throw queue.halt.error;
      await queue.progress(mirror.retired);
    }
  } finally {
    sync.renewals--;
  }
}

/** Why a whole-wiki field cannot be answered, or undefined where a partial answer is wanted and can be given. */
export function refusalOfWhole(wiki: TiroWiki, state: SyncState, isPartial: boolean): WikiError | undefined {
  const { home, settings, client } = wiki;
  if (home.isOutgrown)
    return new WikiError(OUTGROWN, { code: "QUERY_TOO_COSTLY", limit: "cacheMb", max: settings.cacheMb });
  if (isPartial) return undefined;
  if (settings.sync === "off") {
    const message = "This field needs the whole wiki, which --sync off keeps the gateway from reading.";
    return new WikiError(message, { code: "QUERY_TOO_COSTLY", limit: "sync", max: 0 });
  }
  const { pagesDone, pagesTotal, notes, notice } = state;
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

function isRefusal(error: unknown): boolean {
  return isGateError(error) || isWikiError(error, "UNAUTHENTICATED", "FORBIDDEN");
}
