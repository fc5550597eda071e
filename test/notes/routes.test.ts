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
    const { content, nextCursor } = await (await vaultOf(files)).get("wiki/pages", { q });
    expect(namesOf(content)).toEqual(found);
    expect(nextCursor).toBeNull();
  });

  test("scores a name above an alias, a prefix and a near miss", async () => {
    const { get } = await vaultOf({ "Flan.md": "", "Planet.md": "", "Goal.md": note("alias: Plan"), "Plan.md": "" });
    const { content } = await get("wiki/pages", { q: "plan" });
    expect(namesOf(content)).toEqual(["Plan", "Goal", "Planet", "Flan"]);
    const scores = content.map(({ score }) => score);
    expect(scores).toEqual([...new Set(scores)].sort((a, b) => b - a));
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
    [{ limit: 2 }, ["Ann", "Bo", "Fan", "Goal", "Plan"]],
    [{ type: "ENTITY", limit: 1 }, ["Ann", "Bo"]],
    [{ since: "2026-03-05T09:00:00+09:00" }, ["Ann", "Bo", "Plan"]],
    [{ since: "2026-03-05T00:00:01Z" }, []],
    [{ q: "Ann", type: "CONCEPT" }, []],
  ])("with %j holds %j", async (query, names) => {
    expect(namesOf(await (await vaultOf(GRAPH)).list("wiki/pages", query))).toEqual(names);
  });
});

describe("a graph", () => {
  test.each([
    ["expand", "Ann", {}, ["Ann", "Bo", "Plan"], 2],
    ["expand", "Ann", { depth: 2 }, ["Ann", "Bo", "Plan", "Goal"], 3],
    ["expand", "Bo", {}, ["Bo", "Ann"], 1],
    ["expand", "Goal", { depth: 3 }, ["Goal"], 0],
    ["around", "Goal", {}, ["Goal", "Plan"], 1],
    ["around", "Goal", { radius: 3 }, ["Goal", "Plan", "Ann", "Bo", "Fan"], 4],
    ["around", "Goal", { radius: 3, limit: 3 }, ["Goal", "Plan", "Ann"], 2],
  ])("%s %s with %j holds %j", async (route, name, query, names, edges) => {
    const { get, page } = await vaultOf(GRAPH);
    const graph = await get(`wiki/graph/${route}`, { pageGuid: (await page(name)).guid, ...query });
    expect(namesOf(graph.nodes)).toEqual(names);
    expect(graph.edges).toHaveLength(edges);
  });

  test("of links holds those among the known pages", async () => {
    const { get, page } = await vaultOf(GRAPH);
    const guids = await Promise.all(["Ann", "Bo", "Goal"].map(async (name) => (await page(name)).guid));
    const { edges } = await get("wiki/graph/links", { pageGuids: [...guids, "page_gone"].join() });
    expect(edges).toMatchObject([{ linkType: "related" }]);
  });

  test.each([
    [{ limit: 1 }, ["Ann"]],
    [{ type: "ENTITY" }, ["Ann", "Bo"]],
    [{ q: "goal" }, ["Goal"]],
    [{ folderId: "1" }, []],
  ])("seeded with %j holds %j", async (query, names) => {
    expect(namesOf((await (await vaultOf(GRAPH)).get("wiki/graph/seed", query)).nodes)).toEqual(names);
  });

  test.each([
    ["staff", ["Bo"]],
    ["people", ["Ann", "Bo", "Plan"]],
    ["meetings", ["Goal"]],
  ])("of the folder %s holds what lies in it or is mentioned there", async (name, names) => {
    const { get } = await vaultOf(GRAPH);
    const folderId = (await get("folders")).find(({ title }) => title === name).id;
    expect(namesOf((await get("wiki/graph/seed", { folderId })).nodes).sort()).toEqual(names);
  });
});

test("each directory is a folder, with a numeric id and its parent's", async () => {
  const folders = await (await vaultOf({ ...GRAPH, ".git/x": "", "images/a.png": "" })).get("folders");
  const id = expect.stringMatching(/^\d+$/);
  expect(folders).toEqual([
    { id, title: "images", parentId: null },
    { id, title: "meetings", parentId: null },
    { id, title: "people", parentId: null },
    { id, title: "staff", parentId: folders[2].id },
  ]);
});

test.each([
  ["wiki/pages", { limit: 201 }, 400, "limit"],
  ["wiki/pages", { limit: "many" }, 400, "limit"],
  ["wiki/pages", { cursor: "foreign" }, 400, "cursor"],
  ["wiki/pages", { since: "yesterday" }, 400, "since"],
  ["wiki/graph/around", {}, 400, "pageGuid"],
  ["wiki/graph/links", {}, 400, "pageGuids"],
  ["wiki/graph/expand", { pageGuid: "page_gone" }, 404, "page"],
  ["wiki/pages/page_gone/mentions", {}, 404, "page"],
  ["notes", {}, 404, "route"],
])("%s with %j is refused with %i", async (route, query, status, word) => {
  expect(await (await vaultOf(GRAPH)).request(route, query)).toMatchObject({
    status,
    body: { error: { message: expect.stringContaining(word) } },
  });
});

test("another workspace is forbidden", async () => {
  const { folder } = await vaultOf(GRAPH);
  expect((await folder.get("/workspaces/ws_other/wiki/pages", new URLSearchParams())).status).toBe(403);
});
