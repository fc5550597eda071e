import { mkdirSync, renameSync, rmSync, watch, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { parseNote } from "../../src/notes/note.ts";
import { Turn } from "../../src/primitives/turn.ts";
import { folderOf, linksOf, namesOf, openVault, pageNamed, write } from "./vault.ts";

vi.mock("node:fs", async (importOriginal) => {
  const fs = await importOriginal();
  return { ...fs, watch: vi.fn(fs.watch) };
});
vi.mock("../../src/notes/note.ts", { spy: true });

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
  const { close, updates, dir, pages } = await watched();
  const burst = Object.fromEntries(Array.from({ length: 20 }, (_, index) => [`New ${index}.md`, "[[Plan]]"]));
  parseNote.mockClear();
  write(dir, { ...burst, "Plan.md": "New.", ".obsidian/workspace.md": "", "a/photo.png": "" });
  await until(() => expect(updates()).toBe(1));
  expect(pageNamed(await pages(), "Plan")).toMatchObject({ description: "New.", linkCountIn: 21 });
  await close();
  expect(updates()).toBe(1);
  expect(parseNote.mock.calls.map(([path]) => path).sort()).toEqual([...Object.keys(burst), "Plan.md"].sort());
});

test("a query during an update sees all of it or none", async () => {
  const { updates, dir, get } = await watched();
  const read = async () =>
    JSON.stringify(await get("pages { nodes { mentionCount links { nodes { name } } mentions { nodes { text } } } }"));
  const before = await read();
  const seen = [];
  const { next } = Turn.prototype;
  vi.spyOn(Turn.prototype, "isOver", "get").mockReturnValue(true);
  vi.spyOn(Turn.prototype, "next").mockImplementation(async function () {
    seen.push(read());
    await next.call(this);
    await next.call(this);
  });
  onTestFinished(() => vi.restoreAllMocks());
  write(dir, { "Plan.md": "[[Other]]", "a/Goal.md": "" });
  await until(() => expect(updates()).toBe(1));
  expect(new Set(await Promise.all(seen))).toEqual(new Set([before, await read()]));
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

test("a folder that is taken away is served as it was, and followed when it is back", async () => {
  const { dir, page, logged } = await watched();
  rmSync(dir, { recursive: true });
  await until(() => expect(logged.warn).toContainEqual(expect.stringContaining("still serving")));
  expect((await page("Plan")).description).toBe("Old.");
  write(dir, { "Plan.md": "Back." });
  await until(async () => expect((await page("Plan")).description).toBe("Back."));
});

test("running out of watches is said once, and serving goes on", async () => {
  const { page, logged } = await watched();
  for (const { value } of watch.mock.results.slice(-2))
    value.emit("error", Object.assign(new Error(), { code: "ENOSPC" }));
  expect(logged.warn).toEqual([expect.stringContaining("out of file watches")]);
  expect((await page("Plan")).description).toBe("Old.");
});
