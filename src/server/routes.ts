import type { Gateway } from "../config/options.ts";
import type { Settings } from "../config/settings.ts";
import type { Engine } from "../execution/engine.ts";
import type { McpEndpoint } from "../mcp/http.ts";
import { EXPLORER_FILES, explorerFile } from "./explorer.ts";
import { graphiql } from "./graphiql.ts";
import type { Metrics } from "./metrics.ts";
import { createRouter, type Route } from "./router.ts";

const GRAPHIQL: Route = { isOpen: true, handle: graphiql };

interface Services {
  engine: Engine;
  mcp: McpEndpoint;
  metrics: Metrics;
}

/** Every route, behind the router's checks. */
export function serveRoutes(settings: Settings, { engine, mcp, metrics }: Services): Gateway["fetch"] {
  const routes = new Map<string, Route>([
    ["/graphql", { handle: engine.handle }],
    ["/mcp", { handle: mcp.handle }],
    ["/metrics", { isReadOnly: true, handle: () => metrics.respond(engine.sources) }],
    ["/health", { isOpen: true, isReadOnly: true, handle: () => Response.json({ status: "ok" }) }],
  ]);
  for (const [path, file] of Object.entries(EXPLORER_FILES)) {
    routes.set(path, { isOpen: true, isReadOnly: true, handle: () => explorerFile(file) });
  }

  return createRouter(settings, (path, { method, headers }) => {
    const isBrowser = method === "GET" && headers.get("accept")?.includes("text/html");
    return path === "/graphql" && isBrowser ? GRAPHIQL : routes.get(path);
  });
}
