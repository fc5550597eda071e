import { writeFileSync } from "node:fs";
import { join, sep } from "node:path";
import fc from "fast-check";
import { parse, print } from "graphql";
import { expect, test } from "vitest";
import { createGateway, StartError } from "../../src/index.ts";
import { runCli } from "../support/cli.ts";
import { tempFolder } from "../support/files.ts";
import { codes, post, startGateway } from "../support/gateway.ts";
import { byHash, hashOf } from "./requests.ts";

const OK = "{ __typename }";

/** Why the gateway will not start, or undefined where it does. It holds no source, so that this is quick. */
async function refusalOf(path: string) {
  try {
    await (await createGateway({ access: "passthrough", apiUrl: "http://127.0.0.1:1", operations: [path] })).close();
  } catch (error) {
    if (!(error instanceof StartError)) throw error;
    return error.message;
  }
}

test("a stored document has the fragments that it reaches, from any file, and no other", async () => {
  const query = 'query A { workspace { page(name: "Pricing") { ...Card } } }';
  const used = "fragment Card on WikiPage { pageType ...Ref } fragment Ref on WikiPage { name }";
  const folder = tempFolder({
    "a.graphql": `"Described." ${query}`,
    "deep/er/shared.gql": `fragment Unused on WikiPage { guid } ${used}`,
    "empty.graphql": "# Nothing yet.\n",
    ".#a.graphql": "an editor's lock",
    "node_modules/x/schema.graphql": "type Query { a: Int }",
    "README.md": "Not GraphQL.",
  });
  const { url } = await startGateway({ operations: [folder, folder], persistedOnly: true });
  const page = { name: "Pricing", pageType: "CONCEPT" };
  const byText = await (await post(url, byHash(hashOf(print(parse(query + used)))))).json();
  expect(byText.data).toEqual({ workspace: { page } });
  const byName = await (await post(url, { documentId: "A" })).json();
  expect(byName.data).toEqual({ workspace: { __typename: "Workspace", page: { __typename: "WikiPage", ...page } } });
});

test.each([
  ["CRLF", (text) => text.replaceAll("\n", "\r\n")],
  ["CR", (text) => text.replaceAll("\n", "\r")],
  ["a byte-order mark", (text) => `\uFEFF${text}`],
])("a file with %s has the same hash, and the same lines in an error", async (_, encode) => {
  const text = "# A comment.\nquery A {\n  __typename\n}\n";
  const folder = tempFolder({ "a.graphql": encode(text), "m.json": encode(`{\n"m": "${OK}"\n}`) });
  const { url } = await startGateway({ operations: [join(folder, "a.graphql"), join(folder, "m.json")] });
  for (const documentId of [`sha256:${hashOf(print(parse(text)))}`, "m"]) {
    expect((await (await post(url, { documentId })).json()).data).toEqual({ __typename: "Query" });
  }
  const broken = tempFolder({ "a.graphql": encode(text.replace("__typename", "nope")) });
  expect(await refusalOf(broken)).toContain("a.graphql:3: ");
});

