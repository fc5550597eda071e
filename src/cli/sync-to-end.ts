import { setTimeout as sleep } from "node:timers/promises";
import type { Settings } from "../config/settings.ts";
import { isWikiError, StartError } from "../errors.ts";
import type { SyncState } from "../sources/source.ts";
import { inBackground, type Sources } from "../sources/sources.ts";
import { Directory } from "../wiki/directory.ts";
import { ProgressLine } from "./progress-line.ts";

const LOOK_MS = 200;

const BAR_WIDTH = 30;
/** How often in a row Tiro may fail to answer before the command gives up. */
const TRIES = 3;
const RETRY_MS = 3500;

/** The guid that `--workspace` stands for. What names no workspace is kept, and fails where it is used. */
export function guidOf(sources: Sources, settings: Settings, given: string): Promise<string> {
  const find = inBackground(settings, async (run) => new Directory(sources, run).findByGuidOrName(given));
  return find.then(
    ({ guid }) => guid,
    () => given,
  );
}

/** Syncs one workspace until it is complete, with progress on standard error. Throws where it cannot become so. */
export async function syncToEnd(
  sources: Sources,
  settings: Settings,
  guid: string,
  { withSummaries = true } = {},
): Promise<SyncState> {
  const look = (): Promise<SyncState> =>
    inBackground(settings, async (run) => {
      const workspace = await new Directory(sources, run).find(guid, true);
      return workspace.whole(({ reader }) => reader.syncState());
    });

  const line = new ProgressLine();
  let failures = 0;
  try {
    for (;;) {
      const state = await look().catch(async (error) => {
        if (!isWikiError(error, "UPSTREAM_UNAVAILABLE", "RATE_LIMITED") || ++failures === TRIES) throw error;
        await sleep(isWikiError(error, "RATE_LIMITED") ? error.extensions.retryAfterSeconds * 1000 : RETRY_MS);
      });
      if (!state) continue;
      if (state.isComplete && !(withSummaries && state.summariesLeft && !state.isOff && !state.isStuck)) return state;
      if (state.isStuck) throw new StartError(`${progressOf(state)}. ${state.notice}`);
      failures = 0;
      line.show(`${guid} ${barOf(state)} ${progressOf(state)}`);
      await sleep(LOOK_MS);
    }
  } finally {
    line.clear();
  }
}

/** A whole mirror may still hold pages that are too old to be served. This reads them again. */
export function renew(sources: Sources, settings: Settings, guid: string): Promise<void> {
  return inBackground(settings, async (run) => {
    const workspace = await new Directory(sources, run).find(guid, true);
    await workspace.wiki(({ reader }) => {
      if (reader.gaps().oldParts > 0) process.stderr.write(`${guid}: reading what is older than --max-age again\n`);
      return reader.ensure({ kind: "renewal" });
    });
  });
}

function progressOf({ isComplete, pagesDone, pagesTotal, notes, summariesLeft }: SyncState): string {
  if (isComplete) return `${summariesLeft} summaries left`;
  if (pagesTotal === null) return "listing the pages";
  const ofNotes = notes?.total ? ` and ${notes.done} of ${notes.total} notes` : "";
  return `${pagesDone} of ${pagesTotal} pages${ofNotes}`;
}

function barOf({ pagesDone, pagesTotal, notes = { done: 0, total: 0 } }: SyncState): string {
  const share = pagesTotal ? (pagesDone + notes.done) / (pagesTotal + notes.total) : 0;
  return `[${"#".repeat(Math.floor(share * BAR_WIDTH)).padEnd(BAR_WIDTH, "-")}]`;
}
