import { execFile } from "node:child_process";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { tempProject } from "../operations/pages.ts";
import { cleanEnv } from "../support/cli.ts";
import { skipSeconds } from "../support/clock.ts";
import { writeFiles } from "../support/files.ts";
import { codes } from "../support/gateway.ts";
import { seeded, TestWiki } from "../support/wiki.ts";
import {
  eventually,
  groupsOf,
  linkedFiles,
  linkedWiki,
  onFolder,
  onTiro,
  plantedPairs,
  START,
  synced,
} from "./wikis.ts";

const CLUSTERS = "clusters(first: 50) { key name size pages(first: 200) { guid name } }";
const GROUPS = groupsOf(5, 10);
const PAGES = GROUPS.flat();

/** The names in each cluster, in one order whatever their ranks. */
function membersOf({ clusters }, except = "") {
  return clusters.map(({ pages }) => pages.flatMap(({ name }) => (name === except ? [] : name)).sort()).sort();
}

test.each([1, 2, 3])("planted clusters are recovered from links, around a hub, for seed %i", async (seed) => {
  const spokes = PAGES.map((page): [string, string] => ["hub", page]);
  const [pages, links] = [
    [...PAGES, "hub", "alone"],
    [...plantedPairs(GROUPS, seed), ...spokes],
  ];
  for (const { get } of [await synced(linkedWiki(pages, links)), await onFolder(linkedFiles(pages, links))]) {
    const found = await get(CLUSTERS);
    expect(membersOf(found, "hub")).toEqual(GROUPS);
    expect(found.clusters.map(({ name }) => name).join()).not.toContain("hub");
  }
});

test("they are recovered from shared passages alone, despite one long meeting and one long list", async () => {
  const wiki = linkedWiki(PAGES, []);
  const random = seeded(7);
  for (const [n, pair] of plantedPairs(GROUPS, 1).entries()) wiki.note(10 + n, START, [["Both.", ...pair]]);
  const remarks = Array.from({ length: 1500 }, (): [string, ...string[]] => {
    const first = random(PAGES.length);
    return ["In passing.", PAGES[first], PAGES[(first + 10 * (1 + random(4))) % PAGES.length]];
  });
  wiki.note(1000, START, [["Everything.", ...PAGES], ...remarks]);
  expect(membersOf(await (await synced(wiki)).get(CLUSTERS))).toEqual(GROUPS);
});

test("attending the same meetings does not tie people together as their work does", async () => {
  const teams = groupsOf(3, 4);
  const people = teams.flat();
  const files = Object.fromEntries(people.map((name) => [`people/${name}.md`, "A person."]));
  for (const [n, team] of teams.entries())
    files[`2025-02-0${n + 1} Team.md`] = team
      .map((name, k) => `[[${name}]] helps [[${team[(k + 1) % 4]}]].`)
      .join("\n\n");
  for (let day = 10; day < 30; day++) {
    const oneOfEach = teams.map((team) => team[day % 4]);
    files[`2025-03-${day} Leads.md`] = `---\nparticipants: [${oneOfEach}]\n---\nNothing new.`;
    files[`2025-03-${day} All hands.md`] = `---\nparticipants: [${people}]\n---\nNothing new.`;
  }
  expect(membersOf(await (await onFolder(files)).get(CLUSTERS))).toEqual(teams);
});

test("a cluster is named after its most central pages, and each page knows its own", async () => {
  const pairs = [
    "Sun Mars",
    "Sun Venus",
    "Sun Earth",
    "Sun Pluto",
    "Sun Io",
    "Earth Mars",
    "Earth Venus",
    "Salt Pepper",
  ];
  const links = pairs.map((pair) => pair.split(" ") as [string, string]);
  const { get } = await synced(linkedWiki([...new Set(links.flat()), "Alone"], [...links, ["Alone", "Alone"]]));
  const { clusters, pages } = await get(`${CLUSTERS} pages { nodes { guid cluster { key } } }`);
  expect(clusters.map(({ size }) => size)).toEqual(clusters.map(({ pages }) => pages.length).sort((a, b) => b - a));
  for (const { key, name, pages } of clusters) {
    const names = pages.map((page) => page.name);
    expect([key, name]).toEqual([pages[0].guid, names.slice(0, 3).join(", ")]);
  }
  for (const { guid, cluster } of pages.nodes)
    expect(cluster?.key).toBe(clusters.find(({ pages }) => pages.some((page) => page.guid === guid))?.key);
  expect(pages.nodes.filter(({ cluster }) => !cluster)).toEqual([{ guid: "Alone", cluster: null }]);
  expect(await get("clusters(first: 1) { pages(first: 1) { guid } }")).toEqual({
    clusters: [{ pages: [{ guid: clusters[0].key }] }],
  });
});

