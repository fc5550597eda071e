import { getIntrospectionQuery } from "graphql";
import { expect, test } from "vitest";
import { rpc, searches, send, times } from "../server/requests.ts";
import { codes, post, startWithTiro } from "../support/gateway.ts";
import { shareGateway } from "../support/shared-gateway.ts";
import { hurryTimers } from "../tiro/timers.ts";

/** A folder makes no calls, so these limits must not matter to it. */
const sample = shareGateway(() => ({ maxCalls: 1, rateLimit: 1 }));

const onPage = (selection: string) => `{ workspace { page(guid: "p5") { ${selection} } } }`;
const onLinks = (selection: string) => `{ workspace { pages { nodes { links { nodes { ${selection} } } } } } }`;
const guidList = (count: number) => `[${times(count, (n) => `"p${n}"`)}]`;
const chain = (length: number, type: string, last: string, step: (next: string) => string) =>
  `${times(length, (n) => `fragment F${n} on ${type} { ${step(`...F${n + 1}`)} }`)} fragment F${length} on ${type} { ${last} }`;
/** Its innermost field is at that depth. */
const nested = (depth: number) =>
  `{ __type(name: "Query") { ${"ofType { ".repeat(depth - 2)} name ${"}".repeat(depth)}`;
const walk = (first: string) =>
  `workspace { pages(first: ${first}) { nodes { links(first: ${first}) { nodes { mentions { nodes { text } } } } } } }`;
const ENTITIES = `query ($all: [_Any!]!) {
  _entities(representations: $all) { ... on WikiPage { mentions(first: 200) { nodes { text } } } }
}`;
const entities = (count: number) => ({
  all: Array(count).fill({ __typename: "WikiPage", workspaceGuid: "ws_main", guid: "p59" }),
});
const LONG = "x".repeat(900_000);

test.each([
  ["first", 200, (n) => `pages(first: ${n}) { nodes { guid } }`],
  ["first", 200, (n) => `search(keyword: "a", first: ${n}) { name }`],
  ["limit", 200, (n) => `graph(limit: ${n}) { truncated }`],
  ["pageGuids", 200, (n) => `graph(mode: LINKS, pageGuids: ${guidList(Math.max(0, n))}) { truncated }`],
  ["depth", 3, (n) => `graph(mode: EXPAND, pageGuid: "p5", depth: ${n}) { truncated }`],
  ["radius", 3, (n) => `graph(mode: AROUND, pageGuid: "p5", radius: ${n}) { truncated }`],
  ["maxHops", 6, (n) => `path(from: "p5", to: "p6", maxHops: ${n}) { isExhaustive }`],
])("%s runs from 1 to %i, and fails its own field outside that", async (argument, max, field) => {
  const { ask } = await startWithTiro();
  const result = await ask(
    `{ workspace { a: ${field(1)} b: ${field(max)} c: ${field(0)} d: ${field(-1)} e: ${field(max + 1)} } }`,
  );
  expect(codes(result)).toEqual(["c", "d", "e"].map((alias) => `BAD_USER_INPUT at workspace.${alias}`));
  expect(result.errors.map(({ extensions }) => extensions.argument)).toEqual([argument, argument, argument]);
});

