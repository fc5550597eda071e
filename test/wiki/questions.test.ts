import { expect, test } from "vitest";
import { codes, startWithTiro } from "../support/gateway.ts";
import { generateWiki, seeded, TestWiki } from "../support/wiki.ts";

const PATH = `query($from: String!, $to: String!, $maxHops: Int) { workspace { path(from: $from, to: $to, maxHops: $maxHops) {
  pages { guid name } links { sourcePageGuid targetPageGuid } isExhaustive
} } }`;

const SHARED = `query($names: [String!]!, $since: DateTime, $after: String) { workspace {
  sharedNotes(names: $names, since: $since, first: 150, after: $after) { nodes { note { noteId } mentions { guid createdAt } } nextCursor totalCount }
} }`;

function sparseWiki(random: (below: number) => number) {
  const wiki = new TestWiki();
  for (let n = 0; n < 40; n++) wiki.add(`p${n}`);
  for (let n = 0; n < 45; n++) wiki.link(`p${random(40)}`, `p${random(40)}`, random(3));
  return wiki;
}

function distance(wiki: TestWiki, from: string, to: string) {
  let reached = new Set([from]);
  for (let hops = 0; hops <= 6; hops++) {
    if (reached.has(to)) return hops;
    reached = new Set(
      [...reached].flatMap((guid) =>
        wiki.page(guid).links.flatMap((edge) => [edge.sourcePageGuid, edge.targetPageGuid]),
      ),
    );
  }
  return Infinity;
}

test.each([1, 2, 3, 4])("path agrees with brute force on random wiki %i", async (seed) => {
  const random = seeded(seed);
  const wiki = sparseWiki(random);
  const { ask } = await startWithTiro({ freshSeconds: seed % 2 === 0 ? 0 : 60, rateLimit: 1e6 }, { wiki, limit: 1e6 });
  for (let round = 0; round < 20; round++) {
    const [from, to, maxHops] = [`p${random(40)}`, `p${random(40)}`, 1 + random(6)];
    const { pages, links, isExhaustive } = (await ask(PATH, { from, to, maxHops })).data.workspace.path;
    const hops = distance(wiki, from, to);
    const guids = pages.map(({ guid }) => guid);
    expect([isExhaustive, guids.length, guids[0], guids.at(-1)]).toEqual(
      hops <= maxHops ? [true, hops + 1, from, to] : [true, 0, undefined, undefined],
    );
    expect(links.map((link) => Object.values(link).sort())).toEqual(
      guids.slice(1).map((guid, n) => [guids[n], guid].sort()),
    );
  }
});

test("between random pages, with the pages listed, the median path costs at most 12 calls", async () => {
  const random = seeded(5);
  const { ask } = await startWithTiro({ freshSeconds: 600 }, { wiki: 2000 });
  await ask("{ workspace { graph { nodes { description } } } }");
  const costs: number[] = [];
  while (costs.length < 15) {
    const { extensions } = await ask(PATH, { from: `p${random(1999)}`, to: `p${random(1999)}` });
    costs.push(extensions.cost.upstreamCalls);
  }
  expect(costs.sort((a, b) => a - b)[7]).toBeLessThanOrEqual(12);
});

test("a search that runs out of calls says so, and is no error", async () => {
  const wiki = new TestWiki();
  for (let n = 0; n < 7; n++) wiki.add(`p${n}`);
  for (let n = 0; n < 6; n++) wiki.link(`p${n}`, `p${n + 1}`);
  const { ask } = await startWithTiro({ maxCalls: 8 }, { wiki });
  const result = await ask(PATH, { from: "p0", to: "p6", maxHops: 6 });
  expect(codes(result)).toEqual([]);
  expect(result.data.workspace.path).toEqual({ pages: [], links: [], isExhaustive: false });
});

test.each([
  [1, ["p0", "p1"], undefined],
  [2, ["p2", "p0", "p1"], "2025-03-01T00:00:00Z"],
  [3, ["p0", "p50", "p0"], undefined],
  [4, ["p0", "p1999"], undefined],
])("sharedNotes agrees with brute force on random wiki %i, for %j", async (seed, names, since) => {
  const wiki = generateWiki(2000, seed);
  const { ask } = await startWithTiro({}, { wiki });
  const lists = [...new Set(names)].map((guid) =>
    wiki.page(guid).mentions.filter(({ createdAt }) => createdAt >= (since ?? "")),
  );
  const expected: Record<string, string[]> = {};
  for (const { noteId } of lists[0]) {
    const inNote = lists.map((list) => list.filter((mention) => mention.noteId === noteId));
    if (inNote.every(({ length }) => length > 0)) expected[noteId] = inNote.flat().map(({ guid }) => guid);
  }

  const notes = [];
  let after: string | undefined;
  do {
    const { nodes, nextCursor, totalCount } = (await ask(SHARED, { names, since, after })).data.workspace.sharedNotes;
    expect(totalCount).toBe(Object.keys(expected).length);
    notes.push(...nodes);
    after = nextCursor;
  } while (after);
  expect(
    Object.fromEntries(notes.map(({ note, mentions }) => [note.noteId, mentions.map(({ guid }) => guid)])),
  ).toEqual(expected);
  const latest = notes.map(({ mentions }) => Math.max(...mentions.map(({ createdAt }) => Date.parse(createdAt))));
  expect(latest).toEqual(latest.toSorted((a, b) => b - a));
});