test.each([
  [{ "a.graphql": "query A {\n  workspace {\n" }, "a.graphql:3: Syntax Error: Expected Name, found <EOF>."],
  [{ "sub/a.graphql": "query A {\n  nope\n}" }, 'sub/a.graphql:2: Cannot query field "nope"'],
  [{ "a.graphql": "query A {\n  ...Gone\n}" }, 'a.graphql:2: Unknown fragment "Gone"'],
  [{ "a.graphql": "query A { ...F }", "f.graphql": "\n\nfragment F on Query { no }" }, "f.graphql:3: Cannot query"],
  [{ "a.graphql": "query A { ...F }\nfragment F on Query { ...F }" }, "a.graphql:2: Cannot spread fragment"],
  [{ "a.graphql": "query A {\n  workspace(guid: $g) { name }\n}" }, 'a.graphql:2: Variable "$g" is not defined'],
  [{ "a.graphql": `\n${OK}` }, "a.graphql:2: a persisted query needs a name"],
  [{ "a.graphql": "mutation A { a }" }, "a.graphql:1: Wikis are read-only"],
  [{ "a.graphql": "\ntype A { a: Int }" }, "a.graphql:2: only queries and fragments"],
  [{ "a.graphql": `query A ${"{ a ".repeat(20_000)}` }, "a.graphql: It is nested too deeply"],
  [
    { "a.graphql": `fragment F on Query ${OK}`, "b.graphql": `fragment F on Query ${OK}` },
    "b.graphql:1: the fragment F is also at a.graphql:1",
  ],
  [
    { "a.graphql": `query A ${OK}`, "b.graphql": "query A { workspace { name } }" },
    "b.graphql:1: A already names the query at a.graphql:1",
  ],
  [{ "a.graphql": `query SearchWiki ${OK}` }, "a.graphql:1: SearchWiki already names the query at"],
  [{ "a.graphql": Buffer.from(`\uFEFFquery A ${OK}`, "utf16le") }, "a.graphql: not UTF-8 text"],
  [{ "a.txt": OK }, "folder: no .graphql file with a query is there"],
  [{ "m.json": `{\n"a": "${OK}",\n"b": "{ nope }"\n}` }, 'm.json:3 ("b"): Cannot query field "nope"'],
  [{ "m.json": '{"operations": [\n{"id": "a", "body": "{"}]}' }, 'm.json:2 ("a"): Syntax Error'],
  [{ "m.json": `{\n"a": "${OK}"\n"b"}` }, "m.json:3: not valid JSON"],
  [{ "m.json": "" }, "m.json: not valid JSON"],
  [{ "m.json": "[]" }, "m.json: not a Code Generator, Apollo or Relay manifest"],
  [{ "m.json": '{"a": 1}' }, "manifest at a: "],
  [{ "m.json": '{"operations": [{"id": "a"}]}' }, "manifest at operations[0].body: "],
  [{ "m.json": `{"a": "${OK}",\n"sha256:a": "{ b: __typename }"}` }, 'm.json:2 ("sha256:a"): a already names'],
])("the start stops at a broken file (%#)", async (files, message) => {
  const folder = tempFolder(files);
  const refusal = await refusalOf("m.json" in files ? join(folder, "m.json") : folder);
  expect(refusal?.replaceAll(folder + sep, "")).toContain(message);
});

test.each(["serve", "mcp"])("%s reports a broken file, or a missing one, in one line", async (command) => {
  const file = join(tempFolder({ "a.graphql": "query A {\n  nope\n}" }), "a.graphql");
  const run = (path: string) => runCli([command, "--operations", path], { PORT: "0" });
  expect(await Promise.all([run(file), run(`${file}x`)])).toEqual([
    { code: 1, stdout: "", stderr: `tiro-graph: ${file}:2: Cannot query field "nope" on type "Query".\n` },
    { code: 1, stdout: "", stderr: `tiro-graph: ${file}x: no such file or folder\n` },
  ]);
});

const words = ["query", "A", "{", "}", "workspace", "name", "...F", "fragment F on Query", '"Text."', "#", "\n", OK];
const texts = fc.oneof(
  fc.constantFrom(OK, `"Text." query A ${OK}`, `query A ${OK} query B ${OK}`),
  fc.array(fc.constantFrom(...words)).map((chosen) => chosen.join(" ")),
  fc.string({ unit: "binary" }),
);
const ids = fc.oneof(fc.constantFrom("operations", "__proto__", "constructor", "sha256:", "SearchWiki"), fc.string());

test("any manifest loads, or is refused in one line that names it", async () => {
  const file = join(tempFolder({}), "m.json");
  const manifests = fc.oneof(
    fc.dictionary(ids, texts, { maxKeys: 2 }),
    fc.record({ operations: fc.array(fc.record({ id: ids, body: texts }), { maxLength: 2 }) }),
    fc.jsonValue(),
  );
  const contents = fc.oneof({ weight: 4, arbitrary: manifests.map((value) => JSON.stringify(value)) }, fc.string());
  const property = fc.asyncProperty(contents, async (content) => {
    writeFileSync(file, content);
    const refusal = (await refusalOf(file)) ?? file;
    expect([refusal.startsWith(file), refusal.includes("\n")]).toEqual([true, false]);
  });
  await fc.assert(property, { seed: 3, numRuns: 80 });
});

test("any way of naming a query gets data or a typed error", async () => {
  const { url } = await startGateway();
  const value = fc.oneof(ids, fc.jsonValue({ maxDepth: 1 }), fc.constant("ListWorkspaces"));
  const extensions = fc.oneof(value, fc.record({ persistedQuery: fc.oneof(value, fc.record({ sha256Hash: value })) }));
  const bodies = fc.record({ documentId: value, id: value, query: texts, extensions }, { requiredKeys: [] });
  const property = fc.asyncProperty(bodies, async (body) => {
    const result = await (await post(url, body)).json();
    expect(result.data ? "data" : codes(result)[0]).toMatch(/^(data|BAD_REQUEST|PERSISTED_|GRAPHQL_|OPERATION_)/);
  });
  await fc.assert(property, { seed: 3, numRuns: 150 });
});
