import { rmSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { folderOf, note, openVault, write } from "../notes/vault.ts";
import { tempFolder } from "../support/files.ts";
import { series, text } from "./minutes.ts";

const PEOPLE = [
  "Ann Lee",
  "Ann",
  "Ann B. Lee",
  "Ann Moss",
  "alee",
  "Dan Pike",
  "Daniel Pike",
  "Tamsin",
  "한서윤",
  "서윤",
];
const TOPICS = ["Kiln vents", "kiln-vent", "KVS", "Kiln Vent System (KVS)", "RFC 9110", "새벽 배송"];
const MEETINGS = [
  ...["2026-03-01 Sync.md", "2026-03-02 Sync.md", "2026-03-03 Sync.md", "2026-03-03 Sync.txt"],
  ...["2026-03-04 Board.md", "2029-03-05 Sync.md", "meetings/Undated.md", "Log 2026.md"],
];
const PAGES = ["people/Ann Lee.md", "people/Dan Pike.md", "Kiln vent.md", "decisions/Flues.md", "Tamsin.md"];
const [person, topic] = [fc.constantFrom(...PEOPLE), fc.constantFrom(...TOPICS)];
const paragraph = fc.oneof(
  fc.tuple(person, person).map((names) => `Attendees: ${names.join(", ")}`),
  fc.tuple(topic, person).map(([topic, name]) => `## ${topic}\n\n${name}: I like ${topic}.`),
  topic.map((name) => `${name} is a thing that we agreed to buy.`),
  person.map((name) => `${name}: Did I say so?`),
  person.map((name) => `${name} to order the clay`),
  fc.tuple(fc.constantFrom(" ", "x"), person).map(([box, name]) => `- [${box}] ${name} to order the clay`),
  fc.constantFrom("- [ ] Fire the kiln", "- [x] Fire the kiln", "Decision: fit two.", "Present: Ann Lee (AL) @alee"),
  fc.constantFrom("# March 9\n\nWe discussed it.", "# 2026-02-10\n\nWe met.", "AL: It is hot.", "See [[KVS]]."),
);
const minutes = fc.array(paragraph, { minLength: 1, maxLength: 5 }).map((paragraphs) => text(...paragraphs));
const page = fc.oneof(
  fc.constant("A page."),
  fc.oneof(person, topic).map((alias) => note(`aliases: ["${alias}"]`)),
);
const edit = fc.oneof(
  { weight: 4, arbitrary: fc.tuple(fc.constantFrom(...MEETINGS), fc.option(minutes, { freq: 6 })) },
  { weight: 1, arbitrary: fc.tuple(fc.constantFrom(...PAGES), fc.option(page, { freq: 3 })) },
);

/** Each topic is one meeting short, so that edits make and unmake them. */
const KEPT = series(
  [1, 2].map((n) =>
    text(
      ...["Attendees: Ann Lee, Bo Park", "## Kiln vents", `Tamsin: I saw ${n} kiln vents in RFC 9110.`],
      ...["## 새벽 배송", `Ann: 새벽 배송은 ${n}건.`, "- [ ] Fire the kiln", "alee to order the clay"],
    ),
  ),
  "Weekly Sync",
);

async function everything({ pages, get }) {
  const said = await get(`
    people: pages(first: 100) { nodes { guid maybeSameAs { guid } } }
    notes(first: 50) { nodes { noteId title day isEvent participants { name page { guid } } } }
    meetings(first: 50) { nodes { id title day note { path } participants { name } pages { count page { guid } } } }
    passages(first: 200) { nodes { id text kind day isInferred owners closedBy { id } speaker { guid } pages { guid } } }`);
  // Only a mirror that has seen an edit knows when it was made.
  return { pages: (await pages()).map(({ updatedAt, ...page }) => page), ...said };
}

test("after any edits, topics, people, meetings and tasks are as in a fresh load", { timeout: 120_000 }, async () => {
  const seen = new Set<string>();
  const rounds = fc.array(fc.array(edit, { minLength: 1, maxLength: 3 }), { minLength: 8, maxLength: 8 });
  const property = fc.asyncProperty(rounds, async (bursts) => {
    const [dir, dataDir] = [folderOf(KEPT), tempFolder({})];
    for (const burst of bursts) {
      for (const [path, content] of burst) {
        if (content === null) rmSync(join(dir, path), { force: true });
        else write(dir, { [path]: content });
      }
      const [kept, fresh] = await Promise.all([openVault(dir, { dataDir }), openVault(dir)]);
      const expected = await everything(fresh);
      expect(await everything(kept)).toEqual(expected);
      for (const sign of JSON.stringify(expected).match(/INFERRED|spoke_on|closedBy(?=":\{)|maybeSameAs(?=":\[\{)/g) ??
        [])
        seen.add(sign);
      await Promise.all([kept.close(), fresh.close()]);
    }
  });
  await fc.assert(property, {
    seed: 24,
    numRuns: 8,
    endOnFailure: true,
  });
  expect([...seen].sort()).toEqual(["INFERRED", "closedBy", "maybeSameAs", "spoke_on"]);
});