test.each(
  [
    ["tokens", "10,001 tokens", `{ ${"a ".repeat(9999)} }`],
    ["depth", "21 levels", nested(21)],
    ["depth", "3,000 levels", nested(3000)],
    [
      "depth",
      "depth through fragments",
      `{ __schema { types { ...F0 } } } ${chain(20, "__Type", "name", (next) => `ofType { ${next} }`)}`,
    ],
    ["selections", "one field 9,000 times", onPage("name ".repeat(9000))],
    [
      "selections",
      "a long argument 100 times",
      onPage(`links(type: "${"x".repeat(9000)}") { totalCount }`.repeat(100)),
    ],
    ["selections", "a chain of 1,200 fragments", onPage("...F0") + chain(1200, "WikiPage", "name", (next) => next)],
    [
      "selections",
      "introspection that doubles",
      `{ __schema { types { ...F0 } } } ${chain(16, "__Type", "name", (next) => `a: ofType { ${next} } b: ofType { ${next} }`)}`,
    ],
    ["objects", "first: 200", `{ ${walk("200")} }`],
    ["objects", "first through a variable", `query ($n: Int) { ${walk("$n")} }`, { n: 200 }],
    [
      "objects",
      "first through a default and a fragment",
      `query ($n: Int = 200) { ...F } fragment F on Query { ${walk("$n")} }`,
    ],
    [
      "objects",
      "an omitted variable with a built-in's name",
      `query ($toString: Int) ${onLinks("links(first: $toString) { nodes { links(first: $toString) { nodes { guid } } } }")}`,
    ],
    ["objects", "500 representations", ENTITIES, entities(500)],
    ["fields", "3,000 aliases in a list", onLinks(times(3000, (n) => `a${n}: name`))],
    [
      "fields",
      "aliases of introspection",
      `{ ${times(800, (n) => `a${n}: __schema { ...F }`)} } fragment F on __Schema { types { fields { name description } } }`,
    ],
    [
      "fields",
      "a null for a required argument of 40,000 workspaces",
      'query ($all: [_Any!]!, $word: String = "a") { _entities(representations: $all) { ... on Workspace { search(keyword: $word, first: 1) { name } } } }',
      { all: Array(40_000).fill({}), word: null },
    ],
    ["fields", "a long alias in a list", onLinks(`${LONG}: name`)],
  ].map(([limit, name, query, variables]) => ({ limit, name, query, variables })),
)("$name is refused for its $limit, before any call", async ({ limit, query, variables }) => {
  const { ask, upstream } = await startWithTiro();
  const { data, errors } = await ask(query, variables);
  expect(errors.map(({ extensions }) => extensions)).toEqual([
    { code: "QUERY_TOO_COSTLY", limit, max: expect.any(Number) },
  ]);
  expect([data, upstream.calls]).toEqual([undefined, []]);
});

test.each(
  [
    ["the standard introspection query", getIntrospectionQuery()],
    ["20 levels", nested(20)],
    ["first: 1", `{ ${walk("1")} }`],
    ["first: 1 through a variable", `query ($n: Int = 200) { ${walk("$n")} }`, { n: 1 }],
    ["a skipped field", `{ __typename ... @skip(if: true) { ${walk("200")} } }`],
    ["490 representations", ENTITIES, entities(490)],
    [
      "5,000 plain representations",
      "query ($all: [_Any!]!) { _entities(representations: $all) { ... on WikiPage { name } } }",
      entities(5000),
    ],
    [
      "40 fragments that each spread the next twice",
      onPage("...F0") + chain(40, "WikiPage", "name", (next) => next + next),
    ],
    [
      "the same in introspection",
      `{ __schema { ...F0 } } ${chain(40, "__Schema", "description", (next) => next + next)}`,
    ],
    [
      "100 components' fragments",
      onPage(times(100, (n) => `...C${n}`)) + times(100, (n) => `fragment C${n} on WikiPage { id __typename name }`),
    ],
    [
      "200 aliased walks",
      `{ workspace { ${times(200, (n) => `a${n}: page(guid: "p${n % 20}") { ...F }`)} } } fragment F on WikiPage { name links { nodes { name mentions(first: 3) { nodes { text createdAt } } } } }`,
    ],
    [
      "88,000 possible objects",
      "{ workspace { pages(first: 200) { nodes { links { nodes { links { nodes { guid name pageType description } } } } } } } }",
    ],
    ["a diagram for each of 50 pages", "{ workspace { pages { nodes { neighborhood { mermaid } } } } }"],
    ["a comment of 900 kB", `{ __typename } #${LONG}`],
  ].map(([name, query, variables]) => ({ name, query, variables })),
)("$name is answered", async ({ query, variables }) => {
  const { ask } = await startWithTiro();
  const result = await ask(query, variables);
  expect(codes(result)).toEqual([]);
  expect(result.data).toBeTruthy();
});

