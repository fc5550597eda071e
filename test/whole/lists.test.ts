import { describe, expect, test } from "vitest";
import { codes } from "../support/gateway.ts";
import { generateWiki, TestWiki } from "../support/wiki.ts";
import { DAY, eventually, onFolder, onTiro, START, synced } from "./wikis.ts";

const VAULT = {
  "people/Ann.md": '---\nworks_at: "[[Acme]]"\ntags: [Team]\n---\nKnows [[Ghost]].',
  "people/Bo.md": "---\ntags: [team, new]\n---\nNo links.",
  "companies/Acme.md": "Sells to [[Phantom]].",
  "Orphan.md": "Alone.",
  "2025-03-01 Kickoff.md": "[[Ann]] met [[Acme]].",
  "2025-04-02 Review.md": "[[Ann]] again.",
};

/** With people, a link from a page to itself, and two links between one pair. */
function tiroWiki(size = 40) {
  const wiki = generateWiki(size);
  for (const [n, page] of [...wiki.pages.values()].entries()) if (n % 3 === 0) page.subtype = "PERSON";
  wiki.link("p5", "p5");
  for (const relation of [0, 1]) wiki.link("p6", "p7", relation);
  wiki.add("lonely", { subtype: "PERSON" });
  return wiki;
}

const linksOf = (wiki: TestWiki) => [...new Set([...wiki.pages.values()].flatMap(({ links }) => links))];
const byGuid = (a, b) => (a.guid < b.guid ? -1 : 1);

describe.each([
  ["by default", {}],
  ["under --fresh 0", { freshSeconds: 0 }],
])("on Tiro, %s", (_, options) => {
  test("links gives every link once, and filters by type", async () => {
    const wiki = tiroWiki();
    const { all } = await synced(wiki, options);
    const expected = linksOf(wiki)
      .map(({ linkTypeDisplayEn, linkTypeDisplayKo, ...link }) => link)
      .sort(byGuid);
    const selection = "guid sourcePageGuid targetPageGuid linkType: type isDirectional";
    expect(await all("links", "", selection, 17)).toEqual(expected);
    expect(await all("links", 'type: "works_at"', selection)).toEqual(
      expected.filter(({ linkType }) => linkType === "works_at"),
    );
  });

  test.each([
    ['subtype: "person"', (page) => page.subtype],
    ["isLinked: false", (page) => page.links.length === 0],
    ['isLinked: true, subtype: "PERSON"', (page) => page.links.length > 0 && page.subtype],
    ['type: "CONCEPT", isLinked: true', (page) => page.links.length > 0 && page.pageType === "CONCEPT"],
    ['extractionStatus: "EXTRACTED"', () => true],
    ['extractionStatus: "UNWRITTEN"', () => false],
  ])("pages(%s) is right before any listing, and starts no sync", async (filters, passes) => {
    const wiki = tiroWiki(230);
    const expected = [...wiki.pages.values()].filter(passes);
    const { all, upstream } = await onTiro(wiki, options);
    expect(await all("pages", filters, "guid", 30)).toEqual(expected.map(({ guid }) => ({ guid })));
    expect(upstream.takeRoutes().filter((route) => route.startsWith("pages/"))).toEqual([]);

    const sorted = await (await onTiro(wiki, options)).all("pages", `${filters} orderBy: MOST_MENTIONED`, "guid", 30);
    expect(sorted.map(({ guid }) => wiki.page(guid).mentions.length)).toEqual(
      expected.map(({ mentions }) => mentions.length).sort((a, b) => b - a),
    );
    expect(sorted.map(({ guid }) => guid).sort()).toEqual(expected.map(({ guid }) => guid).sort());
  });
});

test("a deleted page takes its links and mentions out of the lists and the figures", async () => {
  const wiki = tiroWiki();
  const { all, get } = await synced(wiki, { freshSeconds: 0 });
  wiki.remove("p0");
  const pages = [...wiki.pages.values()];
  const mentions = pages.flatMap((page) => page.mentions);
  await eventually(async () => {
    expect((await get("stats { pageCount linkCount mentionCount noteCount }")).stats).toEqual({
      pageCount: pages.length,
      linkCount: linksOf(wiki).length,
      mentionCount: mentions.length,
      noteCount: new Set(mentions.map(({ noteId }) => noteId)).size,
    });
  });
  expect(await all("links", "", "guid", 50)).toHaveLength(linksOf(wiki).length);
});

