const PREFLIGHT_SECONDS = "600";

export function isPreflight({ method, headers }: Request): boolean {
  return method === "OPTIONS" && headers.has("access-control-request-method");
}

/** Lets a page read the response if `origins` names its origin. No other gets any CORS header. */
export function addCorsHeaders(origins: string[], request: Request, { headers }: Response): void {
  if (origins.length > 0) headers.append("vary", "Origin");
  const origin = request.headers.get("origin");
  if (origin === null || !origins.includes(origin)) return;
  headers.set("access-control-allow-origin", origin);
  headers.set("access-control-expose-headers", "ETag, Retry-After, WWW-Authenticate, X-Request-Id");
  if (!isPreflight(request)) return;
  headers.set("access-control-allow-methods", "GET, POST, DELETE");
  headers.set("access-control-allow-headers", request.headers.get("access-control-request-headers") ?? "");
  headers.set("access-control-max-age", PREFLIGHT_SECONDS);
}
