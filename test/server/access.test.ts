import { describe, expect, test } from "vitest";
import { codes, startGateway, startWithTiro } from "../support/gateway.ts";
import { KEY } from "../support/upstream.ts";
import { bearer, callTool, PAGE, rpc, send } from "./requests.ts";

const TOKEN = { token: "gateway-token" };
const TOKENS = { tokens: ["old", "new"].map((token) => ({ name: "ci", token })) };

/** The statuses of `/graphql`, `/mcp` and `/metrics`. */
async function statuses(url: string, headers: Record<string, string>) {
  const replies = await Promise.all([
    send(`${url}/graphql`, headers, { query: "{ __typename }" }),
    send(`${url}/mcp`, headers, rpc("tools/list")),
    send(`${url}/metrics`, headers),
  ]);
  return replies.map(({ status }) => status);
}

test.each([
  ["local", {}, 200],
  ["public", {}, 200],
  ["passthrough", {}, 200],
  [TOKEN, {}, 401],
  [TOKEN, bearer("gateway-toke"), 401],
  [TOKEN, bearer(KEY), 401],
  [TOKEN, { authorization: "gateway-token" }, 401],
  [TOKEN, bearer("gateway-token"), 200],
  [TOKEN, { authorization: "bearer gateway-token" }, 200],
  [TOKENS, {}, 401],
  [TOKENS, bearer("ci"), 401],
  [TOKENS, bearer("old"), 200],
  [TOKENS, bearer("new"), 200],
  [() => null, {}, 401],
  [async ({ headers }) => (headers.has("x-user") ? { id: headers.get("x-user") } : null), { "x-user": "ana" }, 200],
  [() => ({ id: "ana", workspace: ["ws_main"] }), {}, 500],
  [() => ({ id: "ana", apiKey: "" }), {}, 500],
  [() => true, {}, 500],
  [() => Promise.reject(new Error("The session store is down")), {}, 500],
] as const)("access %j with %j gives %i on every guarded route", async (access, headers, status) => {
  const { url, upstream } = await startWithTiro({ access });
  expect(await statuses(url, headers)).toEqual([status, status, status]);
  for (const path of ["/health", "/explorer.json"]) expect((await send(url + path)).status).toBe(200);
  expect(upstream.calls).toEqual([]);
});

describe("the token", () => {
  test("is asked for in GraphQL's shape, however the route is spelled", async () => {
    const { url } = await startGateway({ access: TOKEN });
    for (const path of ["/graphql?query={__typename}", "/graphql/?query={__typename}", "/metrics/", "/mcp?/health"]) {
      const { status, headers, text } = await send(url + path);
      expect([status, codes(JSON.parse(text))]).toEqual([401, ["UNAUTHENTICATED"]]);
      expect(headers["www-authenticate"]).toMatch(/^Bearer/);
    }
  });

  test("is not needed for the pages, which hold no data", async () => {
    const { url } = await startGateway({ access: TOKEN });
    for (const path of ["/", "/graphql?query={workspace{name}}"]) {
      const { status, headers } = await send(url + path, { accept: "text/html" });
      expect([status, headers["content-type"]]).toEqual([200, "text/html; charset=utf-8"]);
    }
  });

  test("never goes to Tiro", async () => {
    const { ask, upstream } = await startWithTiro({ access: TOKEN });
    expect(codes(await ask(PAGE, {}, bearer(TOKEN.token)))).toEqual([]);
    expect(new Set(upstream.calls.map(({ key }) => key))).toEqual(new Set([KEY]));
  });
});

test("under passthrough the schema is open, and data needs the caller's key", async () => {
  const { url, ask, upstream } = await startWithTiro({ access: "passthrough" });
  expect(codes(await ask("{ __schema { queryType { name } } _service { sdl } }"))).toEqual([]);
  expect(codes(await ask(PAGE))).toEqual(["UNAUTHENTICATED at workspace"]);
  expect(await callTool(url, "list_workspaces")).toMatchObject({ error_code: "UNAUTHENTICATED" });
  expect(upstream.calls).toEqual([]);

  expect(codes(await ask(PAGE, {}, bearer("made.up-key")))).toEqual(["UNAUTHENTICATED at workspace"]);
  expect(codes(await ask(PAGE, {}, bearer(KEY)))).toEqual([]);
  expect((await callTool(url, "list_workspaces", {}, bearer(KEY))).workspaces).toHaveLength(3);
});

test.each([
  ["local", 1],
  ["public", 0],
] as const)("with access %s, no-cache on a cached page costs %i calls for it", async (access, calls) => {
  const { ask, upstream } = await startWithTiro({ access });
  await ask(PAGE);
  upstream.takeRoutes();
  await ask(PAGE, {}, { "cache-control": "no-cache" });
  expect(upstream.takeRoutes().filter((route) => route === "pages/p5")).toHaveLength(calls);
});

