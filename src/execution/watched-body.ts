import type { Settings } from "../config/settings.ts";
import type { Maybe } from "../primitives/maybe.ts";

const MOST_PATIENCE_SECONDS = 10;

/** For how long a caller may read nothing of what is waiting for it. */
export function patienceMs({ timeoutSeconds }: Settings): number {
  return Math.min(timeoutSeconds, MOST_PATIENCE_SECONDS) * 1000;
}

export interface Chunks {
  /** Undefined at the end. */
  next(): Maybe<Uint8Array | undefined>;
  /** Called once, however the body ends. */
  release(): void;
  /** What a caller that was dropped finds last, should it read on. */
  farewell?: Uint8Array;
}

/** A body that is made as it is read, and that lets go of its source when the caller leaves or stops reading. */
export function watchedBody(chunks: Chunks, signal: AbortSignal, patience: number): ReadableStream<Uint8Array> {
  let source: Chunks | undefined = chunks;
  let controller: ReadableStreamDefaultController<Uint8Array>;
  let timer = setTimeout(drop, patience).unref();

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

  function drop(): void {
    if (source?.farewell) controller.enqueue(source.farewell);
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
        timer = setTimeout(drop, patience).unref();
        controller.enqueue(chunk);
      },
      cancel: release,
    },
    // With no queue, a pull means that the caller has taken all before it.
    { highWaterMark: 0 },
  );
}
