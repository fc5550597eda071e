import { SpanKind, SpanStatusCode, trace } from "@opentelemetry/api";
import { tracer } from "../../../primitives/tracer.ts";
import type { Reply } from "./transport.ts";

/**
 * Makes a call in a span under its operation's. Background work has no operation, and is not traced. The span names the
 * route and never the URL, which may hold a caller's search.
 */
export function inCallSpan(route: string | undefined, host: string, call: () => Promise<Reply>): Promise<Reply> {
  if (!trace.getActiveSpan()?.isRecording()) return call();
  const attributes = { "http.request.method": "GET", "server.address": host, "url.template": route };
  return tracer().startActiveSpan(
    route ? `GET ${route}` : "GET",
    { kind: SpanKind.CLIENT, attributes },
    async (span) => {
      let status: number | undefined;
      try {
        const reply = await call();
        status = reply.status;
        return reply;
      } finally {
        if (status === undefined || status >= 400) span.setStatus({ code: SpanStatusCode.ERROR });
        span.setAttributes({ "http.response.status_code": status }).end();
      }
    },
  );
}
