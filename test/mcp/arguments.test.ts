import fc from "fast-check";
import { buildSchema } from "graphql";
import { expect, test } from "vitest";
import { readArguments } from "../../src/mcp/arguments.ts";
import { inputSchema } from "../../src/mcp/input-schema.ts";
import { startGateway } from "../support/gateway.ts";
import { connect, startAgent } from "./client.ts";

const Q = `"Seeds." query Q($q: String, $limit: Int! = 10) {
  workspace { graph(q: $q, limit: $limit) { nodes { guid } } }
}`;

test("a variable with a default shows it, is not required, and takes it for null, blank or nothing", async () => {
  const { tools, call } = await startAgent(Q);
  expect(tools.q.inputSchema.properties.limit).toMatchObject({ type: "integer", default: 10, maximum: 200 });
  expect(tools.q.inputSchema.required).toBeUndefined();
  for (const given of [{}, { q: null, limit: null }, { q: "", limit: "", other: null }, undefined]) {
    expect((await call("q", given)).nodes).toHaveLength(10);
  }
});

const links = { mode: "links", pageGuids: ["p1", "p2"] };

test.each([
  ["get_wiki_graph", { mode: "seed", limit: "20" }, { mode: "seed", limit: 20 }],
  ["get_wiki_graph", { mode: " Seed", folderId: "2", since: "" }, { mode: "SEED", folderId: 2 }],
  ["get_wiki_graph", { ...links, pageGuids: '["p1","p2"]' }, links],
  ["get_wiki_graph", { ...links, pageGuids: "p1, p2" }, links],
  ["get_wiki_graph", { ...links, pageGuids: "p1" }, { ...links, pageGuids: ["p1"] }],
  ["search_wiki", { keyword: 20 }, { keyword: "20" }],
  ["list_wiki_mentions", { pageGuid: "p1", cursor: "", workspaceGuid: "" }, { pageGuid: "p1" }],
  ["query_wiki", { query: "{ __typename }", variables: "{}" }, { query: "{ __typename }" }],
])("%s reads %j as %j", async (name, loose, exact) => {
  const { call } = await startAgent();
  const expected = await call(name, exact);
  expect(expected).not.toHaveProperty("error_code");
  expect(JSON.stringify(expected)).not.toMatch(/"(nodes|results)":\[\]/);
  expect(await call(name, loose)).toEqual(expected);
});

test.each([
  ["get_wiki_graph", { mode: "seed", limit: "20x" }, 'limit must be an integer from 1 to 200, not "20x".'],
  ["get_wiki_graph", { mode: "seed", limit: 1e10 }, "limit must be an integer from 1 to 200, not 10000000000."],
  ["get_wiki_graph", { mode: "seed", limit: 0 }, "limit must be from 1 to 200, not 0."],
  ["get_wiki_graph", { mode: "seed", folderId: "9007199254740993" }, "folderId must be an integer"],
  ["get_wiki_graph", { mode: "all" }, 'mode must be one of around, expand, links, seed, not "all".'],
  ["get_wiki_graph", {}, "mode is required, and must be one of"],
  ["get_wiki_graph", { mode: "around" }, "pageGuid is required when mode is AROUND."],
  ["get_wiki_graph", { ...links, pageGuids: "[p1, p2]" }, "pageGuids must be a list, each entry a string"],
  ["get_wiki_graph", { ...links, pageGuids: '["p1", "p2"' }, "pageGuids must be a list, each entry a string"],
  ["get_wiki_graph", { ...links, pageGuids: ["p1", {}] }, "pageGuids[1] must be a string, not an object."],
  ["list_wiki_changes", { since: "last week" }, "since must be an ISO 8601 date or time"],
  ["list_shared_notes", { names: "Smith, Jo" }, "names must hold from 2 to 5 entries, not 1."],
  ["list_wiki_mentions", { pageGuid: "p1", cursor: "made up" }, "cursor is not a cursor of this list."],
  ["get_wiki_page", { pageGuid: ".." }, 'pageGuid must be a guid, not "..".'],
  ["get_wiki_page", { pageGuid: "p1", workspaceGuid: ".." }, 'workspaceGuid must be a guid, not "..".'],
  ["get_wiki_page", { pageGuid: 2 ** 60 }, "pageGuid must be a string"],
  ["search_wiki", { keyword: "" }, "keyword must not be blank."],
  ["search_wiki", { query: "a" }, "query is not a parameter. Those are: keyword, workspaceGuid."],
  ["get_wiki_schema", { type: "a" }, "type is not a parameter. There are none."],
  ["query_wiki", { query: "{ __typename }", variables: [] }, "variables must be an object, not a list."],
])("%s with %j names the parameter and what it expects", async (name, given, message) => {
  expect(await (await startAgent()).call(name, given)).toEqual({
    success: false,
    error_code: "BAD_USER_INPUT",
    message: expect.stringContaining(message),
    argument: message.split(" ")[0],
    status_code: 400,
  });
});

