import { readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { folderOf, note, openVault, write } from "../notes/vault.ts";
import { tempFolder } from "../support/files.ts";

const BLOCK = "6650a1b2-0c3d-4e5f-8a9b-0c1d2e3f4a5b";
const MINUTES = [
  "Present: Inês Costa, Mark",
  "Present: INES COSTA, Bo Park\n\nIC: Yes.\n\nMark: No.",
  note("attendees: [Mark, Ines Costa]"),
  "## Attendees\nName | Company\n-|-\nBo Park | Acme",
  "Bo Park: Ask Mark.\n\n".repeat(3),
  `Nes: See ((${BLOCK})) on [[Acme]].\n\nMark: Ines Costa knows.`,
];
const VERSIONS = {
  "2026-03-05.md": MINUTES,
  "2026-03-06.md": MINUTES,
  "2026-03-07.md": MINUTES,
  "2026-03-07.vtt": ["WEBVTT\n\n00:01.000 --> 00:02.000\n<v Mark>Hello, Bo Park."],
  "Inês Costa.md": ["", note("type: person\naliases: [Nês]"), note("type: project")],
  "Acme.md": [`- One\n  id:: ${BLOCK}`, `- Two\n  id:: ${BLOCK}`, "[[people/Nes]]"],
};
const edit = fc.oneof(
  ...Object.entries(VERSIONS).map(([path, texts]) => fc.tuple(fc.constant(path), fc.constantFrom(undefined, ...texts))),
);

/** All that a launch over `dir` serves. */
async function served(dir, options) {
  const { pages, get, close } = await openVault(dir, options);
  const rest = await get(`notes { nodes { path participants { name } } }
    passages(first: 200) { nodes { id text speaker { guid } pages { guid } } pages(role: MENTIONED) { page { guid } count } }`);
  // A data folder remembers when a page was edited, which a mirror from nothing cannot know.
  const all = (await pages()).map(({ updatedAt, ...page }) => ({
    ...page,
    links: page.links.map(({ guid }) => guid).sort(),
  }));
  await close();
  return { all, rest };
}

test.each([true, false])(
  "an edited mirror equals one loaded from nothing, with whole notes %s",
  { timeout: 120_000 },
  async (wholeNotes) => {
    const property = fc.asyncProperty(
      fc.array(fc.array(edit, { minLength: 1, maxLength: 3 }), { minLength: 5, maxLength: 5 }),
      async (rounds) => {
        const [dir, dataDir] = [folderOf({ "Home.md": "", "2026-03-01.md": MINUTES[5] }), tempFolder({})];
        for (const round of rounds) {
          for (const [path, text] of round) {
            if (text === undefined) rmSync(join(dir, path), { force: true });
            else write(dir, { [path]: text });
          }
          expect(await served(dir, { wholeNotes, dataDir })).toEqual(await served(dir, { wholeNotes }));
        }
      },
    );
    await fc.assert(property, { seed: 12, numRuns: 6, endOnFailure: true });
  },
);

test("with whole notes off, the data folder holds no label or block from a passage that is not shown", async () => {
  const dataDir = tempFolder({});
  const text = `Present: Ann Lee\n\n${"Zebra Deal: soon.\n\n".repeat(3)}- Zebra block #zebra\n  id:: ${BLOCK}`;
  await served(folderOf({ "2026-03-05.md": text }), { wholeNotes: false, dataDir });
  const stored = readdirSync(dataDir)
    .map((name) => readFileSync(join(dataDir, name), "latin1"))
    .join();
  expect(stored).toContain("Ann Lee");
  expect(stored).not.toMatch(/zebra/i);
});
