// The workers that load folders. Starting one takes longer than checking a small folder does, so spares are kept.
import type { Worker } from "node:worker_threads";
import { startWorker } from "../../primitives/worker.ts";

const SPARE_MS = 2000;
const spares = new Map<Worker, NodeJS.Timeout>();

export function takeWorker(): Worker {
  for (const [worker, timer] of spares) {
    clearTimeout(timer);
    spares.delete(worker);
    // A worker that has died has no id.
    if (worker.threadId >= 0) return worker;
  }
  // A load that is under way hears of an error itself. Between loads, the next one starts another worker.
  return startWorker("folder-worker").on("error", () => {});
}

/** Keeps a worker for a short while, in case a folder needs one. */
export function keepSpare(worker: Worker): void {
  worker.unref();
  spares.set(worker, setTimeout(() => spares.delete(worker) && worker.terminate(), SPARE_MS).unref());
}
