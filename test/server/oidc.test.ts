import * as v2 from "@modelcontextprotocol/client";
import { UnauthorizedError } from "@modelcontextprotocol/sdk/client/auth.js";
import { SignJWT, UnsecuredJWT } from "jose";
import { describe, expect, onTestFinished, test } from "vitest";
import { CLIENTS } from "../mcp/client.ts";
import { serveCli } from "../support/cli.ts";
import { skipSeconds } from "../support/clock.ts";
import { codes, post, startWithTiro } from "../support/gateway.ts";
import { ENTRA_API, signIn, startIssuer } from "../support/issuer.ts";
import { freePort } from "../support/redis.ts";
import { KEY } from "../support/upstream.ts";
import { bearer, PAGE, send } from "./requests.ts";

const aud = "wiki";
const METADATA = "/.well-known/oauth-protected-resource";
const seconds = () => Math.floor(Date.now() / 1000);

async function start(oidc = {}, options = {}) {
  const issuer = await startIssuer();
  onTestFinished(issuer.close);
  const gateway = await startWithTiro({ access: { oidc: { issuer: issuer.url, audience: aud, ...oidc } }, ...options });
  const statusOf = async (token: string) => (await post(gateway.url, { query: PAGE }, bearer(token))).status;
  return { issuer, statusOf, ...gateway };
}

/** The little that an MCP host keeps for a sign-in. */
function memoryProvider() {
  const kept = {};
  const redirectUrl = "http://127.0.0.1:1/signed-in";
  const keep = (name) => (value) => void Object.assign(kept, { [name]: value });
  return {
    kept,
    redirectUrl,
    clientMetadata: { redirect_uris: [redirectUrl], token_endpoint_auth_method: "none" },
    clientInformation: () => kept.client,
    saveClientInformation: keep("client"),
    tokens: () => kept.tokens,
    saveTokens: keep("tokens"),
    codeVerifier: () => kept.verifier,
    saveCodeVerifier: keep("verifier"),
    discoveryState: () => kept.discovery,
    saveDiscoveryState: keep("discovery"),
    redirectToAuthorization: keep("authorizationUrl"),
  };
}

test.each([
  ["v1", UnauthorizedError],
  ["v2 in 2025", v2.UnauthorizedError],
] as const)("the MCP client %s goes from a 401 through sign-in to a result, as keys rotate", async (name, Refusal) => {
  const issuer = await startIssuer();
  onTestFinished(issuer.close);
  const port = await freePort();
  const oidc = `--oidc-issuer ${issuer.url} --oidc-audience http://127.0.0.1:${port}/mcp --oidc-require scope=wiki`;
  const { url, output } = await serveCli(["--port", `${port}`, "--access-log", ...oidc.split(" ")]);
  const { create, Http } = CLIENTS[name];

  for (const login of ["ana", "ben"]) {
    const authProvider = memoryProvider();
    const transport = () => new Http(new URL(`${url}/mcp`), { authProvider });
    const refused = transport();
    await expect(create().connect(refused)).rejects.toThrow(Refusal);
    const { searchParams } = await signIn(authProvider.kept.authorizationUrl, login);
    await refused.finishAuth(name === "v1" ? searchParams.get("code") : searchParams);

    const client = create();
    await client.connect(transport());
    const { structuredContent } = await client.callTool({ name: "list_workspaces" });
    await client.close();
    expect(structuredContent.workspaces[0].guid).toBe("ws_acme");
    await expect.poll(() => output.stderr).toMatch(new RegExp(`"caller":"${login}".*"tool":"list_workspaces"`));
    await issuer.rotate({ withdraws: true });
  }
});

