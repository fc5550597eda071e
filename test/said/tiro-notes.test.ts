import { expect, test } from "vitest";
import { gatewayOn, SYNC, startSynced, unlimitedUpstream } from "../mirror/synced.ts";
import { skipSeconds } from "../support/clock.ts";
import { tempFolder } from "../support/files.ts";
import { codes } from "../support/gateway.ts";
import { stamp, TestWiki } from "../support/wiki.ts";

const MARCH = Date.parse("2026-03-05T09:00:00Z");
const NOTES =
  "{ workspace { notes { nodes { noteId title url date participants { name page { guid } } passages { nodes { text } } } } } }";
const UNTIED = {
  noteId: "7",
  title: null,
  url: null,
  date: stamp(MARCH),
  participants: [],
  passages: { nodes: [{ text: "Ann raised Pricing." }] },
};

function wikiWithNote() {
  const wiki = new TestWiki();
  wiki.add("ann", { name: "Ann Lee", aliases: ["Annie"] });
  wiki.add("pricing", { name: "Pricing" });
  const note = wiki.note(
    7,
    MARCH,
    [["The door code is 4711."], ["Ann raised Pricing.", "ann", "pricing"], ["A secret."]],
    ["Annie", "Guest"],
  );
  note.paragraphs[2].locked = true;
  wiki.note(8, MARCH, [["It names no page."]]);
  return wiki;
}

const notesOf = async ({ ask }) => (await ask(NOTES)).data.workspace.notes.nodes;

test("a paragraph's uuid ties a note, which gives its details and its other paragraphs but no locked one", async () => {
  const gateway = await startSynced(wikiWithNote());
  expect(await notesOf(gateway)).toEqual([
    {
      ...{ noteId: "7", title: "Sync 7", url: "https://tiro.example/n/n-7", date: stamp(MARCH) },
      participants: [
        { name: "Annie", page: { guid: "ann" } },
        { name: "Guest", page: null },
      ],
      passages: { nodes: [{ text: "The door code is 4711." }, { text: "Ann raised Pricing." }] },
    },
    expect.objectContaining({ noteId: "n-8", title: "Sync 8", passages: { nodes: [{ text: "It names no page." }] } }),
  ]);
  const { data } = await gateway.ask(`{ workspace { ${SYNC}
    ann: notes(participant: "ann lee") { totalCount } guest: notes(participant: "GUEST") { totalCount }
    page(guid: "ann") { mentions { nodes { passage { pages { guid } } note { title } } } }
  } }`);
  expect(data.workspace).toMatchObject({
    sync: { hasWholeNotes: true, notice: null },
    ...{ ann: { totalCount: 1 }, guest: { totalCount: 1 } },
    page: {
      mentions: { nodes: [{ passage: { pages: [{ guid: "ann" }, { guid: "pricing" }] }, note: { title: "Sync 7" } }] },
    },
  });
});

test.each([
  ["a key without the scope", /^notes$/, { status: 403 }, "did not list the notes"],
  ["a list of another shape", /^notes$/, { body: [] }, "did not list the notes"],
  ["paragraphs that are refused", /paragraphs/, { status: 403 }, "failed to give 2 of 2"],
  ["a list that fails", /^notes$/, { status: 500 }, "did not list the notes"],
])("%s leaves the mentions as they are, and the notice says so", async (_, route, change, notice) => {
  const gateway = await gatewayOn(await unlimitedUpstream(wikiWithNote()));
  gateway.upstream.intercept = (call, reply) => route.test(call.route) && Object.assign(reply, change);
  await gateway.synced();
  expect(await notesOf(gateway)).toEqual([UNTIED]);
  expect(await gateway.syncState()).toMatchObject({
    isComplete: true,
    hasWholeNotes: false,
    notice: expect.stringContaining(notice),
  });
});

test("a note is read again when it changes or gains its first mention, and loses its tie when it leaves the list", async () => {
  const gateway = await startSynced(wikiWithNote());
  const { wiki, upstream } = gateway;
  Object.assign(wiki.notes.get("n-7"), { updatedAt: stamp(Date.now()) }).paragraphs[0].text = "The code has changed.";
  skipSeconds(301);
  expect((await notesOf(gateway))[0].passages.nodes[0]).toEqual({ text: "The code has changed." });
  expect(upstream.takeRoutes().filter((route) => route.endsWith("paragraphs"))).toEqual(["notes/n-7/paragraphs"]);

  Object.assign(wiki.mention("pricing", "It names no page.", 8, MARCH), { paragraphUuid: "u8-0" });
  wiki.touch("pricing");
  wiki.notes.delete("n-7");
  skipSeconds(301);
  expect(await notesOf(gateway)).toMatchObject([UNTIED, { noteId: "8", title: "Sync 8" }]);
});

