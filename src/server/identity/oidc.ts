import { errors, type JWTPayload } from "jose";
import { LRUCache } from "lru-cache";
import { type OidcSettings, SCOPE } from "../../config/access.ts";
import type { Settings } from "../../config/settings.ts";
import { now } from "../../primitives/clock.ts";
import { sha256 } from "../../primitives/sha256.ts";
import { problem } from "../problem.ts";
import { publicAddress } from "../site.ts";
import { IssuerKeys, IssuerUnavailable } from "./issuer-keys.ts";
import { hasMcpMetadata, isScopeClaim, METADATA_PATH, scopesToAskFor } from "./metadata.ts";
import { verifiedClaims } from "./signature.ts";
import { bearerOf, type Check, challenge, type Identity, unauthenticated } from "./verdict.ts";

/** Asymmetric only: with a shared secret, whoever can verify a token can also make one. */
const ALGORITHMS = "RS256 RS384 RS512 PS256 PS384 PS512 ES256 ES384 ES512 EdDSA Ed25519".split(" ");
/** By how much the issuer's clock may be ahead. An expired token gets no such grace. */
const CLOCK_SKEW_SECONDS = 30;
const MAX_REMEMBERED = 10_000;
const EXPIRED = "The token has expired.";

/** Admits the bearers of a JWT from one issuer, for one audience. */
export function createOidcCheck(oidc: OidcSettings, settings: Settings): Check {
  const { issuer, audience, require: rules } = oidc;
  const keys = new IssuerKeys(issuer, settings);
  // Checking a signature costs more than answering a warm query, so an admitted token is remembered by its hash.
  const admitted = new LRUCache<string, { identity: Identity; until: number }>({ max: MAX_REMEMBERED });

  // `--oidc-require` takes any text, and a header does not. The metadata lists every scope, so clients find them there.
  const scopes = scopesToAskFor(oidc);
  const scope = scopes.every((name) => SCOPE.test(name)) ? scopes.join(" ") : "";

  /** The part of a challenge that says what to ask for, and where. */
  function directions(request: Request): Record<string, string> {
    const address = publicAddress(settings, request);
    const isForMcp = /\/mcp\/?$/.test(new URL(request.url).pathname) && hasMcpMetadata(oidc, address);
    return { ...(scope && { scope }), resource_metadata: address + METADATA_PATH + (isForMcp ? "/mcp" : "") };
  }
  const askToSignIn = (request: Request, message: string, parameters?: Record<string, string>): Response =>
    unauthenticated(message, { ...parameters, ...directions(request) });

  async function verify(token: string, request: Request): Promise<Identity | Response> {
    let claims: JWTPayload;
    try {
      const options = { issuer, audience, algorithms: ALGORITHMS, clockTolerance: CLOCK_SKEW_SECONDS };
      claims = await verifiedClaims(token, keys, { ...options, requiredClaims: ["exp"] });
    } catch (error) {
      if (!(error instanceof IssuerUnavailable))
        return askToSignIn(request, faultOf(error), { error: "invalid_token" });
      const message = "The token cannot be checked, because its issuer's keys cannot be read.";
      return problem(503, "UPSTREAM_UNAVAILABLE", message, { "retry-after": "5" });
    }
    const expiresAt = (claims.exp ?? 0) * 1000;
    if (expiresAt <= Date.now()) return askToSignIn(request, EXPIRED, { error: "invalid_token" });
    const unmet = rules.filter(({ claim, value }) => !valuesOf(claims, claim).includes(value));
    if (unmet[0]) {
      const lacksScope = unmet.some(({ claim }) => isScopeClaim(claim));
      const headers = lacksScope ? challenge({ error: "insufficient_scope", ...directions(request) }) : {};
      return problem(403, "FORBIDDEN", `The token's "${unmet[0].claim}" claim does not admit you.`, headers);
    }

    const id = [claims.sub, claims.client_id, claims.azp].find((name): name is string => typeof name === "string");
    const identity = { caller: { id }, expiresAt };
    admitted.set(sha256(token), { identity, until: Math.min(expiresAt, keys.trustedUntil) });
    return identity;
  }

  return (request) => {
    const token = bearerOf(request);
    if (!token) return askToSignIn(request, "Sign in, and send the access token as `Authorization: Bearer <token>`.");
    const known = admitted.get(sha256(token));
    return known && now() < known.until ? known.identity : verify(token, request);
  };
}

function faultOf(error: unknown): string {
  if (error instanceof errors.JWTExpired) return EXPIRED;
  if (error instanceof errors.JWTClaimValidationFailed)
    return `The token's "${error.claim}" claim is missing or wrong.`;
  return "The token is not a JWT that the issuer signed.";
}

/** A claim's values as text. A name that is not a claim itself is a path, such as `realm_access.roles`. */
function valuesOf(claims: JWTPayload, name: string): string[] {
  const found = claims[name] ?? name.split(".").reduce<unknown>((parent, key) => Object(parent)[key], claims);
  if (typeof found === "string" && isScopeClaim(name)) return found.split(" ");
  return [found].flat().flatMap((value) => (/^(string|number|boolean)$/.test(typeof value) ? String(value) : []));
}