describe.each(["v1", "v2 in 2025"] as const)("the MCP client %s", (name) => {
  /** Signs in and calls a tool. Gives what the client asked the issuer for. */
  async function signInAndCall(url: string) {
    const { create, Http } = CLIENTS[name];
    const authProvider = memoryProvider();
    const transport = () => new Http(new URL(`${url}/mcp`), { authProvider });
    const refused = transport();
    await expect(create().connect(refused)).rejects.toThrow(name === "v1" ? UnauthorizedError : v2.UnauthorizedError);
    const { searchParams } = await signIn(authProvider.kept.authorizationUrl, "ana");
    await refused.finishAuth(name === "v1" ? searchParams.get("code") : searchParams);
    const client = create();
    await client.connect(transport());
    const { structuredContent } = await client.callTool({ name: "list_workspaces" });
    await client.close();
    expect(structuredContent.workspaces[0].guid).toBe("ws_acme");
    return Object.fromEntries(authProvider.kept.authorizationUrl.searchParams);
  }

  test("signs in where a scope is asked for under one name and issued under another", async () => {
    const issuer = await startIssuer([], { isLikeEntra: true });
    onTestFinished(issuer.close);
    const oidc = `--oidc-issuer ${issuer.url} --oidc-audience ${ENTRA_API.aud} --oidc-require scp=${ENTRA_API.scp}`;
    const { url } = await serveCli(`${oidc} --oidc-scope ${ENTRA_API.scope} --oidc-scope openid`.split(" "));
    expect(await signInAndCall(url)).toMatchObject({ resource: `${url}/mcp`, scope: `${ENTRA_API.scope} openid` });
  });

  test("signs in where the audience is the whole gateway", async () => {
    const issuer = await startIssuer();
    onTestFinished(issuer.close);
    const port = await freePort();
    const audience = `http://127.0.0.1:${port}/`;
    const oidc = `--oidc-issuer ${issuer.url} --oidc-audience ${audience} --oidc-scope wiki`;
    const { url } = await serveCli(["--port", `${port}`, ...oidc.split(" ")]);
    expect(await signInAndCall(url)).toMatchObject({ resource: audience, scope: "wiki" });
  });
});

test("a good token reads through the gateway's key, and never goes to Tiro", async () => {
  const { issuer, ask, upstream } = await start();
  expect(codes(await ask(PAGE, {}, bearer(await issuer.sign({ aud: ["other", aud] }))))).toEqual([]);
  expect(new Set(upstream.calls.map(({ key }) => key))).toEqual(new Set([KEY]));
});

test("a bad token gets 401 and its reason, and costs no call", async () => {
  const { issuer, url, upstream } = await start();
  const claims = { iss: issuer.url, aud, exp: seconds() + 60 };
  const shared = new SignJWT(claims).setProtectedHeader({ alg: "HS256" });
  for (const [token, reason] of [
    [await issuer.sign({ aud, exp: seconds() - 1 }), "expired"],
    [await issuer.sign({ aud, exp: seconds() - 3600 }), "expired"],
    [await issuer.sign({ aud, exp: undefined }), '"exp"'],
    [await issuer.sign({ aud, nbf: seconds() + 600 }), '"nbf"'],
    [await issuer.sign({ aud: "other" }), '"aud"'],
    [await issuer.sign({}), '"aud"'],
    [await issuer.sign({ aud, iss: `${issuer.url}/other` }), '"iss"'],
    [await issuer.sign({ aud }, await issuer.impostor()), "signed"],
    [await issuer.sign({ aud }, { ...(await issuer.impostor()), kid: "unknown" }), "signed"],
    [new UnsecuredJWT(claims).encode(), "signed"],
    [await shared.sign(new Uint8Array(32)), "signed"],
    [KEY, "signed"],
  ]) {
    const { status, headers, text } = await send(`${url}/graphql`, bearer(token), { query: PAGE });
    expect([status, JSON.parse(text).errors[0].message]).toEqual([401, expect.stringContaining(reason)]);
    expect(headers["www-authenticate"]).toContain('error="invalid_token"');
  }
  expect(upstream.calls).toEqual([]);
});

test("a token that was admitted stops at its expiry", async () => {
  const { issuer, statusOf } = await start();
  const token = await issuer.sign({ aud, exp: seconds() + 60 });
  expect(await statusOf(token)).toBe(200);
  skipSeconds(61);
  expect(await statusOf(token)).toBe(401);
});

test("required claims must all hold, in a list, a scope or a nested claim", async () => {
  const rules = { groups: "wiki", scope: "read", "realm.roles": "staff", "https://acme.example/ok": "true" };
  const { issuer, statusOf } = await start({
    require: Object.entries(rules).map(([claim, value]) => ({ claim, value })),
  });
  const good = {
    aud,
    groups: ["a", "wiki"],
    scope: "x read",
    realm: { roles: ["staff"] },
    "https://acme.example/ok": true,
  };
  expect(await statusOf(await issuer.sign(good))).toBe(200);
  for (const change of [{ groups: "no wiki" }, { groups: undefined }, { scope: "reading" }, { realm: null }]) {
    expect(await statusOf(await issuer.sign({ ...good, ...change }))).toBe(403);
  }
});

