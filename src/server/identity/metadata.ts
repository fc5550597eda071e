// What a client reads to learn where to sign in, and what to ask for (RFC 9728). `address` is always the gateway's.
import type { OidcSettings } from "../../config/access.ts";

export const METADATA_PATH = "/.well-known/oauth-protected-resource";

/** The path of what a metadata document describes: the whole gateway, or its MCP endpoint. */
export type ResourcePath = "" | "/mcp";

/** Issuers put a token's scopes under either name. */
export function isScopeClaim(claim: string): boolean {
  return claim === "scope" || claim === "scp";
}

/** Unless the operator names them, these are the scopes that a token must have. */
export function scopesToAskFor({ scopes, require: rules }: OidcSettings): string[] {
  const required = rules.filter(({ claim }) => isScopeClaim(claim)).map(({ value }) => value);
  return [...new Set(scopes.length > 0 ? scopes : required)];
}

/**
 * Clients check that `resource` is the address that they called, so `/mcp` has metadata of its own. The exception is
 * an audience that is the gateway's bare address: a token for `/mcp` would be refused, so clients must not ask for one.
 */
export function hasMcpMetadata({ audience }: OidcSettings, address: string): boolean {
  return audience !== address && audience !== `${address}/`;
}

export function resourceMetadata(oidc: OidcSettings, address: string, path: ResourcePath): object {
  const { issuer, audience } = oidc;
  const scopes = scopesToAskFor(oidc);
  return {
    // A client asks for a token for this resource, and issuers copy it into `aud` letter for letter.
    resource: [`${address}/`, `${address}/mcp`].includes(audience) ? audience : address + path,
    resource_name: "tiro-graph",
    authorization_servers: [issuer],
    bearer_methods_supported: ["header"],
    scopes_supported: scopes.length > 0 ? scopes : undefined,
  };
}