test("input schemas are inlined, and every property has a type and a description", async () => {
  const { tools } = await startAgent();
  expect(tools.list_workspaces.inputSchema.properties).toEqual({});
  expect(tools.get_wiki_graph.inputSchema.properties).toMatchObject({
    mode: { type: "string", enum: ["around", "expand", "links", "seed"] },
    pageGuids: { type: "array", items: { type: "string" } },
    depth: { type: "integer", default: 1, minimum: 1, maximum: 3 },
    since: { type: "string" },
    folderId: { type: "integer" },
  });
  for (const property of Object.values(tools).flatMap(({ inputSchema }) => Object.values(inputSchema.properties))) {
    expect(property).toMatchObject({ type: expect.any(String), description: expect.any(String) });
  }
  expect(JSON.stringify(tools)).not.toContain("$ref");
});

// The gateway's schema has no input object, so no operation file can reach this.
test("an input object is inlined, even one that holds itself, and is read field by field", () => {
  const schema = buildSchema("input Filter { size: Int!, not: Filter } type Query { pages(filter: Filter): Int }");
  const parameters = [...schema.getQueryType().getFields().pages.args];
  expect(inputSchema(parameters).properties.filter).toMatchObject({
    type: "object",
    properties: { size: { type: "integer" }, not: { type: "object" } },
    required: ["size"],
  });
  expect(readArguments(parameters, { filter: '{"size":"2"}' })).toEqual({ filter: { size: 2 } });
  expect(() => readArguments(parameters, { filter: { size: 2, not: {} } })).toThrow("filter.not.size is required");
});

test("any arguments give a result that fits its schema, or a typed error", async () => {
  const gateway = await startGateway();
  const { tools, call } = await connect(gateway);
  const junk = fc.oneof(fc.jsonValue({ maxDepth: 2 }), fc.json({ maxDepth: 1 }), fc.string({ unit: "binary" }));
  const page = (await call("search_wiki", { keyword: "Pricing" })).results[0].pageGuid;
  const likely = {
    mode: "around",
    since: "2026-03-01",
    pageGuid: page,
    names: [page, "Acme"],
    query: "{ __typename }",
  };
  const calls = Object.values(tools)
    .filter(({ name }) => name !== "get_wiki_schema")
    .map(({ name, inputSchema: { properties, required = [] } }) => {
      const values = Object.keys(properties).map((key) => {
        const fitting = likely[key] ?? (required.includes(key) ? "Pricing" : null);
        return [key, fc.oneof({ weight: 2, arbitrary: fc.constant(fitting) }, junk)];
      });
      return fc.tuple(fc.constant(name), fc.record(Object.fromEntries(values)));
    });
  const outcomes = new Set();
  const property = fc.asyncProperty(fc.oneof(...calls), async ([name, given]) => {
    const { error_code = "OK" } = await call(name, given);
    outcomes.add(error_code);
    expect(error_code).toMatch(/^(OK|BAD_USER_INPUT|NOT_FOUND|FORBIDDEN|GRAPHQL_\w+_FAILED)$/);
  });
  await fc.assert(property, { seed: 3, numRuns: 300 });
  expect([...outcomes]).toEqual(expect.arrayContaining(["OK", "BAD_USER_INPUT", "NOT_FOUND"]));
  expect(gateway.logs.filter(({ level }) => level === "error")).toEqual([]);
});
