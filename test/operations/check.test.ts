import { join, sep } from "node:path";
import { expect, test } from "vitest";
import { runCli } from "../support/cli.ts";
import { tempFolder } from "../support/files.ts";
import { post, startGateway, startWithTiro } from "../support/gateway.ts";
import { KEY } from "../support/upstream.ts";

const walk = (first: string) =>
  `workspace { pages(first: ${first}) { nodes { links(first: ${first}) { nodes { mentions { nodes { text } } } } } } }`;

const PAST_LIMITS = `query Wide {
  workspace { pages(first: 500) { totalCount } }
}
query WideByDefault(
  $n: Int = 0
) { workspace { pages(first: $n) { totalCount } } }
query Costly { ${walk("200")} }
query Deep { __type(name: "Query") { ${"ofType { ".repeat(20)} name ${"}".repeat(22)}`;

test("check reports every fault of every operation, each once and with its place", async () => {
  const folder = tempFolder({
    "a.graphql": "query A {\n  nope\n  ...F\n  never\n}\nquery B { ...F }\nfragment F on Query { no }",
    "b.graphql": "query C {",
    "c.graphql": Buffer.from("\uFEFFquery D { __typename }", "utf16le"),
    "limits.graphql": PAST_LIMITS,
    "m.json": '{\n"x": "{ nope }",\n"y": "{ workspace { graph(limit: 201) { truncated } } }"\n}',
    "tool.graphql": '"Described." query QueryWiki { __typename }',
  });
  const paths = [folder, join(folder, "m.json"), join(folder, "gone")];
  const { code, stdout } = await runCli(["check", ...paths.flatMap((path) => ["--operations", path])]);
  expect(code).toBe(1);
  expect(
    stdout
      .replaceAll(folder + sep, "")
      .trimEnd()
      .split("\n"),
  ).toEqual(
    [
      'a.graphql:2: Cannot query field "nope"',
      'a.graphql:4: Cannot query field "never"',
      'a.graphql:7: Cannot query field "no"',
      "b.graphql:1: Syntax Error",
      "c.graphql: not UTF-8 text",
      "gone: no such file or folder",
      "limits.graphql:2: first must be from 1 to 200, not 500.",
      "limits.graphql:5: first must be from 1 to 200, not 0.",
      "limits.graphql:7: The operation could return",
      "limits.graphql:8: The document is nested more than 20 levels deep.",
      'm.json:2 ("x"): Cannot query field "nope"',
      'm.json:3 ("y"): limit must be from 1 to 200, not 201.',
      "tool.graphql:1: QueryWiki would be the tool query_wiki",
    ].map((start) => expect.stringContaining(start)),
  );
});

async function faultsOf(files: Record<string, string>) {
  const folder = tempFolder(files);
  const { stdout } = await runCli(["check", "--operations", folder]);
  return stdout
    .replaceAll(folder + sep, "")
    .trimEnd()
    .split("\n");
}

test("no fault hides another, or makes a false one", async () => {
  expect(
    await faultsOf({
      "a.graphql": "subscription S($b: Boolean!) {\n wikiChanged @include(if: $b) {\n nope } }",
      "b.graphql": "query B { workspace { pages(first: 500) {\n nope } } }",
      "c.graphql": "fragment Broken on Workspace { pages(first: $n) {",
      "d.graphql": "query D($n: Int) { workspace { ...Broken } }\nquery E { ...Missing }",
      "e.graphql": "fragment Unused on Workspace { ...Broken }",
    }),
  ).toEqual(
    [
      "a.graphql:2: At the top of a subscription",
      'a.graphql:3: Cannot query field "nope"',
      "b.graphql:1: first must be from 1 to 200, not 500.",
      'b.graphql:2: Cannot query field "nope"',
      "c.graphql:1: Syntax Error",
      'd.graphql:2: Unknown fragment "Missing"',
    ].map((start) => expect.stringContaining(start)),
  );
});

test("check reports the faults of a fragment that no operation uses, which stop no start", async () => {
  const files = {
    "a.graphql": "query A { workspace { ...Used } }\nfragment Used on Workspace { name }",
    "b.graphql": [
      "fragment Sound on Workspace { ...Used pages(first: $n) { totalCount } }",
      "fragment Outer on Workspace { ...Inner ...Missing }",
      "fragment Inner on Workspace { nope }",
      "fragment Lost on Nothing { name }",
      "fragment Wide on Workspace { pages(first: 500) { totalCount } }",
    ].join("\n"),
  };
  expect(await faultsOf(files)).toEqual(
    [
      'b.graphql:2: Unknown fragment "Missing"',
      'b.graphql:3: Cannot query field "nope"',
      'b.graphql:4: Unknown type "Nothing"',
      "b.graphql:5: first must be from 1 to 200, not 500.",
    ].map((start) => expect.stringContaining(start)),
  );
  const { url } = await startGateway({ operations: [tempFolder(files)] });
  expect((await (await post(url, { documentId: "A" })).json()).data.workspace.name).toBe("Acme");
});

test("check refuses a list of the wrong length as a run does, unless it is ignored", async () => {
  const { ask } = await startGateway();
  const queries = [
    'query A { workspace { sharedNotes(names: "Acme") { totalCount } } }',
    "query B($all: [ID!] = []) { workspace { graph(mode: LINKS, pageGuids: $all) { truncated } } }",
    `query C { workspace { passages(about: ${JSON.stringify(Array(11).fill("Acme"))}) { totalCount } } }`,
  ];
  const expected = await Promise.all(
    queries.map(async (query, n) => `a.graphql:${n + 1}: ${(await ask(query)).errors[0].message}`),
  );
  const ignored = "query D { workspace { graph(pageGuids: []) { truncated } } }";
  expect(await faultsOf({ "a.graphql": [...queries, ignored].join("\n") })).toEqual(expected);
});

test("check passes operations that are too costly only for some variables, and makes no call", async () => {
  const { upstream } = await startWithTiro();
  const folder = tempFolder({
    "a.graphql": `query A($n: Int!) { ${walk("$n")} } query B($all: Boolean!) { __typename ... @include(if: $all) { ${walk("200")} } }`,
  });
  const env = { TIRO_API_KEY: KEY, TIRO_API_URL: upstream.url };
  expect(await runCli(["check", "--operations", folder], env)).toEqual({
    code: 0,
    stdout: "No fault in 2 operations.\n",
    stderr: "",
  });
  expect(upstream.calls).toEqual([]);
});

test("check needs --operations", async () => {
  expect(await runCli(["check"])).toMatchObject({ code: 1, stderr: expect.stringContaining("--operations") });
});

test("the start warns of each operation that is bound to pass a limit", async () => {
  const { logs } = await startGateway({ operations: [tempFolder({ "limits.graphql": PAST_LIMITS })] });
  const lines = logs
    .filter(({ level }) => level === "warn")
    .map(({ message }) => /limits\.graphql:(\d)/.exec(message)?.[1]);
  expect(lines.filter(Boolean)).toEqual(["2", "5", "7", "8"]);
});
