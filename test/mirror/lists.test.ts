// Long lists, and many callers on one key.
import { describe, expect, test } from "vitest";
import { bearer, callTool, searches } from "../server/requests.ts";
import { skipSeconds } from "../support/clock.ts";
import { codes, startWithTiro } from "../support/gateway.ts";
import { GUEST_KEY, KEY, OTHER_KEY } from "../support/upstream.ts";
import { TestWiki } from "../support/wiki.ts";
import { gatewayOn, unlimitedUpstream } from "./synced.ts";

const pagesQuery = (args: string) =>
  `query ($after: String) { workspace { pages(${args}, after: $after) { nodes { guid } nextCursor } } }`;

/** Calls `between` with the last guid of each stretch. */
async function readAll(ask, query: string, between = (_guid: string) => {}) {
  const guids: string[] = [];
  for (let after: string | null | undefined; after !== null; ) {
    const { nodes, nextCursor } = (await ask(query, { after })).data.workspace.pages;
    guids.push(...nodes.map(({ guid }) => guid));
    between(guids.at(-1));
    after = nextCursor;
  }
  return guids;
}

function hubWiki(mentions: number) {
  const wiki = new TestWiki();
  for (const guid of ["hub", "small"]) wiki.add(guid);
  wiki.link("small", "hub");
  for (let n = 0; n < mentions; n++) wiki.mention("hub", `Said ${n}.`, n >> 3, Date.parse("2025-01-01") + n * 1000);
  return wiki;
}

describe("the list of pages", () => {
  test("is read once, however many queries want it sorted", async () => {
    const { ask, upstream } = await gatewayOn(await unlimitedUpstream(5000));
    const results = await Promise.all([1, 2, 3].map(() => ask(pagesQuery("first: 2, orderBy: MOST_MENTIONED"))));
    for (const { data } of results) expect(data.workspace.pages.nodes).toEqual([{ guid: "p0" }, { guid: "p1" }]);
    expect(upstream.takeRoutes().filter((route) => route === "pages")).toHaveLength(25);
  });

  test("under --fresh 0 goes on where its cursor points, and a deletion there moves no other", async () => {
    const { ask, upstream, wiki } = await gatewayOn(await unlimitedUpstream(2000), { freshSeconds: 0 });
    const all = [...wiki.pages.keys()];
    expect(await readAll(ask, pagesQuery("first: 150"), (guid) => wiki.remove(guid))).toEqual(all);
    expect(upstream.takeRoutes().filter((route) => route === "pages").length).toBeLessThanOrEqual(2 * 14 + 2);
  });

  test.each(["RECENTLY_UPDATED", "MOST_MENTIONED"])(
    "by %s moves only the page that changes under a cursor",
    async (order) => {
      const { ask, wiki } = await gatewayOn(await unlimitedUpstream(400));
      const guids = await readAll(ask, pagesQuery(`first: 100, orderBy: ${order}`), (guid) => {
        for (let n = 0; n < 9; n++) wiki.mention(guid, "New.");
        wiki.touch(guid);
        skipSeconds(11);
      });
      expect(guids.toSorted()).toEqual([...wiki.pages.keys()].sort());
    },
  );

  test.each(["first: 1", 'first: 1, orderBy: RECENTLY_UPDATED, type: "ENTITY"'])(
    "(%s) refuses another order's or filter's cursor",
    async (args) => {
      const { ask } = await startWithTiro();
      const after = (await ask(pagesQuery("first: 1, orderBy: RECENTLY_UPDATED"))).data.workspace.pages.nextCursor;
      expect(codes(await ask(pagesQuery(args), { after }))).toEqual(["BAD_USER_INPUT at workspace.pages"]);
    },
  );
});

describe("a hub", () => {
  const NEWEST =
    '{ workspace { page(guid: "hub") { mentions(first: 2, orderBy: NEWEST) { nodes { text } totalCount } own: mentions(first: 200) { nodes { guid } } } } }';

  test.each([
    ["gains one costs one call", () => {}, 1],
    ["gains one and loses another is read whole", (mentions) => mentions.pop(), 10],
  ])("that %s", async (_, change, calls) => {
    const { ask, upstream, wiki } = await gatewayOn(await unlimitedUpstream(hubWiki(2000)));
    await ask(NEWEST);
    wiki.mention("hub", "New.");
    change(wiki.touch("hub").mentions);
    skipSeconds(11);
    upstream.takeRoutes();
    const { mentions } = wiki.page("hub");
    expect((await ask(NEWEST)).data.workspace.page).toEqual({
      mentions: { nodes: [{ text: "New." }, { text: "Said 1999." }], totalCount: mentions.length },
      own: { nodes: mentions.slice(0, 200).map(({ guid }) => ({ guid })) },
    });
    expect(upstream.takeRoutes().filter((route) => route.endsWith("mentions"))).toHaveLength(calls);
  });

  test("that no query may read whole costs its neighbour's brief one quote, until it has been read", async () => {
    const { url } = await gatewayOn(await unlimitedUpstream(hubWiki(4000)), { maxCalls: 12 });
    const brief = () => callTool(url, "brief_wiki_page", { name: "small" });
    expect(await brief()).toMatchObject({
      links: { content: [{ page: { name: "hub", latest: null } }] },
      leftOut: expect.stringMatching(/links\.content\.0\.page\.latest.*background/),
    });
    await expect
      .poll(async () => (await brief()).links.content[0].page.latest, { timeout: 20_000 })
      .toMatchObject({ content: [{ text: "Said 3999." }] });
    expect(await brief()).not.toHaveProperty("leftOut");
  });
});

