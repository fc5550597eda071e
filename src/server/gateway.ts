import { openEngine } from "../execution/engine.ts";
import type { SourceHooks } from "../execution/sources.ts";
import { createMcpEndpoint } from "../mcp/http.ts";
import { buildToolbox } from "../mcp/toolbox.ts";
import { PersistedStore } from "../operations/store.ts";
import type { Gateway } from "../options.ts";
import { schema } from "../schema/schema.ts";
import { announceSample, type Settings } from "../settings.ts";
import { EXPLORER_FILES, explorerFile } from "./explorer.ts";
import { graphiql } from "./graphiql.ts";
import { Metrics } from "./metrics.ts";
import { createRouter, type Route } from "./router.ts";

const GRAPHIQL: Route = { isOpen: true, handle: graphiql };

/** The HTTP face of the gateway. Its responses may be Yoga's faster stand-ins for the native class. */
export async function openGateway(settings: Settings, onProgress?: SourceHooks["onProgress"]): Promise<Gateway> {
  const persisted = new PersistedStore(settings.operations, schema);
  const tools = buildToolbox(persisted, settings.persistedOnly);
  announceSample(settings);
  const metrics = new Metrics();
  const engine = await openEngine(settings, persisted, { observer: metrics, onProgress });
  const mcp = createMcpEndpoint(tools, engine, settings.log);

  const routes = new Map<string, Route>([
    ["/graphql", { handle: engine.handle }],
    ["/mcp", { handle: mcp.handle }],
    ["/metrics", { isReadOnly: true, handle: () => metrics.respond(engine.sources) }],
    ["/health", { isOpen: true, isReadOnly: true, handle: () => Response.json({ status: "ok" }) }],
  ]);
  for (const [path, file] of Object.entries(EXPLORER_FILES)) {
    routes.set(path, { isOpen: true, isReadOnly: true, handle: () => explorerFile(file) });
  }

  return {
    fetch: createRouter(settings, (path, { method, headers }) => {
      const isBrowser = method === "GET" && headers.get("accept")?.includes("text/html");
      return path === "/graphql" && isBrowser ? GRAPHIQL : routes.get(path);
    }),
    close: async () => {
      await mcp.close();
      await engine.sources.close();
    },
  };
}