test.each([
  ["{", {}, "GRAPHQL_PARSE_FAILED"],
  ["{ nothing }", {}, "GRAPHQL_VALIDATION_FAILED"],
  ["{ ...A } fragment A on Query { ...A }", {}, "GRAPHQL_VALIDATION_FAILED"],
  [
    "subscription ($b: Boolean!) { wikiChanged @include(if: $b) { truncated } }",
    { b: true },
    "GRAPHQL_VALIDATION_FAILED",
  ],
  ["query A { __typename } query B { __typename }", {}, "OPERATION_RESOLUTION_FAILURE"],
  [`query ($n: Int) { ${walk("$n")} }`, { n: "many" }, "BAD_USER_INPUT"],
  ["query ($on: Boolean = true) { __typename @include(if: $on) }", { on: null }, "BAD_USER_INPUT"],
  [nested(21), {}, "QUERY_TOO_COSTLY"],
])("%s with %j has the code %s, and HTTP 400 where the client takes it", async (query, variables, code) => {
  const { url } = sample;
  const response = await post(url, { query, variables }, { accept: "application/graphql-response+json" });
  expect([response.status, codes(await response.json())]).toEqual([400, [code]]);
});

test("errors have locations, unless finding them would mean reading a long document for each", async () => {
  const { ask } = sample;
  expect((await ask("\n{ nothing }")).errors[0].locations).toEqual([{ line: 2, column: 3 }]);
  expect((await ask(`${"\n".repeat(5000)}{ nothing }`)).errors[0].locations).toBeUndefined();
});

test("each operation of one document gives its own data, and a required variable takes its default", async () => {
  const { url } = sample;
  const query = "query A { __typename } query B($n: Int! = 1) { workspace { pages(first: $n) { nodes { guid } } } }";
  const run = async (operationName: string) => (await (await post(url, { query, operationName })).json()).data;
  expect(await run("A")).toEqual({ __typename: "Query" });
  expect((await run("B")).workspace.pages.nodes).toHaveLength(1);
});

test.each([
  ["/graphql", (padding: string) => ({ query: `{ __typename } #${padding}` })],
  ["/mcp", (padding: string) => rpc("tools/list", { _meta: { padding } })],
])("%s takes a body of up to 1 MB", async (path, body) => {
  const { url } = sample;
  expect((await send(url + path, {}, body("x".repeat(2 ** 20 - 200)))).status).toBe(200);
  expect((await send(url + path, {}, body("x".repeat(2 ** 20)))).status).toBe(413);
});

test("fields past --max-calls fail, and the rest are returned", async () => {
  const { ask, upstream } = await startWithTiro({ maxCalls: 5 });
  const { data, errors, extensions } = await ask(searches(6));
  expect(Object.values(data.workspace)).toEqual([[], [], [], null, null, null]);
  expect(errors[0].extensions).toEqual({ code: "QUERY_TOO_COSTLY", limit: "upstreamCalls", max: 5 });
  expect([upstream.calls.length, extensions.cost.upstreamCalls]).toEqual([5, 5]);
});

test("retries count against --max-calls", async () => {
  const { ask, upstream } = await startWithTiro({ maxCalls: 2 });
  upstream.intercept = (_, reply) => Object.assign(reply, { status: 500 });
  expect(codes(await ask(searches(1)))).toEqual(["UPSTREAM_UNAVAILABLE at workspace"]);
  expect(upstream.calls).toHaveLength(2);
});

test("a folder has no --max-calls and no budget", async () => {
  const { ask } = sample;
  expect(codes(await ask(searches(10)))).toEqual([]);
});

test("fields past --timeout fail, and the rest are returned", async () => {
  const { ask, upstream } = await startWithTiro({ freshSeconds: 600, timeoutSeconds: 5 });
  await ask(searches(1));
  hurryTimers(/sources\/run\.ts/);
  upstream.intercept = ({ query }) => query.get("q") === "w1";
  const result = await ask(searches(2));
  expect(codes(result)).toEqual(["UPSTREAM_UNAVAILABLE at workspace.s1"]);
  expect(result.errors[0].message).toContain("that one operation may take");
  expect(result.data.workspace.s0).toEqual([]);
});

test("an operation that passed with some variables is estimated again with others", async () => {
  const { ask } = sample;
  const query = `query ($n: Int) { ${walk("$n")} }`;
  for (const n of [1, 200, 1, 200]) expect(codes(await ask(query, { n }))).toEqual(n > 1 ? ["QUERY_TOO_COSTLY"] : []);
});

test("a parameter that the gateway does not know is ignored", async () => {
  const { url } = sample;
  const response = await post(url, { query: "{ __typename }", clientName: "dashboard" });
  expect([response.status, (await response.json()).data]).toEqual([200, { __typename: "Query" }]);
});
