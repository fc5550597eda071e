// Replicas store the same wiki in different orders, and each must continue the other's cursors.
import { describe, expect, test } from "vitest";
import { gatewayOn, unlimitedUpstream } from "../mirror/synced.ts";
import { folderOf, openVault, write } from "../notes/vault.ts";
import { TestWiki } from "../support/wiki.ts";
import { SOON } from "./listen.ts";

const MARCH = Date.parse("2026-03-05T09:00:00Z");
const NOTES = Array.from({ length: 10 }, (_, n) => n);
/** Two hits in each note. There are only three ranks and one date, so most hits tie. */
const hitsIn = (n: number) => ["The kiln is hot.", n % 2 ? "The kiln is red." : "The kiln is still far too cold."];

async function onTiro() {
  const wiki = new TestWiki();
  for (const n of NOTES) {
    const { guid } = wiki.add(`p${n}`);
    wiki.note(
      n + 1,
      MARCH,
      hitsIn(n).map((text) => [text, guid]),
    );
  }
  const upstream = await unlimitedUpstream(wiki);
  const replicas = [];
  for (const order of [NOTES, NOTES.toReversed()]) {
    const replica = await gatewayOn(upstream);
    for (const n of order) await replica.ask(`{ workspace { page(guid: "p${n}") { mentions { nodes { text } } } } }`);
    await replica.synced();
    replicas.push(replica);
  }
  return replicas;
}

/** One replica reads all the files at once. The other sees half of them arrive later. */
async function onFolder() {
  const filesOf = (notes) => Object.fromEntries(notes.map((n) => [`2026-03-05 ${n}.md`, hitsIn(n).join("\n\n")]));
  const dir = folderOf(filesOf(NOTES.filter((n) => n % 3 === 2)));
  const early = await openVault(dir, { watch: true });
  write(dir, filesOf(NOTES.filter((n) => n % 3 !== 2)));
  await expect.poll(() => early.get("passages { totalCount }"), SOON).toEqual({ passages: { totalCount: 20 } });
  return [early, await openVault(dir)];
}

async function pageThrough(replicas, list: string, first: number) {
  const query = `query ($after: String) { workspace {
    list: ${list.replace(")", `, first: ${first}, after: $after)`)} { nextCursor nodes { id } }
  } }`;
  const ids = [];
  for (let turn = 0, after: string | null | undefined; after !== null && turn < 40; turn++) {
    const { data, errors } = await replicas[turn % replicas.length].ask(query, { after });
    expect(errors).toBeUndefined();
    ids.push(...data.workspace.list.nodes.map(({ id }) => id));
    after = data.workspace.list.nextCursor;
  }
  return ids;
}

describe.each([
  ["Tiro", onTiro],
  ["a folder", onFolder],
])("two replicas of %s, asked in turn,", (_, start) => {
  test.each([
    ['passages(text: "kiln")', 20],
    ['passages(text: "kil*")', 20],
    ['passages(text: "kiln", orderBy: NEWEST)', 20],
    ["passages(orderBy: OLDEST)", 20],
    ["notes(isEvent: true)", 10],
  ])("give each item of %s once, in one order", async (list, count) => {
    const replicas = await start();
    const expected = await pageThrough([replicas[0]], list, 200);
    expect(new Set(expected).size).toBe(count);
    expect(await pageThrough(replicas, list, 3)).toEqual(expected);
    expect(await pageThrough(replicas.toReversed(), list, 5)).toEqual(expected);
  });
});
