import { once } from "node:events";
import { describe, expect, test, vi } from "vitest";
import { runProgram } from "../operations/pages.ts";
import { CLI, spawnCli } from "../support/cli.ts";
import { tempFolder } from "../support/files.ts";
import { startGateway, startWithTiro } from "../support/gateway.ts";
import { GUEST_KEY, KEY, OTHER_KEY, PLAN_GATE, SWITCH_GATE } from "../support/upstream.ts";
import { CLIENTS, connect, startAgent } from "./client.ts";

const lineOf = (message: object) => `${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`;
const INITIALIZE = lineOf({
  id: 0,
  method: "initialize",
  params: { protocolVersion: "2025-06-18", capabilities: {}, clientInfo: { name: "test", version: "1" } },
});
const envOf = ({ url }: { url: string }) => ({ TIRO_API_KEY: KEY, TIRO_API_URL: url });

describe.each(Object.keys(CLIENTS))("the %s client", (generation) => {
  test.each(["stdio", "HTTP"])("lists tools, reads a page and meets each gate over %s", async (transport) => {
    const { url, upstream } = await startWithTiro();
    const target = transport === "stdio" ? { args: [CLI, "mcp"], env: envOf(upstream) } : { url };
    const { client, tools, call } = await connect(target, generation);
    expect(Object.keys(tools)).toHaveLength(20);
    expect(client.getInstructions()).toContain("search_wiki");
    expect(await call("get_wiki_page", { pageGuid: "p1" })).toMatchObject({ name: "Hiring 1" });
    expect(await call("search_wiki", { keyword: "a", workspaceGuid: "ws_lite" })).toEqual(PLAN_GATE);
    expect(await call("search_wiki", { keyword: "a", workspaceGuid: "ws_off" })).toEqual(SWITCH_GATE);
    await expect(call("nope")).rejects.toThrow(/There is no tool "nope".*search_wiki/);
  });

  test("brings its own key under --passthrough, and needs none to list the tools", async () => {
    const { url } = await startWithTiro({ access: "passthrough" });
    const answers = [GUEST_KEY, OTHER_KEY, "refused.key", undefined].map(async (key) => {
      const { call } = await connect({ url, headers: key && { authorization: `Bearer ${key}` } }, generation);
      const { workspaces, error_code } = await call("list_workspaces");
      return error_code ?? workspaces.map(({ guid }) => guid);
    });
    expect(await Promise.all(answers)).toEqual([["ws_main"], ["ws_other"], "UNAUTHENTICATED", "UNAUTHENTICATED"]);
  });
});

test.each(["server-initialize", "ping", "tools-list", "dns-rebinding-protection"])(
  "the conformance scenario %s passes",
  async (scenario) => {
    const { url } = await startGateway();
    const args = ["server", "--url", `${url}/mcp`, "--scenario", scenario];
    expect(await runProgram("conformance", args, tempFolder({}))).toMatch(/Passed: ([1-9])\/\1, 0 failed/);
  },
);

test("with debug logging, a failing upstream and a line of junk, stdout is only JSON-RPC", async () => {
  const { upstream } = await startWithTiro();
  upstream.intercept = (_, reply) => Object.assign(reply, { status: 500 });
  const { child, output, exited } = spawnCli(["mcp", "--log-level", "debug"], envOf(upstream));
  child.stdin.write(
    `${INITIALIZE}junk\n${lineOf({ id: 1, method: "tools/call", params: { name: "list_workspaces" } })}`,
  );
  while (!output.stdout.includes("UPSTREAM_UNAVAILABLE")) await once(child.stdout, "data");
  child.stdin.end();
  const { code, stdout, stderr } = await exited;
  const messages = stdout.trimEnd().split("\n");
  expect(messages.map((line) => JSON.parse(line))).toMatchObject([0, 1].map((id) => ({ jsonrpc: "2.0", id })));
  expect([code, stderr.includes("Called Tiro"), stderr.includes(KEY)]).toEqual([0, true, false]);
});

test.each([
  ["closes stdin", ({ stdin }) => stdin.end()],
  ["stops reading", ({ stdin, stdout }) => stdout.destroy() && stdin.write(INITIALIZE)],
  ["sends a message with no end", ({ stdin }) => stdin.write("x".repeat(12_000_000))],
])("the process ends, though it watches a folder, when its client %s", async (_, leave) => {
  const { child, exited } = spawnCli(["mcp", "--notes", tempFolder({ "a.md": "A page." })]);
  child.stdin.on("error", () => {});
  leave(child);
  expect((await exited).code).toBe(0);
});

test("a call that its client cancels stops its upstream call", async () => {
  const { upstream } = await startWithTiro();
  const { client } = await connect({ args: [CLI, "mcp"], env: envOf(upstream) });
  const [controller, dropped] = [new AbortController(), vi.fn()];
  upstream.intercept = (_, __, response) => {
    response.on("close", dropped);
    controller.abort();
    return true;
  };
  await expect(client.callTool({ name: "list_workspaces" }, undefined, controller)).rejects.toThrow(/abort/i);
  await vi.waitFor(() => expect(dropped).toHaveBeenCalled(), 8000);
});

test("tools share the cache and the limits of /graphql", async () => {
  const { ask, call, upstream } = await startAgent("", { maxCalls: 4 });
  await ask('{ workspace { search(keyword: "Budget") { name } } }');
  upstream.takeRoutes();
  expect((await call("search_wiki", { keyword: "Budget" })).results).not.toEqual([]);
  expect(upstream.takeRoutes()).toEqual([]);
  expect(await call("list_shared_notes", { names: ["p0", "p1", "p2", "p3", "p4"] })).toMatchObject({
    error_code: "QUERY_TOO_COSTLY",
    limit: "upstreamCalls",
    max: 4,
  });
});
