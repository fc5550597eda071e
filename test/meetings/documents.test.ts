// The path from a Document to a Note, which no file need start.
import { expect, test } from "vitest";
import { annotate } from "../../src/notes/annotate/annotate.ts";
import { formatOf } from "../../src/notes/formats/readers.ts";
import { noteOf, parseNote } from "../../src/notes/note.ts";
import { plainBlock } from "../../src/notes/text.ts";
import { attendeesOf, dayOf, read, textsOf } from "./read.ts";

const RULES = { wholeNotes: true, topics: true };
const ORIGIN = { path: "Pricing.md", rootName: "", fileTime: 0, digest: "" };
const MINUTES = `---
tags: [money]
---
# Pricing

Date: 5 March 2026
Attendees: Ann Lee (AL), [[Bo Park]], ~~Cy Diaz~~

AL: Costs rose. #costs
Bo: So do prices.

## Decisions
- Prices go up.
- [ ] Tell the customers
`;

function frozen(value) {
  if (typeof value === "object" && value !== null) Object.values(Object.freeze(value)).forEach(frozen);
  return value;
}

const documentOf = (text, path = ORIGIN.path) => formatOf(path).read(text).document;

test("a Document that has no lines and was never Markdown makes a meeting", () => {
  const blocks = [
    plainBlock("paragraph", "When: 5 March 2026", null),
    plainBlock("paragraph", "Attendees: Ann Lee, Bo Park", null),
    { ...plainBlock("paragraph", "Ann", null), marks: [{ kind: "bold", start: 0, end: 3 }] },
    plainBlock("paragraph", "Decision: **stars** and [[brackets]] stay.", null),
  ];
  const { note } = noteOf({ properties: [], blocks, firstLine: 1 }, ORIGIN, RULES);
  expect([note.isEvent, dayOf(note.statedDate)]).toEqual([true, "2026-03-05"]);
  expect(note.paragraphs.map(({ kind }) => kind)).toEqual(["TEXT", "PROPERTY", "TEXT", "DECISION"]);
  expect(note.paragraphs[2].speaker).toEqual({ name: "Ann Lee", isPerson: true });
  expect(note.paragraphs[3]).toMatchObject({ text: blocks[3].text, references: [], line: 0 });
});

test.each([
  ["Pricing.md", MINUTES],
  ["call.vtt", "WEBVTT\n\n00:01.000 --> 00:02.000\n<v Ann Lee>Prices\ngo up.\n"],
])("nothing changes the Document of %s", (path, text) => {
  const { note } = parseNote(path, text, 0);
  expect(noteOf(frozen(documentOf(text, path)), { ...ORIGIN, path, digest: note.digest }, RULES).note).toEqual(note);
});

test("each annotation names its rule", () => {
  const found = annotate(documentOf(MINUTES), { ...ORIGIN, ...RULES });
  const rulesOf = (annotations) => annotations.filter(Boolean).map(({ rule }) => rule);
  expect(rulesOf([found.event, found.dating, found.names])).toEqual([
    "attendees and a day",
    "labelled line",
    "file name",
  ]);
  expect(rulesOf(found.header.spans)).toEqual(["known labels under the title"]);
  expect(rulesOf(found.listed)).toEqual(["name", "link", "struck out"]);
  expect(rulesOf(found.speakers)).toEqual(["label", "label"]);
  expect(rulesOf(found.outcomes)).toEqual(["section", "box"]);
  expect(rulesOf(found.tags)).toEqual(["property", "hashtag"]);
});

test("code is a block but no passage, unless it lists attendees", () => {
  const table = "```\n| Name |\n| Ann Lee |\n```";
  expect(documentOf(`Servers:\n${table}`).blocks.map(({ role }) => role)).toEqual(["paragraph", "code"]);
  expect(textsOf(`Servers:\n${table}`)).toEqual(["Servers:"]);
  expect(textsOf(`The field \`attendees\`:\n${table}`)).toEqual(["The field attendees:"]);
  expect(textsOf(`**Attendees:**\n${table}`)).toEqual(["Attendees:", "Name", "Ann Lee"]);
  expect(textsOf(`## Attendees\n%%\n\n${table}\n\n%%`)).toEqual(["Attendees"]);
});

test("someone is struck out even where Markdown sees no strike", () => {
  expect(attendeesOf("## Present\n- Ann Lee\n- ~~Bo Park (ill) ~~")).toEqual(["Ann Lee"]);
});

test("a property's list of attendees keeps a comma in a link, and drops an address", () => {
  const [{ text, references }] = read("attendees:: [[Lee, Ann]], Bo Park <bo@example.com> and Cy").paragraphs;
  expect(text).toBe("attendees: Lee, Ann, Bo Park, Cy");
  expect(references.map(({ target }) => target)).toEqual(["Lee, Ann", "Bo Park", "Cy"]);
});

test("the lines under a title are not read as Markdown twice", () => {
  const { properties } = read("# Plan\nType: `List<Item>`", "Plan.md");
  expect(properties).toEqual([{ name: "Type", values: ["List<Item>"] }]);
});
