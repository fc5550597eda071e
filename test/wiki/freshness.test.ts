import { expect, test, vi } from "vitest";
import { skipSeconds } from "../support/clock.ts";
import { codes, startWithTiro } from "../support/gateway.ts";
import { KEY, PLAN_GATE } from "../support/upstream.ts";

const PAGE = '{ workspace { page(guid: "p5") { description mentions(first: 1) { nodes { text } } } } }';

async function warm(options = {}) {
  const started = await startWithTiro(options);
  const read = async (headers?) => (await started.ask(PAGE, {}, headers)).data.workspace?.page;
  const before = await read();
  started.upstream.takeRoutes();
  return { ...started, read, before, wiki: started.upstream.wiki };
}

test("one check shows a change within --fresh, and asks from a minute before the last by Tiro's clock", async () => {
  const { ask, upstream } = await startWithTiro();
  const behind = Date.now() - 3_600_000;
  upstream.intercept = (_, { headers }) => Object.assign(headers, { date: new Date(behind).toUTCString() });
  const before = (await ask(PAGE)).data;
  upstream.wiki.touch("p5", { description: "Changed." });
  upstream.takeRoutes();
  expect((await ask(PAGE)).data).toEqual(before);

  skipSeconds(11);
  expect((await ask(PAGE)).data.workspace.page.description).toBe("Changed.");
  const margin = behind - Date.parse(upstream.calls[0].query.get("since") ?? "");
  expect(margin).toBeGreaterThanOrEqual(60_000);
  expect(margin).toBeLessThan(70_000);
  expect(upstream.takeRoutes()).toEqual(["pages", "pages/p5/mentions"]);
});

test("two changes within one second both show", async () => {
  const { read, wiki } = await warm();
  const { updatedAt } = wiki.touch("p5", { description: "First." });
  skipSeconds(11);
  expect((await read()).description).toBe("First.");
  Object.assign(wiki.page("p5"), { description: "Second.", updatedAt });
  skipSeconds(11);
  expect((await read()).description).toBe("Second.");
});

test("a reply that was in flight during a change is not kept as the newer state", async () => {
  const { ask, upstream } = await startWithTiro();
  let release: (() => void) | undefined;
  upstream.intercept = ({ route }) =>
    route.endsWith("mentions") && !release && new Promise<void>((done) => (release = done));
  const slow = ask(PAGE);
  await vi.waitFor(() => expect(release).toBeDefined(), 5000);

  upstream.wiki.mention("p5", "Newer.");
  upstream.wiki.touch("p5");
  skipSeconds(11);
  await ask('{ workspace { page(guid: "p5") { name } } }');
  release?.();
  await slow;
  expect((await ask(PAGE)).data.workspace.page.mentions.nodes).toEqual([{ text: "Newer." }]);
});

test.each([
  ["a revoked key", "UNAUTHENTICATED", (upstream) => upstream.keys.delete(KEY)],
  ["a gate", "WIKI_PLAN_REQUIRED", (upstream) => Object.assign(upstream.workspaces.ws_main, { gate: PLAN_GATE })],
  ["a lost workspace", "FORBIDDEN", (upstream) => upstream.keys.set(KEY, { reach: ["ws_off"] })],
])("%s suspends the cache, is remembered for --fresh, and then lifts", async (_, code, refuse) => {
  const { ask, read, before, upstream } = await warm();
  const holder = upstream.keys.get(KEY);
  refuse(upstream);
  skipSeconds(11);
  for (const _ of [1, 2]) expect(codes(await ask(PAGE))).toEqual([`${code} at workspace.page`]);
  expect(upstream.takeRoutes()).toEqual(["pages"]);

  upstream.keys.set(KEY, holder);
  delete upstream.workspaces.ws_main.gate;
  skipSeconds(11);
  expect(await read()).toEqual(before);
  expect(upstream.takeRoutes()).toEqual(["pages"]);
});

test("while the check fails nothing cached is served, but the other routes are", async () => {
  const { read, wiki, upstream } = await warm();
  wiki.touch("p5", { description: "Changed." });
  upstream.intercept = ({ query }, reply) => query.has("since") && Object.assign(reply, { status: 500 });
  skipSeconds(11);
  expect((await read()).description).toBe("Changed.");
});

test("a deletion shows within five minutes", async () => {
  const { ask, wiki } = await warm();
  wiki.remove("p5");
  skipSeconds(301);
  expect(codes(await ask(PAGE))).toEqual(["NOT_FOUND at workspace.page"]);
});

test("a corrected mention shows within --max-age", async () => {
  const { read, wiki, before } = await warm({ maxAgeSeconds: 100 });
  wiki.page("p5").mentions[0].extractedText = "Corrected.";
  skipSeconds(50);
  expect(await read()).toEqual(before);
  skipSeconds(51);
  expect((await read()).mentions.nodes).toEqual([{ text: "Corrected." }]);
});

test("after more changes than a check reads, the cache starts afresh", async () => {
  const { ask, upstream } = await startWithTiro({}, { wiki: 1100 });
  const query = '{ workspace { page(guid: "p1099") { description } } }';
  await ask(query);
  for (const guid of upstream.wiki.pages.keys()) upstream.wiki.touch(guid, { description: "Changed." });
  skipSeconds(11);
  expect((await ask(query)).data.workspace.page.description).toBe("Changed.");
});

test.each([
  ["local", "Changed."],
  ["public", expect.stringContaining("made-up")],
])("Cache-Control: no-cache under %s access", async (access, description) => {
  const { read, wiki } = await warm({ access });
  wiki.page("p5").description = "Changed.";
  expect((await read({ "cache-control": "no-cache" })).description).toEqual(description);
});

test("a deleted page leaves the listing, however often it is asked for", async () => {
  const { ask, upstream } = await startWithTiro();
  await ask("{ workspace { graph { nodes { description } } } }");
  upstream.wiki.remove("p5");
  const query = '{ workspace { page(name: "요금 5") { guid } pages(first: 200) { nodes { guid } totalCount } } }';
  for (let elapsed = 0; elapsed <= 300; elapsed += 30) {
    skipSeconds(30);
    await ask(query);
  }
  expect((await ask(query)).data.workspace).toMatchObject({ page: null, pages: { totalCount: 59 } });
});

test("a slice shows its nodes as they were fetched for it", async () => {
  const { ask, upstream } = await startWithTiro();
  const query =
    "{ workspace { graph(limit: 1) { nodes { name description mentions(first: 1) { nodes { text } } } } } }";
  await ask(query);
  upstream.wiki.page("p0").name = "Renamed";
  upstream.wiki.mention("p0", "New.");
  skipSeconds(11);
  expect((await ask(query)).data.workspace.graph.nodes).toMatchObject([
    { name: "Renamed", mentions: { nodes: [{ text: "New." }] } },
  ]);
});

test("a cache that only the listing has filled is checked too", async () => {
  const { ask, upstream } = await startWithTiro();
  upstream.intercept = ({ route }, reply) => route === "graph/links" && Object.assign(reply, { status: 404 });
  const query = `{ workspace { ${Array.from({ length: 25 }, (_, n) => `p${n}: page(guid: "p${n}") { name }`)} } }`;
  expect(codes(await ask(query))).toEqual([]);
  upstream.keys.delete(KEY);
  skipSeconds(11);
  expect(codes(await ask(query))).toHaveLength(25);
});