test("the same wiki gives the same clusters, in whatever order it was read", async () => {
  // Random ties leave many near draws for the order to decide.
  const random = seeded(3);
  const pages = groupsOf(1, 250).flat();
  const pick = () => pages[random(pages.length)];
  const links = pages.map((page): [string, string] => [page, pick()]);
  const notes = pages.map((_, id) => ({ id: id + 1, named: [...new Set([pick(), pick(), pick()])] }));
  const results = [];
  for (const arrange of [(list) => list, (list) => list.toReversed()]) {
    const wiki = linkedWiki(arrange(pages), arrange(links));
    for (const { id, named } of arrange(notes)) wiki.note(id, START, [["Text.", ...named]]);
    results.push(await (await synced(wiki)).get(CLUSTERS));
  }
  expect(results[0].clusters.length).toBeGreaterThan(3);
  expect(results[1]).toEqual(results[0]);
});

test("after a change, no cluster holds a deleted page, and a few seconds later all are new", async () => {
  const { get, dir } = await onFolder(
    { "A.md": "[[B]]", "B.md": "", "C.md": "[[B]]", "X.md": "[[Y]]" },
    { watch: true },
  );
  expect(membersOf(await get(CLUSTERS))).toEqual([
    ["A", "B", "C"],
    ["X", "Y"],
  ]);
  for (const file of ["C.md", "X.md"]) rmSync(join(dir, file));
  writeFiles(dir, { "M.md": "[[N]]" });
  await eventually(async () => expect((await get("stats { pageCount }")).stats.pageCount).toBe(4));
  const pair = ["A", "B"];
  expect(membersOf(await get(CLUSTERS)).filter(([first]) => first !== "M")).toEqual([pair]);
  // The same request, so that the response cache must have let go of it too.
  skipSeconds(6);
  expect(membersOf(await get(CLUSTERS))).toEqual([pair, ["M", "N"]]);
});

test("no-cache gets the clusters of the wiki as it is now", async () => {
  const wiki = linkedWiki(["a", "b", "c", "d"], [["a", "b"]]);
  const { get } = await synced(wiki);
  expect(membersOf(await get(CLUSTERS))).toHaveLength(1);
  wiki.link("c", "d");
  for (const guid of ["c", "d"]) wiki.touch(guid);
  expect(membersOf(await get(CLUSTERS, { "cache-control": "no-cache" }))).toHaveLength(2);
});

test("the clusters of half a wiki are given only as partial, and never stand in for the whole", async () => {
  const { ask, get, upstream } = await onTiro(linkedWiki(PAGES, plantedPairs(GROUPS, 1)));
  const { promise: opened, open } = gate();
  upstream.intercept = ({ route }) => (route.startsWith("pages/") ? opened : undefined);
  const [strict, partial] = await Promise.all([
    ask(`{ workspace { ${CLUSTERS} } }`),
    ask(`{ workspace(partial: true) { ${CLUSTERS} sync { isComplete } } }`),
  ]);
  expect(codes(strict)).toEqual(["WIKI_SYNCING at workspace.clusters"]);
  expect(partial.data.workspace).toEqual({ clusters: [], sync: { isComplete: false } });
  open();
  expect(membersOf(await eventually(() => get(CLUSTERS)))).toEqual(GROUPS);
});

function gate() {
  let open = () => {};
  const promise = new Promise<void>((resolve) => {
    open = resolve;
  });
  return { promise, open };
}

test("two wikis with the same guids keep their own clusters", async () => {
  const { ask, upstream } = await synced(linkedWiki(["a", "b", "c"], [["a", "b"]]));
  upstream.workspaces.ws_off = { name: "Second", wiki: new TestWiki() };
  for (const guid of ["a", "b", "c"]) upstream.workspaces.ws_off.wiki.add(guid);
  upstream.workspaces.ws_off.wiki.link("b", "c");
  const query = `{ one: workspace { ${CLUSTERS} } two: workspace(guid: "ws_off") { ${CLUSTERS} } }`;
  await eventually(async () => {
    const { data } = await ask(query, {}, { "cache-control": "no-cache" });
    expect([membersOf(data.one), membersOf(data.two)]).toEqual([[["a", "b"]], [["b", "c"]]]);
  });
});

test("the built library finds clusters, and its worker lets the process end", async () => {
  const program = `
    import { createGateway } from "tiro-graph";
    const gateway = await createGateway({ access: "local" });
    const response = await gateway.fetch(new Request("http://localhost/graphql?query={workspace{clusters{size}}}"));
    console.log(await response.text());
    await gateway.close();`;
  const options = { cwd: tempProject({}, []), env: cleanEnv() };
  const { stdout } = await promisify(execFile)(process.execPath, ["--input-type=module", "-e", program], options);
  expect(JSON.parse(stdout).data.workspace.clusters.length).toBeGreaterThan(1);
});