test.each(["scope", "scp"])("a scope required in %s is named in the metadata, and in a 403", async (claim) => {
  const { issuer, url } = await start({ require: [{ claim, value: "wiki" }] });
  const metadata = `${url}${METADATA}/mcp`;
  expect(JSON.parse((await send(metadata)).text).scopes_supported).toEqual(["wiki"]);
  const { status, headers } = await send(`${url}/mcp`, bearer(await issuer.sign({ aud })), {});
  expect([status, headers["www-authenticate"]]).toEqual([
    403,
    `Bearer realm="tiro-graph", error="insufficient_scope", scope="wiki", resource_metadata="${metadata}"`,
  ]);
});

test("the scopes to ask for are in every challenge and both documents, and only required ones are checked", async () => {
  const scopes = ["api://app/wiki.read", "offline_access"];
  const { issuer, url, statusOf } = await start({ scopes, require: [{ claim: "scp", value: "wiki.read" }] });
  const [forOther, lacksScope] = [await issuer.sign({ aud: "other" }), await issuer.sign({ aud, scp: scopes[0] })];
  for (const [route, metadata] of [
    ["/mcp", `${url}${METADATA}/mcp`],
    ["/mcp/?from=editor", `${url}${METADATA}/mcp`],
    ["/graphql?from=/mcp", url + METADATA],
    ["/subgraph", url + METADATA],
  ]) {
    expect(JSON.parse((await send(metadata)).text).scopes_supported).toEqual(scopes);
    const replies = await Promise.all([{}, bearer(forOther), bearer(lacksScope)].map((h) => send(url + route, h, {})));
    expect(replies.map(({ status }) => status)).toEqual([401, 401, 403]);
    for (const { headers } of replies) {
      expect(headers["www-authenticate"]).toContain(`scope="${scopes.join(" ")}", resource_metadata="${metadata}"`);
    }
  }
  expect(await statusOf(await issuer.sign({ aud, scp: "wiki.read" }))).toBe(200);
});

test("a required scope that a header cannot carry is named in the metadata alone", async () => {
  const { issuer, url, statusOf } = await start({ require: [{ claim: "scope", value: "읽기" }] });
  const { status, headers } = await send(`${url}/mcp`, {}, {});
  expect([status, headers["www-authenticate"]]).toEqual([401, expect.not.stringContaining("scope=")]);
  expect(JSON.parse((await send(`${url}${METADATA}/mcp`)).text).scopes_supported).toEqual(["읽기"]);
  expect(await statusOf(await issuer.sign({ aud }))).toBe(403);
  expect(await statusOf(await issuer.sign({ aud, scope: "읽기" }))).toBe(200);
});

