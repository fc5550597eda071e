import { SpanKind, SpanStatusCode, trace } from "@opentelemetry/api";
import { tracer } from "../../../primitives/tracer.ts";
import type { Reply } from "./transport.ts";

/**
 * Makes a call in a span under its operation's. The span names the route and never the URL, which may hold a caller's
 * search. A call with no route is not traced.
 */
export function inCallSpan(route: string | undefined, host: string, call: () => Promise<Reply>): Promise<Reply> {
  if (!route || !trace.getActiveSpan()?.isRecording()) return call();
  const attributes = { "http.request.method": "GET", "server.address": host, "url.template": route };
  return tracer().startActiveSpan(`GET ${route}`, { kind: SpanKind.CLIENT, attributes }, async (span) => {
    let status: number | undefined;
    try {
      const reply = await call();
      status = reply.status;
      return reply;
    } finally {
      if (status === undefined || status >= 400) span.setStatus({ code: SpanStatusCode.ERROR });
      span.setAttributes({ "http.response.status_code": status }).end();
    }
  });
}
