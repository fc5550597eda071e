import { mkdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { watch } from "chokidar";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { Turn } from "../../src/primitives/turn.ts";
import { parseNote } from "../../src/sources/folder/parse/note.ts";
import { folderOf, linksOf, namesOf, openVault, pageNamed, write } from "./vault.ts";

vi.mock("chokidar", { spy: true });
vi.mock("../../src/sources/folder/parse/note.ts", { spy: true });

const FILES = { "Plan.md": "Old.", "a/Goal.md": "[[Plan]]", "Other.md": "", "meetings/Sync.md": "The Goal." };

async function watched(files = FILES) {
  const vault = await openVault(folderOf(files), { watch: true });
  const watcher = watch.mock.results.at(-1).value;
  // A change made before this would be found by the reading that follows "ready", and prove nothing about watching.
  await until(() => expect(vault.logged.debug).toContain("Vault: watching"));
  return { ...vault, watcher, at: (path) => join(vault.dir, path) };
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
    const { folder, pages, at } = await watched();
    const { version } = folder;
    change(at);
    await until(async () => expect(linksOf(await pages())).toEqual(links));
    expect(folder.version).toBeGreaterThan(version);
  });

  test("an atomic save, and the edits after it", async () => {
    const { page, at } = await watched();
    for (const [index, save] of [saveAtomically, writeFileSync, saveAtomically].entries()) {
      save(at("Plan.md"), `Take ${index}.`);
      await until(async () => expect((await page("Plan")).description).toBe(`Take ${index}.`));
    }
  });

  test("a new folder, and then the notes put in it", async () => {
    const { get, at } = await watched();
    mkdirSync(at("b"));
    await until(async () => expect(await get("folders")).toHaveLength(3));
    expect((await get("wiki/pages", { q: "risk" })).content).toEqual([]);
    writeFileSync(at("b/Risk.md"), "");
    await until(async () => expect(namesOf((await get("wiki/pages", { q: "risk" })).content)).toEqual(["Risk"]));
  });

  test("an edit made while watching starts", async () => {
    const { dir, page } = await openVault(folderOf(FILES), { watch: true });
    writeFileSync(join(dir, "Plan.md"), "New.");
    await until(async () => expect((await page("Plan")).description).toBe("New."));
  });
});

test("a burst makes one rebuild, which parses only the changed files", async () => {
  const { folder, dir, pages } = await watched();
  const burst = Object.fromEntries(Array.from({ length: 20 }, (_, index) => [`New ${index}.md`, "[[Plan]]"]));
  const { version } = folder;
  parseNote.mockClear();
  write(dir, { ...burst, "Plan.md": "New.", ".obsidian/workspace.md": "", "a/photo.png": "" });
  await until(() => expect(folder.version).not.toBe(version));
  expect(pageNamed(await pages(), "Plan")).toMatchObject({ description: "New.", linkCountIn: 21 });
  await folder.close();
  expect(folder.version).toBe(version + 1);
  expect(parseNote.mock.calls.map(([path]) => path).sort()).toEqual([...Object.keys(burst), "Plan.md"].sort());
});

test("a query during a rebuild is answered from the wiki as it was", async () => {
  const { folder, dir, pages } = await watched();
  const before = await pages();
  const seen = [];
  vi.spyOn(Turn.prototype, "isOver", "get").mockReturnValue(true);
  vi.spyOn(Turn.prototype, "next").mockImplementation(async () => seen.push(await pages()));
  onTestFinished(() => vi.restoreAllMocks());
  write(dir, { "Plan.md": "[[Other]]", "a/Goal.md": "" });
  await until(() => expect(folder.version).toBe(2));
  expect(seen.length).toBeGreaterThan(Object.keys(FILES).length);
  for (const answer of seen) expect(answer).toEqual(before);
  expect(linksOf(await pages())).toEqual(["Plan -links_to-> Other"]);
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
  const { folder, dir, list } = await watched();
  const since = new Date().toISOString();
  write(dir, { [path]: text });
  await until(() => expect(folder.version).toBe(2));
  expect(namesOf(await list("wiki/pages", { since }))).toEqual(names);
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
  const { watcher, page, logged } = await watched();
  for (const path of ["a", "meetings"]) watcher.emit("error", Object.assign(new Error(path), { code: "ENOSPC" }));
  expect(logged.warn).toEqual([expect.stringContaining("out of file watches")]);
  expect((await page("Plan")).description).toBe("Old.");
});
