import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { runScript, startGateway } from "../support/programs.ts";
import type { Server } from "../support/server.ts";

export interface Run {
  /** From starting the process to its first answer. */
  loadMs: number;
  /** From each save to the first answer that shows it. */
  editsMs: number[];
  /** Over the load, the queries and the edits. */
  peakMegabytes: number;
  log: string;
}

const FIRST_QUERY = "pages(first: 20) { nodes { name mentionCount } }";
const WALK = `search(keyword: "ba", first: 5) { name }
  graph(limit: 20) { nodes { links(first: 10) { nodes { name } } mentions(first: 3) { nodes { text } } } }`;
const POLL_MS = 20;
const PATIENCE_MS = 300_000;

async function read<Data>(server: Server, selection: string): Promise<Data> {
  return (await server.data<{ workspace: Data }>({ query: `{ workspace { ${selection} } }` })).workspace;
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
    await read(server, FIRST_QUERY);
    const loadMs = performance.now() - start;
    await read(server, WALK);
    const editsMs: number[] = [];
    while (edit && editsMs.length < edits) {
      editsMs.push(await edit(server));
      await read(server, WALK);
    }
    return { loadMs, editsMs, peakMegabytes: server.peakMegabytes, log: server.log };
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
