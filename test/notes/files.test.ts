import { readdirSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { describe, expect, test } from "vitest";
import { readNote } from "../../src/sources/folder/load/read-note.ts";
import { folderOf, linksOf, namesOf, note, openVault, pageNamed, pagesOf, vaultOf, write } from "./vault.ts";

function pathsUnder(dir) {
  return readdirSync(dir, { recursive: true }).sort();
}

describe("the sample gives the same wiki", () => {
  const dir = fileURLToPath(new URL("../../sample/Acme", import.meta.url));
  const sample = pathsUnder(dir)
    .filter((path) => path.endsWith(".md"))
    .map((path) => [path, readFileSync(join(dir, path), "utf8")]);

  async function wikiOf(files) {
    const { pages, folders, logged } = await vaultOf(Object.fromEntries(files));
    const json = JSON.stringify({ pages: await pages(), folders: await folders(), logged });
    return JSON.parse(json.replaceAll('.MD"', '.md"'));
  }

  let clean: Awaited<ReturnType<typeof wikiOf>>;

  test.each([
    [
      "with CRLF, a byte-order mark, and NFD names and text",
      (path, text) => [path.normalize("NFD"), `\uFEFF${text.normalize("NFD").replaceAll("\n", "\r\n")}`],
    ],
    ["with spaces after its fences", (path, text) => [path, text.replace(/^---$/gm, "--- \t")]],
    ["with no final line end", (path, text) => [path, text.trimEnd()]],
    ["as .MD files", (path, text) => [path.replace(/md$/, "MD"), text]],
  ])("%s", async (_, save) => {
    clean ??= await wikiOf(sample);
    expect(namesOf(clean.pages)).toEqual(expect.arrayContaining(["Pricing", "한서윤", "Inês Carvalhal"]));
    expect(clean.logged.warn).toEqual([]);
    expect(await wikiOf(sample.map(([path, text]) => save(path, text)))).toEqual(clean);
  });
});

describe("front matter that is not YAML", () => {
  test.each([
    ["alias: Kept\npeople:\n  - @name", 4],
    ["alias: Kept\ntitle: Plan: part two", 3],
    ['alias: Kept\ntitle: "unclosed', 3],
  ])("%j costs only what follows, with a warning for line %i", async (properties, line) => {
    const { page, logged } = await vaultOf({ "x/Plan.md": note(properties, "See [[Goal]].") });
    expect(await page("Plan")).toMatchObject({ aliases: ["Kept"], description: "See Goal.", linkCountOut: 1 });
    expect(logged.warn).toEqual([expect.stringContaining(`Vault/x/Plan.md:${line}: the front matter is not YAML`)]);
  });

  test("is body when it is never closed", async () => {
    expect(linksOf(await pagesOf({ "Plan.md": "---\nSee [[Goal]]." }))).toEqual(["Plan -links_to-> Goal"]);
  });
});

test("two files with the same name are two pages, and a search finds both", async () => {
  const { search } = await vaultOf({ "a/Plan.md": "One.", "b/Plan.md": "Two." });
  const hits = await search("Plan");
  expect(hits).toMatchObject(["One.", "Two."].map((description) => ({ canonicalName: "Plan", page: { description } })));
  expect(hits[0].pageGuid).not.toBe(hits[1].pageGuid);
});

describe("a bad file costs only itself", () => {
  test.each([
    ["Huge.md", "larger than 10 MB", "a".repeat(10 * 2 ** 20 + 1)],
    ["Latin.md", "not UTF-8", Buffer.from("café", "latin1")],
    ["Wide.md", "not UTF-8", Buffer.from("text", "utf16le")],
    ["Lines.md", "lines", "\n".repeat(250_001)],
    ["Marks.md", "marks in one paragraph", "*a".repeat(150_001)],
  ])("%s is skipped, naming the cause: %s", async (path, cause, content) => {
    const { pages, logged } = await vaultOf({ "Good.md": "", [path]: content });
    expect(namesOf(await pages())).toEqual(["Good"]);
    expect(logged.warn).toEqual([expect.stringMatching(new RegExp(`^Vault/${path}: skipped: .*${cause}`))]);
  });

  // Permissions do not stop root, so the system is made to refuse the file in another way.
  test("a file that the system will not read is skipped, naming the cause", () => {
    const file = { path: "Locked.md", location: folderOf({}), size: 0, modifiedAt: 0, stamp: "" };
    expect(readNote(file, { name: "Vault", wholeNotes: true })).toEqual({
      problems: [{ kind: "unreadable", message: "skipped: it could not be read (EISDIR)" }],
    });
  });

  test("aliases that expand a billionfold are cut short", async () => {
    const levels = Array.from(
      { length: 9 },
      (_, level) => `k${level + 1}: &k${level + 1} [${`*k${level},`.repeat(10)}]`,
    );
    const { pages, logged } = await vaultOf({ "Bomb.md": note(["k0: &k0 x", ...levels].join("\n"), "Text.") });
    expect(await pages()).toMatchObject([{ description: "Text." }]);
    expect(logged.warn).toEqual([expect.stringMatching(/Bomb\.md:\d+: .*repeats too much/)]);
  });

  test("a line of 100,000 brackets is read", async () => {
    const pages = await pagesOf({ "Brackets.md": `${"[".repeat(100_000)}\n\n[[Goal]]` });
    expect(linksOf(pages)).toEqual(["Brackets -links_to-> Goal"]);
  });

  test("many warnings of one kind are summed up", async () => {
    const bad = Array.from({ length: 30 }, (_, index) => [`${index}.md`, Buffer.from([0xff])]);
    const { logged } = await vaultOf({ "Good.md": "", ...Object.fromEntries(bad) });
    expect(logged.warn.slice(5)).toEqual([expect.stringContaining("25 more files are not UTF-8")]);
    expect(logged.debug.filter((line) => line.includes("skipped"))).toHaveLength(25);
  });
});

test.each([
  ["missing", "does not exist"],
  ["images", "holds no Markdown"],
  ["images/a.png", "is not a folder"],
])("the folder %s is refused in one line: it %s", async (path, reason) => {
  const dir = join(folderOf({ "images/a.png": "" }), path);
  await expect(openVault(dir)).rejects.toMatchObject({
    name: "StartError",
    message: expect.stringContaining(`${dir} ${reason}`),
  });
});

describe("the folder's edge", () => {
  test("is not crossed by a symbolic link or by a link in a note", async () => {
    const dir = folderOf({ "Plan.md": "[a](../Secret.md) ![[../Vault2/Secret]]" });
    write(join(dir, ".."), { "Secret.md": "Hidden.", "Vault2/Secret.md": "Hidden." });
    symlinkSync("../Secret.md", join(dir, "File.md"));
    symlinkSync("../Vault2", join(dir, "Sibling"));
    const { pages, logged, filesRead } = await openVault(dir);
    expect(filesRead).toEqual([1]);
    expect(JSON.stringify(await pages())).not.toContain("Hidden");
    expect(logged.warn).toEqual(["File.md", "Sibling"].map((name) => expect.stringMatching(`${name}: .*leaves`)));
  });

  test("holds symbolic links that repeat a note, loop or dangle", async () => {
    const dir = folderOf({ "z/Plan.md": "" });
    symlinkSync("z/Plan.md", join(dir, "Again.md"));
    symlinkSync("..", join(dir, "z/up"));
    symlinkSync("nowhere", join(dir, "Gone.md"));
    const { pages, logged } = await openVault(dir);
    expect(namesOf(await pages())).toEqual(["Plan"]);
    expect(logged.warn).toEqual([expect.stringMatching(/Gone\.md: .*ENOENT/)]);
  });

  test("may itself be reached through a symbolic link", async () => {
    const dir = folderOf({ "Plan.md": "Text." });
    symlinkSync(dir, join(dir, "../Shortcut"));
    const { pages } = await openVault(join(dir, "../Shortcut"));
    expect(pageNamed(await pages(), "Plan").description).toBe("Text.");
  });
});

test("nothing is written to the folder", async () => {
  const dir = folderOf({ "a/Plan.md": "[[Unwritten]]\r\n", "Bad.md": note("- @x") });
  const state = () => ["", ...pathsUnder(dir)].map((path) => [path, statSync(join(dir, path)).ctimeMs]);
  const before = state();
  const { close, pages, search } = await openVault(dir, { watch: true });
  await pages();
  await search("plan");
  await close();
  expect(state()).toEqual(before);
});
