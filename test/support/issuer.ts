// A real OpenID Connect issuer on loopback. Its login page takes any name and password.
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { exportJWK, generateKeyPair, SignJWT } from "jose";
import Provider from "oidc-provider";

/** An RSA key takes long to make, so every issuer goes through the same ones. */
const pairs: ReturnType<typeof generateKeyPair>[] = [];

async function keyNumber(n: number) {
  pairs[n] ??= generateKeyPair("RS256", { extractable: true });
  const { privateKey } = await pairs[n];
  return { ...(await exportJWK(privateKey)), kid: randomUUID(), alg: "RS256", use: "sig" };
}

/** An API as Entra registers one: it is asked for by a scope's full name, and its tokens have other names. */
export const ENTRA_API = {
  aud: "6e74172b-be56-4843-9ff4-e66a39bb12e3",
  scope: "api://app/wiki.read",
  scp: "wiki.read",
};

/**
 * Clients may register themselves. An access token is a JWT whose audience is the `resource` that was asked for. With
 * `isLikeEntra` it is for `ENTRA_API` instead, and has its `scp` only if its `scope` was asked for.
 */
export async function startIssuer(clients: object[] = [], { isLikeEntra = false } = {}) {
  const scope = isLikeEntra ? ENTRA_API.scope : "wiki";
  let keysMade = 0;
  const newKey = () => keyNumber(keysMade++);
  let keys = [await newKey()];
  let answer: ReturnType<Provider["callback"]>;
  const server = createServer((request, response) => {
    issuer.paths.push(request.url ?? "");
    if (issuer.isDown) response.writeHead(503).end();
    else answer(request, response);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;

  function open() {
    answer = new Provider(url, {
      clients,
      jwks: { keys },
      cookies: { keys: ["for-tests-only"] },
      scopes: ["openid", "offline_access", scope],
      ...(isLikeEntra && { formats: { customizers: { jwt: asEntraWritesIt } } }),
      clientBasedCORS: () => true,
      findAccount: (_, accountId) => ({ accountId, claims: () => ({ sub: accountId }) }),
      ttl: { AccessToken: 600, Grant: 600, IdToken: 600, Interaction: 600, Session: 600 },
      features: {
        registration: { enabled: true },
        resourceIndicators: {
          enabled: true,
          ...(isLikeEntra && { defaultResource: () => "api://app" }),
          useGrantedResource: () => true,
          getResourceServerInfo: (_, audience) => ({ audience, scope, accessTokenFormat: "jwt" }),
        },
      },
    }).callback();
  }
  open();

  const issuer = {
    url,
    paths: [] as string[],
    isDown: false,
    /** A token under the current key, good for an hour unless `claims` say otherwise. */
    sign: (claims: object, key = keys[0]) =>
      new SignJWT({ iss: url, sub: "ana", exp: Math.floor(Date.now() / 1000) + 3600, ...claims })
        .setProtectedHeader({ alg: key.alg, kid: key.kid })
        .sign({ ...key }),
    /** Signs with a new key from now on, and publishes the earlier ones too unless they are withdrawn. */
    rotate: async ({ withdraws = false } = {}) => {
      keys = [await newKey(), ...(withdraws ? [] : keys)];
      open();
    },
    /** A token that does not say which key signed it. */
    signWithoutKid: (claims: object) => issuer.sign(claims, { ...keys[0], kid: undefined }),
    /** A key of somebody else's, under the id of the current one. */
    impostor: async () => ({ ...(await newKey()), kid: keys[0].kid }),
    close: () => server.close().closeAllConnections(),
  };
  return issuer;
}

function asEntraWritesIt(_context: unknown, _token: unknown, { payload }: { payload: { scope?: string } }) {
  const scp = payload.scope?.split(" ").includes(ENTRA_API.scope) ? ENTRA_API.scp : undefined;
  Object.assign(payload, { aud: ENTRA_API.aud, scp, scope: undefined });
}

/** Does what a person does in a browser: logs in and consents. Gives the address that the issuer then sends them to. */
export async function signIn(authorizationUrl: URL, login: string) {
  const cookies = new Map<string, string>();
  let [url, body]: [URL, URLSearchParams?] = [authorizationUrl];
  while (url.origin === authorizationUrl.origin) {
    const headers = { cookie: [...cookies.values()].join("; ") };
    const response = await fetch(url, { method: body ? "POST" : "GET", body, headers, redirect: "manual" });
    for (const cookie of response.headers.getSetCookie()) cookies.set(cookie.split("=")[0], cookie.split(";")[0]);
    const page = await response.text();
    const prompt = /name="prompt" value="(\w+)"/.exec(page)?.[1];
    const location = response.headers.get("location");
    if (!location && !prompt) throw new Error(`The issuer answered with HTTP ${response.status}: ${page}`);
    body = location ? undefined : new URLSearchParams({ prompt, login, password: "any" });
    url = new URL(location ?? "", url);
  }
  return url;
}
