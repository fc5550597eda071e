import mermaid from "mermaid";
import { expect, test } from "vitest";
import { codes, startWithTiro } from "../support/gateway.ts";
import { TestWiki } from "../support/wiki.ts";

/** z -> a -> b -> c -> d, and a page alone. */
function chain() {
  const wiki = new TestWiki();
  for (const guid of ["d", "c", "b", "a", "z"]) wiki.add(guid);
  wiki.add("alone", { pageType: "ENTITY", updatedAt: "2026-01-01T00:00:00Z" });
  for (const [source, target] of ["za", "ab", "bc", "cd"]) wiki.link(source, target);
  wiki.mention("c", "In folder 2.", 1);
  return wiki;
}

const SLICE = "{ nodes { name } edges { sourcePageGuid targetPageGuid } truncated }";

test.each([
  ["limit: 6", "d c b a z alone", "cd bc ab za", false],
  ["limit: 2", "d c", "cd", true],
  ['q: "alo"', "alone", "", false],
  ['type: "ENTITY"', "alone", "", false],
  ['since: "2026-01-01"', "alone", "", false],
  ["folderId: 2", "c", "", false],
  ["folderId: 3", "", "", false],
  ['mode: EXPAND, pageGuid: "a", depth: 2, radius: 99', "a b c", "ab bc", false],
  ['mode: AROUND, pageGuid: "a"', "a z b", "za ab", false],
  ['mode: AROUND, pageGuid: "a", radius: 3, limit: 4', "a z b c", "za ab bc", true],
  ['mode: AROUND, pageGuid: "alone"', "alone", "", false],
  ['mode: LINKS, pageGuids: ["b", "alone", "gone", "a", "b"]', "b alone a", "ab", false],
])("graph(%s)", async (args, nodes, edges, truncated) => {
  const { ask } = await startWithTiro({}, { wiki: chain() });
  const { graph } = (await ask(`{ workspace { graph(${args}) ${SLICE} } }`)).data.workspace;
  expect({
    nodes: graph.nodes.map(({ name }) => name).join(" "),
    edges: graph.edges.map((edge) => edge.sourcePageGuid + edge.targetPageGuid).join(" "),
    truncated: graph.truncated,
  }).toEqual({ nodes, edges, truncated });
});

test("the focus comes first and nearer pages next, whatever order Tiro sends", async () => {
  const { ask, upstream } = await startWithTiro({}, { wiki: chain() });
  upstream.intercept = (_, { body }) => body.nodes?.reverse();
  const { data } = await ask(
    `{ workspace { page(guid: "z") { neighborhood(radius: 3, limit: 3) { nodes { name } } } } }`,
  );
  expect(data.workspace.page.neighborhood.nodes.map(({ name }) => name)).toEqual(["z", "a", "b"]);
});

test("Tiro's own cap counts as truncated", async () => {
  const { ask } = await startWithTiro({}, { wiki: 201 });
  const { graph } = (await ask("{ workspace { graph(limit: 200) { nodes { guid } truncated } } }")).data.workspace;
  expect([graph.nodes.length, graph.truncated]).toEqual([200, true]);
});

test("an unknown folder is never sent, and an unknown focus is NOT_FOUND", async () => {
  const { ask, upstream } = await startWithTiro({}, { wiki: chain() });
  const result = await ask(
    `{ workspace { graph(folderId: 9007199254740991) ${SLICE} gone: graph(mode: AROUND, pageGuid: "x") ${SLICE} } }`,
  );
  expect(result.data.workspace.graph).toEqual({ nodes: [], edges: [], truncated: false });
  expect(codes(result)).toEqual(["NOT_FOUND at workspace.gone"]);
  expect(upstream.takeRoutes()).not.toContain("graph/seed");
});

test("any name stays a label in Mermaid", async () => {
  const names = [
    ...['say "hi"', "a]b[c", "end", "x --> y", "<img src=x>", "`code`", "a|b", "#35;", "%%{init: {}}%%", "$$x$$"],
    ...["line\nclick n0 call alert()", "direction TB", "style n0 fill:#f00;", "fa:fa-car", " ", "요금 (料金) 🚚"],
  ];
  const wiki = new TestWiki();
  names.forEach((name, n) => {
    wiki.add(`g ${n}"`, { name });
    if (n > 0) wiki.link(`g ${n - 1}"`, `g ${n}"`, n % 3).linkTypeDisplayEn = name;
  });
  const { ask } = await startWithTiro({}, { wiki });
  const text: string = (await ask("{ workspace { graph { mermaid } } }")).data.workspace.graph.mermaid;

  expect(await mermaid.parse(text)).toMatchObject({ diagramType: "flowchart-v2" });
  const lines = text.split("\n");
  expect(lines).toHaveLength(2 * names.length);
  const labels = lines.slice(1, names.length + 1).map((line) => /^ {2}n\d+\["([^"<>[\]`]*)"\]$/.exec(line)?.[1]);
  expect(labels.map((label) => label?.replace(/#(\d+);/g, (_, code) => String.fromCodePoint(code)))).toEqual(names);
});
