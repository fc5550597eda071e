// Where the gateway is, and which requests come from another site's page.
import type { Settings } from "../config/settings.ts";
import { isLoopback } from "../primitives/loopback.ts";

/** The address at which callers reach the gateway's routes, with no slash at its end. */
export function publicAddress({ publicUrl, basePath }: Settings, request: Request): string {
  const { origin, pathname } = new URL(publicUrl ?? request.url);
  const ownPath = publicUrl === undefined ? "" : pathname.replace(/\/+$/, "");
  return origin + (ownPath || basePath);
}

/**
 * Names the header by which a request to a loopback server shows that it comes from another site's page, by way of
 * DNS rebinding or a plain cross-site request.
 */
export function createSiteCheck({
  access,
  loopback,
  publicUrl,
  allowHosts,
  cors,
}: Settings): (request: Request) => "Host" | "Origin" | undefined {
  if (!loopback && access !== "local") return () => undefined;
  const own = publicUrl === undefined ? undefined : new URL(publicUrl);
  const isAccepted = (url: string, ownHost?: string): boolean => {
    const host = URL.parse(url)?.hostname;
    return host !== undefined && (isLoopback(host) || allowHosts.includes(host) || host === ownHost);
  };
  return ({ headers, url }) => {
    const [host, origin] = [headers.get("host"), headers.get("origin")];
    if (!isAccepted(host === null ? url : `http://${host}`, own?.hostname)) return "Host";
    return origin === null || origin === own?.origin || cors.includes(origin) || isAccepted(origin)
      ? undefined
      : "Origin";
  };
}

/** Beyond loopback, tells whether a page sent the request that is neither the gateway's own nor one that it names. */
export function hasForeignOrigin(settings: Settings, { headers, url }: Request): boolean {
  const { access, loopback, publicUrl, allowHosts, cors } = settings;
  const origin = headers.get("origin");
  if (origin === null || loopback || access === "local" || cors.includes(origin)) return false;
  const page = URL.parse(origin);
  if (!page) return true;
  // With no public URL only hosts can be compared, since a proxy in front may have taken TLS off.
  const isOwn = publicUrl
    ? page.origin === new URL(publicUrl).origin
    : page.host === (headers.get("host") ?? new URL(url).host);
  return !isOwn && !allowHosts.includes(page.hostname);
}
