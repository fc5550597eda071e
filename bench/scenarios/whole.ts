import { setTimeout as sleep } from "node:timers/promises";
import { temporaryFolder } from "../support/cleanup.ts";
import { keyFor, NO_BUDGET, runScript, startGateway } from "../support/programs.ts";
import { variedWalk } from "../support/queries.ts";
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
import { writeFolder } from "../whole/folder.ts";

const FACTOR = 10;
const MOST_WALKS = 20;
const MOST_GRAPHOLOGY_TIMES = 2;
const MOST_EXPORT_MEGABYTES = 100;
const SAMPLES = 200;
const TIRO_PAGES = 500;

interface Mirrored {
  dataDir: string;
  flags: string[];
}

export async function whole({ isQuick }: Options): Promise<Report> {
  const pages = isQuick ? 4000 : 20_000;
  const [small, large] = [await mirror(pages / FACTOR), await mirror(pages)];
  const rows = await clusterRows(large, isQuick ? 1 : 5);
  const server = startGateway({}, large.flags);
  const walkMs = await medianMs(await walkerOn(server));
  const servingMegabytes = server.peakMegabytes;
  await findClusters(server);
  rows.push(...(await overviewRows(server, walkMs)));
  await server.stop();
  rows.push(await callsRow(), ...exportRows(await exportOf(small), await exportOf(large), servingMegabytes));
  const setting = `A folder of ${count(pages)} pages with about 10 mentions each, already mirrored in a data folder.`;
  return { setting, rows };
}

/** A folder fills the same tables as Tiro does, in a small part of the time. */
async function mirror(pages: number): Promise<Mirrored> {
  const [dir, dataDir] = [temporaryFolder(), temporaryFolder()];
  writeFolder(dir, pages);
  const flags = ["--notes", dir, "--data", dataDir];
  await runCommand(["sync", ...flags]);
  return { dataDir, flags };
}

/** Each round has a new gateway, and a new process for graphology, so that both start cold. */
async function clusterRows({ flags, dataDir }: Mirrored, rounds: number): Promise<Row[]> {
  const runs: { ms: number; own: ReturnType<typeof timeGraphology> }[] = [];
  const walks: number[] = [];
  while (runs.length < rounds) {
    const server = startGateway({}, flags);
    const walk = await walkerOn(server);
    await medianMs(walk);
    let ms: number | undefined;
    const clusters = timed(() => findClusters(server)).then((taken) => (ms = taken));
    // A walk every 50 ms or so shows a stall, and leaves the worker its core.
    for (; ms === undefined; await Promise.race([clusters, sleep(50)])) walks.push(await timed(walk));
    await server.stop();
    runs.push({ ms, own: timeGraphology(dataDir) });
  }
  const [ms, ownMs] = [median(runs.map((run) => run.ms)), median(runs.map((run) => run.own.ms))];
  const slowest = Math.max(...walks);
  return [
    {
      what: `Clusters from nothing, over ${count(runs[0]?.own.ties ?? 0)} ties; the median of ${rounds}`,
      measured: `${seconds(ms)}, ${times(ms / ownMs)} graphology's own (${seconds(ownMs)})`,
      target: `At most ${MOST_GRAPHOLOGY_TIMES} times`,
      isMet: ms <= MOST_GRAPHOLOGY_TIMES * ownMs,
    },
    {
      what: "Walks answered meanwhile",
      measured: `${count(walks.length)}, the slowest in ${count(slowest)} ms`,
      target: "None waits for a quarter of that time",
      isMet: slowest < ms / 4,
    },
  ];
}

function timeGraphology(dataDir: string): { ms: number; ties: number } {
  return JSON.parse(runScript("whole/graphology.ts", dataDir));
}

function findClusters(server: Server): Promise<unknown> {
  return server.data({ query: "{ workspace { clusters { name size } } }" });
}

async function walkerOn(server: Server): Promise<() => Promise<unknown>> {
  const { workspace } = await server.data<{ workspace: { guid: string; page: { guid: string } } }>({
    query: '{ workspace { guid page(name: "p10") { guid } } }',
  });
  return () => {
    const { query, variables } = variedWalk();
    return server.data({
      query: query.replace("ws_main", workspace.guid),
      variables: { ...variables, guid: workspace.page.guid },
    });
  };
}

/** Tells whether the answer was of the whole wiki. */
async function overview(server: Server): Promise<boolean> {
  const response = await fetch(new URL("mcp", await server.url), {
    method: "POST",
    headers: { "content-type": "application/json", accept: "application/json, text/event-stream" },
    body: JSON.stringify({ jsonrpc: "2.0", id: 1, method: "tools/call", params: { name: "get_wiki_overview" } }),
  });
  const body = await response.text();
  if (!body.includes('"structuredContent"')) throw new Error(`The overview failed: ${body}`);
  return body.includes('"isComplete":true');
}

async function overviewRows(server: Server, walkMs: number): Promise<Row[]> {
  const firstMs = await timed(() => overview(server));
  const ms = await medianMs(() => overview(server));
  return [
    { what: "The overview tool, first asked once there are clusters", measured: `${count(firstMs)} ms` },
    {
      what: "The overview tool, asked again",
      measured: `${ms.toFixed(1)} ms, ${times(ms / walkMs)} a warm walk (${walkMs.toFixed(1)} ms)`,
      target: `At most ${MOST_WALKS} times`,
      isMet: ms <= MOST_WALKS * walkMs,
    },
  ];
}

async function callsRow(): Promise<Row> {
  const upstream = await startTiro({ wiki: TIRO_PAGES, latencyMs: 0, limit: 1e6 });
  // No check for changes falls due, so any call would be the overview's own.
  const server = startGateway(keyFor(upstream), [...NO_BUDGET, "--fresh", "120"]);
  while (!(await overview(server))) await sleep(100);
  upstream.takeRoutes();
  await medianMs(() => overview(server));
  await server.stop();
  return atMost(`Its upstream calls, on a synced Tiro wiki of ${TIRO_PAGES} pages`, upstream.takeRoutes().length, 0);
}

function exportOf({ flags }: Mirrored): Promise<Finished> {
  return runCommand(["export", "--format", "graphml", ...flags]);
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
