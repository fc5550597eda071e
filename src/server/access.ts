import { timingSafeEqual } from "node:crypto";
import type { Settings } from "../config/settings.ts";
import { sha256 } from "../primitives/sha256.ts";

export function isLoopback(host: string): boolean {
  return /^(localhost|127(\.\d{1,3}){3}|::1|\[::1\])$/i.test(host);
}

export function bearerOf(request: Request): string | undefined {
  return /^Bearer +(\S+) *$/i.exec(request.headers.get("authorization") ?? "")?.[1];
}

/**
 * Names the header by which a request to a loopback server shows that it comes from another site's page, by way of
 * DNS rebinding or a plain cross-site request.
 */
export function createSiteCheck({
  access,
  loopback,
  allowHosts,
  cors,
}: Settings): (request: Request) => "Host" | "Origin" | undefined {
  if (!loopback && access !== "local") return () => undefined;
  const isOurs = (url: string): boolean => {
    const host = URL.parse(url)?.hostname;
    return host !== undefined && (isLoopback(host) || allowHosts.includes(host));
  };
  return ({ headers, url }) => {
    const [host, origin] = [headers.get("host"), headers.get("origin")];
    if (!isOurs(host === null ? url : `http://${host}`)) return "Host";
    return origin === null || cors.includes(origin) || isOurs(origin) ? undefined : "Origin";
  };
}

/** Tells whether a request has the gateway's token, where it has one. Hashing first hides the token's length too. */
export function createTokenCheck({ access }: Settings): (request: Request) => boolean {
  if (typeof access === "string") return () => true;
  const expected = Buffer.from(sha256(access.token));
  return (request) => timingSafeEqual(Buffer.from(sha256(bearerOf(request) ?? "")), expected);
}
