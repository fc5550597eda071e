import { expect, test } from "vitest";
import { codes, startWithTiro } from "../support/gateway.ts";
import { TestWiki } from "../support/wiki.ts";

function namesakes() {
  const wiki = new TestWiki();
  wiki.add("a", { name: "Café Plan", aliases: ["Café"] });
  wiki.add("b", { name: "Mercury", pageType: "ENTITY" });
  wiki.add("c", { name: "mercury" });
  wiki.add("d", { name: "한서윤" });
  wiki.add("e", { name: "a" });
  return wiki;
}

const BY_NAME = "query($name: String) { workspace { page(name: $name) { guid } } }";

test.each([
  ["in any case", "CAFÉ PLAN", "a"],
  ["in any Unicode form", "한서윤".normalize("NFD"), "d"],
  ["in full-width letters", "Ｃａｆé Ｐｌａｎ", "a"],
  ["as a guid", "d", "d"],
  ["as an alias of a search hit", "café", "a"],
  ["as a name before a guid", "a", "e"],
])("a name is matched %s", async (_, name, guid) => {
  const { ask } = await startWithTiro({}, { wiki: namesakes() });
  expect((await ask(BY_NAME, { name })).data.workspace.page).toEqual({ guid });
});

test("an ambiguous or unknown name gets its candidates, and costs no other field its data", async () => {
  const { ask } = await startWithTiro({}, { wiki: namesakes() });
  const { data, errors } = await ask(`{ workspace {
    two: page(name: "MERCURY") { guid } near: page(name: "Plan") { guid } gone: page(guid: "z") { guid } ok: page(guid: "b") { name }
  } }`);
  expect(data.workspace).toEqual({ two: null, near: null, gone: null, ok: { name: "Mercury" } });
  expect(Object.fromEntries(errors.map(({ path, extensions }) => [path[1], extensions]))).toEqual({
    two: {
      code: "AMBIGUOUS_NAME",
      candidates: [
        { guid: "b", name: "Mercury", pageType: "ENTITY" },
        { guid: "c", name: "mercury", pageType: "CONCEPT" },
      ],
    },
    near: { code: "NOT_FOUND", candidates: [{ guid: "a", name: "Café Plan", pageType: "CONCEPT" }] },
    gone: { code: "NOT_FOUND" },
  });
});

test.each([
  ["page { guid }", "guid"],
  ['page(guid: "p1", name: "x") { guid }', "guid"],
  ['page(name: " ") { guid }', "name"],
  ['search(keyword: "") { name }', "keyword"],
  ['search(keyword: "a", first: 201) { name }', "first"],
  ["pages(first: 0) { totalCount }", "first"],
  ['pages(after: "made-up") { nodes { guid } }', "after"],
  ["graph(limit: -1) { truncated }", "limit"],
  ["graph(mode: AROUND) { truncated }", "pageGuid"],
  ['graph(mode: AROUND, pageGuid: "p1", radius: 4) { truncated }', "radius"],
  ['graph(mode: EXPAND, pageGuid: "p1", depth: 0) { truncated }', "depth"],
  ["graph(mode: LINKS, pageGuids: []) { truncated }", "pageGuids"],
  ['path(from: "a", to: "b", maxHops: 7) { isExhaustive }', "maxHops"],
  ['sharedNotes(names: ["a"]) { totalCount }', "names"],
])("%s names its bad argument, and makes no wiki call", async (field, argument) => {
  const { ask, upstream } = await startWithTiro();
  const { data, errors } = await ask(`{ workspace(guid: "ws_main") { name bad: ${field} } }`);
  expect(data.workspace).toEqual({ name: "Main", bad: null });
  expect(errors).toMatchObject([{ extensions: { code: "BAD_USER_INPUT", argument } }]);
  expect(upstream.takeRoutes()).toEqual(["workspaces"]);
});

test("an explicit null means the default", async () => {
  const { ask } = await startWithTiro();
  const { data } = await ask(
    "{ workspace(guid: null) { pages(first: null) { nodes { guid } } graph(mode: null, limit: null) { nodes { guid } } } }",
  );
  expect([data.workspace.pages.nodes.length, data.workspace.graph.nodes.length]).toEqual([50, 50]);
});

test("a search ranks its hits, and filters by type", async () => {
  const { ask } = await startWithTiro();
  const { data } = await ask(
    '{ workspace { search(keyword: "roadmap", type: "ENTITY", first: 2) { pageGuid relevance } } }',
  );
  expect(data.workspace.search).toEqual([
    { pageGuid: "p0", relevance: 1 },
    { pageGuid: "p21", relevance: 0.5 },
  ]);
});

test("a time with no offset is UTC, coming in and going out", async () => {
  const wiki = new TestWiki();
  wiki.add("a", { updatedAt: "2026-03-01T00:00:00" });
  const { ask, upstream } = await startWithTiro({}, { wiki });
  const { data } = await ask(`{ workspace {
    page(guid: "a") { updatedAt } a: pages(since: "2026-03-01") { totalCount } b: pages(since: "2026-03-01T09:30") { totalCount }
    c: pages(since: "2026-03-01T18:30+09:00") { totalCount }
  } }`);
  expect(data.workspace.page.updatedAt).toBe("2026-03-01T00:00:00Z");
  expect(upstream.calls.flatMap(({ query }) => query.get("since") ?? []).sort()).toEqual([
    "2026-03-01T00:00:00Z",
    "2026-03-01T09:30:00Z",
  ]);
  expect(codes(await ask('{ workspace { pages(since: "2026-02-30") { totalCount } } }'))).toEqual(["BAD_USER_INPUT"]);
});
