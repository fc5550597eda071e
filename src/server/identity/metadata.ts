import type { OidcSettings } from "../../config/access.ts";

export const METADATA_PATH = "/.well-known/oauth-protected-resource";

/** Issuers put a token's scopes under either name. */
export function isScopeClaim(claim: string): boolean {
  return claim === "scope" || claim === "scp";
}

export function scopesOf(rules: OidcSettings["require"]): string[] {
  return rules.filter(({ claim }) => isScopeClaim(claim)).map(({ value }) => value);
}

/** What an MCP client reads to learn where to sign in (RFC 9728). `address` is the gateway's. */
export function resourceMetadata({ issuer, audience, require: rules }: OidcSettings, address: string): object {
  const scopes = scopesOf(rules);
  return {
    // A client asks for a token for this resource, and issuers copy it into `aud` letter for letter.
    resource: [`${address}/`, `${address}/mcp`].includes(audience) ? audience : address,
    resource_name: "tiro-graph",
    authorization_servers: [issuer],
    bearer_methods_supported: ["header"],
    scopes_supported: scopes.length > 0 ? scopes : undefined,
  };
}
