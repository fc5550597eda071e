import { describe, expect, test } from "vitest";
import { latch, readMetrics, searches } from "../server/requests.ts";
import { runCli } from "../support/cli.ts";
import { skipSeconds } from "../support/clock.ts";
import { tempFolder } from "../support/files.ts";
import { codes, startWithTiro } from "../support/gateway.ts";
import { KEY, PLAN_GATE } from "../support/upstream.ts";
import { generateWiki, TestWiki } from "../support/wiki.ts";
import { gatewayOn, pageRoutes, STATS, SYNC, startSynced, statsOf, unlimitedUpstream, walk } from "./synced.ts";

const until = { timeout: 20_000 };

test("a sync reads each page once, the most mentioned first, and then walks and paths cost no call", async () => {
  const wiki = Object.assign(generateWiki(200), { mentionsInPage: 20 });
  const { ask, upstream, synced, syncState, url } = await gatewayOn(await unlimitedUpstream(wiki));
  expect(await syncState()).toEqual({
    isComplete: false,
    pagesDone: 0,
    pagesTotal: null,
    hasWholeNotes: false,
    notice: null,
  });
  await ask(walk("p199"));
  expect(pageRoutes(upstream.takeRoutes())).toEqual(["pages/p199"]);

  await synced();
  const routes = pageRoutes(upstream.takeRoutes());
  expect(routes.slice(0, 4)).toEqual(expect.arrayContaining(["pages/p0", "pages/p1", "pages/p2"]));
  expect(routes.length).toBeLessThanOrEqual(205);
  expect((await ask(STATS)).data.workspace.stats).toEqual(statsOf(wiki));
  const result = await ask(`{ workspace {
    path(from: "p40", to: "p150", maxHops: 6) { pages { name } } sharedNotes(names: ["p0", "p1"]) { totalCount }
    page(name: "Topic 5") { neighborhood(radius: 2) { nodes { name } } }
    graph(mode: LINKS, pageGuids: ["p1", "p2"]) { nodes { description } }
  } }`);
  expect([codes(result), codes(await ask(walk("p77"))), pageRoutes(upstream.takeRoutes())]).toEqual([[], [], []]);
  expect(await readMetrics(url)).toMatchObject({
    'syncs{state="complete"}': 1,
    sync_pages_done: 200,
    sync_pages_known: 200,
  });
});

test("while it runs, a whole-wiki field is WIKI_SYNCING, or partial where that is asked for", async () => {
  const { ask, upstream, synced } = await gatewayOn(await unlimitedUpstream());
  const { opened, open } = latch();
  upstream.intercept = ({ route }) => route === "pages/p7" && opened;
  const [strict, partial] = await Promise.all([
    ask(STATS),
    ask(`{ workspace(partial: true) { ${SYNC} stats { pageCount } } }`),
  ]);
  expect(strict.errors[0].extensions).toEqual({
    code: "WIKI_SYNCING",
    pagesDone: expect.any(Number),
    pagesTotal: 60,
    retryAfterSeconds: 3,
  });
  expect(partial).toMatchObject({
    data: { workspace: { sync: { isComplete: false, pagesTotal: 60 }, stats: { pageCount: 60 } } },
  });
  open();
  await synced();
});

test("a whole-wiki field waits for a change, and under no-cache one listing confirms the mirror", async () => {
  const { ask, upstream, wiki } = await startSynced();
  wiki.mention("p5", "New.");
  wiki.touch("p5");
  skipSeconds(11);
  expect((await ask(STATS)).data.workspace.stats).toEqual(statsOf(wiki));

  wiki.remove("p59");
  upstream.takeRoutes();
  expect((await ask(STATS, {}, { "cache-control": "no-cache" })).data.workspace.stats).toEqual(statsOf(wiki));
  expect(upstream.takeRoutes().sort()).toEqual([
    "notes",
    "pages",
    "pages/p59",
    "pages/p59/mentions",
    "workspaces",
    "workspaces/me",
  ]);
});

