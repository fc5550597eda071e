import { type Tracer, trace } from "@opentelemetry/api";
import { VERSION } from "./version.ts";

/** Records nothing until the command, or the library's host, registers a tracer provider. */
export function tracer(): Tracer {
  return trace.getTracer("tiro-graph", VERSION);
}
