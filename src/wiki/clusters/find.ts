import { once } from "node:events";
import { Worker } from "node:worker_threads";
import type { Mirror } from "../../mirror/mirror.ts";
import { PACKAGE_ROOT } from "../../primitives/package-root.ts";
import { Turn } from "../../primitives/turn.ts";
import { Clustering } from "./clustering.ts";

/** The worker that was asked for last. One runs at a time, however many wikis are served. */
let lastWorker: Promise<unknown> = Promise.resolve();

interface Options {
  signal?: AbortSignal;
  /** May put off each turn of reading. */
  beforeTurn?: () => Promise<void>;
}

/** Works out a mirror's clusters in another thread. */
export async function findClusters(mirror: Mirror, options: Options = {}): Promise<Clustering> {
  const groups = lastWorker.then(() => partitionInWorker(mirror, options));
  lastWorker = groups.then(
    () => {},
    () => {},
  );
  return new Clustering(await groups);
}

async function partitionInWorker(mirror: Mirror, { signal, beforeTurn }: Options): Promise<string[][]> {
  signal?.throwIfAborted();
  const worker = startWorker();
  try {
    const [[groups]] = await Promise.all([once(worker, "message", { signal }), sendTies(mirror, worker, beforeTurn)]);
    return groups;
  } finally {
    await worker.terminate();
  }
}

/**
 * The worker cannot open a database in this thread's memory, so the graph is read here, in short turns. The worker weighs
 * one list while the next is read.
 */
async function sendTies(mirror: Mirror, worker: Worker, beforeTurn: Options["beforeTurn"]): Promise<void> {
  const turn = new Turn();
  await beforeTurn?.();
  // The messages carry no names, so this must be the order in which `weigh` asks for them.
  for (const list of ["pages", "links", "passages"] as const) {
    const batches: string[] = [];
    for (const batch of mirror.ties.batchesOf(list)) {
      batches.push(batch);
      if (!turn.isOver) continue;
      await turn.next();
      await beforeTurn?.();
    }
    worker.postMessage(batches);
  }
}

function startWorker(): Worker {
  // The host's own flags, such as --inspect or --input-type, are not meant for this thread.
  return import.meta.url.endsWith(".ts")
    ? new Worker(fromSource(), { execArgv: [], eval: true })
    : new Worker(new URL("dist/cluster-worker.js", PACKAGE_ROOT), { execArgv: [] });
}

/** A script that runs the worker unbuilt, as the tests do. Node 20 reads no TypeScript by itself. */
function fromSource(): string {
  const entry = JSON.stringify(new URL("src/wiki/clusters/worker.ts", PACKAGE_ROOT));
  return `require("node:module").createRequire(${entry})("tsx/cjs/api").require(${entry}, ${entry})`;
}
