import { once } from "node:events";
import { Worker } from "node:worker_threads";
import type { Mirror } from "../../mirror/mirror.ts";
import type { PackedTies } from "../../mirror/ties.ts";
import { PACKAGE_ROOT } from "../../primitives/package-root.ts";
import { Turn } from "../../primitives/turn.ts";
import { Clustering } from "./clustering.ts";

/** The worker that was asked for last. One runs at a time, however many wikis are served. */
let lastWorker: Promise<unknown> = Promise.resolve();

/**
 * Works out a mirror's clusters in another thread. That thread cannot open a database in this one's memory, so the
 * graph is read here, in short turns. `beforeTurn` may put each of them off.
 */
export async function findClusters(
  mirror: Mirror,
  { signal, beforeTurn }: { signal?: AbortSignal; beforeTurn?: () => Promise<void> } = {},
): Promise<Clustering> {
  const turn = new Turn();
  const ties: PackedTies = { pages: [], links: [], passages: [] };
  await beforeTurn?.();
  for (const list of ["pages", "links", "passages"] as const) {
    for (const batch of mirror.ties.batchesOf(list)) {
      ties[list].push(batch);
      if (!turn.isOver) continue;
      await turn.next();
      await beforeTurn?.();
    }
  }

  const groups = lastWorker.then(() => partitionInWorker(ties, signal));
  lastWorker = groups.then(
    () => {},
    () => {},
  );
  return new Clustering(await groups);
}

async function partitionInWorker(workerData: PackedTies, signal: AbortSignal | undefined): Promise<string[][]> {
  signal?.throwIfAborted();
  // The host's own flags, such as --inspect or --input-type, are not meant for this thread.
  const options = { workerData, execArgv: [] };
  const worker = import.meta.url.endsWith(".ts")
    ? new Worker(fromSource(), { ...options, eval: true })
    : new Worker(new URL("dist/cluster-worker.js", PACKAGE_ROOT), options);
  try {
    return (await once(worker, "message", { signal }))[0];
  } finally {
    await worker.terminate();
  }
}

/** A script that runs the worker unbuilt, as the tests do. Node 20 reads no TypeScript by itself. */
function fromSource(): string {
  const entry = JSON.stringify(new URL("src/wiki/clusters/worker.ts", PACKAGE_ROOT));
  return `require("node:module").createRequire(${entry})("tsx/cjs/api").require(${entry}, ${entry})`;
}
