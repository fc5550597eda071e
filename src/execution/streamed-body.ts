import type { Settings } from "../config/settings.ts";
import type { Maybe } from "../primitives/maybe.ts";

const MAX_SEND_TIMEOUT_SECONDS = 10;

/** How long a reply may wait for a caller that reads none of it. */
export function sendTimeoutMs({ timeoutSeconds }: Settings): number {
  return Math.min(timeoutSeconds, MAX_SEND_TIMEOUT_SECONDS) * 1000;
}

export interface Chunks {
  /** Undefined at the end. */
  next(): Maybe<Uint8Array | undefined>;
  /** Called once, however the body ends. */
  release(): void;
  /** The last chunk of a body that has timed out, in case its caller reads on. */
  timeoutChunk?: Uint8Array;
}

/** A body that is made as it is read, and that lets go of its source when the caller leaves or stops reading. */
export function streamedBody(chunks: Chunks, signal: AbortSignal, timeoutMs: number): ReadableStream<Uint8Array> {
  let source: Chunks | undefined = chunks;
  let controller: ReadableStreamDefaultController<Uint8Array>;
  let timer = setTimeout(timeOut, timeoutMs).unref();

  function release(): void {
    clearTimeout(timer);
    signal.removeEventListener("abort", close);
    source?.release();
    source = undefined;
  }

  function close(): void {
    if (source) controller.close();
    release();
  }

  function timeOut(): void {
    if (source?.timeoutChunk) controller.enqueue(source.timeoutChunk);
    close();
  }

  return new ReadableStream(
    {
      start(given): void {
        controller = given;
        if (signal.aborted) close();
        else signal.addEventListener("abort", close);
      },
      async pull(): Promise<void> {
        clearTimeout(timer);
        const chunk = await source?.next();
        if (!chunk || !source) return close();
        timer = setTimeout(timeOut, timeoutMs).unref();
        controller.enqueue(chunk);
      },
      cancel: release,
    },
    // With no queue, a pull means that the caller has taken all before it.
    { highWaterMark: 0 },
  );
}
