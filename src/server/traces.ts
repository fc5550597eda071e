import {
  context,
  createContextKey,
  propagation,
  type Span,
  SpanKind,
  SpanStatusCode,
  type TextMapGetter,
  trace,
} from "@opentelemetry/api";
import type { RequestContext } from "../execution/context.ts";
import type { Report } from "../execution/observer.ts";
import { tracer } from "../primitives/tracer.ts";

/** The active span may be the host's, or a plugin's. This one is always the operation's. */
const OPERATION_SPAN = createContextKey("tiro-graph operation span");

const HEADERS: TextMapGetter<Headers> = {
  get: (headers, name) => headers.get(name) ?? undefined,
  keys: (headers) => [...headers.keys()],
};

/** Runs `work` under the request's `traceparent`, unless the host has already begun a span for the request. */
export function inCallersTrace<Result>({ headers }: Request, work: () => Result): Result {
  if (trace.getActiveSpan()) return work();
  return context.with(propagation.extract(context.active(), headers, HEADERS), work);
}

/** Runs one operation in a span of its own. */
export function inOperationSpan<Result>({ requestId, tool }: RequestContext, work: () => Result): Result {
  const span = tracer().startSpan(tool ? `tools/call ${tool}` : "GraphQL operation", { kind: SpanKind.SERVER });
  const active = trace.setSpan(context.active(), span);
  if (!span.isRecording()) return context.with(active, work);

  span.setAttributes({ "tiro_graph.request_id": requestId, "gen_ai.tool.name": tool });
  const end = (): void => span.end();
  let result: Result | undefined;
  try {
    result = context.with(active.setValue(OPERATION_SPAN, span), work);
    return result;
  } finally {
    Promise.resolve(result).then(end, end);
  }
}

/** Writes how the operation went on its span. */
export function describeSpan({ outcome, operationName, workspaces, upstreamCalls }: Report, tool?: string): void {
  const span = context.active().getValue(OPERATION_SPAN) as Span | undefined;
  if (!span?.isRecording()) return;
  if (operationName && !tool) span.updateName(`GraphQL ${operationName}`);
  if (outcome !== "ok") span.setStatus({ code: SpanStatusCode.ERROR, message: outcome });
  span.setAttributes({
    "graphql.operation.name": operationName,
    "tiro_graph.outcome": outcome,
    "tiro_graph.workspaces": workspaces,
    "tiro_graph.upstream_calls": upstreamCalls,
  });
}
