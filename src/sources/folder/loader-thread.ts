import { on } from "node:events";
import type { Worker } from "node:worker_threads";
import { StorageError } from "../../mirror/storage/database.ts";
import type { Loaded } from "./load/loader.ts";
import type { Command, Job, Report } from "./load/messages.ts";
import { keepSpare, takeWorker } from "./workers.ts";

export interface LoadHooks {
  onProgress(done: number, total: number): void;
  /** The worker writes once this resolves. */
  beforeWrite(): Promise<void>;
}

/** Loads one folder into one mirror, in a worker. */
export class LoaderThread {
  readonly #stop = new Int32Array(new SharedArrayBuffer(4));
  readonly #tooLarge: string[] = [];
  #worker: Worker | undefined;

  /** One at a time. A file that uses up the worker's memory is skipped, and a new worker loads the rest. */
  async load(job: Omit<Job, "stop" | "tooLarge">, hooks: LoadHooks): Promise<Loaded> {
    // A worker that has died has no id.
    if (!this.#worker || this.#worker.threadId < 0) this.#worker = takeWorker();
    const worker = this.#worker;
    let suspect: string | undefined;
    try {
      worker.ref();
      send(worker, { kind: "load", job: { ...job, stop: this.#stop, tooLarge: this.#tooLarge } });
      for await (const [report] of on(worker, "message", { close: ["exit"] }) as AsyncIterable<[Report]>) {
        if (report.kind === "loaded") return report.loaded;
        if (report.kind === "failed") throw report.fault ? new StorageError(report.fault) : withCode(report.cause);
        if (report.kind === "progress") hooks.onProgress(report.done, report.total);
        else if (report.kind === "hugeFile") suspect = report.stamp;
        else if (report.kind === "read") await hooks.beforeWrite().then(() => send(worker, { kind: "write" }));
      }
      throw withCode("its worker has stopped");
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "ERR_WORKER_OUT_OF_MEMORY") throw error;
    } finally {
      worker.unref();
    }
    await worker.terminate();
    if (suspect === undefined) throw withCode("it takes more memory than there is");
    this.#tooLarge.push(suspect);
    return this.load(job, hooks);
  }

  /** Makes a load that is under way fail soon. */
  stop(): void {
    Atomics.store(this.#stop, 0, 1);
  }

  /** Resolves once the worker has let go of its mirror. No load may be under way. */
  async release(): Promise<void> {
    const worker = this.#worker;
    this.#worker = undefined;
    if (!worker || worker.threadId < 0) return;
    worker.ref();
    send(worker, { kind: "close" });
    await new Promise((resolve) => {
      const end = (): void => resolve(worker.off("message", end).off("exit", end));
      worker.on("message", end).on("exit", end);
    });
    keepSpare(worker);
  }
}

function send(worker: Worker, command: Command): void {
  worker.postMessage(command);
}

function withCode(code: string): Error {
  return Object.assign(new Error(code), { code });
}
