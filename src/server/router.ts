import { randomUUID } from "node:crypto";
import type { Settings } from "../config/settings.ts";
import type { RequestContext } from "../execution/context.ts";
import { logUnexpected, masked } from "../execution/use-masked-errors.ts";
import { after, type Maybe } from "../primitives/maybe.ts";
import { addCorsHeaders, isPreflight } from "./cors.ts";
import { createCheck } from "./identity/check.ts";
import { problem } from "./problem.ts";
import { createSiteCheck, hasForeignOrigin, undeclaredProxyHeader } from "./site.ts";
import { inCallersTrace } from "./traces.ts";

export interface Route {
  /** Needs no token, since it holds nothing of any wiki. */
  isOpen?: boolean;
  /** Takes only GET and HEAD. */
  isReadOnly?: boolean;
  /** Refuses other sites' pages even beyond loopback. */
  checksOrigin?: boolean;
  handle(request: Request, context: RequestContext): Maybe<Response>;
}

const PATH = /^[^/]*\/\/[^/]*([^?#]*)/;
/** An id from a caller goes into logs, traces and a header. */
const PLAIN_ID = /^[\w.:=/+-]{1,128}$/;

/** Puts every route behind the same checks of site and caller. `find` is given the path below `basePath`. */
export function createRouter(
  settings: Settings,
  find: (path: string, request: Request) => Route | undefined,
): (request: Request) => Promise<Response> {
  const { basePath } = settings;
  const foreignHeader = createSiteCheck(settings);
  const check = createCheck(settings);

  function route(request: Request, requestId: string): Maybe<Response> {
    const proxyHeader = undeclaredProxyHeader(settings, request);
    if (proxyHeader) return refuseProxy(proxyHeader);
    const foreign = foreignHeader(request);
    if (foreign) {
      const flag = foreign === "Host" ? "--allow-host" : "--cors";
      return problem(403, "FORBIDDEN", `The request's ${foreign} is not local. Name it with ${flag} to accept it.`);
    }
    if (isPreflight(request)) return new Response(null, { status: 204 });
    const path = PATH.exec(request.url)?.[1] || "/";
    if (path === basePath) return toExplorer(request);
    const found = path.startsWith(basePath) && find(path.slice(basePath.length).replace(/(.)\/$/, "$1"), request);
    if (!found) {
      const routes = ["/", "/graphql", "/subgraph", "/mcp", "/health", "/ready", "/metrics"];
      return problem(404, "NOT_FOUND", `The routes are ${routes.map((name) => basePath + name).join(", ")}.`);
    }
    if (found.checksOrigin && hasForeignOrigin(settings, request)) {
      return problem(403, "FORBIDDEN", "The request's Origin is another site's. Name it with --cors to accept it.");
    }
    if (found.isOpen) return enter(found, request, { requestId });
    // Not `instanceof Response`: some servers, such as Hono's, replace that class, and a refusal would then be let in.
    return after(check(request), (verdict) =>
      "caller" in verdict ? enter(found, request, { requestId, ...verdict }) : verdict,
    );
  }

  function enter(found: Route, request: Request, context: RequestContext): Maybe<Response> {
    if (found.isReadOnly && !["GET", "HEAD"].includes(request.method)) {
      return problem(405, "BAD_REQUEST", "This route takes GET only.", { allow: "GET, HEAD" });
    }
    // In public, anyone could otherwise spend the key's whole budget.
    context.readsThrough =
      settings.access !== "public" && /\bno-cache\b/i.test(request.headers.get("cache-control") ?? "");
    return inCallersTrace(request, () => found.handle(request, context));
  }

  return async (request) => {
    const requestId = PLAIN_ID.exec(request.headers.get("x-request-id") ?? "")?.[0] ?? randomUUID();
    let response: Response;
    try {
      response = await route(request, requestId);
    } catch (error) {
      // Yoga throws when its caller has left. That is no fault, and anyone could fill the log with it.
      if (!request.signal.aborted) logUnexpected(settings.log, error, requestId);
      response = Response.json({ errors: [masked(requestId)] }, { status: 500 });
    }
    response.headers.set("x-request-id", requestId);
    addCorsHeaders(settings.cors, request, response);
    return response;
  };
}

function refuseProxy(header: string): Response {
  return problem(
    403,
    "FORBIDDEN",
    `The request's ${header} header shows a proxy, and this gateway has no access mode. ` +
      "Set TIRO_GRAPH_TOKEN or TIRO_GRAPH_TOKENS, or pass --oidc-issuer, --passthrough or --public. " +
      "If the proxy controls access itself, pass --allow-host or --public-url.",
  );
}

/** The explorer names its files relative to its own address, which must therefore end in a slash. */
function toExplorer(request: Request): Response {
  const { pathname, search } = new URL(request.url);
  return new Response(null, { status: 308, headers: { location: `./${pathname.split("/").at(-1)}/${search}` } });
}
