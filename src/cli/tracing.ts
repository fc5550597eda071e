import type { Log } from "../primitives/log.ts";
import { fromEnvironment } from "./settings.ts";

/** Loads OpenTelemetry's SDK only where its standard variables ask for traces. */
export async function startTracing(log: Log): Promise<void> {
  const endpoint =
    fromEnvironment("OTEL_EXPORTER_OTLP_TRACES_ENDPOINT") ?? fromEnvironment("OTEL_EXPORTER_OTLP_ENDPOINT");
  const exporter = fromEnvironment("OTEL_TRACES_EXPORTER")?.toLowerCase() ?? (endpoint ? "otlp" : "none");
  if (exporter === "none" || fromEnvironment("OTEL_SDK_DISABLED")?.toLowerCase() === "true") return;

  const protocol =
    fromEnvironment("OTEL_EXPORTER_OTLP_TRACES_PROTOCOL") ?? fromEnvironment("OTEL_EXPORTER_OTLP_PROTOCOL");
  // These variables are often set for a whole cluster, so one that does not fit costs the traces and not the start.
  if (!exporter.split(/\s*,\s*/).includes("otlp") || protocol === "grpc") {
    log.warn({ exporter, protocol }, "Traces are off: the gateway exports only OTLP over HTTP");
    return;
  }
  (await import("./trace-export.ts")).exportTraces(log);
}
