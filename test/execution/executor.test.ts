import { expect, test } from "vitest";
import { RUNS_BEFORE_COMPILING } from "../../src/execution/executor.ts";
import { startWithTiro } from "../support/gateway.ts";
import { shareGateway } from "../support/shared-gateway.ts";

const sample = shareGateway();

const PAGE = 'page(name: "Pricing")';
const FRAGMENTS = Array.from(
  { length: 40 },
  (_, n) => `fragment F${n} on Workspace { name ${n < 39 ? `...F${n + 1} ...F${n + 1}` : ""} }`,
);
const ENTITY = { __typename: "Workspace", guid: "ws_acme" };

test.each<[string, string, ...object[]]>([
  [
    "a walk",
    `{ workspace { ${PAGE} { __typename links { totalCount edges { direction node { name mentions(first: 2) { nodes { text createdAt } } } } } } } }`,
    {},
  ],
  [
    "errors in lists, with their places",
    "{ workspaces { name\n  pages(first: 1) { nodes { name } } wikiGate { code } } }",
    {},
  ],
  [
    "defaults and nulls",
    "query($n: Int! = 1, $m: Int = 2, $o: Int) { workspace { a: pages(first: $n) { nodes { name } } b: pages(first: $m) { nodes { name } } c: pages(first: $o) { nextCursor } } }",
    {},
    { n: 3, m: null, o: 0 },
  ],
  [
    "conditions",
    `query($a: Boolean! = true, $b: Boolean!) { workspace { name @include(if: $a) ... @skip(if: $b) { name guid } ${PAGE} { name @skip(if: $a) } } }`,
    { b: true },
    { a: false, b: true },
    { b: false },
  ],
  ["fragments that each spread the next twice", `{ workspace { ...F0 } } ${FRAGMENTS.join(" ")}`, {}],
  [
    "scalars and enums",
    'query($t: DateTime = "2026-06-01", $o: PageOrder = MOST_MENTIONED) { workspace { a: pages(since: $t, orderBy: $o) { nodes { name } } b: pages(since: "2026-06-20") { totalCount } } }',
    {},
    { t: "2026-01-01T00:00", o: "RECENTLY_UPDATED" },
  ],
  [
    "variables in a list",
    'query($a: String!, $k: String = "Pric") { workspace { sharedNotes(names: [$a, "Acme"]) { totalCount } search(keyword: $k) { name } } }',
    { a: "Pricing" },
    { a: "None", k: null },
  ],
  [
    "a null in a list",
    'query($a: String = "Acme") { workspace { sharedNotes(names: [$a, "Pricing"]) { totalCount } } }',
    { a: null },
  ],
  [
    "a null for a required argument",
    'query($k: String = "Pric") { workspace { search(keyword: $k) { name } } }',
    { k: null },
  ],
  [
    "a count in a fragment",
    `{ workspace { pages(after: "${Buffer.from("p:ws_acme\ngone").toString("base64url")}") { ... { totalCount } } } }`,
    {},
  ],
  [
    "one value for a list",
    "query($ids: [ID!]) { workspace { graph(mode: LINKS, pageGuids: $ids) { truncated } } }",
    { ids: "x" },
    { ids: [7] },
    {},
  ],
  [
    "entities",
    "query($r: [_Any!]!) { _entities(representations: $r) { __typename ... on Workspace { name } ... on WikiPage { guid } } }",
    { r: [ENTITY, {}, { ...ENTITY, guid: "none" }] },
  ],
  [
    "variables in an object",
    'query($g: ID) { _entities(representations: [{ __typename: "Workspace", guid: $g }]) { ... on Workspace { name } } }',
    { g: "ws_labs" },
  ],
  [
    "IDs that are written as long numbers",
    "query($i: ID = 12345678901234567890, $r: [ID!] = [12345678901234567891]) { a: workspace(guid: $i) { name } workspace { page(guid: $i) { name } graph(mode: LINKS, pageGuids: $r) { truncated } } }",
    {},
  ],
  ["keys that objects have", "{ workspace { __proto__: name constructor: guid } }", {}],
  [
    "names that JavaScript keeps",
    "query class($function: ID, $constructor: Int, $__proto__: Int) { new: workspace(guid: $function) { this: name then: guid length: pages(first: $constructor) { nextCursor } b: pages(first: $__proto__) { nextCursor } } }",
    {},
    { function: "ws_labs" },
    JSON.parse('{"constructor":1,"__proto__":2}'),
  ],
  ["text that looks like code", '{ workspace { page(name: "\\"`$x\\u2028\\\\ */") { guid } } }', {}],
  ["introspection", '{ __typename __type(name: "Edge") { name } }', {}],
])("a hot operation gives what a cold one gives: %s", async (_, query, ...cases) => {
  let serial = 0;
  const answer = async (variables: object) => {
    // The operation ignores `serial`, which keeps the response cache from answering.
    const { data, errors } = await sample.ask(query, { ...variables, serial: serial++ });
    return { data: JSON.stringify(data), errors: errors?.map((error) => JSON.stringify(error)).sort() };
  };
  const cold = [];
  for (const variables of cases) cold.push(await answer(variables));
  expect(cold[0].data).toBeDefined();
  for (let run = 0; run < RUNS_BEFORE_COMPILING; run++) {
    for (const [n, variables] of cases.entries()) expect(await answer(variables)).toEqual(cold[n]);
  }
});

test("two hot operations of one document keep their own data", async () => {
  const query = "query A { workspace { name } } query B { workspace { guid } }";
  for (let run = 0; run <= RUNS_BEFORE_COMPILING; run++) {
    const results = await Promise.all(["A", "B"].map((operationName) => sample.ask(query, { run }, operationName)));
    expect(results.map(({ data }) => data.workspace)).toEqual([{ name: "Acme" }, { guid: "ws_acme" }]);
  }
});

test("in a hot operation, a failure nulls the nearest nullable field", async () => {
  const { ask, upstream } = await startWithTiro({ freshSeconds: 0 }, { wiki: 20 });
  const query = '{ workspace { page(guid: "p5") { links(first: 1) { nodes { name } edges { link { guid } } } } } }';
  upstream.intercept = ({ route }, reply) => /^pages\/(?!p5$)/.test(route) && Object.assign(reply, { status: 404 });
  const cold = await ask(query);
  expect(cold.data.workspace.page.links.nodes).toEqual([null]);
  for (let run = 0; run <= RUNS_BEFORE_COMPILING; run++) expect(await ask(query)).toEqual(cold);
});
