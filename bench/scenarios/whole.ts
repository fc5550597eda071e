import { setTimeout as sleep } from "node:timers/promises";
import type { Upstream } from "../../test/support/upstream.ts";
import { generateWiki, seeded } from "../../test/support/wiki.ts";
import { temporaryFolder } from "../support/cleanup.ts";
import { keyFor, NO_BUDGET, startGateway } from "../support/programs.ts";
import { select, variedWalk } from "../support/queries.ts";
import {
  atMost,
  count,
  median,
  megabytes,
  type Options,
  type Report,
  type Row,
  seconds,
  times,
} from "../support/report.ts";
import type { Server } from "../support/server.ts";
import { startTiro } from "../support/upstream.ts";
import { type Finished, runCommand } from "../whole/command.ts";
import { timeGraphology } from "../whole/graphology.ts";

const FACTOR = 10;
const MOST_WALKS = 20;
const MOST_GRAPHOLOGY_TIMES = 2;
const MOST_EXPORT_MEGABYTES = 100;
const SAMPLES = 200;

interface Mirrored {
  upstream: Upstream;
  flags: string[];
}

export async function whole({ isQuick }: Options): Promise<Report> {
  const pages = isQuick ? 4000 : 20_000;
  const [small, large] = [await mirror(pages / FACTOR), await mirror(pages)];
  // No check for changes falls due, so any call would be the measured request's own.
  const server = startGateway(keyFor(large.upstream), [...large.flags, "--fresh", "120"]);
  while ((await server.ask(select("stats { pageCount }"))).errors?.[0]?.extensions?.code === "WIKI_SYNCING");
  const walkMs = await medianMs(() => server.data(variedWalk()));
  const servingMegabytes = server.peakMegabytes;

  const rows = [
    ...(await clusterRows(server, large.upstream)),
    ...(await overviewRows(server, large.upstream, walkMs)),
  ];
  await server.stop();
  rows.push(...exportRows(await exportOf(small), await exportOf(large), servingMegabytes));
  const setting = `${count(pages)} pages with their mentions, synced into a data folder from an upstream with no latency or limit.`;
  return { setting, rows };
}

/** The generated wiki's mentions share no passage, so each page also gets about three that do. */
async function mirror(pages: number): Promise<Mirrored> {
  const [wiki, random] = [generateWiki(pages), seeded(pages)];
  for (let note = 0; note < pages / 5; note++) {
    const topic = random(pages - 50);
    const paragraphs = Array.from({ length: 5 }, (): [string, ...string[]] => [
      "These came up together.",
      ...new Set([1, 2, 3].map(() => `p${topic + random(50)}`)),
    ]);
    wiki.note(pages + 1 + note, Date.parse("2025-11-01"), paragraphs);
  }
  const upstream = await startTiro({ wiki, latencyMs: 0, limit: 1e6 });
  const flags = [...NO_BUDGET, "--no-whole-notes", "--data", temporaryFolder()];
  await runCommand(["sync", ...flags], keyFor(upstream));
  return { upstream, flags };
}

async function clusterRows(server: Server, { wiki }: Upstream): Promise<Row[]> {
  let ms: number | undefined;
  const clusters = timed(() => server.data(select("clusters { name size }"))).then((taken) => (ms = taken));
  const walks: number[] = [];
  // A walk every 20 ms or so shows a stall, and leaves the worker its core.
  for (; ms === undefined; await Promise.race([clusters, sleep(20)]))
    walks.push(await timed(() => server.data(variedWalk())));
  const own = timeGraphology(wiki);
  const slowest = Math.max(...walks);
  return [
    {
      what: `Clusters from nothing, over ${count(own.ties)} ties`,
      measured: `${seconds(ms)}, ${times(ms / own.ms)} graphology's own (${seconds(own.ms)})`,
      target: `At most ${MOST_GRAPHOLOGY_TIMES} times`,
      isMet: ms <= MOST_GRAPHOLOGY_TIMES * own.ms,
    },
    {
      what: "Walks answered meanwhile",
      measured: `${count(walks.length)}, the slowest in ${count(slowest)} ms`,
      target: "None waits for a quarter of that time",
      isMet: slowest < ms / 4,
    },
  ];
}

async function overviewRows(server: Server, upstream: Upstream, walkMs: number): Promise<Row[]> {
  const url = new URL("mcp", await server.url);
  async function overview(): Promise<void> {
    const response = await fetch(url, {
      method: "POST",
      headers: { "content-type": "application/json", accept: "application/json, text/event-stream" },
      body: JSON.stringify({ jsonrpc: "2.0", id: 1, method: "tools/call", params: { name: "get_wiki_overview" } }),
    });
    const body = await response.text();
    if (!body.includes('"isComplete":true')) throw new Error(`The overview failed: ${body}`);
  }
  upstream.takeRoutes();
  const firstMs = await timed(overview);
  const ms = await medianMs(overview);
  return [
    { what: "The overview tool, first asked once there are clusters", measured: `${count(firstMs)} ms` },
    {
      what: "The overview tool, asked again",
      measured: `${ms.toFixed(1)} ms, ${times(ms / walkMs)} a warm walk (${walkMs.toFixed(1)} ms)`,
      target: `At most ${MOST_WALKS} times`,
      isMet: ms <= MOST_WALKS * walkMs,
    },
    atMost("Its upstream calls", upstream.takeRoutes().length, 0),
  ];
}

function exportOf({ upstream, flags }: Mirrored): Promise<Finished> {
  return runCommand(["export", "--format", "graphml", ...flags], keyFor(upstream));
}

function exportRows(small: Finished, large: Finished, servingMegabytes: number): Row[] {
  return [
    {
      what: `Export of ${megabytes(large.bytes / 2 ** 20)} of GraphML, from launch to exit`,
      measured: `${seconds(large.ms)}, ${times(large.ms / small.ms)} that of a tenth of the pages`,
      target: `At most ${FACTOR} times`,
      isMet: large.ms <= FACTOR * small.ms,
    },
    {
      what: "Its peak memory",
      measured: `${megabytes(large.peakMegabytes)}, against ${megabytes(servingMegabytes)} for serving walks`,
      target: `At most ${MOST_EXPORT_MEGABYTES} MB more`,
      isMet: large.peakMegabytes - servingMegabytes <= MOST_EXPORT_MEGABYTES,
    },
  ];
}

async function timed(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

async function medianMs(work: () => Promise<unknown>): Promise<number> {
  const samples: number[] = [];
  while (samples.length < SAMPLES) samples.push(await timed(work));
  return median(samples);
}
