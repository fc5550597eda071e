import { describe, expect, test } from "vitest";
import { folderOf, linksOf, namesOf, note, openVault, pagesOf, vaultOf } from "../notes/vault.ts";

const BLOCK = "6650a1b2-0c3d-4e5f-8a9b-0c1d2e3f4a5b";
const REVIEW = `# Review
Date: 5 March 2026

## Attendees
| Name | Initials | Company |
| - | - | - |
| Ann Lee | AL | Acme |
| Bo Park | BP | Acme |

## [[Pricing]]
AL: It goes up by ten percent.

Bo Park: Customers will mind.

AL: Ask Bo Park in May.

### Decisions
- It goes up in May.

## Other
- [ ] Book a room
`;

async function countsOf({ get }, filter, role) {
  const { passages } = await get(`passages${filter} { pages(role: ${role}) { page { name } count } }`);
  return Object.fromEntries(passages.pages.map(({ page, count }) => [page.name, count]));
}

async function spokenIn({ get }) {
  const { passages } = await get("passages(kind: TEXT, first: 100) { nodes { text speaker { name } } }");
  return Object.fromEntries(passages.nodes.map(({ text, speaker }) => [text, speaker?.name ?? null]));
}

describe("minutes with no front matter", () => {
  test("give people, their organization and their links", async () => {
    const pages = await pagesOf({ "Review.md": REVIEW });
    expect(pages.map((page) => [page.canonicalName, page.entitySubtype])).toEqual([
      ["Acme", "ORGANIZATION"],
      ["Ann Lee", "PERSON"],
      ["Bo Park", "PERSON"],
      ["Pricing", null],
    ]);
    expect(linksOf(pages)).toEqual([
      "Ann Lee -met_with- Bo Park",
      "Ann Lee -works_at-> Acme",
      "Bo Park -works_at-> Acme",
    ]);
  });

  test("under dated headings link only those who were at the same meeting", async () => {
    const log = "# Weekly\n## 2026-03-05\nPresent: Ann Lee, Bo Park\n## 2026-03-12\nPresent: Ann Lee, Cy Diaz";
    const pairs = linksOf(await pagesOf({ "meetings/Weekly.md": log })).map((link) =>
      link.split(" -met_with- ").sort(),
    );
    expect(pairs.sort()).toEqual([
      ["Ann Lee", "Bo Park"],
      ["Ann Lee", "Cy Diaz"],
    ]);
  });

  test("tell who came, who spoke about a topic, and what was decided and is to be done", async () => {
    const vault = await vaultOf({ "Review.md": REVIEW, "2026-03-12.md": "Present: Bo Park" });
    expect(await countsOf(vault, "", "PARTICIPANT")).toEqual({ "Bo Park": 2, "Ann Lee": 1 });
    expect(await countsOf(vault, '(about: ["Pricing"])', "SPEAKER")).toEqual({ "Ann Lee": 2, "Bo Park": 1 });
    expect(await countsOf(vault, "", "MENTIONED")).toEqual({ "Bo Park": 1, Pricing: 1 });
    const found =
      await vault.get(`decided: passages(about: ["Pricing"], kind: DECISION) { nodes { text date headings } }
      open: passages(kind: OPEN_TASK) { nodes { text } } said: passages(speaker: "Bo Park") { totalCount }`);
    expect(found).toEqual({
      decided: {
        nodes: [
          {
            text: "It goes up in May.",
            date: "2026-03-05T00:00:00.000Z",
            headings: ["Review", "Pricing", "Decisions"],
          },
        ],
      },
      open: { nodes: [{ text: "Book a room" }] },
      said: { totalCount: 1 },
    });
    expect((await vault.page("Bo Park")).mentions).toHaveLength(4);
  });

  test("are events by the served folder's name", async () => {
    const { get } = await openVault(folderOf({ "Kickoff.md": "Date: 2026-03-05", "Rules.md": "" }, "Board minutes"));
    expect((await get("notes(isEvent: true) { nodes { path } }")).notes.nodes).toEqual([{ path: "Kickoff.md" }]);
  });
});

describe("an attendee", () => {
  test("is one page however the name is cased and accented, under its most used spelling", async () => {
    const spellings = ["INES COSTA", "Inês Costa", "Inês Costa"];
    const files = Object.fromEntries(spellings.map((name, day) => [`2026-03-0${day + 1}.md`, `Present: ${name}`]));
    const pages = await pagesOf({ ...files, "2026-03-09.md": "We asked Ines Costa.\n\nAnd [[ines costa]]." });
    expect(pages.map((page) => [page.canonicalName, page.mentions.length])).toEqual([["Inês Costa", 5]]);
  });

  test("is the page that has the name or alias", async () => {
    const files = { "Inês Costa.md": note("aliases: [Nês]"), "森川千景.md": "" };
    const pages = await pagesOf({ ...files, "2026-03-05.md": "Present:\n- Ines Costa\n- Nes\n- 森川 千景" });
    expect(pages.map((page) => [page.entitySubtype, page.mentions.length])).toEqual([
      ["PERSON", 2],
      ["PERSON", 1],
    ]);
  });

  test("is not the event that bears the name", async () => {
    expect(namesOf(await pagesOf({ "1-1s/Ann Lee.md": "Attendees: Ann Lee" }))).toEqual(["Ann Lee"]);
  });

  test("with a one-word name is looked for only where listed", async () => {
    const { page } = await vaultOf({
      "2026-03-05.md": "Present: Mark\n\nAsk Mark.",
      "2026-03-06.md": "Mark the date.",
    });
    expect((await page("Mark")).mentions.map(({ extractedText }) => extractedText)).toEqual([
      "Present: Mark",
      "Ask Mark.",
    ]);
  });
});

