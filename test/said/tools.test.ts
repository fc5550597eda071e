import { describe, expect, test } from "vitest";
import { connect } from "../mcp/client.ts";
import { startSynced } from "../mirror/synced.ts";
import { folderOf, note } from "../notes/vault.ts";
import { startGateway } from "../support/gateway.ts";
import { TestWiki } from "../support/wiki.ts";

async function onTiro() {
  const wiki = new TestWiki();
  wiki.add("pricing", { name: "Pricing" });
  for (const name of ["Ann", "Bo"]) wiki.add(name, { subtype: "PERSON" });
  wiki.note(1, Date.parse("2026-01-08"), [
    ["Welcome."],
    ["Ann and Bo want a price cap for Pricing.", "Ann", "Bo", "pricing"],
    ["Agreed."],
  ]);
  wiki.note(2, Date.parse("2026-03-05"), [["Ann shipped Pricing.", "Ann", "pricing"]], ["Ann"]);
  return startSynced(wiki);
}

describe.each([
  ["the sample", startGateway, { path: expect.stringMatching(/\.md$/) }],
  ["Tiro", onTiro, { url: expect.stringMatching(/^https:/) }],
])("on %s, one call", (_, start, citation) => {
  test("finds where a phrase was said, and another reads around it", async () => {
    const { call } = await connect(await start());
    const { passages, sync } = await call("search_wiki_text", { text: '"price cap"', kind: "text", orderBy: "oldest" });
    const [hit] = passages.content;
    expect([hit, sync.isComplete]).toMatchObject([
      { excerpt: expect.stringContaining("price cap"), date: expect.any(String), note: citation },
      true,
    ]);
    const read = await call("get_wiki_note", { noteId: hit.note.noteId, around: hit.passageId, limit: 3 });
    expect(read.note.passages.content[1]).toMatchObject({ passageId: hit.passageId, text: hit.excerpt });
  });

  test("gives the last meeting", async () => {
    const { call } = await connect(await start());
    const [{ notes }, all] = [
      await call("list_wiki_notes", { isEvent: true, limit: 1 }),
      await call("list_wiki_notes", { isEvent: true, limit: 100 }),
    ];
    const latest = all.notes.content
      .map(({ date }) => date ?? "")
      .sort()
      .at(-1);
    expect(notes).toMatchObject({ content: [{ date: latest, ...citation }], totalCount: all.notes.content.length });
  });

  test("tells who knows most about a topic, and how often it came up", async () => {
    const { call } = await connect(await start());
    const { related } = await call("list_related_pages", { about: "Pricing", subtype: "PERSON" });
    expect(related.content[0]).toMatchObject({
      page: { name: expect.stringMatching(/^(Ann|Duarte)/) },
      latest: { note: citation },
    });
    expect(related.totalCount).toBe(related.content.length);
    const { timeline } = await call("get_wiki_timeline", { about: "Pricing" });
    expect(timeline.content.slice(0, 3).map(({ start }) => start.slice(0, 7))).toEqual([
      "2026-01",
      "2026-02",
      "2026-03",
    ]);
  });

  test("reads a page by its name", async () => {
    const { call } = await connect(await start());
    expect(await call("get_wiki_page", { pageGuid: "pricing".toUpperCase() })).toMatchObject({ name: "Pricing" });
  });
});

test.each([
  ["the sample", startGateway, false],
  ["Tiro", onTiro, true],
])("on %s every tool has a title, and the list is short", async (_, start, openWorldHint) => {
  const { tools } = await connect(await start());
  for (const tool of Object.values(tools))
    expect(tool).toMatchObject({ title: expect.stringMatching(/^[A-Z][a-z ]+$/), annotations: { openWorldHint } });
  expect(JSON.stringify({ tools: Object.values(tools) }).length).toBeLessThan(46_000);
  expect(tools.search_wiki.description).toContain("ask_wiki");
});

test("a brief has each neighbour once, quoted in prose that names both pages", async () => {
  const files = {
    "Pricing.md": note('owner: "[[Ann]]"'),
    "Ann.md": "Works on [[Pricing]].",
    "meetings/2026-01-01.md": "Ann likes Pricing.",
    "meetings/2026-02-01.md": "Ann is away.",
    "meetings/2026-03-01.md": note("participants: [Ann]"),
  };
  const { call } = await connect(await startGateway({ notes: [folderOf(files)] }));
  const { links } = await call("brief_wiki_page", { name: "Pricing" });
  expect(links.content).toMatchObject([
    { link: { type: "owner" }, page: { latest: { content: [{ text: "Ann likes Pricing." }] } } },
  ]);
});

test("on a wiki in which everything is long, no default result passes 25,000 characters, and paging loses nothing", async () => {
  const long = (word: string, length: number) => `${word} `.repeat(length / (word.length + 1)).trim();
  const people = Array.from({ length: 150 }, (_, n) => `Person Number${n} ${"Longname".repeat(9)}`);
  const headings = [1, 2, 3, 4, 5, 6].map((level) => `${"#".repeat(level)} ${long("heading", 400)}`);
  const body = [
    ...headings,
    "Alpha alone.",
    ...Array.from({ length: 12 }, () => `Alpha and Beta ${long('"talk"', 3000)}`),
    long("talk", 60_000),
  ].join("\n\n");
  const meetings = Array.from({ length: 22 }, (_, n) => [
    `meetings/2026-01-${n + 10} ${"t".repeat(200)}.md`,
    note(`participants: [${people}]`, body),
  ]);
  const aliases = Array.from({ length: 300 }, (_, n) => `${n}${"alias".repeat(30)}`);
  const files = {
    "Alpha.md": note(`aliases: [${aliases}]`, "[[Beta]]"),
    "Beta.md": "",
    ...Object.fromEntries(meetings),
  };
  const { call } = await connect(await startGateway({ notes: [folderOf(files)] }));
  for (const [name, given] of Object.entries({
    search_wiki_text: { text: "talk" },
    list_wiki_notes: {},
    get_wiki_note: { path: meetings[0][0] },
    list_related_pages: { role: "participant" },
    get_wiki_timeline: { unit: "day" },
    brief_wiki_page: { name: "Alpha" },
    list_shared_notes: { names: ["Alpha", "Beta"] },
  })) {
    const result = await call(name, given);
    expect([result.success, JSON.stringify(result).length < 25_000], name).toEqual([undefined, true]);
  }

  const notes = [];
  for (let cursor: string | null | undefined; cursor !== null; ) {
    const result = await call("list_shared_notes", { names: ["Alpha", "Beta"], cursor });
    notes.push(...result.content);
    if (result.nextCursor && result.content.length < 10) expect(result.leftOut).toContain("limit was lowered");
    cursor = result.nextCursor;
  }
  expect(new Set(notes.map((shared) => shared.note.noteId)).size).toBe(22);
  expect([notes[0].mentionCount, notes[0].mentions.map(({ text }) => text.slice(0, 14))]).toEqual([
    25,
    Array(4).fill("Alpha and Beta"),
  ]);
});
