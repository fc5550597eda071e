import { expect, test } from "vitest";
import { codes, startWithTiro } from "../support/gateway.ts";
import { TestWiki } from "../support/wiki.ts";

const ofHub = (field: string, node: string) =>
  `query($after: String) { workspace { page(guid: "p0") { list: ${field} { edges { item: ${node} { guid } } nextCursor totalCount } } } }`;

async function readAll(ask, query: string) {
  const guids: string[] = [];
  for (let after = null; ; ) {
    const { data, errors } = await ask(query, { after });
    expect(errors).toBeUndefined();
    const list = data.workspace.list ?? data.workspace.page.list;
    guids.push(...list.edges.map(({ item }) => item.guid));
    after = list.nextCursor;
    if (!after) return { guids, totalCount: list.totalCount };
  }
}

test.each([10, 0])(
  "a hub's links and mentions, and the pages, are paged to the end with --fresh %i",
  async (freshSeconds) => {
    const { ask, upstream } = await startWithTiro({ freshSeconds }, { wiki: 1000 });
    const { links, mentions } = upstream.wiki.page("p0");
    expect(Math.min(links.length, mentions.length)).toBeGreaterThan(200);
    const guids = (items) => ({ guids: items.map(({ guid }) => guid), totalCount: items.length });

    expect(await readAll(ask, ofHub("links(first: 100, after: $after)", "link"))).toEqual(
      guids(links.toSorted((a, b) => (a.guid < b.guid ? -1 : 1))),
    );
    expect(await readAll(ask, ofHub("mentions(first: 200, after: $after)", "node"))).toEqual(guids(mentions));
    expect(await readAll(ask, ofHub("mentions(first: 200, orderBy: OLDEST, after: $after)", "node"))).toEqual(
      guids(mentions.toReversed()),
    );
    const pages =
      "query($after: String) { workspace { list: pages(first: 200, after: $after) { edges { item: node { guid } } nextCursor totalCount } } }";
    expect(await readAll(ask, pages)).toEqual(guids([...upstream.wiki.pages.values()]));
  },
);

test("a new or deleted item moves no other, and a foreign cursor is refused", async () => {
  const { ask, upstream } = await startWithTiro({ freshSeconds: 0 });
  const query = ofHub("mentions(first: 2, after: $after)", "node");
  const [, second, third] = upstream.wiki.page("p0").mentions;
  const after = (await ask(query)).data.workspace.page.list.nextCursor;

  upstream.wiki.mention("p0", "New.");
  expect((await ask(query, { after })).data.workspace.page.list.edges[0].item.guid).toBe(third.guid);
  const refused = ["BAD_USER_INPUT at workspace.page.list"];
  expect(codes(await ask(query.replace("p0", "p1"), { after }))).toEqual(refused);
  expect(codes(await ask(ofHub("links(after: $after)", "link"), { after }))).toEqual(refused);
  upstream.wiki.page("p0").mentions = upstream.wiki.page("p0").mentions.filter((mention) => mention !== second);
  expect((await ask(query, { after })).data.workspace.page.list.edges[0].item.guid).toBe(third.guid);
});

function star() {
  const wiki = new TestWiki();
  for (const [guid, updatedAt] of Object.entries({ hub: "01", out: "02", in: "04", peer: "03" })) {
    wiki.add(guid, { updatedAt: `2025-${updatedAt}-01T00:00:00Z` });
  }
  wiki.link("hub", "out", 0);
  wiki.link("in", "hub", 1);
  wiki.link("peer", "hub", 2);
  for (const day of ["02", "03", "01"]) wiki.mention("hub", day, 1, Date.parse(`2026-01-${day}`));
  for (const guid of ["peer", "peer", "out"]) wiki.mention(guid, "Noted.");
  return wiki;
}

