import type { LargeResultSemaphore } from "./limits/semaphore.ts";
import { streamedBody } from "./streamed-body.ts";

const LARGE_REPLY_BYTES: number = 2 ** 20;
const CHUNK_BYTES = 2 ** 16;

const utf8 = new TextEncoder();

export function isLargeReply({ headers }: Response): boolean {
  return Number(headers.get("content-length")) > LARGE_REPLY_BYTES;
}

/** The same reply, sent a chunk at a time. It counts as unsent until it is read, or dropped for not being read. */
export async function inChunks(
  reply: Response,
  signal: AbortSignal,
  semaphore: LargeResultSemaphore,
  timeoutMs: number,
): Promise<Response> {
  let text = await reply.text();
  const sent = semaphore.addUnsent(Number(reply.headers.get("content-length")));
  const chunks = {
    next(): Uint8Array | undefined {
      // Each is encoded when it is asked for, so that the reply is never in memory twice.
      const chunk = new Uint8Array(CHUNK_BYTES);
      const { read, written } = utf8.encodeInto(text, chunk);
      text = text.slice(read);
      return written > 0 ? chunk.subarray(0, written) : undefined;
    },
    release(): void {
      text = "";
      sent();
    },
  };
  // If the reply is cut short, the end of the connection tells the caller so.
  const headers: [string, string][] = [...reply.headers, ["connection", "close"]];
  return new Response(streamedBody(chunks, signal, timeoutMs), { status: reply.status, headers });
}
