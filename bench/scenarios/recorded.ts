import { setTimeout as sleep } from "node:timers/promises";
import type { Call, Upstream } from "../../test/support/upstream.ts";
import { temporaryFolder } from "../support/cleanup.ts";
import { clockSetBack, keyFor, NO_BUDGET, startGateway } from "../support/programs.ts";
import { select } from "../support/queries.ts";
import { atMost, count, millis, type Options, type Report, type Row, seconds } from "../support/report.ts";
import type { Server } from "../support/server.ts";
import { untilSynced } from "../support/sync.ts";
import { LATENCY_MS, PAGES, startTiro } from "../support/upstream.ts";
import { wikiWithNotes } from "../support/wiki-with-notes.ts";

const HOUR_MS = 3_600_000;
/** The time for one call at the sync's half of 600 calls in 61 seconds, and at the tenth that old parts have. */
const [SYNC_CALL_MS, REFRESH_CALL_MS] = [61_000 / 300, 61_000 / 60];
const NOTES_IN_LISTING = 200;
const NEWEST = 50;
const DELETIONS = 5;
const MOST_DELETION_MS = 2000;
const PATIENCE_MS = 600_000;
const SECRET = "the-benchmark's";

/** Checks and the list of workspaces go by the clock, and not by the size of the wiki. */
const isForSync = ({ route, query }: Call): boolean => !route.startsWith("workspaces") && !query.has("since");
const isSummary = ({ route }: Call): boolean => route.includes("/summaries");

export async function recorded({ isQuick }: Options): Promise<Report> {
  const pages = isQuick ? 200 : PAGES;
  const upstream = await startTiro({ wiki: wikiWithNotes(pages), latencyMs: 0, limit: 1e6 });
  const flags = ["--sync", "start", "--data", temporaryFolder()];
  return {
    setting:
      `A wiki has ${count(pages)} pages and ${count(upstream.wiki.notes.size)} notes, each with speakers and a summary. ` +
      "For all but the webhooks, the limit is lifted and calls are counted. The times are worked out from those counts, " +
      "at the shares of 600 calls a minute that the sync (a half) and old parts (a tenth) have.",
    rows: [...(await firstSync(upstream, flags)), await renewal(upstream, flags), await deletions(upstream, flags)],
  };
}

/** Leaves a mirror that is two hours old. */
async function firstSync(upstream: Upstream, flags: string[]): Promise<Row[]> {
  const notes = [...upstream.wiki.notes.keys()];
  const pagesOnly = startGateway(keyFor(upstream), ["--sync", "start", "--no-whole-notes", ...NO_BUDGET]);
  await untilSynced(pagesOnly);
  await pagesOnly.stop();
  const forPages = upstream.calls.splice(0).filter(isForSync).length;

  const gateway = startGateway({ ...keyFor(upstream), ...clockSetBack(2 * HOUR_MS) }, [...flags, ...NO_BUDGET]);
  await untilWithout(gateway, "SYNCING");
  await gateway.stop();
  const calls = upstream.calls.splice(0).filter(isForSync);
  const toWhole = calls.findLastIndex((call) => !isSummary(call)) + 1;
  const newest = new Set(notes.slice(-NEWEST));
  const toNewest = calls.findLastIndex((call) => isSummary(call) && newest.has(call.route.split("/")[1])) + 1;
  const newestMs = (toNewest - toWhole) * SYNC_CALL_MS;
  const most = forPages + notes.length + Math.ceil(notes.length / NOTES_IN_LISTING);
  return [
    {
      what: "Calls until pages and paragraphs are whole",
      measured: `${count(toWhole)}, or ${minutes(toWhole * SYNC_CALL_MS)}`,
      target: `At most ${count(most)}: the pages' alone, the list of notes and one a note`,
      isMet: toWhole <= most,
    },
    atMost("Calls for summaries", calls.filter(isSummary).length, 2 * notes.length),
    {
      what: `From then until the newest ${NEWEST} notes have theirs`,
      measured: `${toNewest - toWhole} calls, or ${seconds(newestMs)}`,
      target: "Within a minute",
      isMet: newestMs <= 60_000,
    },
  ];
}

/** Listings have a share of their own. */
async function renewal(upstream: Upstream, flags: string[]): Promise<Row> {
  const gateway = startGateway(keyFor(upstream), [...flags, ...NO_BUDGET]);
  await untilWithout(gateway, "OLD_PARTS");
  await gateway.stop();
  const calls = upstream.calls.splice(0).filter(({ route }) => /^(pages|graph|notes)\/./.test(route)).length;
  return {
    what: "Calls to read every page and note again",
    measured: `${count(calls)}, or ${minutes(calls * REFRESH_CALL_MS)}`,
    target: "Within `--max-age`, an hour",
    isMet: calls * REFRESH_CALL_MS <= HOUR_MS,
  };
}

async function deletions(upstream: Upstream, flags: string[]): Promise<Row> {
  const { wiki } = upstream;
  upstream.latencyMs = LATENCY_MS;
  const gateway = startGateway({ ...keyFor(upstream), TIRO_WEBHOOK_SECRET: SECRET }, flags);
  await untilSynced(gateway);
  const times: number[] = [];
  for (const { guid, noteId } of [...wiki.notes.values()].slice(0, DELETIONS)) {
    const isFound = async (): Promise<boolean> => {
      const { totalCount, nodes } = await passagesOf(gateway, `(text: "case${noteId}") { totalCount nodes { text } }`);
      return totalCount + nodes.length > 0;
    };
    if (!(await isFound())) throw new Error(`The note ${guid} was not found before it was deleted`);
    wiki.notes.delete(guid);
    for (const page of wiki.pages.values()) page.mentions = page.mentions.filter((one) => one.noteId !== noteId);
    const start = performance.now();
    await fetch(new URL("/webhooks/tiro", await gateway.url), {
      method: "POST",
      headers: { authorization: `Bearer ${SECRET}` },
      body: JSON.stringify({ type: "note.deleted", workspaceGuid: "ws_main", data: { resourceId: guid } }),
    });
    while (await isFound()) await sleep(20);
    times.push(performance.now() - start);
  }
  return {
    what: `From a webhook for a deleted note to a search without it, the slowest of ${DELETIONS}`,
    measured: millis(Math.max(...times)),
    target: `Within ${seconds(MOST_DELETION_MS)}`,
    isMet: Math.max(...times) <= MOST_DELETION_MS,
  };
}

interface Passages {
  totalCount: number;
  nodes: unknown[];
  caveats: { code: string }[];
}

async function passagesOf(gateway: Server, selection: string): Promise<Passages> {
  const query = select(`passages${selection}`).query.replace("workspace(", "workspace(partial: true, ");
  return (await gateway.data<{ workspace: { passages: Passages } }>({ query })).workspace.passages;
}

async function untilWithout(gateway: Server, caveat: string): Promise<void> {
  for (const deadline = performance.now() + PATIENCE_MS; performance.now() < deadline; await sleep(500)) {
    const { caveats } = await passagesOf(gateway, '(text: "zeppelin") { caveats { code } }');
    if (!caveats.some(({ code }) => code === caveat)) return;
  }
  throw new Error(`The caveat ${caveat} did not go`);
}

const minutes = (ms: number): string => `${(ms / 60_000).toFixed(1)} min`;
