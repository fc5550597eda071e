// Signing in at an OpenID Connect issuer, by code flow with PKCE.
import * as oauth from "oauth4webapi";
import type { Credential, Setup } from "./session.ts";

type Oidc = NonNullable<Setup["oidc"]>;

/** What has to outlast the trip to the issuer. */
interface Trip {
  state: string;
  verifier: string;
  /** The address to come back to. */
  search: string;
}

const TRIP = "tiro-graph trip";
/** Set while the tab is signed in, so that a reload goes to the issuer without being asked to. */
const SIGNED_IN = "tiro-graph signed in";
const RENEW_EARLY_MS = 30_000;
/** The gateway starts with an http issuer only where that is on loopback. */
const HTTP = { [oauth.allowInsecureRequests]: true };

const ownAddress = (): string => location.origin + location.pathname;

export async function leaveForIssuer(oidc: Oidc): Promise<void> {
  const [issuer, scopes] = await Promise.all([discover(oidc), scopesToAskFor()]);
  const trip: Trip = {
    state: oauth.generateRandomState(),
    verifier: oauth.generateRandomCodeVerifier(),
    search: location.search,
  };
  sessionStorage.setItem(TRIP, JSON.stringify(trip));
  leaveFor(issuer.authorization_endpoint ?? oidc.issuer, {
    response_type: "code",
    client_id: oidc.clientId,
    redirect_uri: ownAddress(),
    scope: [...new Set(["openid", ...scopes])].join(" "),
    state: trip.state,
    code_challenge: await oauth.calculatePKCECodeChallenge(trip.verifier),
    code_challenge_method: "S256",
    // Some issuers know this name for it, and others `resource`.
    audience: oidc.audience,
    ...resourceOf(oidc),
  });
}

/** At a page load: finishes a sign-in that is under way, or after a reload begins one. */
export async function resume(oidc: Oidc): Promise<Credential | undefined> {
  const [trip, wasSignedIn] = [take(TRIP), take(SIGNED_IN)];
  const answer = new URLSearchParams(location.search);
  if (trip && answer.has("state")) return finish(oidc, JSON.parse(trip), answer);
  if (wasSignedIn) await leaveForIssuer(oidc);
  return undefined;
}

async function finish(oidc: Oidc, { state, verifier, search }: Trip, answer: URLSearchParams): Promise<Credential> {
  history.replaceState(null, "", ownAddress() + search);
  const issuer = await discover(oidc);
  const client = { client_id: oidc.clientId };
  const options = { ...HTTP, additionalParameters: resourceOf(oidc) };
  const code = oauth.validateAuthResponse(issuer, client, answer, state);
  let tokens = await oauth.processAuthorizationCodeResponse(
    issuer,
    client,
    await oauth.authorizationCodeGrantRequest(issuer, client, oauth.None(), code, ownAddress(), verifier, options),
  );
  let issuedAt = Date.now();
  let renewing: Promise<void> | undefined;
  sessionStorage.setItem(SIGNED_IN, "yes");

  async function renew(refreshToken: string): Promise<void> {
    const response = await oauth.refreshTokenGrantRequest(issuer, client, oauth.None(), refreshToken, options);
    tokens = { ...tokens, ...(await oauth.processRefreshTokenResponse(issuer, client, response)) };
    issuedAt = Date.now();
  }

  return {
    async token(): Promise<string> {
      const lifeMs = (tokens.expires_in ?? Infinity) * 1000;
      if (tokens.refresh_token && Date.now() > issuedAt + Math.max(lifeMs / 2, lifeMs - RENEW_EARLY_MS)) {
        // Where it fails, the old token is sent, and the gateway's refusal signs the reader out.
        renewing ??= renew(tokens.refresh_token).catch(() => {});
        await renewing;
        renewing = undefined;
      }
      return tokens.access_token;
    },
    end(): void {
      take(SIGNED_IN);
      if (!issuer.end_session_endpoint) return;
      leaveFor(issuer.end_session_endpoint, {
        ...client,
        ...(tokens.id_token && { id_token_hint: tokens.id_token }),
        post_logout_redirect_uri: ownAddress(),
      });
    },
  };
}

/** Why a sign-in failed, in the issuer's words where it gave any. */
export function reasonOf(error: unknown): string {
  const isRefusal = error instanceof oauth.AuthorizationResponseError || error instanceof oauth.ResponseBodyError;
  if (isRefusal) return `The issuer refused the sign-in: ${error.error_description ?? error.error}`;
  if (!isSecureContext) return "Signing in needs this page to be served over https.";
  return "The issuer could not be reached, or its answer was not valid.";
}

async function discover({ issuer }: Oidc): Promise<oauth.AuthorizationServer> {
  return oauth.processDiscoveryResponse(new URL(issuer), await oauth.discoveryRequest(new URL(issuer), HTTP));
}

/** Those of `--oidc-scope`, or else those that `--oidc-require` demands. */
async function scopesToAskFor(): Promise<string[]> {
  const metadata: oauth.ResourceServer = await (await fetch(".well-known/oauth-protected-resource")).json();
  return metadata.scopes_supported ?? [];
}

/** A `resource` must be a URL, and an audience need not be. */
function resourceOf({ audience }: Oidc): Record<string, string> {
  return URL.canParse(audience) ? { resource: audience } : {};
}

function leaveFor(endpoint: string, parameters: Record<string, string>): void {
  const url = new URL(endpoint);
  for (const [name, value] of Object.entries(parameters)) url.searchParams.set(name, value);
  location.assign(url);
}

function take(key: string): string | null {
  const value = sessionStorage.getItem(key);
  sessionStorage.removeItem(key);
  return value;
}