describe("a request through a proxy", () => {
  const FORWARDED = { "x-forwarded-for": "203.0.113.7" };

  test("is refused on every route where there is no access mode, whichever header shows it", async () => {
    const { url, upstream } = await startWithTiro();
    for (const name of ["Forwarded", "X-Forwarded-For", "X-Forwarded-Proto", "X-Forwarded-User", "X-Real-IP", "Via"]) {
      for (const value of ["127.0.0.1", ""])
        expect(await statuses(url, { [name]: value }), name).toEqual([403, 403, 403]);
    }
    for (const path of ["/", "/subgraph", "/health"]) expect((await send(url + path, FORWARDED)).status).toBe(403);
    const { errors } = JSON.parse((await send(`${url}/graphql`, FORWARDED, { query: PAGE })).text);
    expect(errors[0].extensions.code).toBe("FORBIDDEN");
    expect(errors[0].message).toMatch(/x-forwarded-for.*TIRO_GRAPH_TOKEN.*--oidc-issuer.*--passthrough.*--public\b/);
    expect(upstream.calls).toEqual([]);
    expect(await statuses(url, { "x-trivia": "1" })).toEqual([200, 200, 200]);
  });

  test.each([
    [{ allowHosts: ["wiki.example"] }, 200],
    [{ publicUrl: "https://wiki.example" }, 200],
    [{ access: TOKEN, loopback: true }, 200],
    [{ access: "public", loopback: true }, 200],
    [{ access: "passthrough", loopback: true }, 200],
    [{ cors: ["https://app.example"] }, 403],
    [{ wholeNotes: false }, 403],
  ] as const)("under %j gets %i", async (options, status) => {
    const { url } = await startWithTiro(options);
    expect(await statuses(url, { ...FORWARDED, ...bearer(TOKEN.token) })).toEqual([status, status, status]);
  });
});

describe("Host and Origin", () => {
  const named = { allowHosts: ["Wiki.Example"], cors: ["https://app.example"] };

  test.each([
    [{}, { host: "localhost:4000" }, 200],
    [{}, { host: "[::1]:4000" }, 200],
    [{}, { origin: "http://localhost:5173" }, 200],
    [{}, { host: "other.example" }, 403],
    [{}, { host: "localhost.other.example" }, 403],
    [{}, { host: "127.0.0.1.other.example" }, 403],
    [{}, { origin: "https://other.example" }, 403],
    [{}, { origin: "null" }, 403],
    [named, { host: "wiki.example:8443", origin: "https://wiki.example" }, 200],
    [named, { origin: "https://app.example" }, 200],
    [named, { origin: "http://app.example" }, 403],
    [named, { host: "app.example" }, 403],
    [{ access: "public", loopback: true }, { host: "other.example" }, 403],
    [{ access: TOKEN, loopback: true }, { origin: "https://other.example", ...bearer(TOKEN.token) }, 403],
    [{ access: "public" }, { host: "wiki.example", origin: "https://wiki.example" }, 200],
    [{ access: "public", ...named }, { host: "wiki.example", origin: "https://app.example" }, 200],
    [{ access: "public", publicUrl: "https://wiki.example" }, { host: "inner", origin: "https://wiki.example" }, 200],
    [{ publicUrl: "https://wiki.example" }, { host: "wiki.example", origin: "https://wiki.example" }, 200],
    [{ publicUrl: "https://wiki.example" }, { host: "wiki.example", origin: "http://wiki.example:8080" }, 403],
  ] as const)("%j with %j gives %i", async (options, headers, status) => {
    const { url } = await startWithTiro(options as object);
    expect(await statuses(url, headers)).toEqual([status, status, status]);
  });

  test.each([
    [{}, { host: "wiki.example", origin: "https://other.example" }],
    [{}, { host: "wiki.example", origin: "https://wiki.example:8443" }],
    [{}, { host: "wiki.example", origin: "null" }],
    [{ publicUrl: "https://wiki.example" }, { host: "other.example", origin: "http://other.example" }],
    [{ publicUrl: "https://wiki.example" }, { host: "wiki.example", origin: "http://wiki.example:8080" }],
  ])("beyond loopback, %j with %j is refused by /mcp alone", async (options, headers) => {
    const { url } = await startWithTiro({ access: "public", ...options });
    expect(await statuses(url, headers)).toEqual([200, 403, 200]);
  });
});

describe.each(["/graphql", "/mcp"])("CORS on %s", (path) => {
  const preflight = { "access-control-request-method": "POST", "access-control-request-headers": "authorization" };
  const corsHeaders = ({ headers }: { headers: object }) =>
    Object.fromEntries(Object.entries(headers).filter(([name]) => name.startsWith("access-control-")));

  test.each([[[]], [["https://app.example"]]])("with origins %j, another gets no header", async (cors) => {
    const { url } = await startWithTiro({ access: "public", cors });
    const origin = "https://other.example";
    expect(corsHeaders(await send(url + path, { origin }, { query: "{ __typename }" }))).toEqual({});
    expect(corsHeaders(await send(url + path, { origin, ...preflight }, undefined, "OPTIONS"))).toEqual({});
  });

  test("a named origin passes the preflight with no token, and can read a 401", async () => {
    const origin = "https://app.example";
    const { url } = await startWithTiro({ access: TOKEN, cors: [`${origin}/`] });
    expect(await send(url + path, { origin, ...preflight }, undefined, "OPTIONS")).toMatchObject({
      status: 204,
      headers: { "access-control-allow-origin": origin, "access-control-allow-headers": "authorization" },
    });
    expect(await send(url + path, { origin }, {})).toMatchObject({
      status: 401,
      headers: { "access-control-allow-origin": origin, vary: "Origin" },
    });
  });
});
