// The gateway's one handler, in the two forms that other servers mount.
import { randomUUID } from "node:crypto";
import type { IncomingMessage, ServerResponse } from "node:http";
import { Readable } from "node:stream";
import { Response as LightResponse } from "@whatwg-node/fetch";
import { createServerAdapter } from "@whatwg-node/server";
import type { Gateway } from "../config/options.ts";
import { masked } from "../execution/use-masked-errors.ts";
import type { Log } from "../primitives/log.ts";

/** Yoga answers with a lighter class of its own, and frameworks check for the platform's. */
export function forFetch(answer: Gateway["fetch"]): Gateway["fetch"] {
  return async (request) => {
    const response = await answer(request);
    if (!(response instanceof LightResponse)) return response;
    const init = { status: response.status, headers: [...response.headers] };
    if (response.headers.has("content-length")) return new Response(await response.arrayBuffer(), init);
    // With no length it may be a stream, which must be passed on as it comes.
    const chunks =
      response.body && Readable.from(response.body as unknown as AsyncIterable<Uint8Array>, { objectMode: false });
    return new Response(chunks && (Readable.toWeb(chunks) as ReadableStream), init);
  };
}

export function forNode(answer: Gateway["fetch"], log: Log): Gateway["handleNode"] {
  const adapter = createServerAdapter((request: Request) => answer(request));
  return async (request: IncomingMessage, response: ServerResponse) => {
    const { method } = request;
    const headers = { ...request.headers };
    let body: string | Readable | undefined;
    if (request.readableEnded) {
      const text = textOfParsed(request);
      const wasSent = Number(headers["content-length"]) > 0 || "transfer-encoding" in headers;
      if (text === undefined && wasSent) return reportLostBody(response, log);
      // Given an empty text, the adapter would wait on the stream that has ended.
      body = text || Readable.from([]);
      for (const name of ["content-length", "content-encoding"]) delete headers[name];
    }
    // Given the request itself, the adapter would rebuild the URL from Express's `query`, and drop a parsed body.
    const wrapper = { raw: request, method, headers, body };
    await adapter.requestListener(wrapper as unknown as IncomingMessage, response);
  };
}

function reportLostBody(response: ServerResponse, log: Log): void {
  const requestId = randomUUID();
  log.error(
    { requestId },
    "A parser read the request's body before handleNode could; turn it off for the gateway's path",
  );
  response.writeHead(500, { "content-type": "application/json", "x-request-id": requestId });
  response.end(JSON.stringify({ errors: [masked(requestId)] }));
}

/** What a body parser, such as `express.json()`, has read and left on the request. */
function textOfParsed({ body, headers }: IncomingMessage & { body?: unknown }): string | undefined {
  if (body === undefined || typeof body === "string") return body;
  if (Buffer.isBuffer(body)) return body.toString();
  const isForm = headers["content-type"]?.startsWith("application/x-www-form-urlencoded");
  return isForm ? String(new URLSearchParams(body as Record<string, string>)) : JSON.stringify(body);
}
