import { buildSchema } from "graphql";
import { describe, expect, test } from "vitest";
import { startGateway } from "../support/gateway.ts";
import { PLAN_GATE } from "../support/upstream.ts";
import { connect, startAgent } from "./client.ts";

const GRAPH = "mode* pageGuid pageGuids depth radius limit q type since folderId workspaceGuid";
/** Each wiki tool's parameters, with a star on the required ones, and arguments that fit the test upstream. */
const WIKI_TOOLS = [
  ["search_wiki", "keyword* workspaceGuid", { keyword: "a" }],
  ["get_wiki_page", "pageGuid* workspaceGuid", { pageGuid: "p1" }],
  ["list_wiki_mentions", "pageGuid* cursor workspaceGuid", { pageGuid: "p1" }],
  ["get_wiki_graph", GRAPH, { mode: "seed" }],
  ["brief_wiki_page", "name* since workspaceGuid", { name: "p1" }],
  ["find_wiki_path", "from* to* maxHops workspaceGuid", { from: "p1", to: "p2" }],
  ["list_shared_notes", "names* since limit cursor workspaceGuid", { names: ["p1", "p2"] }],
  ["list_wiki_changes", "since* type cursor workspaceGuid", { since: "2025-01-01" }],
] as const;

/** Every entry of a tool's list, by following `nextCursor`. */
async function readAll(call, name: string, given: object) {
  const stretches = [await call(name, given)];
  while (stretches.at(-1).nextCursor)
    stretches.push(await call(name, { ...given, cursor: stretches.at(-1).nextCursor }));
  return stretches.flatMap(({ content }) => content);
}

test.each(WIKI_TOOLS)("%s is read-only, takes %s, and gives a gate unchanged", async (name, parameters, given) => {
  const { tools, call } = await startAgent("", { persistedOnly: true });
  const { properties, required } = tools[name].inputSchema;
  expect(Object.keys(properties).map((key) => (required.includes(key) ? `${key}*` : key))).toEqual(
    parameters.split(" "),
  );
  expect(tools[name].annotations).toMatchObject({ readOnlyHint: true, destructiveHint: false });
  expect(await call(name, given)).not.toHaveProperty("error_code");
  expect(await call(name, { ...given, workspaceGuid: "ws_lite" })).toEqual(PLAN_GATE);
});

test("on the sample, an agent gets from a keyword to every kind of answer", async () => {
  const { call } = await connect(await startGateway());
  const { workspaces } = await call("list_workspaces");
  expect(workspaces.map(({ guid, isWikiEnabled }) => [guid, isWikiEnabled])).toEqual([
    ["ws_acme", true],
    ["ws_personal", false],
    ["ws_labs", false],
  ]);
  const [{ pageGuid }] = (await call("search_wiki", { keyword: "pric" })).results;
  const page = await call("get_wiki_page", { pageGuid });
  expect(page).toMatchObject({ name: "Pricing", aliases: expect.arrayContaining(["price list"]) });
  expect(await readAll(call, "list_wiki_mentions", { pageGuid })).toHaveLength(page.mentionCount);
  expect((await call("get_wiki_graph", { mode: "around", pageGuid })).nodes[0].name).toBe("Pricing");

  const brief = await call("brief_wiki_page", { name: "요금 정책" });
  expect([brief.pageGuid, brief.links.content.length]).toEqual([pageGuid, 8]);
  expect(brief.mentions.content[0].note.path).toMatch(/\.md$/);
  const { pages } = await call("find_wiki_path", { from: "pricing", to: "Hiring" });
  expect([pages[0].name, pages.at(-1).name]).toEqual(["Pricing", "Hiring"]);
  const [shared] = (await call("list_shared_notes", { names: ["Pricing", "Brinevale Foods"] })).content;
  expect(new Set(shared.mentions.map(({ page }) => page.name))).toEqual(new Set(["Pricing", "Brinevale Foods"]));
  expect((await readAll(call, "list_wiki_changes", { since: "2026-06-01" })).map(({ name }) => name)).toContain(
    "Pricing",
  );
});

