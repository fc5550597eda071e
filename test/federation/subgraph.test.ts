import { readFileSync } from "node:fs";
import * as apollo from "@apollo/composition";
import * as guild from "@theguild/federation-composition";
import { buildASTSchema, buildClientSchema, findBreakingChanges, getIntrospectionQuery, Kind, parse } from "graphql";
import { createClient } from "graphql-sse";
import { expect, onTestFinished, test } from "vitest";
import { bearer, send, times } from "../server/requests.ts";
import { serveCli } from "../support/cli.ts";
import { codes, startGateway, startWithTiro } from "../support/gateway.ts";

const read = (name: string) => readFileSync(new URL(`../../${name}`, import.meta.url), "utf8");
const askAt = async (url: string, query: string, variables?: object, headers?: Record<string, string>) =>
  JSON.parse((await send(url, headers, { query, variables })).text);

const CROWDED = `
  extend schema @link(url: "https://specs.apollo.dev/federation/v2.3", import: ["@key"])
  type Query { workspace(id: Int!): Workspace, workspaces: [Workspace!]!, search: [SearchHit!]! }
  type Workspace @key(fields: "id") { id: Int!, name: Int, mentions: [Mention!]!, about: WikiPage, wiki: WikiWorkspace }
  type Mention { id: Int!, text: Int, at: DateTime, order: PageOrder, edge: Edge, info: PageInfo }
  type Edge { id: Int! }
  type SearchHit { name: Int }
  type PageInfo { hasNextPage: Boolean! }
  type DateTime { epoch: Int! }
  enum PageOrder { RANDOM }
  type WikiPage @key(fields: "workspaceGuid name", resolvable: false) { workspaceGuid: ID!, name: String! }
  type WikiNote @key(fields: "workspaceGuid noteId") { workspaceGuid: ID!, noteId: ID!, owner: String }
  type WikiWorkspace @key(fields: "guid", resolvable: false) { guid: ID! }`;

test.each([
  ["Apollo's", apollo],
  ["The Guild's", guild],
])("%s composer takes /subgraph beside a subgraph full of common names", (_, { composeServices }) => {
  const compose = (file: string) =>
    composeServices([
      { name: "wiki", url: "http://127.0.0.1:1", typeDefs: parse(read(file)) },
      { name: "crowded", url: "http://127.0.0.1:2", typeDefs: parse(CROWDED) },
    ]);
  expect(compose("subgraph.graphql").errors).toBeUndefined();
  expect(compose("schema.graphql").errors).not.toBeUndefined();
});

test("the library and the command serve the shipped schemas, and /subgraph is what its file says", async () => {
  for (const { url } of [await startGateway(), await serveCli()]) {
    for (const [path, file] of [
      ["/subgraph", "subgraph.graphql"],
      ["/graphql", "schema.graphql"],
    ]) {
      const { data } = await askAt(url + path, "{ _service { sdl } }");
      expect(data._service.sdl.trim()).toBe(read(file).trim());
    }
    const served = buildClientSchema((await askAt(`${url}/subgraph`, getIntrospectionQuery())).data);
    const definitions = parse(read("subgraph.graphql")).definitions.filter(
      ({ kind }) => kind !== Kind.SCHEMA_EXTENSION,
    );
    const shipped = buildASTSchema({ kind: Kind.DOCUMENT, definitions }, { assumeValid: true });
    expect(findBreakingChanges(shipped, served)).toEqual([]);
    const common = Object.keys(served.getTypeMap()).filter((name) => !/^(Wiki|_)/.test(name));
    expect(common.filter((name) => !/^(Query|Subscription|ID|String|Int|Float|Boolean)$/.test(name))).toEqual([]);
  }
});

test("it gives /graphql's data under its own names, also once the operation is compiled", async () => {
  const { url, ask } = await startGateway();
  const page = `page(name: "Pricing") { id links(first: 2, direction: OUT) { edges { link { id } } pageInfo { hasNextPage } } }`;
  const { workspace } = (await ask(`{ workspace { ${page} } }`)).data;
  const query = `query ($all: [_Any!]!) {
    wikiWorkspace { __typename ... on WikiWorkspace { ${page} } }
    _entities(representations: $all) { __typename ... on WikiWorkspace { name } }
  }`;
  for (let round = 0; round < 25; round++) {
    const all = [
      { __typename: "WikiWorkspace", guid: "ws_acme", round },
      { __typename: "Workspace", guid: "ws_acme" },
      7,
    ];
    const result = await askAt(`${url}/subgraph`, query, { all });
    expect(result.data).toEqual({
      wikiWorkspace: { __typename: "WikiWorkspace", ...workspace },
      _entities: [{ __typename: "WikiWorkspace", name: "Acme" }, null, null],
    });
    expect(codes(result)).toEqual(["BAD_USER_INPUT at _entities.1", "BAD_USER_INPUT at _entities.2"]);
    expect(result.errors[0].message).toContain("be a WikiWorkspace with");
  }
  expect(codes(await ask("{ wikiWorkspace { guid } }"))).toEqual(["GRAPHQL_VALIDATION_FAILED"]);
});

