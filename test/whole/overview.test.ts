import { expect, test } from "vitest";
import { connect } from "../mcp/client.ts";
import { startGateway } from "../support/gateway.ts";
import { generateWiki } from "../support/wiki.ts";
import { groupsOf, linkedWiki, onTiro, START, synced } from "./wikis.ts";

test("the overview's values are those that the other tools take", async () => {
  const { call } = await connect(await startGateway());
  const { stats, clusters, trending, sync } = await call("get_wiki_overview");
  expect(sync.isComplete).toBe(true);
  const [[tag], [subtype], [page]] = [stats.tags, stats.subtypes, clusters[0].pages];
  expect((await call("list_wiki_notes", { tag: tag.value })).notes.totalCount).toBe(tag.count);
  const related = await call("list_related_pages", { about: [page.name], subtype: subtype.value });
  expect(JSON.stringify(related)).toContain(`"entitySubtype":"${subtype.value}"`);
  expect((await call("get_wiki_timeline", { about: [trending[0].page.pageGuid] })).timeline.totalCount).toBeGreaterThan(
    0,
  );
});

test("a mirrored wiki's overview costs no call", async () => {
  const gateway = await synced(generateWiki(60), { freshSeconds: 60 });
  const { call } = await connect(gateway);
  gateway.upstream.takeRoutes();
  const overview = await call("get_wiki_overview");
  expect(overview).toMatchObject({ name: "Main", stats: { pageCount: 60 }, sync: { isComplete: true } });
  expect(await call("get_wiki_overview")).toEqual(overview);
  expect(gateway.upstream.takeRoutes()).toEqual([]);
});

test("during a sync it answers, and says how much it saw", async () => {
  const { call } = await connect(await onTiro(generateWiki(150), { rateLimit: 60 }));
  const { stats, sync } = await call("get_wiki_overview");
  expect(stats.pageCount).toBe(150);
  expect(sync).toMatchObject({ isComplete: false, pagesTotal: 150 });
});

test("very long names are cut to fit, and it says so", async () => {
  const groups = groupsOf(12, 6);
  const links = groups.flatMap(([first, ...rest]) => rest.map((page): [string, string] => [first, page]));
  const wiki = linkedWiki(groups.flat(), links);
  for (const page of wiki.pages.values()) {
    page.name = page.subtype = `${page.guid} ${"long ".repeat(400)}`;
    wiki.mention(page.guid, "Text.", 1, START);
  }
  const overview = await (await connect(await synced(wiki))).call("get_wiki_overview");
  expect(JSON.stringify(overview).length).toBeLessThan(25_000);
  expect(overview.leftOut).toContain("cut");
});