test("a link from a page to itself counts once, cold and warm", async () => {
  const wiki = new TestWiki();
  wiki.add("a");
  wiki.link("a", "a");
  const { ask } = await startWithTiro({}, { wiki });
  for (const _ of [1, 2]) {
    expect(
      (await ask('{ workspace { page(name: "a") { links { totalCount } } } }')).data.workspace.page.links.totalCount,
    ).toBe(1);
  }
});

test("neighbors and distinct links give each neighbour once, a typed link first", async () => {
  const wiki = new TestWiki();
  for (const guid of "abc") wiki.add(guid);
  wiki.link("a", "b").linkType = "links_to";
  for (const [source, target] of ["ba", "ac"]) wiki.link(source, target);
  const { data } = await (await startWithTiro({}, { wiki })).ask(`{ workspace { page(guid: "a") {
    neighbors { totalCount edges { node { guid } links { type } } } links(distinct: true) { edges { link { type } } }
  } } }`);
  const [linksTo, worksAt] = [{ type: "links_to" }, { type: "works_at" }];
  expect(data.workspace.page).toEqual({
    neighbors: {
      totalCount: 2,
      edges: [
        { node: { guid: "b" }, links: [linksTo, worksAt] },
        { node: { guid: "c" }, links: [worksAt] },
      ],
    },
    links: { edges: [{ link: worksAt }, { link: worksAt }] },
  });
});

test("bulk queries leave a quarter of the budget to small ones", async () => {
  const { ask } = await startWithTiro({}, { wiki: 2000 });
  const bulk = await Promise.all(
    ["ENTITY", "CONCEPT"].map((type) =>
      ask(
        `{ workspace { pages(first: 200, type: "${type}") { nodes { aliases links { nodes { guid } } mentions { nodes { guid } } } } } }`,
      ),
    ),
  );
  expect(bulk.flatMap(codes).join()).toContain("RATE_LIMITED");
  for (const word of "abc") expect(codes(await ask(searches(25, word)))).toEqual([]);
});

test("30 passthrough keys that each ask for an overview in turn cost about one call a key", async () => {
  const { ask, upstream } = await startWithTiro({ access: "passthrough", freshSeconds: 600 }, { wiki: 60 });
  const keys = Array.from({ length: 30 }, (_, n) => `user${n}.secret`);
  for (const key of keys) upstream.keys.set(key, { reach: ["ws_main"] });
  for (const limit of [60, 50]) {
    upstream.takeRoutes();
    for (const key of keys)
      expect(
        codes(await ask(`{ workspace { graph(limit: ${limit}) { nodes { description } } } }`, {}, bearer(key))),
      ).toEqual([]);
  }
  expect(upstream.takeRoutes()).toEqual(keys.map(() => "graph/seed"));
});

describe("among several keys", () => {
  const MAIN = '{ workspace(guid: "ws_main") { page(guid: "p1") { mentionCount } } workspaces { guid } }';

  test("none serves a workspace while an earlier one has yet to list its own", async () => {
    const { ask, upstream } = await startWithTiro({ apiKeys: [GUEST_KEY, KEY] });
    upstream.intercept = ({ key }, reply) => key === GUEST_KEY && Object.assign(reply, { status: 503 });
    expect((await ask(MAIN)).data).toEqual({ workspace: null, workspaces: [null, null] });
    upstream.intercept = undefined;
    skipSeconds(11);
    const visible = upstream.wiki.page("p1").mentions.filter(({ noteId }) => noteId % 2 === 0);
    expect((await ask(MAIN)).data.workspace.page.mentionCount).toBe(visible.length);
  });

  test("a workspace that Tiro lists for each is read with the one that is bound to it", async () => {
    const { ask, upstream } = await startWithTiro({ apiKeys: [GUEST_KEY, OTHER_KEY] });
    const workspaces = ["ws_main", "ws_other"].map((guid) => ({ guid, name: guid, isWikiEnabled: true }));
    upstream.intercept = ({ route }, reply) => route === "workspaces" && Object.assign(reply, { body: { workspaces } });
    const page = { guid: "p1" };
    expect(await ask('{ workspaces { page(guid: "p1") { guid } } }')).toMatchObject({
      data: { workspaces: [{ page }, { page }] },
    });
    expect(
      (await ask('{ workspace(guid: "ws_other") { pages { totalCount } } }')).data.workspace.pages.totalCount,
    ).toBe(30);
  });

  test("a workspace stays with the first key that can read it, even if it is a later one's own", async () => {
    const { ask, upstream } = await startWithTiro({ apiKeys: [GUEST_KEY, KEY] });
    Object.assign(upstream.keys.get(GUEST_KEY), { reach: ["ws_other", "ws_main"], home: "ws_other" });
    expect((await ask(MAIN)).data.workspace.page.mentionCount).toBeLessThan(upstream.wiki.page("p1").mentions.length);
  });
});

test("a refusal names its route, with Tiro's message", async () => {
  const { ask, upstream } = await startWithTiro();
  const body = { error: { message: "Scope folder:read is required" } };
  upstream.intercept = ({ route }, reply) => route === "folders" && Object.assign(reply, { status: 403, body });
  const { errors } = await ask("{ workspace { graph(folderId: 1) { truncated } } }");
  expect(errors).toMatchObject([
    { message: expect.stringMatching(/route folders.*folder:read/), extensions: { code: "FORBIDDEN" } },
  ]);
});
