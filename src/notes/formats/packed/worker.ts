// A thread's entry point. It reads one Word file or PDF at a time.
import { type MessagePort, parentPort } from "node:worker_threads";
import { LIMITS, LimitError } from "../../limits.ts";
import { FileError } from "../../problem.ts";
import type { Reading } from "../readers.ts";
import { type Answer, type PackedFile, STREAM_TOO_LARGE } from "./messages.ts";

const port = parentPort as MessagePort;
port.on("message", async (file: PackedFile) => port.postMessage(await answerTo(file)));

async function answerTo({ format, bytes }: PackedFile): Promise<Answer> {
  try {
    if (format === "word") return { reading: await (await import("../word.ts")).readWord(bytes) };
    const { readPdf } = await import("../pdf/read.ts");
    return { reading: await withBoundedBuffers(() => readPdf(bytes)) };
  } catch (error) {
    if (error instanceof LimitError) return { skipped: { kind: "size", message: error.message } };
    if (error instanceof FileError) return { skipped: { kind: error.kind, message: error.message } };
    throw error;
  }
}

/**
 * pdf.js unpacks a stream into an ever larger `Uint8Array`. It has no setting to bound that, and a thread's limit on memory
 * does not count such buffers. It would also catch an error and read on, so asking for too large a one ends this thread.
 */
async function withBoundedBuffers(read: () => Promise<Reading>): Promise<Reading> {
  const original = Uint8Array;
  globalThis.Uint8Array = new Proxy(original, {
    construct(target, args) {
      if (typeof args[0] === "number" && args[0] > LIMITS.pdfStreamBytes) process.exit(STREAM_TOO_LARGE);
      return Reflect.construct(target, args);
    },
  });
  try {
    return await read();
  } finally {
    globalThis.Uint8Array = original;
  }
}
