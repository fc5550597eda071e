import { oidcOf } from "../config/access.ts";
import type { Gateway } from "../config/options.ts";
import type { Settings } from "../config/settings.ts";
import type { Engine } from "../execution/engine.ts";
import type { McpEndpoint } from "../mcp/http.ts";
import { explorerRoutes } from "./explorer.ts";
import { graphiql } from "./graphiql.ts";
import { hasMcpMetadata, METADATA_PATH, type ResourcePath, resourceMetadata } from "./identity/metadata.ts";
import type { Metrics } from "./metrics.ts";
import { problem } from "./problem.ts";
import { createRouter, type Route } from "./router.ts";
import { publicAddress } from "./site.ts";
import { webhookRoute } from "./webhook.ts";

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
    ["/subgraph", { handle: subgraphHandler(engine) }],
    ["/mcp", { checksOrigin: true, handle: mcp.handle }],
    ["/metrics", { isReadOnly: true, handle: () => metrics.respond(engine.sources) }],
    ["/health", { isOpen: true, isReadOnly: true, handle: () => Response.json({ status: "ok" }) }],
    ["/ready", { isOpen: true, isReadOnly: true, handle: async () => readiness(await engine.sources.isReady()) }],
    ...explorerRoutes(settings),
    ...metadataRoutes(settings),
  ]);
  if (settings.webhookSecret) routes.set("/webhooks/tiro", webhookRoute(settings.webhookSecret, engine.sources));

  return createRouter(settings, (path, { method, headers }) => {
    const isBrowser = method === "GET" && headers.get("accept")?.includes("text/html");
    return path === "/graphql" && isBrowser ? GRAPHIQL : routes.get(path);
  });
}

/** Most gateways are never asked for it, so it is derived on first use. */
function subgraphHandler(engine: Engine): Route["handle"] {
  let handler: Promise<Route["handle"]> | undefined;
  return async (request, context) => {
    handler ??= import("../schema/subgraph.ts").then(({ deriveSubgraph }) => engine.handlerFor(deriveSubgraph()));
    return (await handler)(request, context);
  };
}

function readiness(isReady: boolean): Response {
  const init = { status: isReady ? 200 : 503, headers: { "cache-control": "no-store" } };
  if (isReady) return Response.json({ status: "ready" }, init);
  return Response.json({ status: "not ready", message: "A folder is still loading, or Tiro refuses a key." }, init);
}

/** A client that has seen no 401 yet looks under the endpoint's own path first, and after a 404 at the root. */
function metadataRoutes(settings: Settings): [string, Route][] {
  const oidc = oidcOf(settings.access);
  if (!oidc) return [];
  const respond = (request: Request, path: ResourcePath): Response => {
    const address = publicAddress(settings, request);
    if (path === "" || hasMcpMetadata(oidc, address)) return Response.json(resourceMetadata(oidc, address, path));
    return problem(
      404,
      "NOT_FOUND",
      `The audience is the whole gateway, whose metadata is at ${address}${METADATA_PATH}.`,
    );
  };
  return (["", "/mcp"] as const).map((path) => [
    METADATA_PATH + path,
    { isOpen: true, isReadOnly: true, handle: (request) => respond(request, path) },
  ]);
}
