import { once } from "node:events";
import { setImmediate } from "node:timers/promises";
import type { Mirror } from "../../mirror/mirror.ts";
import type { Items } from "../../mirror/ties.ts";
import { startWorker } from "../../primitives/worker.ts";
import { Clustering } from "./clustering.ts";

/** Each list as batches of JSON. */
export type Batches = Record<keyof Items, string[]>;

/** The worker that was asked for last. One runs at a time, however many wikis are served. */
let lastWorker: Promise<unknown> = Promise.resolve();

/** Works out a mirror's clusters in another thread. */
export async function findClusters(mirror: Mirror, signal?: AbortSignal): Promise<Clustering> {
  const batches = await readTies(mirror, signal);
  const groups = lastWorker.then(() => partitionInWorker(batches, signal));
  lastWorker = groups.then(
    () => {},
    () => {},
  );
  return new Clustering(await groups);
}

/** The worker cannot open a database in this thread's memory, so the graph is read here, a batch at a time. */
async function readTies(mirror: Mirror, signal?: AbortSignal): Promise<Batches> {
  const batches: Batches = { pages: [], links: [], passages: [] };
  const release = mirror.hold();
  try {
    for (const list of ["pages", "links", "passages"] as const) {
      for (const batch of mirror.ties.batchesOf(list)) {
        batches[list].push(batch);
        await setImmediate(undefined, { signal });
      }
    }
    return batches;
  } finally {
    release();
  }
}

async function partitionInWorker(batches: Batches, signal?: AbortSignal): Promise<string[][]> {
  signal?.throwIfAborted();
  const worker = startWorker("cluster-worker", { workerData: batches });
  try {
    const [groups] = await once(worker, "message", { signal });
    return groups;
  } finally {
    await worker.terminate();
  }
}
