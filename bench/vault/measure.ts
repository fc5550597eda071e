import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { measureTimes } from "../support/latency.ts";
import { runScript, startGateway } from "../support/programs.ts";
import type { Server } from "../support/server.ts";

export interface Run {
  /** From starting the process to its first answer. */
  loadMs: number;
  /** From each save to the first answer that shows it. */
  editsMs: number[];
  /** Over the load, the queries and the edits. */
  peakMegabytes: number;
  /** The longest that `/health` took meanwhile, until the first answer. */
  healthMs: number;
  log: string;
}

const FIRST_QUERY = "pages(first: 20) { nodes { name mentionCount } }";
const WALK = `search(keyword: "ba", first: 5) { name }
  graph(limit: 20) { nodes { links(first: 10) { nodes { name } } mentions(first: 3) { nodes { text } } } }`;
const POLL_MS = 20;
const HEALTH_MS = 100;
const PATIENCE_MS = 300_000;

async function read<Data>(server: Server, selection: string): Promise<Data> {
  return (await server.data<{ workspace: Data }>({ query: `{ workspace { ${selection} } }` })).workspace;
}

/** The first request is not counted, since it waits for the server's own start. */
async function longestHealthWait(server: Server, until: Promise<unknown>): Promise<number> {
  const url = new URL("/health", await server.url);
  const waits: number[] = [];
  for (let isDone = false; !isDone; ) {
    const start = performance.now();
    await (await fetch(url)).text();
    waits.push(performance.now() - start);
    isDone = await Promise.race([until.then(() => true), sleep(HEALTH_MS, false)]);
  }
  return Math.max(0, ...waits.slice(1));
}

/** How long a warm query takes that walks the sample. Each has a variable of its own, so no reply comes from the cache. */
export async function timeWarmWalk(): Promise<number> {
  const server = startGateway();
  const query = `query ($first: Int, $since: DateTime) { workspace { page(name: "Pricing") {
    links(first: $first) { nodes { name mentions(first: 3, since: $since) { nodes { text } } } } } } }`;
  const walk = (round: number): unknown =>
    server.data({ query, variables: { first: 20, since: new Date(round).toISOString() } });
  const ms = await measureTimes({ walk }, 500);
  await server.stop();
  return ms.walk;
}

export function timeBareParse(dir: string): number {
  return Number(runScript("vault/bare-parse.ts", dir));
}

/** Serves `dir`, or else the sample, and edits one of the folder's notes `edits` times, with queries in between. */
export async function serve(dir?: string, edits = 0, flags: string[] = []): Promise<Run> {
  const edit = dir === undefined || edits === 0 ? undefined : editorOf(dir);
  const start = performance.now();
  const server = startGateway({}, dir ? ["--notes", dir, ...flags] : []);
  try {
    const healthMs = await longestHealthWait(server, read(server, FIRST_QUERY));

    const loadMs = performance.now() - start;
    await read(server, WALK);
    const editsMs: number[] = [];
    while (edit && editsMs.length < edits) {
      editsMs.push(await edit(server));
      await read(server, WALK);
    }
    return { loadMs, healthMs, editsMs, peakMegabytes: server.peakMegabytes, log: server.log };
  } finally {
    await server.stop();
  }
}

/** Puts a note in `dir`, and returns a function that saves it with a new description and times that to its showing. */
export function editorOf(dir: string): (server: Server) => Promise<number> {
  let take = 0;
  const save = (): void => writeFileSync(join(dir, "Edited.md"), `Take ${take}.`);
  save();
  return async (server) => {
    take++;
    const start = performance.now();
    save();
    while (performance.now() - start < PATIENCE_MS) {
      const { page } = await read<{ page: { description: string } }>(server, 'page(name: "Edited") { description }');
      if (page.description === `Take ${take}.`) return performance.now() - start;
      await sleep(POLL_MS);
    }
    throw new Error("The edit never showed");
  };
}