test("a page that keeps failing holds up no other, is named, and is read once it works", async () => {
  const { ask, upstream, syncState, synced } = await gatewayOn(await unlimitedUpstream());
  upstream.intercept = ({ route }, reply) => route.startsWith("pages/p0") && Object.assign(reply, { status: 500 });
  await ask(STATS);
  await expect
    .poll(syncState, until)
    .toMatchObject({ isComplete: false, pagesDone: 59, notice: expect.stringContaining("Roadmap 0") });
  upstream.intercept = undefined;
  skipSeconds(20);
  await synced();
  expect((await syncState()).notice).toBeNull();
});

test.each([
  [{ sync: "off" }, "sync", "--sync off"],
  [{ cacheMb: 0.3 }, "cacheMb", "--data"],
] as const)("under %j a whole-wiki field is too costly, and walks go on", async (options, limit, flag) => {
  const { ask, logs, syncState } = await gatewayOn(await unlimitedUpstream(200), options);
  await expect
    .poll(async () => (await ask(STATS)).errors[0], until)
    .toMatchObject({
      message: expect.stringContaining(flag),
      extensions: { code: "QUERY_TOO_COSTLY", limit },
    });
  expect((await syncState()).notice).toContain(flag);
  for (const guid of ["p0", "p1"]) expect((await ask(walk(guid))).data.workspace.page.links.nodes).toHaveLength(20);
  expect(logs.filter(({ level }) => level === "warn")).toHaveLength(limit === "cacheMb" ? 1 : 0);
});

test("a closed wiki gives its gate, partial or not", async () => {
  const { ask } = await gatewayOn(await unlimitedUpstream());
  const result = await ask(
    '{ a: workspace(guid: "ws_lite") { stats { pageCount } } b: workspace(guid: "ws_lite", partial: true) { stats { pageCount } } }',
  );
  expect(codes(result)).toEqual(["WIKI_PLAN_REQUIRED at a.stats", "WIKI_PLAN_REQUIRED at b.stats"]);
});

test("--sync start needs no query", async () => {
  const { url } = await gatewayOn(await unlimitedUpstream(), { sync: "start" });
  await expect.poll(() => readMetrics(url), until).toMatchObject({ 'syncs{state="complete"}': 1 });
});

test("a spent budget starts a sync, which waits for room and draws no 429", async () => {
  const { ask, url, upstream } = await startWithTiro({ rateLimit: 120 }, { limit: 120 });
  for (const word of "abcd") await ask(searches(29, word));
  expect(await readMetrics(url)).toMatchObject({ 'syncs{state="running"}': 1 });
  expect(pageRoutes(upstream.takeRoutes())).toEqual([]);
  skipSeconds(61);
  await expect.poll(() => pageRoutes(upstream.calls.map(({ route }) => route)).length, until).toBeGreaterThan(1);
  expect(upstream.calls.filter(({ status }) => status === 429)).toEqual([]);
});

