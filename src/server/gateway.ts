import type { Gateway } from "../config/options.ts";
import { announceSample, type Settings } from "../config/settings.ts";
import { disposePlugins } from "../execution/dispose-plugins.ts";
import { openEngine } from "../execution/engine.ts";
import { Catalog } from "../mcp/catalog.ts";
import { createMcpEndpoint } from "../mcp/http.ts";
import type { SourceHooks } from "../sources/sources.ts";
import { Metrics } from "./metrics.ts";
import { createObserver } from "./observer.ts";
import { serveRoutes } from "./routes.ts";

export interface OpenGateway extends Omit<Gateway, "handleNode"> {
  /** For a server that is about to wait for its open requests, which a subscription would outlast. */
  endSubscriptions(): void;
}

/** The HTTP face of the gateway. Its responses may be Yoga's faster stand-ins for the native class. */
export async function openGateway(settings: Settings, onProgress?: SourceHooks["onProgress"]): Promise<OpenGateway> {
  const catalog = new Catalog(settings);
  announceSample(settings);
  const metrics = new Metrics();
  const engine = await openEngine(settings, catalog.persisted, {
    observer: createObserver(settings, metrics),
    plugins: settings.plugins,
    onProgress,
  });
  const mcp = createMcpEndpoint(catalog, engine, settings.log);
  catalog.follow();
  let disposal: Promise<void> | undefined;

  return {
    fetch: serveRoutes(settings, { engine, mcp, metrics }),
    endSubscriptions: engine.endSubscriptions,
    close: async () => {
      engine.endSubscriptions();
      catalog.close();
      await mcp.close();
      await engine.sources.close();
      disposal ??= disposePlugins(settings.plugins, settings.log);
      await disposal;
    },
  };
}
