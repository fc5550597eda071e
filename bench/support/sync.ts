import { setTimeout as sleep } from "node:timers/promises";
import { select } from "./queries.ts";
import type { Server } from "./server.ts";

const POLL_MS = 250;
const PATIENCE_MS = 20 * 60_000;

/** Waits for a gateway that runs with `--sync start` to hold the whole wiki. */
export async function untilSynced(gateway: Server): Promise<void> {
  type Data = { workspace: { sync: { isComplete: boolean; pagesDone: number } } };
  const deadline = performance.now() + PATIENCE_MS;
  for (; ; await sleep(POLL_MS)) {
    const { sync } = (await gateway.data<Data>(select("sync { isComplete pagesDone }"))).workspace;
    if (sync.isComplete) return;
    if (performance.now() > deadline) throw new Error(`The sync stopped at ${sync.pagesDone} pages`);
  }
}