describe("on Tiro", () => {
  test("search_wiki and list_workspaces give Tiro's keys", async () => {
    const { call } = await startAgent();
    expect((await call("list_workspaces")).workspaces[1]).toEqual({
      guid: "ws_main",
      name: "Main",
      isWikiEnabled: true,
    });
    expect(await call("search_wiki", { keyword: "budget 23" })).toEqual({
      results: [{ pageGuid: "p23", name: "Budget 23", pageType: "CONCEPT", relevance: 1 }],
    });
  });

  test("list_wiki_mentions goes on from get_wiki_page's cursor to a hub's last mention", async () => {
    const { call, upstream } = await startAgent("", {}, { wiki: 400 });
    const hub = upstream.wiki.page("p0");
    const { mentions, links } = await call("get_wiki_page", { pageGuid: "p0" });
    expect([links.content.length, links.totalCount]).toEqual([50, hub.links.length]);
    const rest = await readAll(call, "list_wiki_mentions", { pageGuid: "p0", cursor: mentions.nextCursor });
    const texts = (list) => list.map(({ extractedText }) => extractedText);
    expect(texts([...mentions.content, ...rest])).toEqual(texts(hub.mentions));
  });

  test.each([
    [{ mode: "seed", limit: 5 }, 5, true],
    [{ mode: "seed", q: "Budget 23" }, 1, false],
    [{ mode: "around", pageGuid: "p0", limit: 3 }, 3, true],
    [{ mode: "expand", pageGuid: "p59", depth: 2 }, 1, false],
    [{ mode: "links", pageGuids: ["p1", "p2", "p59"] }, 3, false],
  ])("get_wiki_graph with %j gives %i pages", async (given, count, isTruncated) => {
    const { nodes, truncated } = await (await startAgent()).call("get_wiki_graph", given);
    expect([nodes.length, truncated]).toEqual([count, isTruncated]);
  });

  test("brief_wiki_page fits a hub in 20,000 characters, with its most mentioned neighbours' latest quotes", async () => {
    const { call, upstream } = await startAgent("", {}, { wiki: 2400 });
    const { wiki } = upstream;
    const brief = await call("brief_wiki_page", { name: "Roadmap 0" });
    expect(JSON.stringify(brief).length).toBeLessThan(20_000);
    expect([brief.mentions.totalCount, brief.mentions.content.length]).toEqual([wiki.page("p0").mentions.length, 10]);
    const ends = wiki.page("p0").links.flatMap((link) => [link.sourcePageGuid, link.targetPageGuid]);
    const counts = [...new Set(ends)].filter((guid) => guid !== "p0").map((guid) => wiki.page(guid).mentions.length);
    const neighbours = brief.links.content.map(({ page }) => page);
    expect(neighbours.map(({ mentionCount }) => mentionCount)).toEqual(counts.sort((a, b) => b - a).slice(0, 8));
    for (const { pageGuid, latest } of neighbours) {
      expect(latest.content).toMatchObject([{ text: wiki.page(pageGuid).mentions[0].extractedText }]);
    }
  });

  test("find_wiki_path gives each link's label and direction, within maxHops", async () => {
    const { call, upstream } = await startAgent();
    for (const guid of ["Ann", "Firm", "Bo"]) upstream.wiki.add(guid);
    for (const guid of ["Ann", "Bo"]) upstream.wiki.link(guid, "Firm");
    const { links } = await call("find_wiki_path", { from: "ann", to: "bo" });
    const sentences = links.map(({ source, label, target }) => `${source.name} ${label} ${target.name}`);
    expect(sentences).toEqual(["Ann Works At Firm", "Bo Works At Firm"]);
    const tooFar = await call("find_wiki_path", { from: "ann", to: "bo", maxHops: 1 });
    expect(tooFar).toEqual({ pages: [], links: [], isExhaustive: true });
  });

  test("list_shared_notes pages through every note that two hubs share", async () => {
    const { call, upstream } = await startAgent("", {}, { wiki: 200 });
    const [first, second] = ["p0", "p1"].map((guid) =>
      upstream.wiki.page(guid).mentions.map(({ noteId }) => `${noteId}`),
    );
    const shared = [...new Set(first)].filter((id) => second.includes(id));
    const found = await readAll(call, "list_shared_notes", { names: ["Roadmap 0", "Hiring 1"] });
    expect(shared.length).toBeGreaterThan(10);
    expect(found.map(({ note }) => note.noteId).sort()).toEqual(shared.sort());
  });

  test("list_wiki_changes gives the pages updated since, latest first, with only their new mentions", async () => {
    const { call, upstream } = await startAgent();
    for (const [guid, updatedAt] of Object.entries({ p3: "2025-12-02T00:00:00Z", p4: "2025-12-03T00:00:00Z" })) {
      upstream.wiki.page(guid).updatedAt = updatedAt;
      upstream.wiki.mention(guid, `News of ${guid}.`, 1, Date.parse(updatedAt));
    }
    const news = async (type?: string) =>
      (await readAll(call, "list_wiki_changes", { since: "2025-12-01", type })).map(({ mentions }) =>
        mentions.content.map(({ text }) => text),
      );
    expect(await news()).toEqual([["News of p4."], ["News of p3."]]);
    expect(await news("ENTITY")).toEqual([["News of p3."]]);
  });

  test("an ambiguous name gives candidates, whose guids work as names", async () => {
    const { call, upstream } = await startAgent();
    upstream.wiki.add("twin", { name: "Hiring 1" });
    const { candidates, ...error } = await call("brief_wiki_page", { name: "Hiring 1" });
    expect(error).toMatchObject({ error_code: "AMBIGUOUS_NAME", status_code: 409 });
    expect((await call("brief_wiki_page", { name: candidates[1].guid })).pageGuid).toBe("twin");
  });

  test("an error's extensions are in snake case", async () => {
    const { call, upstream } = await startAgent();
    upstream.intercept = (_, reply) => Object.assign(reply, { status: 429, headers: { "retry-after": "3600" } });
    expect(await call("list_workspaces")).toEqual({
      success: false,
      error_code: "RATE_LIMITED",
      message: expect.any(String),
      retry_after_seconds: expect.any(Number),
      status_code: 429,
    });
  });
});

