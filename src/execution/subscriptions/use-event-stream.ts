import { isAsyncIterable, type Plugin } from "graphql-yoga";
import { streamedBody } from "../streamed-body.ts";

const DROPPED = "The subscription was dropped, since its events were not read. Subscribe again.";

/** Has Yoga write its server-sent events into a body that ends when the listener leaves or stops reading. */
export function useEventStream(sendTimeoutMs: number): Plugin {
  const errors = [
    { message: DROPPED, extensions: { code: "QUERY_TOO_COSTLY", limit: "time", max: sendTimeoutMs / 1000 } },
  ];
  const timeoutChunk = Buffer.from(`event: next\ndata: ${JSON.stringify({ errors })}\n\nevent: complete\ndata:\n\n`);

  return {
    onResultProcess({ request, result, resultProcessor, setResultProcessor }): void {
      if (!isAsyncIterable(result)) return;
      // Yoga answers 406, and would leave the subscription open.
      if (!resultProcessor) return void result[Symbol.asyncIterator]().return?.();
      setResultProcessor(async (results, fetchAPI, mediaType) => {
        // Yoga's stand-in for a stream cannot be cancelled while it waits for an event.
        const { body, status, headers } = await resultProcessor(
          results,
          { ...fetchAPI, ReadableStream, Response },
          mediaType,
        );
        const reader = (body as ReadableStream<Uint8Array>).getReader();
        const chunks = {
          next: async () => (await reader.read()).value,
          release: () => void reader.cancel().catch(() => {}),
          timeoutChunk,
        };
        // Or nginx would hold the events back until its buffer is full.
        headers.set("x-accel-buffering", "no");
        return new Response(streamedBody(chunks, request.signal, sendTimeoutMs), { status, headers });
      }, "text/event-stream");
    },
  };
}
