// Where the gateway is, and which requests come from another site's page or through a proxy.
import type { Settings } from "../config/settings.ts";
import { isLoopback } from "../primitives/loopback.ts";

const PROXY_HEADER = /^(forwarded|x-forwarded-.*|x-real-ip|via)$/i;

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
  // Nearly every request has the same Host, and parsing it each time would take a twentieth of a cached request.
  let lastAccepted: string | undefined;
  return ({ headers, url }) => {
    const [host, origin] = [headers.get("host"), headers.get("origin")];
    const address = host === null ? url : `http://${host}`;
    if (address !== lastAccepted && !isAccepted(address, own?.hostname)) return "Host";
    lastAccepted = address;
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

/**
 * With no access mode, every caller is taken for the owner. That is wrong for a request that came through a proxy, which
 * may also have rewritten `Host`. This names the header that gives the proxy away, unless the operator has declared one.
 */
export function undeclaredProxyHeader(
  { access, allowHosts, publicUrl }: Settings,
  request: Request,
): string | undefined {
  if (access !== "local" || allowHosts.length > 0 || publicUrl !== undefined) return undefined;
  for (const name of request.headers.keys()) if (PROXY_HEADER.test(name)) return name;
  return undefined;
}
