import { join } from "node:path";
import { expect, test } from "vitest";
import { blockOf, readPage, tempProject } from "../operations/pages.ts";
import { startGateway, startWithTiro } from "../support/gateway.ts";
import { KEY } from "../support/upstream.ts";
import { connect } from "./client.ts";

const PAGE = "agents.md";

test("the settings block in the docs starts a server that has the added tool", async () => {
  const { upstream } = await startWithTiro();
  const project = tempProject({ "tools/busiest.graphql": blockOf(PAGE, "query ListBusiestPages(") }, []);
  const { args, env } = JSON.parse(blockOf(PAGE, "mcpServers").replace("<id>.<secret>", KEY)).mcpServers.wiki;
  const { call } = await connect({
    args: [...args.map((arg) => arg.replace("/path/to", project)), "--operations", join(project, "tools")],
    env: { ...env, TIRO_API_URL: upstream.url },
  });
  expect(await call("list_busiest_pages", { first: 1 })).toEqual({
    nodes: [{ pageGuid: "p0", name: "Roadmap 0", mentionCount: upstream.wiki.page("p0").mentions.length }],
  });
});

test("the docs show the sample's gate, and every tool with its parameters", async () => {
  const { tools, call } = await connect(await startGateway());
  const gate = await call("search_wiki", { keyword: "Pricing", workspaceGuid: "ws_personal" });
  expect(gate).toEqual(JSON.parse(blockOf(PAGE, "error_code")));

  const rows = Array.from(readPage(PAGE).matchAll(/^\| `([a-z_]+)` \|([^|]*)\|/gm), ([, name, list]) => [
    name,
    list.trim(),
  ]);
  const listed = Object.values(tools).map(({ name, inputSchema: { properties, required = [] } }) => {
    const names = Object.keys(properties).filter((key) => key !== "workspaceGuid");
    return [name, names.map((key) => (required.includes(key) ? `**${key}**` : key)).join(", ")];
  });
  expect(rows.filter(([name]) => name !== "error_code").sort()).toEqual(listed.sort());
});
