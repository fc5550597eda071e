import { expect, test } from "vitest";
import { connect } from "../mcp/client.ts";
import { blockOf } from "../operations/pages.ts";
import { startGateway } from "../support/gateway.ts";
import { generateWiki } from "../support/wiki.ts";
import { groupsOf, linkedWiki, onFolder, onTiro, START, synced } from "./wikis.ts";

test("the overview's values are those that the other tools take", async () => {
  const files = {
    "people/Ann.md": "Leads [[Launch]].",
    "2025-03-01 Kickoff.md": "---\ntags: [Q1/Plans]\n---\n[[Ann]] starts [[Launch]].",
  };
  const { call } = await connect(await onFolder(files));
  const { stats, clusters, trending, sync } = await call("get_wiki_overview");
  expect(sync.isComplete).toBe(true);
  expect((await call("list_wiki_notes", { tag: stats.tags[0].value })).notes.totalCount).toBe(1);
  const related = await call("list_related_pages", { text: "starts", subtype: stats.subtypes[0].value });
  expect(JSON.stringify(related)).toContain('"name":"Ann"');
  const about = [clusters[0].pages[0].name, trending[0].page.pageGuid];
  expect((await call("get_wiki_timeline", { about })).timeline.content).toMatchObject([{ noteCount: 1 }]);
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

test("the query in the docs tells what the sample is about", async () => {
  const { data, errors } = await (await startGateway()).ask(blockOf("overview.md", "query WholeWiki"));
  expect(errors).toBeUndefined();
  expect(data.workspace.clusters.length).toBeGreaterThan(2);
  expect(data.workspace.trending.length).toBeGreaterThan(0);
});
