import { expect, test } from "vitest";
import { byHash, hashOf, manifestFile } from "../operations/requests.ts";
import { post } from "../support/gateway.ts";
import { connect, startAgent } from "./client.ts";

const BODY = "{ workspace { name } }";

test.each([
  ["a block string", `"""\n  One.\n  Two.\n"""\nquery Mine ${BODY}`, "One.\nTwo."],
  ["comments", `# A heading.\n\n# One.\n# Two.\nquery Mine ${BODY}`, "One.\nTwo."],
  ["comments, CRLF and a byte-order mark", `\uFEFF# One.\r\n# Two.\r\nquery Mine ${BODY}`, "One.\nTwo."],
  ["a block string and CRLF", `"""\r\nOne.\r\nTwo.\r\n"""\r\nquery Mine ${BODY}`, "One.\nTwo."],
  ["both", `# A remark.\n"One." query Mine ${BODY}`, "One."],
  ["nothing", `query Mine ${BODY}`, undefined],
  ["a comment further up", `# A heading.\n\nquery Mine ${BODY}`, undefined],
  ["a loader's import", `#import "./card.graphql"\nquery Mine ${BODY}`, undefined],
  ["the line before's comment", `query Other ${BODY} # Of Other.\nquery Mine ${BODY}`, undefined],
])("the tool of an operation with %s above it", async (_, graphql, description) => {
  const { tools } = await startAgent(graphql);
  expect([tools.mine?.description, "mine" in tools]).toEqual([description, description !== undefined]);
});

test("a variable's description is its string, its comment, or else its argument's", async () => {
  const { tools } = await startAgent(`"Finds." query FindHTMLPage2(
    "Own." $a: String!
    # Above.
    $b: String
    $c: Int
    $d: GraphMode = SEED
  ) { workspace { search(keyword: $a, type: $b, first: $c) { name } graph(mode: $d) { truncated } } }`);
  expect(tools.find_html_page2.inputSchema).toMatchObject({
    required: ["a"],
    properties: {
      a: { description: "Own." },
      b: { description: "Above." },
      c: { description: "The most hits to return. From 1 to 200." },
      d: { default: "seed" },
    },
  });
});

test.each([
  [
    `"A." query GetURL ${BODY}\n"B." query GetUrl ${BODY}`,
    /:2: GetUrl would be the tool get_url, as is GetURL at .*:1$/,
  ],
  [`"A." query ${"Ab".repeat(22)} ${BODY}`, /tools.graphql:1: (Ab)+ would be the tool .*, over 64 characters$/],
  [`"A." query QueryWiki ${BODY}`, /tools.graphql:1: QueryWiki would be the tool query_wiki, as is a built-in tool$/],
  [`"A." query search_wiki ${BODY}`, /tools.graphql:1: .* as is SearchWiki at /],
])("a tool's name that is taken or too long stops the start (%#)", async (graphql, message) => {
  await expect(startAgent(graphql)).rejects.toThrow(message);
});

test("a manifest's described query is a tool, and a registered one is not", async () => {
  const { url, call } = await startAgent("", { operations: [manifestFile({ a: `# Stored.\nquery Stored ${BODY}` })] });
  expect(await call("stored")).toEqual({ name: "Main" });
  const query = `"Sent." query Sent ${BODY}`;
  expect(await (await post(url, { query, ...byHash(hashOf(query)) })).json()).toHaveProperty("data");
  expect((await connect({ url })).tools).not.toHaveProperty("sent");
});

const name = "Hiring 1";
const inPage = (selection: string) => `{ workspace { page(guid: "p1") { ${selection} } } }`;

test.each([
  [inPage("name"), { name }],
  ['{ __typename workspace { __typename page(guid: "p1") { name } } }', { name }],
  ['{ workspace { name page(guid: "p1") { name } } }', { name: "Main", page: { name } }],
  ['{ workspace { search(keyword: "Hiring 1", first: 1) { name } } }', { search: [{ name }] }],
  ["{ a: workspace { name } a: workspace { guid } }", { name: "Main", guid: "ws_main" }],
  ["{ ... on Query { workspace { ...F } } } fragment F on Workspace { title: name }", { title: "Main" }],
  [inPage("title: name entitySubtype __typename"), { title: name, entitySubtype: null, __typename: "WikiPage" }],
  [inPage("name guid @include(if: false) ... @skip(if: true) { pageType }"), { name }],
  [inPage("workspace { name } workspace @skip(if: true) { guid }"), { name: "Main" }],
  [`${inPage("...F @skip(if: true) ...F")} fragment F on WikiPage { name }`, { name }],
  ["{ workspace @skip(if: true) { name } }", {}],
  [
    '{ _entities(representations: [{ __typename: "Workspace", guid: "ws_main" }]) { ... on Workspace { name } ... on WikiPage { pageType } } }',
    { _entities: [{ name: "Main" }] },
  ],
])("%s gives %j, which passes its own output schema", async (selection, result) => {
  const { tools, call } = await startAgent(`"Mine." query Mine ${selection}`);
  expect(Object.keys(tools.mine.outputSchema.properties)).toEqual(expect.arrayContaining(Object.keys(result)));
  expect(await call("mine")).toEqual(result);
});

test("an output schema has each field's type, and requires those that always come", async () => {
  const { tools } = await startAgent(
    `"Mine." query Mine($more: Boolean!) ${inPage("name aliases mentionCount @include(if: $more)")}`,
  );
  expect(tools.mine.outputSchema).toEqual({
    type: "object",
    properties: {
      name: { type: "string" },
      aliases: { type: ["array", "null"], items: { type: "string" } },
      mentionCount: { type: ["integer", "null"] },
    },
    required: ["name", "aliases"],
  });
});

test("a null met while stepping in is NOT_FOUND", async () => {
  const { call } = await startAgent('"Gate." query Gate { workspace { wikiGate { code } } }');
  expect(await call("gate")).toMatchObject({ success: false, error_code: "NOT_FOUND", status_code: 404 });
});

test("data that comes with errors is an error that shows both, by the result's own paths", async () => {
  const { call } = await startAgent(
    '"Two." query Two { workspace { a: page(guid: "p1") { name } b: page(guid: "gone") { name } } }',
  );
  const error = { error_code: "NOT_FOUND", message: 'No page has the guid "gone".', status_code: 404 };
  expect(await call("two")).toEqual({
    success: false,
    ...error,
    data: { a: { name }, b: null },
    errors: [{ ...error, path: ["b"] }],
  });
});

test("one cause that fails many fields is listed once, with a count", async () => {
  const { call } = await startAgent(
    '"Many." query Many { workspace { pages(first: 30) { nodes { links(first: 0) { totalCount } name } } } }',
  );
  const { errors, errors_left_out } = await call("many");
  expect([errors.length, errors[0].count, errors_left_out]).toEqual([1, 30, undefined]);
});
