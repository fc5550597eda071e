import type { Lanes } from "./limits/lanes.ts";
import { watchedBody } from "./watched-body.ts";

const LARGE_REPLY_BYTES: number = 2 ** 20;
const CHUNK_BYTES = 2 ** 16;

export function isLarge({ headers }: Response): boolean {
  return Number(headers.get("content-length")) > LARGE_REPLY_BYTES;
}

/** The same reply, sent a chunk at a time. It counts as unsent until it is read, or dropped for not being read. */
export async function inChunks(
  reply: Response,
  signal: AbortSignal,
  lanes: Lanes,
  patience: number,
): Promise<Response> {
  let bytes = Buffer.from(await reply.text());
  const sent = lanes.hold(bytes.length);
  const chunks = {
    next(): Uint8Array | undefined {
      // A copy, so that a chunk that waits in a socket keeps no more than itself.
      const chunk = Buffer.from(bytes.subarray(0, CHUNK_BYTES));
      bytes = bytes.subarray(CHUNK_BYTES);
      return chunk.length > 0 ? chunk : undefined;
    },
    release(): void {
      bytes = Buffer.alloc(0);
      sent();
    },
  };
  // If the reply is cut short, the end of the connection tells the caller so.
  const headers: [string, string][] = [...reply.headers, ["connection", "close"]];
  return new Response(watchedBody(chunks, signal, patience), { status: reply.status, headers });
}
