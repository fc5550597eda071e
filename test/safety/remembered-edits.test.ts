// Under a data folder, `pages(since:)` lists an edit whichever launch saw it.
import { rmSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { folderOf, namesOf, openVault, write } from "../notes/vault.ts";
import { tempFolder } from "../support/files.ts";
import { SOON } from "./listen.ts";

// `write` dates every file in 2020, so no file's time can stand in for the time of an edit.
const FILES = { "Plan.md": "Old.", "Goal.md": "See [[Plan]].", "Other.md": "Untouched.", "2020-01-01.md": "The Goal." };

async function launched() {
  const [dir, dataDir] = [folderOf(FILES), tempFolder({})];
  const launch = () => openVault(dir, { dataDir, watch: true });
  const since = new Date().toISOString();
  const changed = async ({ list }) => namesOf(await list({ since })).sort();
  const first = await launch();
  expect(await changed(first)).toEqual([]);
  return { dir, first, launch, changed };
}

const EDITS = [
  ["an edit of a page", (dir) => write(dir, { "Plan.md": "Newer." }), ["Plan"]],
  ["a link that is taken out", (dir) => write(dir, { "Goal.md": "No link." }), ["Goal", "Plan"]],
  ["a new page", (dir) => write(dir, { "Risk.md": "New." }), ["Risk"]],
  ["a deleted meeting", (dir) => rmSync(join(dir, "2020-01-01.md")), ["Goal"]],
];

test.each(EDITS)("%s is still listed after a restart, with the same time", async (_, edit, names) => {
  const { dir, first, launch, changed } = await launched();
  edit(dir);
  await expect.poll(() => changed(first), SOON).toEqual(names);
  const rows = await first.list();
  await first.close();
  const second = await launch();
  expect(await changed(second)).toEqual(names);
  expect(await second.list()).toEqual(rows);
});

test.each(EDITS)("%s while the gateway is stopped is listed, at each later launch", async (_, edit, names) => {
  const { dir, first, launch, changed } = await launched();
  await first.close();
  edit(dir);
  for (let n = 0; n < 2; n++) {
    const later = await launch();
    expect(await changed(later)).toEqual(names);
    await later.close();
  }
});

test("a file that was only touched while the gateway was stopped is no edit", async () => {
  const { dir, first, launch, changed } = await launched();
  await first.close();
  utimesSync(join(dir, "Other.md"), new Date("2021-01-01"), new Date("2021-01-01"));
  expect(await changed(await launch())).toEqual([]);
});
