import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { temporaryFolder } from "../support/cleanup.ts";
import { bundle, CLI, keyFor } from "../support/programs.ts";
import { count, median, type Options, type Report, type Row, times } from "../support/report.ts";
import type { Env } from "../support/server.ts";
import { startTiro } from "../support/upstream.ts";

const MOST_TIMES_BARE = 3;
const HELLO = { protocolVersion: "2025-06-18", capabilities: {}, clientInfo: { name: "bench", version: "1.0.0" } };

export async function startup({ isQuick }: Options): Promise<Report> {
  const rounds = isQuick ? 3 : 11;
  const program = await bundle("bare-mcp");
  const key = { ...keyFor(await startTiro()), XDG_CACHE_HOME: temporaryFolder() };
  const runs = { bare: [] as number[], sample: [] as number[], keyed: [] as number[] };
  for (let round = 0; round < rounds; round++) {
    runs.bare.push(await timeToTools([program]));
    runs.sample.push(await timeToTools([CLI, "mcp"]));
    runs.keyed.push(await timeToTools([CLI, "mcp"], key));
  }

  const bare = median(runs.bare);
  const row = (what: string, ms: number): Row => ({
    what,
    measured: `${count(ms)} ms, ${times(ms / bare)}`,
    target: `At most ${MOST_TIMES_BARE} times`,
    isMet: ms <= MOST_TIMES_BARE * bare,
  });
  return {
    setting: `From starting the process to its \`tools/list\` answer. Medians of ${rounds} runs, in turn.`,
    rows: [
      { what: "A bare SDK server with one tool, bundled the same way", measured: `${count(bare)} ms` },
      row("`tiro-graph mcp`, on the sample", median(runs.sample)),
      row("`tiro-graph mcp`, with a key", median(runs.keyed)),
    ],
  };
}

/** Speaks the protocol by hand, so that no client's own work is in the time. */
async function timeToTools(args: string[], env: Env = {}): Promise<number> {
  const start = performance.now();
  const child = spawn(process.execPath, args, { env, stdio: ["pipe", "pipe", "ignore"] });
  const exit = once(child, "close");
  const send = (message: object): boolean => child.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`);
  try {
    send({ id: "hello", method: "initialize", params: HELLO });
    for await (const line of createInterface({ input: child.stdout })) {
      const { id, result, error }: { id?: string; result?: { tools?: unknown[] }; error?: unknown } = JSON.parse(line);
      if (error) throw new Error(`${args.join(" ")} answered ${line}`);
      if (result?.tools) return performance.now() - start;
      if (id !== "hello") continue;
      send({ method: "notifications/initialized" });
      send({ id: "tools", method: "tools/list" });
    }
    throw new Error(`${args.join(" ")} ended before it listed its tools`);
  } finally {
    child.kill();
    await exit;
  }
}
