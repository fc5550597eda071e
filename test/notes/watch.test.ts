import { mkdirSync, renameSync, rmSync, watch, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test, vi } from "vitest";
import { gatewayOn, unlimitedUpstream } from "../mirror/synced.ts";
import { latch } from "../server/requests.ts";
import { tempFolder } from "../support/files.ts";
import { folderOf, linksOf, namesOf, openVault, pageNamed, write } from "./vault.ts";

vi.mock("node:fs", async (importOriginal) => {
  const fs = await importOriginal();
  return { ...fs, watch: vi.fn(fs.watch) };
});

const FILES = { "Plan.md": "Old.", "a/Goal.md": "[[Plan]]", "Other.md": "", "meetings/Sync.md": "The Goal." };

async function watched(files = FILES) {
  const vault = await openVault(folderOf(files), { watch: true });
  // A change made before this would be found by the listing that follows the first, and prove nothing about watching.
  await until(() => expect(vault.logged.debug).toContain("Vault: watching"));
  const updates = () => vault.logged.debug.filter((line) => line === "Vault: updated").length;
  return { ...vault, updates, at: (path) => join(vault.dir, path) };
}

function until(check) {
  return vi.waitFor(check, { timeout: 20_000, interval: 10 });
}

function saveAtomically(location, text) {
  writeFileSync(`${location}.tmp`, text);
  renameSync(`${location}.tmp`, location);
}

describe("answers follow", () => {
  test.each([
    ["an edit", (at) => writeFileSync(at("a/Goal.md"), "[[Other]]"), ["Goal -links_to-> Other"]],
    [
      "a new file in a new folder",
      (at) => write(at(""), { "b/c/새 글.md": "[[Goal]]" }),
      ["Goal -links_to-> Plan", "새 글 -links_to-> Goal"],
    ],
    ["a rename", (at) => renameSync(at("a/Goal.md"), at("Aim.md")), ["Aim -links_to-> Plan"]],
    ["a deletion", (at) => rmSync(at("a/Goal.md")), []],
    ["a folder's rename", (at) => renameSync(at("a"), at("daily")), []],
    ["a folder's move to the trash", (at) => renameSync(at("a"), at(".trash")), []],
  ])("%s", async (_, change, links) => {
    const { pages, at } = await watched();
    change(at);
    await until(async () => expect(linksOf(await pages())).toEqual(links));
  });

  test("an atomic save, and the edits after it", async () => {
    const { page, at } = await watched();
    for (const [index, save] of [saveAtomically, writeFileSync, saveAtomically].entries()) {
      save(at("Plan.md"), `Take ${index}.`);
      await until(async () => expect((await page("Plan")).description).toBe(`Take ${index}.`));
    }
  });

  test("a new folder, and then the notes put in it", async () => {
    const { folders, search, at } = await watched();
    mkdirSync(at("b"));
    await until(async () => expect(await folders()).toHaveLength(3));
    expect(await search("risk")).toEqual([]);
    writeFileSync(at("b/Risk.md"), "");
    await until(async () => expect(namesOf(await search("risk"))).toEqual(["Risk"]));
  });

  test("another folder that takes the folder's place", async () => {
    const { page, dir, at } = await watched();
    write(`${dir}.new`, { ...FILES, "a/Goal.md": "Moved in." });
    renameSync(dir, `${dir}.old`);
    renameSync(`${dir}.new`, dir);
    await until(async () => expect((await page("Goal")).description).toBe("Moved in."));
    for (const text of ["Edited.", "Edited again."]) {
      writeFileSync(at("a/Goal.md"), text);
      await until(async () => expect((await page("Goal")).description).toBe(text));
    }
  });

  test("an edit made while watching starts", async () => {
    const { dir, page } = await openVault(folderOf(FILES), { watch: true });
    writeFileSync(join(dir, "Plan.md"), "New.");
    await until(async () => expect((await page("Plan")).description).toBe("New."));
  });
});

