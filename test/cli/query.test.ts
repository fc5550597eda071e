import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { PAGE } from "../server/requests.ts";
import { runCli } from "../support/cli.ts";
import { runCommand } from "../support/command.ts";
import { tempFolder } from "../support/files.ts";
import { codes } from "../support/gateway.ts";
import { KEY, OTHER_KEY, startUpstream } from "../support/upstream.ts";

const QUERY = "query Named($name: String!) { workspace { page(name: $name) { name } } }";

test.each([
  ["text", () => [QUERY]],
  ["a file", (folder: string) => [join(folder, "named.graphql")]],
  ["stdin", () => ["-"]],
  ["a persisted query's name", (folder: string) => ["Named", "--operations", folder, "--persisted-only"]],
])("query takes %s, and prints only the result", async (kind, argsFor) => {
  const args = ["query", ...argsFor(tempFolder({ "named.graphql": QUERY })), "--variables", '{"name":"Pricing"}'];
  const { code, stdout, stderr } = await (kind === "stdin" ? runCli(args, {}, QUERY) : runCommand(args));
  expect([code, stderr]).toEqual([0, ""]);
  expect(JSON.parse(stdout).data).toEqual({ workspace: { page: { name: "Pricing" } } });
});

test.each([
  ['{ workspace(guid: "ws_personal") { pages { totalCount } } }', [], /^WIKI_PLAN_REQUIRED at workspace.pages/],
  ["{ workspace {", [], /^GRAPHQL_PARSE_FAILED$/],
  ["{ __typename }", ["--persisted-only"], /^PERSISTED_QUERY_ONLY$/],
])("query %s %j prints its error and exits 1", async (query, flags, error) => {
  const { code, stdout } = await runCommand(["query", query, ...flags]);
  expect([code, codes(JSON.parse(stdout))]).toEqual([1, [expect.stringMatching(error)]]);
});

test("query reads several keys from the environment", async () => {
  const upstream = await startUpstream();
  onTestFinished(upstream.close);
  const { code, stdout } = await runCommand(["query", PAGE.replace("workspace", 'workspace(guid: "ws_other")')], {
    TIRO_API_URL: `${upstream.url}/`,
    TIRO_API_KEY: `${KEY}, ${OTHER_KEY},`,
  });
  expect([code, JSON.parse(stdout).extensions.cost.upstreamCalls]).toEqual([0, 3]);
});