test("it is under the same access rules and limits", async () => {
  const { url, upstream } = await startWithTiro({ access: { token: "t" } });
  expect(codes(await askAt(`${url}/subgraph`, "{ wikiWorkspace { guid } }"))).toEqual(["UNAUTHENTICATED"]);
  const huge = `{ wikiWorkspace { pages(first: 200) { ${times(3, () => "nodes { links(first: 200) {")} nodes { name } ${"} } ".repeat(3)} } } }`;
  expect(codes(await askAt(`${url}/subgraph`, huge, {}, bearer("t")))).toEqual(["QUERY_TOO_COSTLY"]);
  expect(upstream.calls).toEqual([]);

  const strict = await startGateway({ persistedOnly: true });
  expect(codes(await askAt(`${strict.url}/subgraph`, "{ wikiWorkspace { guid } }"))).toEqual(["PERSISTED_QUERY_ONLY"]);
});

test.each([
  ["Apollo's", apollo],
  ["The Guild's", guild],
])("%s composer still takes /graphql where it took the released one", (_, { composeServices }) => {
  const other = `
    extend schema @link(url: "https://specs.apollo.dev/federation/v2.3", import: ["@key", "@shareable"])
    type Query { notes: [Note!]!, info: PageInfo }
    type Subscription { noted: Note }
    type Note @key(fields: "id") { id: ID!, about: WikiPage, home: Workspace }
    type PageInfo @shareable { hasNextPage: Boolean!, hasPreviousPage: Boolean!, startCursor: String, endCursor: String }
    type WikiPage @key(fields: "workspaceGuid guid") { workspaceGuid: ID!, guid: ID!, tickets: [Note!]! }
    type Workspace @key(fields: "guid") { guid: ID!, seats: Int }`;
  for (const file of ["test/released/schema.graphql", "schema.graphql"]) {
    const subgraphs = [read(file), other].map((sdl, n) => ({
      name: `s${n}`,
      url: `http://127.0.0.1:${n + 1}`,
      typeDefs: parse(sdl),
    }));
    expect(composeServices(subgraphs).errors, file).toBeUndefined();
  }
});

test.each(["/subgraph", "/graphql"])("%s links Federation 2.4, the first with subscriptions", async (path) => {
  const { url } = await startGateway();
  const { sdl } = (await askAt(url + path, "{ _service { sdl } }")).data._service;
  expect(sdl).toContain('@link(url: "https://specs.apollo.dev/federation/v2.4"');
  for (const { composeServices } of [apollo, guild]) {
    const { supergraphSdl } = composeServices([{ name: "wiki", url: url + path, typeDefs: parse(sdl) }]);
    expect(supergraphSdl).toMatch(/type Subscription[^}]+wikiChanged/);
  }
});

test("a router can subscribe over server-sent events, and gets a page's key", async () => {
  const { url, upstream } = await startWithTiro({ freshSeconds: 1 });
  const client = createClient({ url: `${url}/subgraph`, retryAttempts: 0 });
  onTestFinished(client.dispose);
  const event = client
    .iterate({ query: "subscription { wikiChanged { pages { __typename workspaceGuid guid } } }" })
    .next();
  // Nothing tells a subscriber when its watch has begun, so the page keeps changing.
  let edits = 0;
  const editing = setInterval(() => upstream.wiki.touch("p1", { name: `Hiring, take ${++edits}` }), 200);
  onTestFinished(() => clearInterval(editing));
  const { pages } = (await event).value.data.wikiChanged;
  expect(pages).toEqual([{ __typename: "WikiPage", workspaceGuid: "ws_main", guid: "p1" }]);
});

test("a page is found by its name, and a note by its id", async () => {
  const { url, upstream } = await startWithTiro({ rateLimit: 1e6 }, { limit: Infinity });
  for (const guid of ["twin1", "twin2"]) upstream.wiki.add(guid, { name: "Twin" });
  const { noteId } = upstream.wiki.page("p1").mentions[0];
  const named = (name: string) => ({ __typename: "WikiPage", workspaceGuid: "ws_main", name });
  const note = (noteId: unknown) => ({ __typename: "WikiNote", workspaceGuid: "ws_main", noteId });
  const query = `query ($all: [_Any!]!) {
    _entities(representations: $all) { ... on WikiPage { guid } ... on WikiNote { noteId } }
  }`;
  const pages = await askAt(`${url}/subgraph`, query, { all: [named("Hiring 1"), named("Nowhere"), named("Twin")] });
  expect(pages.data._entities).toEqual([{ guid: "p1" }, null, null]);
  expect(codes(pages)).toEqual(["AMBIGUOUS_NAME at _entities.2"]);
  expect(pages.errors[0].extensions.candidates).toHaveLength(2);

  // Notes are known once the wiki is synced.
  const notes = () => askAt(`${url}/subgraph`, query, { all: [`${noteId}`, noteId, null, "999999"].map(note) });
  await expect.poll(async () => codes(await notes()), { timeout: 20_000 }).toEqual(["BAD_USER_INPUT at _entities.2"]);
  expect((await notes()).data._entities).toEqual([{ noteId: `${noteId}` }, { noteId: `${noteId}` }, null, null]);
});
