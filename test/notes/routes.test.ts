import { describe, expect, test } from "vitest";
import { namesOf, note, vaultOf } from "./vault.ts";

describe("search", () => {
  const names = [
    "Pricing",
    "Pricing Review",
    "Usage Pricing",
    "Hiring",
    "Inês",
    "새벽배송 최적화",
    "住所の正規化",
    "プレビュー",
  ];
  const files = {
    ...Object.fromEntries(names.map((name) => [`${name}.md`, ""])),
    "people/han-sy.md": note("title: 한서윤\naliases: [Seoyun Han]", "Quarterly."),
  };

  test.each([
    ["pricing", ["Pricing", "Pricing Review", "Usage Pricing"]],
    ["pricing rev", ["Pricing Review"]],
    ["review pricing", ["Pricing Review"]],
    ["hirng", ["Hiring"]],
    ["ＨＩＲＩＮＧ", ["Hiring"]],
    ["ines", ["Inês"]],
    ["seoyun", ["한서윤"]],
    ["han-sy", ["한서윤"]],
    ["서윤", ["한서윤"]],
    ["윤", ["한서윤"]],
    ["배송", ["새벽배송 최적화"]],
    ["새벽배송최적화", ["새벽배송 최적화"]],
    ["새벽 배송".normalize("NFD"), ["새벽배송 최적화"]],
    ["최적화 새벽", ["새벽배송 최적화"]],
    ["正規化", ["住所の正規化"]],
    ["ﾋﾞｭｰ", ["プレビュー"]],
    ["quarterly", []],
    ["?!", []],
  ])("for %s finds %j", async (q, found) => {
    expect(namesOf(await (await vaultOf(files)).search(q))).toEqual(found);
  });

  test("scores a name above an alias, a prefix and a near miss", async () => {
    const { search } = await vaultOf({ "Flan.md": "", "Planet.md": "", "Goal.md": note("alias: Plan"), "Plan.md": "" });
    const content = await search("plan");
    expect(namesOf(content)).toEqual(["Plan", "Goal", "Planet", "Flan"]);
    const scores = content.map(({ relevance }) => relevance);
    expect(scores).toEqual([...new Set(scores)].sort((a, b) => b - a));
  });

  test.each([
    [
      { "Obsidian Git.md": "", "Github.md": "", "gitano.md": note("title: Ana") },
      "git",
      ["Obsidian Git", "Github", "Ana"],
    ],
    [{ "Dataview.md": "", "Data Entry.md": "" }, "data view", ["Dataview"]],
    [{ "Calendar.md": "", "Lavender Mist.md": "" }, "calender", ["Calendar", "Lavender Mist"]],
    [{ "Calendar.md": "", "Old Calenders of Note.md": "" }, "calender", ["Old Calenders of Note", "Calendar"]],
    [{ "비지터 패턴.md": "" }, "가비지", []],
    [{ "Thermavane.md": "", "Vale.md": "" }, "vane", ["Thermavane", "Vale"]],
    [{ "Pricing.md": "" }, "pricing strategy", ["Pricing"]],
    [{ "가격.md": "" }, "가격은", ["가격"]],
    [{ "C++.md": "", "C.md": "" }, "c++", ["C++", "C"]],
    [{ "100%_sure.md": "", "Other.md": "" }, "%", ["100%_sure"]],
  ])("among %j, %s finds %j", async (files, keyword, found) => {
    expect(namesOf(await (await vaultOf(files)).search(keyword))).toEqual(found);
  });
});

const GRAPH = {
  "people/Ann.md": note("related: [[Bo]]\ndate: 2026-03-05", "[[Plan]]"),
  "people/staff/Bo.md": "",
  "Plan.md": "[[Goal]]",
  "Goal.md": "",
  "Fan.md": "[[Ann]]",
  "meetings/Sync.md": "The Goal.",
};