describe("the issuer's keys", () => {
  test.each([true, false])("rotate under tokens that name none; the old one is withdrawn: %s", async (withdraws) => {
    const { issuer, statusOf } = await start();
    expect(await statusOf(await issuer.signWithoutKid({ aud }))).toBe(200);
    await issuer.rotate({ withdraws });
    expect(await statusOf(await issuer.signWithoutKid({ aud }))).toBe(200);
    expect(await statusOf(await issuer.signWithoutKid({ aud: "other" }))).toBe(401);
    expect(await statusOf(await issuer.sign({ aud }, { ...(await issuer.impostor()), kid: undefined }))).toBe(401);
  });

  test("stay in use while it is down, when an unknown one gets 503", async () => {
    const { issuer, statusOf, logs } = await start();
    const [first, second] = await Promise.all(["ana", "ben"].map((sub) => issuer.sign({ aud, sub })));
    issuer.isDown = true;
    expect(await statusOf(first)).toBe(503);
    issuer.isDown = false;
    expect(await statusOf(first)).toBe(200);

    await issuer.rotate();
    issuer.isDown = true;
    skipSeconds(600);
    const rotated = await issuer.sign({ aud });
    expect([await statusOf(second), await statusOf(rotated)]).toEqual([200, 503]);
    issuer.isDown = false;
    expect(await statusOf(rotated)).toBe(200);
    const notices = logs.filter(({ message }) => message.includes("issuer"));
    expect(notices.map(({ level }) => level)).toEqual(["warn", "info", "warn", "info"]);
  });

  test("are dropped within five minutes of being withdrawn", async () => {
    const { issuer, statusOf } = await start();
    const token = await issuer.sign({ aud });
    expect(await statusOf(token)).toBe(200);
    await issuer.rotate({ withdraws: true });
    skipSeconds(301);
    expect(await statusOf(token)).toBe(401);
  });

  test("are not read once for each token that names an unknown one", async () => {
    const { issuer, statusOf } = await start();
    const key = await issuer.impostor();
    const tokens = await Promise.all(
      Array.from({ length: 40 }, (_, n) => issuer.sign({ aud }, { ...key, kid: `k${n}` })),
    );
    expect(new Set(await Promise.all(tokens.map(statusOf)))).toEqual(new Set([401]));
    expect(issuer.paths.filter((path) => path === "/jwks").length).toBeLessThan(5);
  });

  test("are refused from an issuer of another name, and the log gives that name", async () => {
    const { issuer } = await start();
    const { logs, statusOf } = await start({ issuer: `${issuer.url}/` });
    expect(await statusOf(await issuer.sign({ aud, iss: `${issuer.url}/` }))).toBe(503);
    expect(logs.at(-1).fields.cause).toContain(`calls itself ${issuer.url},`);
  });
});

test.each([
  [{}, "", undefined],
  [{ basePath: "/wiki" }, "/wiki", undefined],
  [{ publicUrl: "https://acme.example/" }, "", "https://acme.example"],
  [{ publicUrl: "https://acme.example/kb/" }, "", "https://acme.example/kb"],
  [{ publicUrl: "https://acme.example", basePath: "/wiki" }, "/wiki", "https://acme.example/wiki"],
])("with %j, a 401 leads to the metadata", async (options, base, named) => {
  const { issuer, url } = await start({}, options);
  const address = named ?? url + base;
  for (const [route, path] of [
    ["/mcp", "/mcp"],
    ["/graphql", ""],
  ]) {
    const { headers } = await send(url + base + route, {}, {});
    const metadataUrl = address + METADATA + path;
    expect(headers["www-authenticate"]).toBe(`Bearer realm="tiro-graph", resource_metadata="${metadataUrl}"`);
    const metadata = JSON.parse((await send(url + base + METADATA + path)).text);
    expect(metadata).toMatchObject({ resource: address + path, authorization_servers: [issuer.url] });
  }
});

test.each([
  [ENTRA_API.aud, "https://acme.example", "https://acme.example/mcp"],
  ["api://app", "https://acme.example", "https://acme.example/mcp"],
  ["https://acme.example/mcp", "https://acme.example/mcp", "https://acme.example/mcp"],
  ["https://acme.example/", "https://acme.example/", undefined],
  ["https://acme.example", "https://acme.example", undefined],
])("with the audience %s, the gateway's resource is %s, and that of /mcp is %s", async (audience, root, mcp) => {
  const { url } = await start({ audience }, { publicUrl: "https://acme.example" });
  expect(JSON.parse((await send(url + METADATA)).text).resource).toBe(root);
  const { status, text } = await send(`${url}${METADATA}/mcp`);
  expect([status, JSON.parse(text).resource]).toEqual([mcp ? 200 : 404, mcp]);
  const { headers } = await send(`${url}/mcp`, {}, {});
  expect(headers["www-authenticate"]).toContain(`"https://acme.example${METADATA}${mcp ? "/mcp" : ""}"`);
});

test.each([undefined, "explorer"])("the explorer may reach the issuer only with a client id: %s", async (clientId) => {
  const { issuer, url } = await start({ clientId });
  const oidc = clientId && { issuer: issuer.url, clientId, audience: aud };
  expect(JSON.parse((await send(`${url}/explorer.json`)).text)).toEqual({ access: "oidc", persistedOnly: false, oidc });
  const policy = (await send(`${url}/`)).headers["content-security-policy"];
  expect(policy).toContain(clientId ? `connect-src 'self' ${issuer.url};` : "connect-src 'self';");
});