test("a cursor serves only the filters that it came from", async () => {
  const { ask, get } = await synced(tiroWiki());
  const { links, pages } = await get("links(first: 1) { nextCursor } pages(first: 1) { nextCursor }");
  const result = await ask(`{ workspace {
    links(type: "works_at", after: "${links.nextCursor}") { totalCount }
    pages(isLinked: true, after: "${pages.nextCursor}") { totalCount }
  } }`);
  expect(codes(result)).toEqual(["BAD_USER_INPUT at workspace.links", "BAD_USER_INPUT at workspace.pages"]);
});

test("in a folder, the filters find people, orphans and pages that nobody wrote", async () => {
  const { all } = await onFolder(VAULT);
  const names = async (filters: string) => (await all("pages", filters, "name", 1)).map(({ name }) => name);
  expect(await names('subtype: "Person"')).toEqual(["Ann", "Bo"]);
  expect(await names("isLinked: false")).toEqual(["Bo", "Orphan"]);
  expect(await names('extractionStatus: "UNWRITTEN"')).toEqual(["Ghost", "Phantom"]);
  expect(await names('subtype: "PERSON", isLinked: true')).toEqual(["Ann"]);
  const links = await all("links", "", "source { name } type target { name }", 1);
  expect(links.map(({ source, type, target }) => `${source.name} ${type} ${target.name}`).sort()).toEqual([
    "Acme links_to Phantom",
    "Ann links_to Ghost",
    "Ann works_at Acme",
  ]);
});

const STATS = `stats { pageCount linkCount mentionCount noteCount firstDate lastDate
  ${["pageTypes", "subtypes", "linkTypes", "tags"].map((name) => `${name} { value count }`).join(" ")} }`;
const counts = (of: Record<string, number>) => Object.entries(of).map(([value, count]) => ({ value, count }));

test("stats describes a folder", async () => {
  expect((await (await onFolder(VAULT)).get(STATS)).stats).toEqual({
    ...{ pageCount: 6, linkCount: 3, mentionCount: 6, noteCount: 6 },
    firstDate: "2025-03-01T00:00:00.000Z",
    lastDate: "2025-04-02T00:00:00.000Z",
    pageTypes: counts({ CONCEPT: 3, ENTITY: 3 }),
    subtypes: counts({ PERSON: 2, ORGANIZATION: 1 }),
    linkTypes: counts({ links_to: 2, works_at: 1 }),
    tags: counts({ Team: 2, new: 1 }),
  });
});

test("stats describes a Tiro wiki", async () => {
  const wiki = new TestWiki();
  wiki.add("ann", { pageType: "ENTITY", subtype: "PERSON" });
  for (const guid of ["a", "b"]) wiki.link("ann", wiki.add(guid).guid);
  wiki.link("a", "b", 2);
  wiki.note(1, START, [["Ann on A.", "ann", "a"]]);
  wiki.note(2, START + DAY, [["B.", "b"]]);
  expect((await (await synced(wiki)).get(STATS)).stats).toEqual({
    ...{ pageCount: 3, linkCount: 3, mentionCount: 3, noteCount: 2 },
    firstDate: "2025-03-01T00:00:00Z",
    lastDate: "2025-03-02T00:00:00Z",
    pageTypes: counts({ CONCEPT: 2, ENTITY: 1 }),
    subtypes: counts({ PERSON: 1 }),
    linkTypes: counts({ works_at: 2, related_to: 1 }),
    tags: [],
  });
});

test("an empty wiki gives zeros and empty lists", async () => {
  const { get } = await synced(new TestWiki());
  expect(await get(`${STATS} links { nodes { guid } totalCount } trending { count } clusters { key }`)).toEqual({
    stats: {
      ...{ pageCount: 0, linkCount: 0, mentionCount: 0, noteCount: 0, firstDate: null, lastDate: null },
      ...{ pageTypes: [], subtypes: [], linkTypes: [], tags: [] },
    },
    links: { nodes: [], totalCount: 0 },
    trending: [],
    clusters: [],
  });
});