describe("a label", () => {
  test("is good for its own note, or else must be one person's name or alias", async () => {
    const vault = await vaultOf({
      "people/Cy Diaz.md": note("aliases: [Cy, Chief]"),
      "people/Di Fox.md": note("aliases: [Chief]"),
      "Pricing.md": "",
      "2026-03-05.md": "Present: Ann Lee\n\nAL: One.",
      "2026-03-06.md": "Present: Abe Long\n\nAL: Two.\n\nCy: Three.\n\nChief: Four.\n\nPricing: Five.\n\nAnn Lee: Six.",
      "2026-03-07.md": "AL: Seven.",
    });
    expect(await spokenIn(vault)).toEqual({
      "AL: One.": "Ann Lee",
      "AL: Two.": "Abe Long",
      "Cy: Three.": "Cy Diaz",
      "Chief: Four.": null,
      "Pricing: Five.": null,
      "Ann Lee: Six.": "Ann Lee",
      "AL: Seven.": null,
    });
    expect(await countsOf(vault, "", "MENTIONED")).toEqual({ Pricing: 1 });
  });

  test("makes no person of a project or a link", async () => {
    const text = "Blue Falcon: On time.\n\n[[Red Kite]]: Late.\n\n".repeat(3);
    const pages = await pagesOf({ "projects/Blue Falcon.md": "", "2026-03-05.md": text });
    expect(pages.map((page) => page.entitySubtype)).toEqual(["PROJECT", null]);
  });
});

describe("other files", () => {
  test("a transcript stands beside the notes of the same name", async () => {
    const vault = await vaultOf({
      "Kickoff.md": "Words.",
      "Kickoff.markdown": "Other words.",
      "Kickoff.vtt": "WEBVTT\n\n00:01.000 --> 00:02.000\n<v Ann>The Kickoff begins.",
    });
    expect(await spokenIn(vault)).toEqual({ "Words.": null, "Ann: The Kickoff begins.": "Ann" });
    expect((await vault.page("Kickoff")).mentions).toMatchObject([{ notePath: "Kickoff.vtt", noteTitle: "Kickoff" }]);
    expect(vault.logged.warn).toEqual([expect.stringContaining("Kickoff.markdown: skipped")]);
  });

  test("a dated heading dates the mentions under it", async () => {
    const { page } = await vaultOf({ "Log.md": "## 2026-03-05\n[[Pricing]]\n## 2026-04-01\n[[Pricing]]" });
    expect((await page("Pricing")).mentions.map(({ createdAt }) => createdAt.slice(0, 10))).toEqual([
      "2026-04-01",
      "2026-03-05",
    ]);
  });

  test("Notion's ids are in no name, and Dataview's fields give typed links", async () => {
    const id = "f9e8d7c6b5a43928170f6e5d4c3b2a10";
    const { pages, folders } = await vaultOf({
      [`Plans ${id}/Pricing ${id}.md`]: "# Pricing\n\nled by [owner:: [[Ann]]]",
    });
    expect(await folders()).toMatchObject([{ title: "Plans" }]);
    expect(linksOf(await pages())).toEqual(["Pricing -owner-> Ann"]);
  });

  test("Logseq's quotes show the block's text", async () => {
    const unknown = `((${BLOCK.replace("6", "7")}))`;
    const vault = await vaultOf({
      "A.md": `- Prices rise\n  id:: ${BLOCK}`,
      "B.md": `- See ((${BLOCK})) and ${unknown}`,
    });
    expect(Object.keys(await spokenIn(vault)).sort()).toEqual(["Prices rise", `See Prices rise and ${unknown}`]);
  });
});

test("with whole notes off, a speaker or a quote shows no passage that names no page", async () => {
  const files = {
    "Review.md": REVIEW,
    "2026-03-06.md": `${"Cy Diaz: A secret.\n\n".repeat(3)}- Another secret\n  id:: ${BLOCK}\n- [[Pricing]] ((${BLOCK}))`,
  };
  const vault = await vaultOf(files, { wholeNotes: false });
  expect(await spokenIn(vault)).toEqual({
    "Bo Park: Customers will mind.": "Bo Park",
    "AL: Ask Bo Park in May.": "Ann Lee",
    [`Pricing ((${BLOCK}))`]: null,
  });
  expect(namesOf(await vault.list())).not.toContain("Cy Diaz");
});

test("a folder whose notes mostly gave nothing gets advice", async () => {
  const plain = Object.fromEntries(Array.from({ length: 10 }, (_, index) => [`Call ${index}.md`, "We talked."]));
  const { logged } = await vaultOf({ ...plain, "Review.md": REVIEW });
  expect(logged.info).toEqual(["Vault: 11 notes, 14 pages, 3 links, 7 mentions, 1 event, 2 people, 0 undated events"]);
  expect(logged.warn).toEqual([expect.stringMatching(/10 of 11 notes name no person or page: add .*"Attendees:"/)]);
  expect((await vaultOf({ "Review.md": REVIEW })).logged.warn).toEqual([]);
});
