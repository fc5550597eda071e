import { describe, expect, test } from "vitest";
import { linksOf, namesOf, note, pageNamed, pagesOf } from "./vault.ts";

describe("a property", () => {
  test.each([
    [note('works_at: "[[Acme]]"'), ["Ann -works_at-> Acme"]],
    [note("parent: [[Acme]]"), ["Ann -parent-> Acme"]],
    [note("parent: [[Acme]] # a comment"), ["Ann -parent-> Acme"]],
    [note("Works At: [[Acme|the firm]]"), ["Ann -works_at-> Acme"]],
    [note('knows: ["[[Acme]]", "[[Bo]]"]'), ["Ann -knows-> Acme", "Ann -knows-> Bo"]],
    [note("knows: [[[Acme]], [[Bo]]]"), ["Ann -knows-> Acme", "Ann -knows-> Bo"]],
    [note("knows: [[Acme]], [[Bo]]"), ["Ann -knows-> Acme", "Ann -knows-> Bo"]],
    [note("knows:\n  - [[Acme]]\n  - '[[Bo]]'"), ["Ann -knows-> Acme", "Ann -knows-> Bo"]],
    [note("knows:\n  - [[Acme#History|the firm]]"), ["Ann -knows-> Acme"]],
    [note("소속: '[[Acme]]'"), ["Ann -소속-> Acme"]],
    [note("related: [[Acme]]"), ["Acme -related- Ann"]],
    [note("works_at: Acme"), []],
    [note("description: Works at [[Acme]]."), ["Ann -links_to-> Acme"]],
    [note("works_at: [[Acme]]", "At [[Acme]]."), ["Ann -works_at-> Acme"]],
    [note("works_at: [[Acme]]\nowns: [[Acme]]"), ["Ann -owns-> Acme", "Ann -works_at-> Acme"]],
    ["works at:: [[Acme]]", ["Ann -works_at-> Acme"]],
    ["Text.\n**Works at**:: [[Acme]]\nknows:: [[Bo]]", ["Ann -knows-> Bo", "Ann -works_at-> Acme"]],
    ["- An item\n  knows:: [[Bo]]", ["Ann -knows-> Bo"]],
  ])("%j gives %j", async (text, links) => {
    expect(linksOf(await pagesOf({ "Ann.md": text, "Acme.md": "", "Bo.md": "" }))).toEqual(links);
  });

  test("labels its edge, which both ends list and count", async () => {
    const [acme, ann] = await pagesOf({ "Ann.md": note("works_at: [[Acme]]"), "Acme.md": "" });
    expect(ann).toMatchObject({ linkCountIn: 0, linkCountOut: 1, links: [{ linkTypeDisplayEn: "Works At" }] });
    expect(acme).toMatchObject({ linkCountIn: 1, linkCountOut: 0, links: ann.links });
  });

  test.each([
    ["related: [[B]]", note("related: [[A]]"), ["A -related- B"]],
    ["related: [[B]]", "[[A]]", ["A -related- B"]],
    ["owns: [[B]]", "[[A]]", ["A -owns-> B", "B -links_to-> A"]],
  ])("%j, answered by %j, gives %j", async (properties, answer, links) => {
    expect(linksOf(await pagesOf({ "A.md": note(properties), "B.md": answer }))).toEqual(links);
  });
});

