import { randomUUID } from "node:crypto";
import type { Settings } from "../config/settings.ts";
import type { RequestContext } from "../execution/context.ts";
import { logUnexpected, masked } from "../execution/use-masked-errors.ts";
import type { Maybe } from "../primitives/maybe.ts";
import { bearerOf, createSiteCheck, createTokenCheck } from "./access.ts";
import { addCorsHeaders, isPreflight } from "./cors.ts";

export interface Route {
  /** Needs no token, since it holds nothing of any wiki. */
  isOpen?: boolean;
  /** Takes only GET and HEAD. */
  isReadOnly?: boolean;
  handle(request: Request, context: RequestContext): Maybe<Response>;
}

const PATH = /^[^/]*\/\/[^/]*([^?#]*?)\/?(?:[?#]|$)/;

/** Puts every route behind the same checks of site and token. */
export function createRouter(
  settings: Settings,
  find: (path: string, request: Request) => Route | undefined,
): (request: Request) => Promise<Response> {
  const foreignHeader = createSiteCheck(settings);
  const hasToken = createTokenCheck(settings);

  function route(request: Request, requestId: string): Maybe<Response> {
    const foreign = foreignHeader(request);
    if (foreign) {
      const flag = foreign === "Host" ? "--allow-host" : "--cors";
      return problem(403, "FORBIDDEN", `The request's ${foreign} is not local. Name it with ${flag} to accept it.`);
    }
    if (isPreflight(request)) return new Response(null, { status: 204 });
    const found = find(PATH.exec(request.url)?.[1] || "/", request);
    if (!found) return problem(404, "NOT_FOUND", "The routes are /, /graphql, /mcp, /health and /metrics.");
    if (!found.isOpen && !hasToken(request)) {
      const message = "Send the gateway's token as `Authorization: Bearer <token>`.";
      return problem(401, "UNAUTHENTICATED", message, { "www-authenticate": 'Bearer realm="tiro-graph"' });
    }
    if (found.isReadOnly && !["GET", "HEAD"].includes(request.method)) {
      return problem(405, "BAD_REQUEST", "This route takes GET only.", { allow: "GET, HEAD" });
    }
    return found.handle(request, {
      requestId,
      caller: { apiKey: settings.access === "passthrough" ? bearerOf(request) : undefined },
      // In public, anyone could otherwise spend the key's whole budget.
      readsThrough: settings.access !== "public" && /\bno-cache\b/i.test(request.headers.get("cache-control") ?? ""),
    });
  }

  return async (request) => {
    const requestId = randomUUID();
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

/** In GraphQL's shape, so that a client finds the code where it looks for one. */
function problem(status: number, code: string, message: string, headers: Record<string, string> = {}): Response {
  return Response.json(
    { errors: [{ message, extensions: { code } }] },
    { status, headers: { "cache-control": "no-store", ...headers } },
  );
}
