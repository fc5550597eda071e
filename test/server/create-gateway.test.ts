import { describe, expect, onTestFinished, test } from "vitest";
import { codes } from "../support/gateway.ts";
import { rpc } from "./requests.ts";

const post = (path: string, body: object, headers = {}) =>
  new Request(`http://localhost${path}`, {
    method: "POST",
    headers: { "content-type": "application/json", accept: "application/json, text/event-stream", ...headers },
    body: JSON.stringify(body),
  });

describe.each(["src/index.ts", "dist/index.js"])("createGateway from %s", (entry) => {
  const load = () => import(new URL(`../../${entry}`, import.meta.url).href);

  async function open(options = {}) {
    const { fetch, close } = await (await load()).createGateway({ access: "local", ...options });
    onTestFinished(close);
    return fetch;
  }

  test("takes native requests and gives native responses on every route", async () => {
    const fetch = await open();
    for (const [request, text] of [
      [post("/graphql", { query: "{ workspace { guid } }" }), "ws_acme"],
      [new Request("http://localhost/graphql?query={workspace{guid}}"), "ws_acme"],
      [post("/mcp", rpc("tools/call", { name: "list_workspaces" })), "ws_acme"],
      [new Request("http://localhost/health"), "ok"],
      [new Request("http://localhost/metrics"), "tiro_graph_"],
      [new Request("http://other.example/health"), "FORBIDDEN"],
    ] as const) {
      const response = await fetch(request);
      expect(Object.getPrototypeOf(response)).toBe(Response.prototype);
      expect(response.headers.has("x-request-id")).toBe(true);
      expect(await response.text()).toContain(text);
    }
  });

  test("answers a matching ETag with an empty 304", async () => {
    const fetch = await open();
    const url = "http://localhost/graphql?query={__typename}";
    const etag = (await fetch(new Request(url))).headers.get("etag");
    const response = await fetch(new Request(url, { headers: { "if-none-match": etag } }));
    expect([response.status, response.body]).toEqual([304, null]);
  });

  test("keeps each gate's code, and HTTP 200, beside an open workspace", async () => {
    const fetch = await open();
    const query = "{ workspaces { graph(limit: 1) { truncated } } }";
    const response = await fetch(post("/graphql", { query }, { accept: "application/graphql-response+json" }));
    const result = await response.json();
    expect(response.status).toBe(200);
    expect(result.data.workspaces[0].graph).toEqual({ truncated: true });
    expect(result.errors.map(({ extensions }) => extensions.code).sort()).toEqual([
      "WIKI_NOT_ACTIVATED",
      "WIKI_PLAN_REQUIRED",
    ]);
  });

  test("refuses a body over 1 MB that declares no length", async () => {
    const fetch = await open();
    const response = await fetch(post("/graphql", { query: `{ __typename } #${"x".repeat(2 ** 20)}` }));
    expect([response.status, codes(await response.json())]).toEqual([413, ["REQUEST_ENTITY_TOO_LARGE"]]);
  });

  test.each([
    [undefined, /^access must be/],
    [{ access: { token: "" } }, /^(access|token) must be/],
    [{ access: "local", freshSeconds: -1 }, /^freshSeconds must be a number/],
    [{ access: "local", apiKey: "a.b" }, /"apiKey"/],
    [{ access: "passthrough", apiUrl: "http://127.0.0.1:1", notes: ["."] }, /cannot be combined with notes$/],
  ])("rejects %j with a StartError", async (options, message) => {
    const { createGateway, StartError } = await load();
    const error = await createGateway(options).catch((error) => error);
    expect(error).toBeInstanceOf(StartError);
    expect(error.message).toMatch(message);
  });
});