describe("a link in the body", () => {
  const pagesWith = (text) => pagesOf({ "From.md": text, "x/Other Note.md": "", "meetings/Sync.md": "" });

  test.each([
    "[[Other Note]]",
    "[[Other Note]] and [[other note]]\n\n[[Other Note]]",
    "[[ Other Note ]]",
    "[[Other Note.md]]",
    "[[Other Note|text]]",
    "| a | b |\n| - | - |\n| [[Other Note\\|text]] | c |",
    "| a | b |\n| - | - |\n| [[Other Note|text]] | c |",
    "[[Other Note#Heading]]",
    "[[Other Note#^block]]",
    "[[x/Other Note]]",
    "[[/x/Other Note]]",
    "![[Other Note]]",
    "#[[Other Note]]",
    "[text](x/Other%20Note.md)",
    "[text](Other%20Note.md#heading)",
    "[text](<./x/Other Note.md>)",
    "[text][ref]\n\n[ref]: x/Other%20Note.md",
    "[text]([[Other Note]])",
    "[[other]]\n\n[other]: x/Other%20Note.md 'Other Note'",
    "[[other|text]]\n\n[other|text]: <x/Other Note>",
    "[^1]: [[Other Note]]",
    "## About **[[Other Note]]**",
    "> - [ ] [[Other Note]]",
    "- a\n\t- b\n\t\t- [[Other Note]]",
    `${Array.from({ length: 15 }, (_, depth) => `${"\t".repeat(depth)}- item`).join("\n")} [[Other Note]]`,
    "<div>\n[[Other Note]]\n</div>",
    "%% tiro:start %%\n[[Other Note]]\n%% tiro:end %%",
    "%% tiro:start %%\n\n[[Other Note]]\n\n%% tiro:end %%",
    "100%% sure of [[Other Note]]\n\n%% aside %%",
    "`%%`\n\n[[Other Note]]\n\n`%%`",
  ])("%j gives one edge", async (text) => {
    expect(linksOf(await pagesWith(text))).toEqual(["From -links_to-> Other Note"]);
  });

  test.each([
    "Other Note",
    "[[From]] [[#Heading]] [[]]",
    "![[photo.PNG]] [[paper.pdf#page=2]] [pdf](paper.pdf)",
    "[[Sync]] [[meetings/Unwritten]]",
    "[[Apr 13th, 2023]] [[2026-03-05]] [[2026-W10]] [[2026년 3월 5일]]",
    "[text](https://example.com/Other%20Note.md)",
    "[text](Missing.md)",
    "`[[Other Note]]`",
    "```\n[[Other Note]]\n```",
    "    [[Other Note]]",
    "<pre>\n[[Other Note]]\n</pre>",
    "See <code>[[Other Note]]</code>",
    "\\[\\[Other Note]]",
    "a <!-- [[Other Note]] --> b",
    "<!--\n\n[[Other Note]]\n\n-->",
    "a %% [[Other Note]] %% b",
    "%%\nhidden\n\n[[Other Note]]\n\n%%",
  ])("%j gives nothing", async (text) => {
    const pages = await pagesWith(text);
    expect(namesOf(pages)).toEqual(["From", "Other Note"]);
    expect(pages.flatMap(({ links, mentions }) => [...links, ...mentions])).toEqual([]);
  });

  test.each([
    ["[[Carbon Reporting]] [[carbon reporting#Scope]]", "Carbon Reporting", null],
    ["[[TCP/IP]]", "TCP/IP", null],
    ["[[C#]]", "C#", null],
    ["[[Node.js]]", "Node.js", null],
    ["[[people/Bo]]", "Bo", "PERSON"],
  ])("%j makes the unwritten page %s", async (text, canonicalName, entitySubtype) => {
    const pages = await pagesOf({ "people/Ann.md": text });
    expect(pages).toMatchObject([
      { canonicalName: "Ann" },
      { canonicalName, entitySubtype, extractionStatus: "UNWRITTEN", linkCountIn: 1, mentionCountVisible: 1 },
    ]);
  });
});

