// The snippets of docs/library.md, as written, over the built package.
import { spawn } from "node:child_process";
import { gzipSync } from "node:zlib";
import { describe, expect, onTestFinished, test } from "vitest";
import { connect } from "../mcp/client.ts";
import { blockOf, tempProject } from "../operations/pages.ts";
import { cleanEnv } from "../support/cli.ts";
import { codes, post } from "../support/gateway.ts";
import { freePort } from "../support/redis.ts";
import { bearer, callTool, send } from "./requests.ts";

const PAGE = "library.md";
const TOKEN = bearer("wiki-token");
const QUERY = { query: "query ($n: String) { workspace { page(name: $n) { name } } }", variables: { n: "再配達" } };
const DATA = { workspace: { page: { name: "再配達" } } };

async function mount(framework: string, files: Record<string, string> = {}) {
  const port = await freePort();
  const main = blockOf(PAGE, `from "${framework}"`).replace("4000", `${port}`);
  const child = spawn(process.execPath, ["main.js"], {
    cwd: tempProject({ "gateway.js": blockOf(PAGE, "// gateway.js"), "main.js": main, ...files }, [
      framework,
      "@hono",
      "graphql",
    ]),
    env: cleanEnv({ WIKI_TOKEN: "wiki-token" }),
    stdio: ["ignore", "ignore", "inherit"],
  });
  onTestFinished(() => void child.kill("SIGKILL"));
  const url = `http://127.0.0.1:${port}/wiki`;
  await expect.poll(async () => (await fetch(`${url}/ready`)).status, { timeout: 25_000, interval: 200 }).toBe(200);
  return url;
}

describe.each(["express", "fastify", "hono"])("under a path in %s", (framework) => {
  test("it answers GraphQL and MCP, checks the token, and serves the explorer", { timeout: 60_000 }, async () => {
    const url = await mount(framework);
    const search = new URLSearchParams({ ...QUERY, variables: JSON.stringify(QUERY.variables) });
    expect((await (await post(url, QUERY, TOKEN)).json()).data).toEqual(DATA);
    expect((await (await fetch(`${url}/graphql?${search}`, { headers: TOKEN })).json()).data).toEqual(DATA);
    expect((await send(`${url}/subgraph`, TOKEN, { query: "{ wikiWorkspace { guid } }" })).text).toContain("ws_acme");
    expect((await send(`${url}/graphql`, TOKEN, {})).text).toContain("BAD_REQUEST");
    for (const path of ["/graphql", "/subgraph", "/mcp"]) expect((await send(url + path, {}, QUERY)).status).toBe(401);

    if (framework === "express") {
      // It unpacks and parses the body before the gateway sees it.
      const headers = { ...TOKEN, "content-type": "application/json", "content-encoding": "gzip" };
      const body = gzipSync(JSON.stringify(QUERY, null, 8));
      expect((await (await fetch(`${url}/graphql`, { method: "POST", headers, body })).json()).data).toEqual(DATA);
    }

    const { call } = await connect({ url, headers: TOKEN }, "v2 in 2026");
    expect((await call("list_workspaces")).workspaces[0].guid).toBe("ws_acme");

    // A subscription never ends, so its first bytes come only if nothing buffers them.
    const stream = await post(
      url,
      { query: "subscription { wikiChanged { truncated } }" },
      { ...TOKEN, accept: "text/event-stream" },
    );
    const reader = stream.body.getReader();
    expect(new TextDecoder().decode((await reader.read()).value)).toMatch(/^:/);
    await reader.cancel();

    const page = await fetch(`${url}?from=link`);
    expect(page.url).toBe(`${url}/?from=link`);
    const script = await fetch(new URL(/src="(.+?\.js)"/.exec(await page.text())[1], page.url));
    expect([script.status, script.headers.get("content-encoding")]).toEqual([200, "gzip"]);
    expect(await script.text()).toContain("graphql");
  });
});

test("the docs' plugin has its rule obeyed, and its error passed on, over GraphQL and MCP", async () => {
  const url = await mount("express", {
    "policy.js": blockOf(PAGE, "onValidate"),
    "gateway.js": `import { createGateway } from "tiro-graph";
      import { policy } from "./policy.js";
      const access = ({ headers }) => ({ id: headers.get("x-user") ?? "ana" });
      export const gateway = await createGateway({ access, basePath: "/wiki", plugins: [policy] });`,
  });
  const ask = async (body: object, headers = {}) => (await post(url, body, headers)).json();
  const retired = { "x-user": "retired-job" };
  for (let round = 0; round < 3; round++) expect((await ask(QUERY)).data).toEqual(DATA);
  const refused = await ask(QUERY, retired);
  expect([codes(refused), refused.errors[0].message]).toEqual([["FORBIDDEN"], "This job has been retired."]);
  expect(await callTool(url, "list_workspaces", {}, retired)).toMatchObject({ error_code: "FORBIDDEN" });
  const { data, errors } = await ask({ query: "{ __schema { types { name } } }" });
  expect([data, errors[0].message]).toEqual([undefined, expect.stringContaining("introspection has been disabled")]);
});
