import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { connect } from "../mcp/client.ts";
import { gatewayOn, unlimitedUpstream } from "../mirror/synced.ts";
import { folderOf, note } from "../notes/vault.ts";
import { bearer } from "../server/requests.ts";
import { tempFolder } from "../support/files.ts";
import { startGateway, startWithTiro } from "../support/gateway.ts";
import { KEY } from "../support/upstream.ts";
import { TestWiki } from "../support/wiki.ts";

const TOKEN = { access: { token: "letmein" } };
const HEADERS = bearer("letmein");

// Whatever no released gateway showed holds the word "hush".
const FILES = {
  "Pricing.md": "The price list.\n\nA hush margin.",
  "meetings/2026-03-05 Sync.md": note(
    "tags: [hush]\nclient: hush\ntiro_url: https://hush.example/1\nowner: '[[Pricing]]'",
    "# Hush heading\n\nWe raised Pricing.\n\n## Pricing\n\nHush under it. #hushtag\n\n- [ ] Hush task",
  ),
  "meetings/2026-03-06 hush.md": "Only hush here.",
  "meetings/2026-03-07 call.vtt": "WEBVTT\n\n00:00.000 --> 00:01.000\n<v Hush Person>Pricing is hush.\n",
};

const EVERYTHING = `fragment Passages on WikiPassageConnection {
  totalCount nodes { text excerpt headings speaker { name } pages { name } } pages { count latest { text } } timeline { count }
}
{ workspace {
  sync { hasWholeNotes }
  stats { noteCount tags { value } }
  pages { nodes { name description mentions { nodes { text passage { text headings } } } note { title passages { ...Passages } } } }
  notes { nodes { title path url tags participants { name } properties { name values } passages { ...Passages } } }
  passages { ...Passages }
  searched: passages(text: "hush*") { totalCount }
  tasks: passages(kind: TEXT, about: ["Pricing"]) { totalCount }
  tagged: notes(tag: "hush") { totalCount }
  valued: notes(property: { name: "client" }) { totalCount }
} }`;

test("under a token, a folder gives only the paragraphs that name a page, through any field, count or search", async () => {
  const dataDir = tempFolder({});
  const { ask, close } = await startGateway({ ...TOKEN, notes: [folderOf(FILES)], dataDir });
  const { data, errors } = await ask(EVERYTHING, {}, HEADERS);
  expect([errors, JSON.stringify(data)]).toEqual([undefined, expect.not.stringMatching(/hush/i)]);
  expect(data.workspace).toMatchObject({
    ...{ sync: { hasWholeNotes: false }, stats: { noteCount: 1 }, passages: { totalCount: 3 } },
    ...{ searched: { totalCount: 0 }, tasks: { totalCount: 1 }, tagged: { totalCount: 0 }, valued: { totalCount: 0 } },
  });
  await close();
  const stored = readdirSync(dataDir)
    .map((name) => readFileSync(join(dataDir, name), "latin1"))
    .join();
  expect(stored).toContain("We raised Pricing.");
  expect(stored).not.toMatch(/hush (margin|heading|under|task|here)|is hush/i);
});

test("under a token, Tiro's note routes are never called", async () => {
  const wiki = new TestWiki();
  wiki.add("Pricing");
  wiki.note(1, Date.now(), [["Hush."], ["We raised Pricing.", "Pricing"]], ["Hush Person"]);
  const { ask, upstream } = await gatewayOn(await unlimitedUpstream(wiki), TOKEN);
  const { data, errors } = await ask(EVERYTHING, {}, HEADERS);
  expect([errors, JSON.stringify(data), data.workspace.passages.totalCount]).toEqual([
    undefined,
    expect.not.stringMatching(/hush/i),
    1,
  ]);
  expect(upstream.takeRoutes().filter((route) => route.startsWith("notes"))).toEqual([]);
});

test("nor are they called for a key that an access function gives, where the gateway holds nothing", async () => {
  const { ask, upstream } = await startWithTiro(
    { apiKeys: [], access: () => ({ id: "ana", apiKey: KEY }) },
    { wiki: 3 },
  );
  const { data } = await ask("{ workspace { sync { hasWholeNotes } passages { totalCount } } }");
  expect(data.workspace.sync.hasWholeNotes).toBe(false);
  expect(upstream.takeRoutes().filter((route) => route.startsWith("notes"))).toEqual([]);
});

test.each([
  [{ access: "local" }, true],
  [{ access: "local", publicUrl: "https://wiki.example.com" }, false],
  [{ access: "local", allowHosts: ["wiki.example.com"] }, false],
  [{ access: "local", wholeNotes: false }, false],
  [{ access: "public" }, false],
  [TOKEN, false],
  [{ ...TOKEN, wholeNotes: true }, true],
])("with %j whole notes are %s, and the tools say so", async (options, isWhole) => {
  const { url } = await startGateway({ ...options, notes: [folderOf(FILES)] });
  const { tools, call } = await connect({ url, headers: HEADERS });
  const { passages, sync } = await call("search_wiki_text", { text: "hush" });
  expect([passages.totalCount > 0, sync.hasWholeNotes]).toEqual([isWhole, isWhole]);
  expect(tools.search_wiki_text.description.includes("only paragraphs that name a page")).toBe(!isWhole);
});
