// How far a sync has come, and in words what holds it up.

import { isWikiError } from "../../../errors.ts";
import { soleOrigin } from "../../../mirror/current.ts";
import type { StoredTask, TaskKind } from "../../../mirror/tiro/work.ts";
import type { SyncState } from "../../source.ts";
import type { TiroWiki } from "../wiki.ts";
import { HOPELESS_ATTEMPTS } from "./sync.ts";

export const OUTGROWN = "This wiki's mirror has outgrown --cache-mb, so it cannot be whole. Give the gateway --data.";
const BLOCKING: TaskKind[] = ["pageList", "page", "noteList", "note"];
const NAMED_PAGES = 3;
/** A sync that has halted this often in a row is unlikely to go on soon. */
const HOPELESS_HALTS = 5;

/** Listings count only if they began at or after `listedSince`. */
export function isComplete({ mirror: { work }, pagesListedAt, noteList }: TiroWiki, listedSince: number): boolean {
  return Math.min(pagesListedAt, noteList.listedAt) >= listedSince && work.count("page") + work.count("note") === 0;
}

export function syncStateOf(wiki: TiroWiki, listedSince: number): SyncState {
  const { mirror, settings, noteList, sync } = wiki;
  const [pagesLeft, notesLeft] = [mirror.work.count("page"), mirror.work.count("note")];
  const [pages, { listed, summariesLeft }] = [mirror.pages.count(), mirror.listedNotes.counts()];
  const isDone = isComplete(wiki, listedSince);
  const failed = isDone ? [] : mirror.work.failed().filter(({ kind }) => BLOCKING.includes(kind));
  const hopeless = failed.filter(({ attempts }) => attempts >= HOPELESS_ATTEMPTS).length;
  return {
    isComplete: isDone,
    isRunning: sync.isStarted && !isDone,
    isOff: settings.sync === "off",
    pagesDone: pages - pagesLeft,
    pagesTotal: wiki.pagesListedAt > 0 ? pages : null,
    hasWholeNotes: settings.wholeNotes && noteList.listedAt >= listedSince && notesLeft === 0 && !noteList.shortfall,
    notice: (isDone ? undefined : obstacleOf(wiki, failed)) ?? noteList.shortfall ?? remarkOn(wiki) ?? null,
    notes: { done: listed - notesLeft, total: listed },
    summariesLeft,
    isStuck: (sync.queue.halt?.count ?? 0) >= HOPELESS_HALTS || (hopeless > 0 && hopeless >= pagesLeft + notesLeft),
  };
}

/** What a mirror with all the paragraphs still lacks. */
function remarkOn({ mirror }: TiroWiki): string | undefined {
  const { summariesRefused } = mirror.listedNotes.counts();
  if (soleOrigin(mirror) === "notes")
    return "None of Tiro's notes could be tied to a mention, so a mention does not lead to its note's title or its other paragraphs.";
  return summariesRefused > 0
    ? `Tiro refused or failed to give the summaries of ${summariesRefused} notes.`
    : undefined;
}

function obstacleOf(wiki: TiroWiki, failed: StoredTask[]): string | undefined {
  const { home, settings, sync, client } = wiki;
  if (home.isOutgrown) return OUTGROWN;
  if (settings.sync === "off") return "Syncing is switched off by --sync off.";
  if (!sync.isStarted) return undefined;
  if (sync.queue.halt) return `The sync has stopped, and will go on when it can.${reasonOf(sync.queue.halt.error)}`;
  const pause = Math.ceil(client.budget.pausedMs / 1000);
  if (pause > 0) return `Tiro's rate limit is reached. The sync goes on in ${pause} s.`;
  const first = failed.find(({ kind }) => kind === "page") ?? failed[0];
  if (!first) return undefined;
  const alike = failed.filter(({ kind }) => kind === first.kind);
  return `The sync could not read ${subjectOf(wiki, alike)}, and will try again.${reasonOf(sync.queue.errorOf(first))}`;
}

/** For tasks of one kind. */
function subjectOf({ mirror }: TiroWiki, tasks: StoredTask[]): string {
  const kind = tasks[0]?.kind;
  if (kind === "note") return `${tasks.length} of the notes`;
  if (kind !== "page") return `the list of ${kind === "pageList" ? "pages" : "notes"}`;
  const names = tasks
    .slice(0, NAMED_PAGES)
    .map(({ id }) => `${JSON.stringify(mirror.pages.get(id)?.row?.name ?? id)} (${id})`);
  return `the page ${names.join(", ")}${tasks.length > NAMED_PAGES ? ` and ${tasks.length - NAMED_PAGES} more` : ""}`;
}

function reasonOf(error: unknown): string {
  if (error === undefined) return "";
  return isWikiError(error) ? ` ${error.message}` : " The gateway's log has the cause.";
}