describe("confirming", () => {
  test("five idle minutes cost a listing and a check", async () => {
    const { ask, upstream, syncState } = await gatewayOn(await unlimitedUpstream(400));
    const { data } = await ask(walk("p20"));
    await expect.poll(syncState, until).toMatchObject({ pagesTotal: 400 });
    skipSeconds(301);
    upstream.takeRoutes();
    expect((await ask(walk("p20"))).data).toEqual(data);
    expect(upstream.takeRoutes()).toEqual(["workspaces", "workspaces/me", "pages", "pages", "pages"]);
  });

  test("a bulk change costs only the pages that changed", async () => {
    const { ask, upstream, wiki } = await gatewayOn(await unlimitedUpstream(2000));
    const before = await Promise.all(["p20", "p21"].map((guid) => ask(walk(guid))));
    const walked = new Set(
      ["p20", "p21"].flatMap((guid) =>
        wiki.page(guid).links.flatMap((link) => [link.sourcePageGuid, link.targetPageGuid]),
      ),
    );
    for (const guid of [...wiki.pages.keys()].filter((guid) => !walked.has(guid)).slice(0, 1500)) wiki.touch(guid);
    skipSeconds(11);
    upstream.takeRoutes();
    const after = await Promise.all(["p20", "p21"].map((guid) => ask(walk(guid))));
    expect(after.map(({ data }) => data)).toEqual(before.map(({ data }) => data));
    expect(upstream.takeRoutes().filter((route) => route.endsWith("mentions"))).toEqual([]);
  });

  test("a page that a listing skips stays, and one that its route does not find goes", async () => {
    const { ask, upstream, wiki } = await startSynced();
    wiki.remove("p9");
    upstream.intercept = ({ route }, { body }) =>
      route === "pages" && Object.assign(body, { content: body.content.filter(({ guid }) => guid !== "p8") });
    skipSeconds(301);
    expect((await ask(STATS)).data.workspace.stats).toEqual(statsOf(wiki));
  });

  test("a mirror in use is read again before --max-age, so that a walk need not wait", async () => {
    const { ask, upstream, wiki } = await startSynced(20, { maxAgeSeconds: 1000 });
    wiki.page("p5").mentions[0].extractedText = "Corrected.";
    skipSeconds(850);
    await ask(walk("p19"));
    await expect
      .poll(
        () => new Set(upstream.calls.map(({ route }) => route).filter((route) => /^pages\/\w+$/.test(route))).size,
        until,
      )
      .toBe(19);
    const first = async () =>
      (await ask('{ workspace { page(guid: "p5") { mentions(first: 1) { nodes { text } } } } }')).data.workspace.page
        .mentions.nodes;
    await expect.poll(first, until).toEqual([{ text: "Corrected." }]);
  });
});

test("of two shortest chains, a whole mirror always gives the one through the least linked page", async () => {
  const wiki = new TestWiki();
  for (const guid of ["a", "hub", "quiet", "z", "x", "y"]) wiki.add(guid);
  for (const other of ["a", "z", "x", "y"]) wiki.link("hub", other);
  for (const other of ["a", "z"]) wiki.link(other, "quiet");
  const { ask } = await startSynced(wiki);
  const { data } = await ask(
    '{ workspace { there: path(from: "a", to: "z") { pages { guid } } back: path(from: "z", to: "a") { pages { guid } } } }',
  );
  expect(Object.values(data.workspace).map(({ pages }) => pages.map(({ guid }) => guid).join())).toEqual([
    "a,quiet,z",
    "z,quiet,a",
  ]);
});

describe("the sync command", () => {
  async function command(prepare = (_upstream) => {}) {
    const upstream = await unlimitedUpstream();
    prepare(upstream);
    const env = { TIRO_API_KEY: KEY, TIRO_API_URL: upstream.url, XDG_CACHE_HOME: tempFolder({}), HOME: tempFolder({}) };
    return { upstream, env, ...(await runCli(["sync", "--rate-limit", "100000"], env)) };
  }

  test("fills the cache folder, from which a later query needs no page", async () => {
    const { code, stdout, env, upstream } = await command();
    expect([code, stdout]).toEqual([0, expect.stringMatching(/^ws_main: 60 pages, complete\./)]);
    upstream.takeRoutes();
    const result = JSON.parse((await runCli(["query", STATS, "--sync", "off"], env)).stdout);
    expect([result.data.workspace.stats, pageRoutes(upstream.takeRoutes())]).toEqual([statsOf(upstream.wiki), []]);
  });

  test("shows its progress, and exits 1 naming a page that it cannot read", async () => {
    const { code, stderr } = await command((upstream) => {
      upstream.intercept = ({ route }, reply) =>
        /^pages\/p3\b/.test(route) && Object.assign(reply, { body: "garbled" });
    });
    expect([code, stderr]).toEqual([
      1,
      expect.stringMatching(/\[#+-+\] \d+ of 60 pages.*tiro-graph: ws_main: .*"Launch 3"/s),
    ]);
  });

  test("exits 1 where no wiki is open", async () => {
    const { code, stderr } = await command(({ workspaces }) => Object.assign(workspaces.ws_main, { gate: PLAN_GATE }));
    expect([code, stderr]).toEqual([1, "tiro-graph: No workspace within reach has a wiki\n"]);
  });
});
