import type { Gateway } from "../config/options.ts";
import { announceSample, type Settings } from "../config/settings.ts";
import { openEngine } from "../execution/engine.ts";
import { createMcpEndpoint } from "../mcp/http.ts";
import { buildToolbox } from "../mcp/toolbox.ts";
import { Registry } from "../operations/registry.ts";
import { schema } from "../schema/schema.ts";
import type { SourceHooks } from "../sources/sources.ts";
import { Metrics } from "./metrics.ts";
import { createObserver } from "./observer.ts";
import { serveRoutes } from "./routes.ts";

/** The HTTP face of the gateway. Its responses may be Yoga's faster stand-ins for the native class. */
export async function openGateway(settings: Settings, onProgress?: SourceHooks["onProgress"]): Promise<Gateway> {
  const persisted = new Registry(settings.operations, schema);
  const tools = buildToolbox(persisted, settings.persistedOnly);
  announceSample(settings);
  const metrics = new Metrics();
  const engine = await openEngine(settings, persisted, { observer: createObserver(settings, metrics), onProgress });
  const mcp = createMcpEndpoint(tools, engine, settings.log);

  return {
    fetch: serveRoutes(settings, { engine, mcp, metrics }),
    close: async () => {
      await mcp.close();
      await engine.sources.close();
    },
  };
}
