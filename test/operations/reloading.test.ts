import { renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { beforeEach, expect, test } from "vitest";
import { connect } from "../mcp/client.ts";
import { callTool, rpc, send } from "../server/requests.ts";
import { CLI, serveCli } from "../support/cli.ts";
import { tempFolder, writeFiles } from "../support/files.ts";
import { codes, post, startGateway } from "../support/gateway.ts";
import { hurryTimers } from "../tiro/timers.ts";

const EVENTUALLY = { timeout: 15_000 };
const selecting = (field: string, name = "Mine") => `"Gives it." query ${name} { workspace { it: ${field} } }`;

/** What an id gives now: its one value, or its error's code. */
const reader = (url: string, documentId: string) => async () => {
  const result = await (await post(url, { documentId })).json();
  return result.data?.workspace.it ?? codes(result)[0];
};

beforeEach(() => hurryTimers(/src\/mcp\//));

test("an edit is served, and a broken one is logged while the last good set stays", async () => {
  const folder = tempFolder({ "a.graphql": selecting("name") });
  const { url, logs } = await startGateway({ operations: [folder] });
  const mine = reader(url, "Mine");
  expect([await mine(), await mine(), await mine()]).toEqual(["Acme", "Acme", "Acme"]);

  writeFiles(folder, { "a.graphql": `\n\n${selecting("nope")}` });
  const errors = () => logs.filter(({ level }) => level === "error").map(({ message }) => message);
  await expect.poll(errors, EVENTUALLY).toEqual([expect.stringContaining('a.graphql:3: Cannot query field "nope"')]);
  expect(await mine()).toBe("Acme");

  writeFiles(folder, { "a.graphql": selecting("guid") });
  await expect.poll(mine, EVENTUALLY).toBe("ws_acme");
});

test("a folder that is replaced, and a manifest that is written again, are followed", async () => {
  const folder = tempFolder({ "a.graphql": selecting("name") });
  const manifests = tempFolder({ "m.json": "{}" });
  const { url } = await startGateway({ operations: [folder, join(manifests, "m.json")] });
  rmSync(folder, { recursive: true });
  renameSync(tempFolder({ "deep/b.graphql": selecting("guid", "Other") }), folder);
  await expect.poll(reader(url, "Other"), EVENTUALLY).toBe("ws_acme");
  expect(await reader(url, "Mine")()).toBe("PERSISTED_QUERY_NOT_FOUND");

  writeFiles(manifests, { "m.json": '{"x": "{ workspace { it: name } }"}' });
  await expect.poll(reader(url, "x"), EVENTUALLY).toBe("Acme");
});

test("operations and tools are withdrawn with their last file, their folder or their manifest", async () => {
  const root = tempFolder({
    "emptied/a.graphql": selecting("name", "Emptied"),
    "removed/a.graphql": selecting("name", "Removed"),
    "commented/a.graphql": selecting("name", "Commented"),
    "single.graphql": selecting("name", "Single"),
    "m.json": JSON.stringify({ Listed: "{ workspace { it: name } }" }),
  });
  const paths = ["emptied", "removed", "commented", "single.graphql", "m.json"].map((path) => join(root, path));
  const { url, logs } = await startGateway({ operations: paths });
  const ids = ["Emptied", "Removed", "Commented", "Single", "Listed"];
  const answers = () => Promise.all(ids.map((id) => reader(url, id)()));
  expect([await answers(), await callTool(url, "emptied")]).toEqual([ids.map(() => "Acme"), { it: "Acme" }]);

  for (const path of ["emptied/a.graphql", "removed", "single.graphql", "m.json"])
    rmSync(join(root, path), { recursive: true });
  writeFiles(root, { "commented/a.graphql": "# Nothing for now." });
  await expect.poll(answers, EVENTUALLY).toEqual(ids.map(() => "PERSISTED_QUERY_NOT_FOUND"));
  expect((await send(`${url}/mcp`, {}, rpc("tools/list"))).text).not.toContain('"emptied"');
  const warnings = logs.filter(({ level }) => level === "warn").map(({ message }) => message);
  expect(warnings).toEqual(paths.map((path) => expect.stringContaining(`${path}: no `)));

  // One path is followed while others are missing.
  writeFiles(root, { "emptied/b.graphql": selecting("guid", "Emptied") });
  await expect.poll(reader(url, "Emptied"), EVENTUALLY).toBe("ws_acme");
});

test.each([
  ["v1", "stdio"],
  ["v2 in 2026", "stdio"],
  ["v2 in 2026", "HTTP"],
])("the %s client is told over %s that the tools changed", async (generation, transport) => {
  const folder = tempFolder({ "a.graphql": selecting("name") });
  const flags = ["--operations", folder];
  const target = transport === "stdio" ? { args: [CLI, "mcp", ...flags] } : await serveCli(flags);
  const { client, call } = await connect(target, generation);
  const heard = [];
  client.fallbackNotificationHandler = async ({ method }) => void heard.push(method);
  if (generation !== "v1") await client.listen({ toolsListChanged: true });

  writeFiles(folder, { "b.graphql": selecting("guid", "Other") });
  await expect.poll(() => heard, EVENTUALLY).toContain("notifications/tools/list_changed");
  expect((await client.listTools()).tools.map(({ name }) => name)).toEqual(expect.arrayContaining(["mine", "other"]));
  expect(await call("other")).toEqual({ it: "ws_acme" });
});