describe("the page list", () => {
  test.each([
    [{}, ["Ann", "Bo", "Fan", "Goal", "Plan"]],
    [{ first: 2 }, ["Ann", "Bo", "Fan", "Goal", "Plan"]],
    [{ type: "ENTITY", first: 1 }, ["Ann", "Bo"]],
    [{ since: "2026-03-05T09:00:00+09:00" }, ["Ann", "Bo", "Plan"]],
    [{ since: "2026-03-05T00:00:01Z" }, []],
  ])("with %j holds %j", async (query, names) => {
    expect(namesOf(await (await vaultOf(GRAPH)).list(query))).toEqual(names);
  });
});

describe("a graph", () => {
  async function graphOf(args: (ids: Record<string, string>) => string) {
    const { get, list, folders } = await vaultOf(GRAPH);
    const ids = Object.fromEntries([
      ...(await list()).map(({ canonicalName, guid }) => [canonicalName, `"${guid}"`]),
      ...(await folders()).map(({ title, id }) => [title, id]),
    ]);
    const { graph } = await get(`graph(${args(ids)}) { nodes { canonicalName: name } edges { type } }`);
    return { names: namesOf(graph.nodes), types: graph.edges.map(({ type }) => type) };
  }

  test.each([
    ["EXPAND", "Ann", "", ["Ann", "Bo", "Plan"], 2],
    ["EXPAND", "Ann", "depth: 2", ["Ann", "Bo", "Plan", "Goal"], 3],
    ["EXPAND", "Bo", "", ["Bo", "Ann"], 1],
    ["EXPAND", "Goal", "depth: 3", ["Goal"], 0],
    ["AROUND", "Goal", "", ["Goal", "Plan"], 1],
    ["AROUND", "Goal", "radius: 3", ["Goal", "Plan", "Ann", "Bo", "Fan"], 4],
    ["AROUND", "Goal", "radius: 3, limit: 3", ["Goal", "Plan", "Ann"], 2],
  ])("%s %s with %j holds %j", async (mode, name, more, names, edges) => {
    const graph = await graphOf((ids) => `mode: ${mode}, pageGuid: ${ids[name]} ${more}`);
    expect([graph.names, graph.types.length]).toEqual([names, edges]);
  });

  test("of links holds those among the known pages", async () => {
    const graph = await graphOf(({ Ann, Bo, Goal }) => `mode: LINKS, pageGuids: [${Ann}, ${Bo}, ${Goal}, "page_gone"]`);
    expect(graph).toEqual({ names: ["Ann", "Bo", "Goal"], types: ["related"] });
  });

  test.each([
    ["limit: 1", ["Ann"]],
    ['type: "ENTITY"', ["Ann", "Bo"]],
    ['q: "goal"', ["Goal"]],
    ['q: "Ann", type: "CONCEPT"', []],
    ["folderId: 1", []],
  ])("seeded with %s holds %j", async (args, names) => {
    expect((await graphOf(() => args)).names).toEqual(names);
  });

  test.each([
    ["staff", ["Bo"]],
    ["people", ["Ann", "Bo", "Plan"]],
    ["meetings", ["Goal"]],
  ])("of the folder %s holds what lies in it or is mentioned there", async (name, names) => {
    expect((await graphOf((ids) => `folderId: ${ids[name]}`)).names.sort()).toEqual(names);
  });
});

test("each directory is a folder, with a numeric id and its parent's", async () => {
  const folders = await (await vaultOf({ ...GRAPH, ".git/x": "", "images/a.png": "" })).folders();
  const id = expect.any(Number);
  expect(folders).toEqual([
    { id, title: "images", parentId: null },
    { id, title: "meetings", parentId: null },
    { id, title: "people", parentId: null },
    { id, title: "staff", parentId: folders[2].id },
  ]);
});

test.each([
  ['page(guid: "page_gone") { guid }', "NOT_FOUND"],
  ['page(name: "Ann\\u0000") { guid }', "NOT_FOUND"],
  ['graph(mode: EXPAND, pageGuid: "page_gone") { truncated }', "NOT_FOUND"],
  ['pages(after: "foreign") { nodes { guid } }', "BAD_USER_INPUT"],
])("%s is %s, in words that do not speak of Tiro", async (field, code) => {
  const { errors } = await (await vaultOf(GRAPH)).ask(`{ workspace { ${field} } }`);
  expect(errors).toMatchObject([{ message: expect.not.stringContaining("Tiro"), extensions: { code } }]);
});