test.each([
  ["first: 5", ["out", "in", "peer"]],
  ["direction: OUT", ["out", "peer"]],
  ["direction: IN", ["in", "peer"]],
  ["direction: UNDIRECTED", ["peer"]],
  ['type: "depends_on"', ["in"]],
  ["orderBy: MOST_MENTIONED", ["peer", "out", "in"]],
  ["orderBy: RECENTLY_UPDATED", ["in", "peer", "out"]],
])("links(%s)", async (args, names) => {
  const { ask } = await startWithTiro({}, { wiki: star() });
  const { data } = await ask(`{ workspace { page(guid: "hub") { links(${args}) { nodes { name } totalCount } } } }`);
  expect(data.workspace.page.links).toEqual({ nodes: names.map((name) => ({ name })), totalCount: names.length });
});

test("a link has its direction, its ends, and a label in the nearest language", async () => {
  const { ask } = await startWithTiro({}, { wiki: star() });
  const { data } = await ask(`{ workspace { page(guid: "hub") { links {
    edges { direction link { label ko: label(language: KO) source { name } target { name } } }
  } } } }`);
  expect(
    data.workspace.page.links.edges.map(({ direction, link }) => [
      direction,
      link.source.name,
      link.label,
      link.ko,
      link.target.name,
    ]),
  ).toEqual([
    ["OUT", "hub", "Works At", "근무", "out"],
    ["IN", "in", "의존", "의존", "hub"],
    ["UNDIRECTED", "peer", "related_to", "related_to", "hub"],
  ]);
});

test.each([
  ["first: 5", ["01", "03", "02"]],
  ["orderBy: NEWEST", ["03", "02", "01"]],
  ['since: "2026-01-02"', ["03", "02"]],
  ['until: "2026-01-03", orderBy: OLDEST', ["01", "02"]],
])("mentions(%s)", async (args, texts) => {
  const { ask } = await startWithTiro({}, { wiki: star() });
  const { data } = await ask(`{ workspace { page(guid: "hub") { mentions(${args}) { nodes { text } totalCount } } } }`);
  expect(data.workspace.page.mentions).toEqual({ nodes: texts.map((text) => ({ text })), totalCount: texts.length });
});

test("pageInfo follows the stretch", async () => {
  const { ask } = await startWithTiro({}, { wiki: star() });
  const query = `query($after: String) { workspace { pages(first: 2, orderBy: RECENTLY_UPDATED, since: "2025-02-01", after: $after) {
    edges { cursor node { name } } pageInfo { hasNextPage hasPreviousPage startCursor endCursor } nextCursor
  } } }`;
  const { edges, pageInfo, nextCursor } = (await ask(query)).data.workspace.pages;
  expect(edges.map(({ node }) => node.name)).toEqual(["in", "peer"]);
  expect(pageInfo).toEqual({
    hasNextPage: true,
    hasPreviousPage: false,
    startCursor: edges[0].cursor,
    endCursor: nextCursor,
  });
  expect((await ask(query, { after: nextCursor })).data.workspace.pages).toMatchObject({
    edges: [{ node: { name: "out" } }],
    pageInfo: { hasNextPage: false, hasPreviousPage: true },
    nextCursor: null,
  });
});

test("a neighbour that fails is one null", async () => {
  const { ask, upstream } = await startWithTiro({}, { wiki: star() });
  upstream.intercept = ({ route }, reply) => route.startsWith("pages/in") && Object.assign(reply, { status: 404 });
  const result = await ask('{ workspace { page(guid: "hub") { links { nodes { name description } } } } }');
  expect(result.data.workspace.page.links.nodes.map((node) => node?.name)).toEqual(["out", undefined, "peer"]);
  expect(codes(result)).toContain("NOT_FOUND at workspace.page.links.nodes.1.name");
});

test("links that one route gives short come from the other, and are never cut in silence", async () => {
  const { ask, upstream } = await startWithTiro({ freshSeconds: 0 }, { wiki: star() });
  const query = '{ workspace { page(guid: "hub") { name links { nodes { guid } } } } }';
  upstream.intercept = ({ route }, { body }) => route === "pages/hub" && body.links.pop();
  expect((await ask(query)).data.workspace.page.links.nodes).toHaveLength(3);
  upstream.intercept = (_, { body }) => (body.links ?? body.edges)?.pop();
  expect(codes(await ask(query))).toEqual(["UPSTREAM_CONTRACT at workspace.page.links"]);
});
