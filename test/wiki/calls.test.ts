import { beforeEach, describe, expect, test, vi } from "vitest";
import { skipSeconds } from "../support/clock.ts";
import { codes, startWithTiro } from "../support/gateway.ts";
import type { Upstream } from "../support/upstream.ts";
import { generateWiki } from "../support/wiki.ts";
import { hurryTimers } from "../tiro/timers.ts";

/** Ten replies of the list. No test changes it. */
const WIKI = generateWiki(2000);
const OVERVIEW = "{ workspace { graph(limit: 200) { nodes { name description } } } }";

const TARGETS: [string, number, string][] = [
  [
    "a walk to mentions",
    21,
    '{ workspace { page(guid: "p20") { links(first: 20) { nodes { name mentions(first: 3) { nodes { text } } } } } } }',
  ],
  [
    "two levels of links",
    21,
    '{ workspace { page(guid: "p20") { links(first: 20) { nodes { name links(first: 10) { nodes { name } } } } } } }',
  ],
  ["an overview with descriptions", 1, OVERVIEW],
  ["200 of a hub's links", 2, '{ workspace { page(guid: "p0") { links(first: 200) { nodes { name } totalCount } } } }'],
  ["a search with descriptions", 1, '{ workspace { search(keyword: "Budget") { page { description } } } }'],
];

const listCalls = ({ calls }: Upstream) =>
  calls.filter(({ route, query }) => route === "pages" && !query.has("since") && !query.has("q"));

// A run waits only briefly for a listing, and then fetches its rows singly. A busy machine must not bring that about.
beforeEach(() => hurryTimers(/primitives\/waiting/, { speed: 0.1 }));

async function withListing(options = {}) {
  const started = await startWithTiro(options, { wiki: WIKI });
  // A sorted list is answered only once the listing has ended.
  await started.ask("{ workspace { pages(orderBy: RECENTLY_UPDATED, first: 1) { totalCount } } }");
  expect(listCalls(started.upstream)).toHaveLength(10);
  started.upstream.takeRoutes();
  return started;
}

describe.each(TARGETS)("%s", (_, most, query) => {
  test(`costs at most ${most} with the pages listed, and none when asked again`, async () => {
    const { ask, upstream } = await withListing({ freshSeconds: 60 });
    const first = await ask(query);
    expect(first.errors).toBeUndefined();
    expect(upstream.calls.length).toBeLessThanOrEqual(most);
    expect(first.extensions.cost.upstreamCalls).toBe(upstream.takeRoutes().length);
    expect(await ask(query)).toEqual({ data: first.data, extensions: { cost: { upstreamCalls: 0 } } });
    expect(upstream.calls).toEqual([]);
  });

  test(`costs at most ${most + 19} from a cold start, background work included`, async () => {
    const { ask, upstream } = await startWithTiro({ freshSeconds: 60 }, { wiki: WIKI });
    const { data, errors } = await ask(query);
    expect(errors).toBeUndefined();
    if (listCalls(upstream).length > 0 || upstream.calls.length > 22)
      await vi.waitFor(() => expect(listCalls(upstream)).toHaveLength(10), 10_000);
    expect(upstream.takeRoutes().length).toBeLessThanOrEqual(most + 19);
    expect((await ask(query)).data).toEqual(data);
    expect(upstream.calls).toEqual([]);
  });
});

describe("with no cache, one operation", () => {
  const routesOf = async (selection: string) => {
    const { ask, upstream } = await startWithTiro({ freshSeconds: 0 }, { wiki: 400 });
    expect((await ask(`{ workspace(guid: "ws_main") { ${selection} } }`)).errors).toBeUndefined();
    return upstream.takeRoutes().slice(1);
  };

  test.each([
    [
      "fetches a page that is asked for twice once",
      'a: page(guid: "p5") { name } b: page(guid: "p5") { description aliases }',
      ["pages/p5"],
    ],
    [
      "pays nothing for neighbours' names",
      'page(name: "採用 20") { links { nodes { name mentionCount } } }',
      ["pages", "graph/around"],
    ],
    [
      "names a hundred pages a call",
      'page(guid: "p0") { links(first: 90) { nodes { name } } }',
      ["pages/p0", "graph/links"],
    ],
    [
      "makes no call for a count of zero",
      'page(name: "Roadmap 399") { aliases links { nodes { guid } } mentions { nodes { text } } }',
      ["pages"],
    ],
    ["counts mentions from the row", 'page(name: "Roadmap 0") { mentions { totalCount } }', ["pages"]],
    [
      "reads no more mentions than it shows",
      'page(guid: "p0") { mentions { nodes { text } totalCount } }',
      ["pages/p0", "pages/p0/mentions"],
    ],
    ["takes every scalar from a list row", "pages { nodes { description updatedAt aliasCount } }", ["pages"]],
  ])("%s", async (_, selection, routes) => {
    expect(await routesOf(selection)).toEqual(routes);
  });
});

test("with the pages listed, names and listings cost no call", async () => {
  const { ask, upstream } = await withListing({ freshSeconds: 60 });
  const { data } = await ask(
    '{ workspace { page(name: "hiring 1996") { guid } pages(orderBy: MOST_MENTIONED, first: 1) { nodes { guid } totalCount } } }',
  );
  expect(data.workspace).toEqual({ page: { guid: "p1996" }, pages: { nodes: [{ guid: "p0" }], totalCount: 2000 } });
  expect(upstream.calls).toEqual([]);
});

test("under steady use a cached walk costs the check and the listings alone", async () => {
  const { ask, upstream } = await withListing();
  const [, , walk] = TARGETS[0];
  await ask(walk);
  upstream.takeRoutes();
  for (let elapsed = 30; elapsed <= 630; elapsed += 30) {
    skipSeconds(30);
    expect((await ask(walk)).errors).toBeUndefined();
    // A listing counts for five minutes, and is renewed after four.
    await vi.waitFor(() => expect(listCalls(upstream)).toHaveLength(10 * Math.floor(elapsed / 240)), 10_000);
  }
  expect(new Set(upstream.takeRoutes())).toEqual(new Set(["pages", "workspaces", "workspaces/me"]));
});

test("a listing that fails leaves the rows to be fetched singly", async () => {
  const { ask, upstream } = await startWithTiro();
  upstream.intercept = ({ route }, reply) => route === "pages" && Object.assign(reply, { body: [] });
  const result = await ask(OVERVIEW);
  expect(codes(result)).toEqual([]);
  expect(result.data.workspace.graph.nodes.filter(({ description }) => description)).toHaveLength(60);
});

test("the cache keeps to its bound, and answers stay whole when it holds nothing", async () => {
  const { ask, url, upstream } = await startWithTiro({ cacheMb: 0.05 }, { wiki: 400 });
  const { data, errors } = await ask(TARGETS[0][2]);
  expect(errors).toBeUndefined();
  expect(data.workspace.page.links.nodes.map(({ mentions }) => mentions.nodes.length)).toEqual(Array(20).fill(3));
  const bytes = Number(/^tiro_graph_cache_bytes (\d+)/m.exec(await (await fetch(`${url}/metrics`)).text())?.[1]);
  expect(bytes).toBeLessThanOrEqual(0.05 * 2 ** 20);
  upstream.takeRoutes();
  expect((await ask(TARGETS[0][2])).data).toEqual(data);
  expect(upstream.calls.length).toBeGreaterThan(0);
});
