import { setTimeout as sleep } from "node:timers/promises";
import type { Call, Upstream } from "../../test/support/upstream.ts";
import { seeded } from "../../test/support/wiki.ts";
import { temporaryFolder } from "../support/cleanup.ts";
import { CLIENTS, repeatFor } from "../support/clients.ts";
import { keyFor, startGateway } from "../support/programs.ts";
import { BUSY_PAGES, select, walk } from "../support/queries.ts";
import { atMost, count, memoryRow, type Options, type Report, type Row, seconds } from "../support/report.ts";
import type { Server } from "../support/server.ts";
import { untilSynced } from "../support/sync.ts";
import { count429s, PAGES, startTiro, untilQuiet } from "../support/upstream.ts";

const MOST_CALLS_A_PAGE = 1.25;
const MOST_RESTART_CALLS = 25;
const ROAMERS = 200;
const PAUSE_MS = 100;
const MENTIONS_IN_PAGE = 20;

/** Any call about one page or one note. The rest are checks and listings. */
const isRead = ({ route }: Call): boolean => /^(pages|notes)\/./.test(route);

export async function sync({ isQuick }: Options): Promise<Report> {
  const pages = isQuick ? 100 : PAGES;
  const upstream = await startTiro({ wiki: pages });
  upstream.wiki.mentionsInPage = MENTIONS_IN_PAGE;
  const flags = ["--sync", "start", "--data", temporaryFolder()];
  const gateway = startGateway(keyFor(upstream), flags);
  await gateway.url;

  const rows = [...(await syncBesideClients(gateway, upstream)), ...(await roam(gateway, upstream, isQuick ? 3 : 20))];
  rows.push(memoryRow(gateway.peakMegabytes));
  await gateway.stop();

  const before = upstream.calls.length;
  await startGateway(keyFor(upstream), flags).data(walk());
  await untilQuiet(upstream);
  const restart = "Calls from a restart to the first walk, background work included";
  return {
    setting:
      `A gateway syncs ${count(pages)} pages from nothing into \`--data\`, while ${CLIENTS} clients repeat the walk ` +
      `over ${BUSY_PAGES.length} pages, ${PAUSE_MS} ms apart. A page's reply holds up to ${MENTIONS_IN_PAGE} mentions.`,
    rows: [...rows, atMost(restart, upstream.calls.length - before, MOST_RESTART_CALLS)],
  };
}

async function syncBesideClients(gateway: Server, upstream: Upstream): Promise<Row[]> {
  const start = performance.now();
  let [queries, failures, isSynced] = [0, 0, false];
  const clients = Array.from({ length: CLIENTS }, async () => {
    for (; !isSynced; await sleep(PAUSE_MS))
      if ((await gateway.ask(walk(BUSY_PAGES[queries++ % BUSY_PAGES.length]))).errors) failures++;
  });
  await untilSynced(gateway).finally(() => {
    isSynced = true;
  });
  await Promise.all(clients);

  const calls = upstream.calls.filter(({ route }) => !route.startsWith("notes")).length;
  const perPage = calls / upstream.wiki.pages.size;
  return [
    { what: "Time to a whole mirror", measured: seconds(performance.now() - start) },
    {
      what: "Calls a page, the clients' and the checks included",
      measured: `${perPage.toFixed(2)}, ${count(calls)} in all`,
      target: `At most ${MOST_CALLS_A_PAGE}`,
      isMet: perPage <= MOST_CALLS_A_PAGE,
    },
    atMost("429s", count429s(upstream), 0),
    atMost(`Failures, in the clients' ${count(queries)} walks`, failures, 0),
  ];
}

async function roam(gateway: Server, upstream: Upstream, duration: number): Promise<Row[]> {
  const before = upstream.calls.length;
  const random = seeded(1);
  const anyPage = (): string => `p${random(upstream.wiki.pages.size)}`;
  let [turns, failures] = [0, 0];
  await repeatFor(duration, ROAMERS, async () => {
    const path = select(`path(from: "${anyPage()}", to: "${anyPage()}") { pages { name } }`);
    for (const operation of [walk(anyPage()), path]) if ((await gateway.ask(operation)).errors) failures++;
    turns++;
  });
  const what = `Then ${ROAMERS} clients ask for ${count(turns)} walks and paths from random pages, in ${duration} s`;
  return [
    atMost(`${what}: failures`, failures, 0),
    atMost("Their calls, other than checks and listings", upstream.calls.slice(before).filter(isRead).length, 0),
  ];
}
