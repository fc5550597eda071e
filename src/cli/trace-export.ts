import { OTLPTraceExporter } from "@opentelemetry/exporter-trace-otlp-http";
import { defaultResource, detectResources, envDetector, resourceFromAttributes } from "@opentelemetry/resources";
import { BatchSpanProcessor, NodeTracerProvider, type SpanExporter } from "@opentelemetry/sdk-trace-node";
import type { Log } from "../primitives/log.ts";
import { VERSION } from "../primitives/version.ts";

/** The SDK reads the endpoint, headers, sampler and resource from the `OTEL_*` variables itself. */
export function exportTraces(log: Log): void {
  const provider = new NodeTracerProvider({
    resource: defaultResource()
      .merge(resourceFromAttributes({ "service.name": "tiro-graph", "service.version": VERSION }))
      .merge(detectResources({ detectors: [envDetector] })),
    spanProcessors: [new BatchSpanProcessor(withWarning(new OTLPTraceExporter(), log))],
  });
  provider.register();
  // Sends the last batch. A failure has been logged already.
  process.once("beforeExit", () => void provider.shutdown().catch(() => {}));
}

/** The SDK drops a batch in silence. This warns once for each spell of failures. */
function withWarning(exporter: SpanExporter, log: Log): SpanExporter {
  let isFailing = false;
  return {
    export: (spans, done) =>
      exporter.export(spans, (result) => {
        const { error } = result;
        if (error && !isFailing) log.warn({ error: error.message }, "Traces could not be exported, and are dropped");
        isFailing = error !== undefined;
        done(result);
      }),
    shutdown: () => exporter.shutdown(),
  };
}
