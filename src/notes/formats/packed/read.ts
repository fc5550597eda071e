// Word files and PDFs are compressed, so a small one can take any time or memory. They are read in a thread that can be ended.
import type { Worker } from "node:worker_threads";
import { startWorker } from "../../../primitives/worker.ts";
import { LIMITS, LimitError } from "../../limits.ts";
import { FileError } from "../../problem.ts";
import type { Reading } from "../readers.ts";
import { type Answer, type PackedFile, STREAM_TOO_LARGE } from "./messages.ts";

/** A worker is kept this long for the next file. */
const IDLE_MS = 10_000;

let spare: { worker: Worker; expiry: NodeJS.Timeout } | undefined;

/** Throws a `FileError` or a `LimitError` for a file that is to be skipped. */
export async function readPacked(file: PackedFile): Promise<Reading> {
  const worker = takeWorker();
  const answer = await ask(worker, file).catch(async (error: unknown) => {
    await worker.terminate();
    throw error;
  });
  keepSpare(worker);
  if ("skipped" in answer) throw new FileError(answer.skipped.kind, answer.skipped.message);
  return answer.reading;
}

function ask(worker: Worker, file: PackedFile): Promise<Answer> {
  let deadline: NodeJS.Timeout;
  return new Promise<Answer>((resolve, reject) => {
    const skip = (cause: string): void => reject(new LimitError(cause));
    deadline = setTimeout(
      skip,
      1000 * LIMITS.seconds,
      `reading it takes more than ${LIMITS.seconds} seconds; split it`,
    );
    worker.on("message", resolve);
    worker.on("error", (error: NodeJS.ErrnoException) => {
      if (error.code === "ERR_WORKER_OUT_OF_MEMORY") skip("reading it takes more memory than there is; split it");
      else reject(error);
    });
    worker.on("exit", (code) => {
      if (code === STREAM_TOO_LARGE)
        skip(`a part of it is larger than ${LIMITS.pdfStreamBytes / 2 ** 20} MB once unzipped`);
      else reject(new Error("its reader has stopped"));
    });
    worker.postMessage(file);
  }).finally(() => {
    clearTimeout(deadline);
    // A worker's error with no listener would end this thread too.
    for (const event of ["message", "error", "exit"]) worker.removeAllListeners(event);
    worker.on("error", () => {});
  });
}

function takeWorker(): Worker {
  const { worker, expiry } = spare ?? {};
  spare = undefined;
  clearTimeout(expiry);
  // A worker that has ended has no id.
  if (worker && worker.threadId >= 0) return worker;
  return startWorker("packed-worker", { resourceLimits: { maxOldGenerationSizeMb: LIMITS.heapMegabytes } });
}

function keepSpare(worker: Worker): void {
  worker.unref();
  const end = (): void => {
    if (spare?.worker === worker) spare = undefined;
    void worker.terminate();
  };
  spare = { worker, expiry: setTimeout(end, IDLE_MS).unref() };
}