test("note routes that fail are no outage, cost few calls, and are read once they work", async () => {
  const wiki = wikiWithNote();
  for (let id = 10; id < 50; id++) wiki.note(id, MARCH, [["Pricing again.", "pricing"]]);
  const gateway = await gatewayOn(await unlimitedUpstream(wiki));
  const { upstream, ask, logs } = gateway;
  upstream.intercept = ({ route }, reply) => /paragraphs/.test(route) && Object.assign(reply, { status: 500 });
  await gateway.synced();
  expect(upstream.takeRoutes().filter((route) => /paragraphs/.test(route)).length).toBeLessThan(40);
  expect(codes(await ask('{ workspace { search(keyword: "Ann") { name } } }'))).toEqual([]);
  expect(logs.filter(({ level }) => level === "warn")).toEqual([]);

  upstream.intercept = undefined;
  skipSeconds(61);
  await expect.poll(gateway.syncState, { timeout: 10_000 }).toMatchObject({ hasWholeNotes: true, notice: null });
});

test("a title is confirmed by a listing of notes, with no whole-wiki field", async () => {
  const dataDir = tempFolder({});
  const first = await startSynced(wikiWithNote(), { dataDir });
  await first.close();
  skipSeconds(301);
  const { ask } = await gatewayOn(first.upstream, { dataDir });
  const { data } = await ask('{ workspace { page(guid: "ann") { mentions { nodes { note { title } } } } } }');
  expect(data.workspace.page.mentions.nodes).toEqual([{ note: { title: "Sync 7" } }]);
});

test("a note that Tiro does not list goes with its last mention", async () => {
  const wiki = wikiWithNote();
  wiki.notes.clear();
  const gateway = await startSynced(wiki);
  for (const guid of ["ann", "pricing"]) gateway.wiki.touch(guid, { mentions: [] });
  skipSeconds(11);
  expect((await gateway.ask("{ workspace { notes { totalCount } passages { totalCount } } }")).data.workspace).toEqual({
    notes: { totalCount: 0 },
    passages: { totalCount: 0 },
  });
});

test("without a recent listing of notes, nothing from their routes is served", async () => {
  const wiki = wikiWithNote();
  wiki.notes.get("n-7").paragraphs[1].text += " And the door code.";
  const { ask, upstream } = await startSynced(wiki);
  upstream.intercept = ({ route }, reply) => route === "notes" && Object.assign(reply, { status: 500 });
  skipSeconds(301);
  const { data } = await ask(`{ workspace(partial: true) { sync { isComplete } passages(text: "door") { totalCount }
    notes { nodes { title url participants { name } passages { nodes { text } } } }
    page(guid: "ann") { mentions { nodes { note { title } passage { text } } } }
  } }`);
  expect(data.workspace).toMatchObject({ sync: { isComplete: false }, passages: { totalCount: 0 } });
  expect(JSON.stringify(data)).not.toMatch(/door|Sync 7|tiro\.example|Guest/);
});

test("a released field starts no sync, and a mention's passage costs no call", async () => {
  const { ask, upstream } = await gatewayOn(await unlimitedUpstream(wikiWithNote()));
  const result = await ask(
    '{ workspace { page(guid: "ann") { mentions { nodes { note { title path } passage { text } } } } } }',
  );
  expect([codes(result), result.data.workspace.page.mentions.nodes]).toEqual([
    [],
    [{ note: { title: null, path: null }, passage: { text: "Ann raised Pricing." } }],
  ]);
  expect(upstream.takeRoutes()).toEqual(["workspaces", "workspaces/me", "pages/ann"]);
});

test("notes that are only old outlast a failure of their route", async () => {
  const wiki = new TestWiki();
  wiki.add("ann");
  for (let id = 1; id <= 12; id++) wiki.note(id, 0, [[`Ann spoke ${id} times.`, "ann"], ["The door code is 4711."]]);
  const { ask, upstream } = await startSynced(wiki);
  let failures = 0;
  upstream.intercept = ({ route }, reply) =>
    /paragraphs/.test(route) && ++failures && Object.assign(reply, { status: 500 });
  skipSeconds(4000);
  const count = async () =>
    (await ask('{ workspace(partial: true) { passages(text: "door") { totalCount } } }')).data.workspace.passages
      .totalCount;
  await expect.poll(async () => [await count(), failures >= 24], { timeout: 20_000 }).toEqual([12, true]);
  await ask("{ workspace { name } }");
  expect(await count()).toBe(12);
});
