// `WikiChange.removedNoteIds`.
import { renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { startSynced } from "../mirror/synced.ts";
import { skipSeconds } from "../support/clock.ts";
import { tempFolder, writeFiles } from "../support/files.ts";
import { startGateway } from "../support/gateway.ts";
import { KEY } from "../support/upstream.ts";
import { TestWiki } from "../support/wiki.ts";
import { allOf, listen, SOON } from "./listen.ts";

const [NAMELESS, PRICING, LAUNCH] = ["2026-03-05.md", "2026-03-06.md", "2026-03-07.md"];
const FILES = {
  "Pricing.md": "",
  "Launch.md": "",
  [NAMELESS]: "It names no page.",
  [PRICING]: "We set Pricing.",
  [LAUNCH]: "We set the Launch.",
};
const changes = (args = "") => `subscription { wikiChanged${args} { removedNoteIds notes { path } } }`;
const removed = (heard) => expect.poll(() => allOf(heard, "removedNoteIds").sort(), SOON);

async function serve(options = {}) {
  const dir = tempFolder(FILES);
  const { url, ask } = await startGateway({ notes: [dir], ...options });
  const { data } = await ask('{ workspace { notes { nodes { path noteId } } page(name: "Pricing") { guid } } }');
  const ids = Object.fromEntries(data.workspace.notes.nodes.map(({ path, noteId }) => [path, noteId]));
  return { url, ask, dir, ids, pricing: data.workspace.page.guid, remove: (path) => rmSync(join(dir, path)) };
}

test("a deleted meeting is told once, though it names no page", async () => {
  const { url, ids, remove } = await serve();
  const heard = await listen(url, changes());
  remove(NAMELESS);
  await removed(heard).toEqual([ids[NAMELESS]]);
  remove(PRICING);
  await removed(heard).toEqual([ids[NAMELESS], ids[PRICING]].sort());
});

test("a renamed meeting is removed under its old id, and an edited one is not", async () => {
  const { url, dir, ids } = await serve();
  const heard = await listen(url, changes());
  writeFiles(dir, { [PRICING]: "We set Pricing again." });
  await expect.poll(() => allOf(heard, "notes"), SOON).toContainEqual({ path: PRICING });
  renameSync(join(dir, NAMELESS), join(dir, "2026-03-08.md"));
  await expect.poll(() => allOf(heard, "notes"), SOON).toContainEqual({ path: "2026-03-08.md" });
  await removed(heard).toEqual([ids[NAMELESS]]);
});

test("under pageGuids, only the notes that named those pages are told", async () => {
  const { url, ids, pricing, remove } = await serve();
  const [all, some] = [await listen(url, changes()), await listen(url, changes(`(pageGuids: ["${pricing}"])`))];
  for (const path of [NAMELESS, LAUNCH]) remove(path);
  await removed(all).toHaveLength(2);
  remove(PRICING);
  await removed(some).toEqual([ids[PRICING]]);
});

test("with whole notes off, a hidden note comes, changes and goes with no event", async () => {
  const { url, ask, dir, ids, remove } = await serve({ wholeNotes: false });
  const heard = await listen(url, changes());
  const catchUp = () => ask("{ workspace { notes { totalCount } } }", {}, { "cache-control": "no-cache" });
  for (const text of ["Nor does this.", "Nor does it now."]) {
    writeFiles(dir, { "2026-03-09.md": text });
    await catchUp();
  }
  remove(NAMELESS);
  await catchUp();
  remove(PRICING);
  await removed(heard).toEqual([ids[PRICING]]);
  expect(heard.map(({ data }) => data.wikiChanged)).toEqual([{ removedNoteIds: [ids[PRICING]], notes: [] }]);
});

test("with whole notes off, a note that stops naming a page is told as removed", async () => {
  const { url, dir, ids } = await serve({ wholeNotes: false });
  const heard = await listen(url, changes());
  writeFiles(dir, { [PRICING]: "It names no page now." });
  await removed(heard).toEqual([ids[PRICING]]);
});

test.each([true, false])("on Tiro, with wholeNotes %s, a note that the key has lost is told", async (wholeNotes) => {
  const wiki = new TestWiki();
  for (const [index, guid] of ["pricing", "launch"].entries()) {
    wiki.add(guid);
    wiki.note(index + 7, Date.now(), [[`We set ${guid}.`, guid]]);
    wiki.note(index + 17, Date.now(), [[`We kept ${guid}.`, guid]]);
  }
  const { url, upstream } = await startSynced(wiki, { wholeNotes, freshSeconds: 0.1 });
  const [all, some] = [await listen(url, changes()), await listen(url, changes('(pageGuids: ["pricing"])'))];
  upstream.keys.get(KEY).sees = ({ noteId }) => noteId > 10;
  skipSeconds(301);
  await removed(all).toEqual(["7", "8"]);
  await removed(some).toEqual(["7"]);
});