describe("a target in a/From.md", () => {
  test.each([
    ["[[./X]]", "a/X.md", ["X.md"]],
    ["[[../b/X]]", "b/X.md", ["X.md", "a/b/X.md"]],
    ["[[X]]", "X.md", ["a/X.md"]],
    ["[[X]]", "a/X.md", ["b/X.md"]],
    ["[[X]]", "long/X.md", ["b/c/X.md"]],
    ["[[X]]", "a/b/c/X.md", ["b/X.md"]],
    ["[[X]]", "b/X.md", ["a/x.md"]],
    ["[x](X)", "b/c/X.md", ["a/x.md"]],
    ["[[x]]", "a/X.md", ["b/X.md"]],
    ["[[/x]]", "X.md", ["a/x.md"]],
    ["[[X]]\n\n[X]: ../Old.md", "b/X.md", ["Old.md"]],
    ["[[c/X]]", "b/c/X.md", ["X.md", "bc/X.md"]],
    ["[[/X]]", "X.md", ["a/X.md"]],
    ["[x](X.md)", "a/X.md", ["X.md"]],
    ["[[CAFÉ]]".normalize("NFD"), "café.md", []],
    ["[[가격]]", "가격.md".normalize("NFD"), []],
    [`[x](${encodeURI("ガイド".normalize("NFD"))}.md)`, "ガイド.md", []],
    ["[[b/c]]", "b___c.md", []],
  ])("%s is %s rather than %j", async (link, winner, others) => {
    const files = Object.fromEntries([winner, ...others].map((path) => [path, note(`description: ${path}`)]));
    const pages = await pagesOf({ ...files, "a/From.md": link });
    expect(pages.filter((page) => page.linkCountIn).map((page) => page.description)).toEqual([winner.normalize()]);
  });

  test.each([
    ["a title", { "t.md": note("title: The Plan") }, "The Plan", "The Plan"],
    ["a heading that is the name", { "t.md": "# The Plan" }, "the plan", "The Plan"],
    ["the file name of a titled page", { "t.md": note("title: The Plan") }, "t", "The Plan"],
    ["an alias", { "Plan.md": note("aliases: [계획]") }, "계획", "Plan"],
    ["a file before a title", { "b/X.md": note("title: File"), "t.md": note("title: X") }, "X", "File"],
    ["a title before an alias", { "A.md": note("alias: X"), "t.md": note("title: X") }, "X", "X"],
  ])("may be %s", async (_, files, target, name) => {
    expect(linksOf(await pagesOf({ ...files, "a/From.md": `[[${target}]]` }))).toEqual([`From -links_to-> ${name}`]);
  });
});

test("of two namesakes, a link means the one nearer in the tree", async () => {
  const pages = await pagesOf({
    "api/v1/Cart/add.md": "[Cart](Cart)",
    "api/v1/Cart.md": "API.",
    "use/Cart.md": "Use.",
  });
  expect(pages.filter((page) => page.linkCountIn)).toMatchObject([{ description: "API." }]);
});

describe("an event's participants", () => {
  test.each([
    note("participants: [Ann, Bo]"),
    note("attendees:\n  - '[[Ann]]'\n  - [[Bo]]"),
    note("Participants: Ann, Bo"),
    note("participants: [[Ann]], [[Bo]]"),
    note("participants:\n  - Ann <ann@example.com>\n  - Bo (host)"),
    note("participants:\n  - name: Ann\n    email: ann@example.com\n  - name: Bo"),
    "attendees:: [[Ann]], @Bo",
  ])("in %j are people who met, and whom it mentions", async (text) => {
    const pages = await pagesOf({ "Ann.md": "", "2026-03-05.md": text, "2026-03-06.md": text });
    const person = { pageType: "ENTITY", entitySubtype: "PERSON", mentionCountVisible: 2 };
    expect(pages).toMatchObject([person, { ...person, extractionStatus: "UNWRITTEN" }]);
    expect(linksOf(pages)).toEqual(["Ann -met_with- Bo"]);
  });

  test.each([
    [12, 66],
    [13, 0],
  ])("when there are %i, have %i edges", async (length, edges) => {
    const people = Array.from({ length }, (_, index) => `Guest ${index}`);
    const pages = await pagesOf({ "meetings/All hands.md": note(`participants: [${people}]`) });
    expect(pages).toHaveLength(length);
    expect(linksOf(pages)).toHaveLength(edges);
  });

  test("keep a type that their own page states", async () => {
    const pages = await pagesOf({ "companies/Acme.md": "", "daily/x.md": note("participants: [Acme]") });
    expect(pageNamed(pages, "Acme").entitySubtype).toBe("ORGANIZATION");
  });

  test("are the only source of an event's edges", async () => {
    expect(linksOf(await pagesOf({ "daily/x.md": note("about: [[A]]", "[[A]] and [[B]]") }))).toEqual([]);
  });
});
