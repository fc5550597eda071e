import { expect, test } from "vitest";
import { tempFolder } from "../support/files.ts";
import { startGateway, startWithTiro } from "../support/gateway.ts";
import { codesOf, STUDIO, startStudio } from "./studio.ts";

const CAVEATS = "{ caveats { code count message } }";

test.each([
  ['passages(text: "cobalt")', []],
  ["notes", []],
  ['passages(text: "cobalt children")', []],
  ['passages(text: "cobalt zeppelin")', [{ code: "UNMATCHED_WORD", message: expect.stringContaining('"zeppelin"') }]],
  ['passages(text: "cobalt", since: "2026-01-01")', [{ code: "UNDATED", count: 1 }]],
  ['passages(text: "kiln", since: "2026-01-01")', []],
  ['notes(until: "2027-01-01")', [{ code: "UNDATED", count: 1 }]],
  ['ask(question: "Where is the cobalt?", since: "2026-01-01")', [{ code: "UNDATED", count: 1 }]],
])("%s has the caveats %j", async (field, expected) => {
  const { get } = await startStudio();
  expect((await get(`${field} ${CAVEATS}`)).caveats).toMatchObject(expected);
});

test("turns under a label that two people share are counted for either", async () => {
  const meeting =
    "Attendees: Ann Lee, Ann Cho\n\nAnn: The kiln is hot.\n\nAnn Lee: The kiln is cold.\n\nAnn: So it is.";
  const { get } = await startStudio({ "2026-03-05.md": meeting });
  expect(await get('passages(speaker: "Ann Lee", text: "kiln") { totalCount caveats { code count } }')).toEqual({
    totalCount: 1,
    caveats: [{ code: "UNATTRIBUTED", count: 1 }],
  });
});

test.each(['passages(text: "kiln")', "notes", 'ask(question: "kiln")'])(
  "%s tells of a file that was skipped, unless it is hidden",
  async (field) => {
    const files = { ...STUDIO, "Kiln.md": "", "Broken.md": Uint8Array.of(0xff, 0xc0, 0x41) };
    const [whole, part] = [await startStudio(files), await startStudio(files, { wholeNotes: false })];
    expect((await whole.get(`${field} ${CAVEATS}`)).caveats).toMatchObject([{ code: "SKIPPED_FILES", count: 1 }]);
    expect(codesOf(await part.get(`${field} ${CAVEATS}`))).toEqual(["NOT_WHOLE_NOTES"]);
  },
);

test.each(['passages(text: "tulip")', 'notes(tag: "tulip")', 'ask(question: "tulip")'])(
  "%s, when it is empty, names the other wikis",
  async (field) => {
    const { ask } = await startGateway({
      notes: [tempFolder(STUDIO, "Studio"), tempFolder({ "a.md": "A tulip." }, "Garden")],
    });
    const { caveats } = (await ask(`{ workspace { field: ${field} ${CAVEATS} } }`)).data.workspace.field;
    expect(caveats.at(-1)).toMatchObject({
      code: "OTHER_WORKSPACES",
      count: 1,
      message: expect.stringContaining('"Garden"'),
    });
  },
);

test("a partial list says that the wiki is still being read", async () => {
  const { ask } = await startWithTiro({ sync: "off" });
  const { workspace } = (await ask(`{ workspace(partial: true) { passages ${CAVEATS} notes ${CAVEATS} } }`)).data;
  expect([codesOf(workspace.passages), codesOf(workspace.notes)]).toEqual([["SYNCING"], ["SYNCING"]]);
});
