import { readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { DatabaseSync } from "@photostructure/sqlite";
import fc from "fast-check";
import { expect, test } from "vitest";
import { tempFolder } from "../support/files.ts";
import { folderOf, note, openVault, write } from "./vault.ts";

const NAMES = ["Ann Lee", "Bo", "Plan", "Price List", "새벽 배송"];
const PATHS = [
  ...NAMES.map((name) => `${name}.md`),
  ...[
    "people/Ann Lee.md",
    "a/Plan.md",
    "price-list.md",
    "meetings/2026-03-05 Sync.md",
    "meetings/Later.md",
    "daily/2026-03-09.md",
  ],
];
const name = fc.constantFrom(...NAMES);
const property = fc.oneof(
  name.map((n) => `aliases: [${n}]`),
  name.map((n) => `title: ${n}`),
  name.map((n) => `related: "[[${n}]]"`),
  name.map((n) => `owner: "[[${n}]]"`),
  fc.tuple(name, name).map((names) => `participants: [${names}]`),
  fc.constantFrom("type: person", "type: meeting", "tags: [launch]", "date: 2026-01-02"),
);
const line = fc.oneof(
  name.map((n) => `We spoke of ${n} again.`),
  name.map((n) => `See [[${n}]] and **${n.slice(0, 2)}**${n.slice(2)}.`),
  name.map((n) => `# ${n}`),
  name.map((n) => `${n}: it goes up.`),
  name.map((n) => `Attendees: ${n}, ANN LÉE`),
  fc.constantFrom("Nothing here.", "[[a/Plan]]", "- [ ] Ask [[Bo]]"),
);
const text = fc
  .tuple(fc.array(property, { maxLength: 2 }), fc.array(line, { maxLength: 3 }))
  .map(([properties, lines]) => note(["x: y", ...properties].join("\n"), lines.join("\n\n")));
const edit = fc.tuple(fc.constantFrom(...PATHS), fc.option(text, { freq: 4 }));

/** All that a caller can read of a vault. */
async function everything({ pages, get }) {
  const said = await get(`
    notes(first: 50) { nodes { noteId title date isEvent tags participants { name page { guid } } page { guid } } }
    passages(first: 200) { nodes { id text kind line headings speaker { guid } pages { guid } } pages { page { guid } count } }
    again: passages(text: "again", orderBy: NEWEST) { nodes { id } }
    search(keyword: "plan") { pageGuid }`);
  // Only a mirror that has seen an edit knows when it was made.
  return { pages: (await pages()).map(({ updatedAt, ...page }) => page), ...said };
}

test.each([true, false])(
  "a mirror that follows edits equals one loaded from nothing, with wholeNotes %s",
  { timeout: 120_000 },
  async (wholeNotes) => {
    const rounds = fc.array(fc.array(edit, { minLength: 1, maxLength: 3 }), { minLength: 6, maxLength: 6 });
    const property = fc.asyncProperty(rounds, async (bursts) => {
      const dir = folderOf({ "Keep.md": "", "meetings/Old.md": `Old talk of ${NAMES.join(", ")} and 새벽배송은.` });
      const dataDir = tempFolder({});
      for (const burst of bursts) {
        for (const [path, content] of burst) {
          if (content === null) rmSync(join(dir, path), { force: true });
          else write(dir, { [path]: content });
        }
        const [kept, fresh] = [await openVault(dir, { dataDir, wholeNotes }), await openVault(dir, { wholeNotes })];
        expect(await everything(kept)).toEqual(await everything(fresh));
        await Promise.all([kept.close(), fresh.close()]);
      }
    });
    await fc.assert(property, { seed: 11, numRuns: 10, endOnFailure: true });
  },
);

test("a launch on a data folder parses only what changed, and still warns of what did not", async () => {
  const dir = folderOf({
    "Plan.md": "Old.",
    "Goal.md": "[[Plan]]",
    "meetings/Sync.md": "The Goal.",
    "Bad.md": Buffer.from([0xff]),
  });
  const dataDir = tempFolder({});
  const parsedAtLaunch = async () => {
    const vault = await openVault(dir, { dataDir });
    expect(vault.logged).toMatchObject({
      warn: [expect.stringContaining("Bad.md")],
      info: [expect.stringContaining("3 notes")],
    });
    const { description } = await vault.page("Plan");
    await vault.close();
    return [description, vault.filesRead];
  };
  expect(await parsedAtLaunch()).toEqual(["Old.", [4]]);
  expect(await parsedAtLaunch()).toEqual(["Old.", []]);
  write(dir, { "Plan.md": "New." });
  expect(await parsedAtLaunch()).toEqual(["New.", [1]]);
  expect(readdirSync(dataDir).filter((name) => name.endsWith(".sqlite"))).toHaveLength(1);
});

test("a mirror that other code has written is written anew", async () => {
  const [dir, dataDir] = [folderOf({ "Plan.md": "A plan." }), tempFolder({})];
  const launch = async () => {
    const vault = await openVault(dir, { dataDir });
    const { note } = await vault.get('note(path: "Plan.md") { passages { nodes { text } } }');
    await vault.close();
    return note.passages.nodes;
  };
  await launch();
  const database = new DatabaseSync(
    join(
      dataDir,
      readdirSync(dataDir).find((name) => name.endsWith(".sqlite")),
    ),
  );
  database.exec(`UPDATE passages SET text = 'Misread.'; UPDATE state SET value = '"other"' WHERE name = 'reader'`);
  database.close();
  expect(await launch()).toEqual([{ text: "A plan." }]);
});