test("a burst makes one update, which parses only the changed files", async () => {
  const { close, updates, dir, pages, filesRead } = await watched();
  const burst = Object.fromEntries(Array.from({ length: 20 }, (_, index) => [`New ${index}.md`, "[[Plan]]"]));

  write(dir, { ...burst, "Plan.md": "New.", ".obsidian/workspace.md": "", "a/photo.png": "" });
  await until(() => expect(updates()).toBe(1));
  expect(pageNamed(await pages(), "Plan")).toMatchObject({ description: "New.", linkCountIn: 21 });
  await close();
  expect(updates()).toBe(1);
  expect(filesRead).toEqual([4, 21]);
});

test.each([
  ["in memory", () => ({})],
  ["in a file", () => ({ dataDir: tempFolder({}) })],
])("a query that lasts through updates sees one state of a mirror %s, and runs once", async (_, options) => {
  // The query holds the folder's mirror while it waits for Tiro.
  const upstream = await unlimitedUpstream(5);
  const { opened, open } = latch();
  upstream.intercept = ({ route }) => route === "pages/p1" && opened;
  const dir = folderOf(FILES);
  const { ask } = await gatewayOn(upstream, { notes: [dir], ...options() });
  const plan = 'workspace(guid: "ws_vault") { page(name: "Plan") { description mentionCount } }';
  const before = await ask(`{ ${plan} }`);
  const long = ask(`{ ${plan} tiro: workspace { page(guid: "p1") { name } } }`);
  await until(() => expect(upstream.calls.map(({ route }) => route)).toContain("pages/p1"));

  write(dir, { "Plan.md": "New.", "a/Goal.md": "" });
  const next = ask(`{ ${plan} }`, {}, { "cache-control": "no-cache" });
  expect((await ask(`{ ${plan} }`)).data).toEqual(before.data);
  open();
  expect((await long).data.workspace).toEqual(before.data.workspace);
  expect((await next).data.workspace.page).toEqual({ description: "New.", mentionCount: 0 });
  expect(upstream.takeRoutes().filter((route) => route === "pages/p1")).toHaveLength(1);
});

test("a new name is found in events that did not change", async () => {
  const { page, at } = await watched();
  writeFileSync(at("Other.md"), "alias:: The Goal");
  await until(async () => expect((await page("Other")).mentions).toMatchObject([{ kind: "IMPLICIT" }]));
  expect((await page("Goal")).mentions).toEqual([]);
});

test.each([
  ["Plan.md", "New.", ["Plan"]],
  ["a/Goal.md", "No link.", ["Goal", "Plan"]],
  ["meetings/Sync.md", "The Goal, again.", ["Goal"]],
])("an edit of %s to %j moves updatedAt of %j", async (path, text, names) => {
  const { updates, dir, list } = await watched();
  const since = new Date().toISOString();
  write(dir, { [path]: text });
  await until(() => expect(updates()).toBe(1));
  expect(namesOf(await list({ since }))).toEqual(names);
});

test("a file that goes bad is warned of once, and comes back when it is mended", async () => {
  const { pages, logged, at } = await watched();
  writeFileSync(at("Other.md"), Buffer.from([0xff]));
  await until(async () => expect(namesOf(await pages())).not.toContain("Other"));
  writeFileSync(at("New.md"), "");
  await until(async () => expect(namesOf(await pages())).toContain("New"));
  writeFileSync(at("Other.md"), "Mended.");
  await until(async () => expect(namesOf(await pages())).toContain("Other"));
  expect(logged.warn).toEqual([expect.stringContaining("Other.md")]);
});

test("running out of watches is said once, and serving goes on", async () => {
  const { page, logged } = await watched();
  for (const { value } of watch.mock.results.slice(-2))
    value.emit("error", Object.assign(new Error(), { code: "ENOSPC" }));
  expect(logged.warn).toEqual([expect.stringContaining("out of file watches")]);
  expect((await page("Plan")).description).toBe("Old.");
});