describe("query_wiki and get_wiki_schema", () => {
  test("run the example in the description, against the schema that is given", async () => {
    const { client, tools, call } = await connect(await startGateway());
    const { content } = await client.callTool({ name: "get_wiki_schema" });
    expect(buildSchema(content[0].text, { assumeValidSDL: true }).getType("WikiPage")?.description).toBeTruthy();
    const [query] = /\{.*\}/.exec(tools.query_wiki.description) ?? [];
    expect((await call("query_wiki", { query })).workspace.page.links.nodes).toHaveLength(5);
  });

  test("take variables, and leave the data in its wrappers", async () => {
    const query = "query ($guid: ID) { workspace { page(guid: $guid) { name } } }";
    const result = await (await startAgent()).call("query_wiki", { query, variables: { guid: "p1" } });
    expect(result).toEqual({ workspace: { page: { name: "Hiring 1" } } });
  });

  test.each([
    ["{", "GRAPHQL_PARSE_FAILED"],
    ["{ nope }", "GRAPHQL_VALIDATION_FAILED"],
    ["mutation { a }", "GRAPHQL_VALIDATION_FAILED"],
    [
      "{ workspace { pages(first: 200) { nodes { links(first: 200) { nodes { mentions { nodes { text } } } } } } } }",
      "QUERY_TOO_COSTLY",
    ],
  ])("refuse %s before any call", async (query, code) => {
    const { call, upstream } = await startAgent();
    expect(await call("query_wiki", { query })).toMatchObject({ error_code: code, status_code: 400 });
    expect(upstream.calls).toEqual([]);
  });

  test("tell of every fault in a query at once, each with its place", async () => {
    const { message } = await (await startAgent()).call("query_wiki", { query: "{\n  nope\n  workspace { nada }\n}" });
    expect(message).toMatch(/^Line 2, column 3: .*"nope".* Line 3, column 15: .*"nada"/);
  });

  test("refuse variables that are nested without end", async () => {
    const variables = `{"a":${"[".repeat(20_000)}${"]".repeat(20_000)}}`;
    const result = await (await startAgent()).call("query_wiki", { query: "{ __typename }", variables });
    expect(result).toMatchObject({ error_code: "BAD_USER_INPUT", argument: "variables" });
  });

  test("are absent under --persisted-only", async () => {
    const { tools, call } = await startAgent("", { persistedOnly: true });
    const all = Object.keys((await startAgent()).tools);
    expect(all.filter((name) => !(name in tools))).toEqual(["query_wiki", "get_wiki_schema"]);
    await expect(call("query_wiki", { query: "{ __typename }" })).rejects.toThrow("There is no tool");
  });
});
