import { describe, expect, test } from "vitest";
import { namesOf, note, pageNamed, pagesOf } from "./vault.ts";

async function mentionsOfAcme(files) {
  return pageNamed(await pagesOf({ "Acme.md": "", ...files }), "Acme").mentions;
}

describe("a link gives one explicit mention per paragraph", () => {
  test.each([
    ["[[Acme]] and\n[[Acme|the firm]].", ["Acme and the firm."]],
    ["One [[Acme]].\n\nTwo **[Acme](Acme.md)**.", ["One Acme.", "Two Acme."]],
    ["- a [[Acme]]\n  - b [[Acme]]\n- c", ["a Acme", "b Acme"]],
    ["- a [[Acme]]\n\n  more [[Acme]]", ["a Acme more Acme"]],
    ["| x | y |\n| - | - |\n| [[Acme]] | [[Acme\\|it]] |\n| b | [[Acme]] |", ["Acme | it", "b | Acme"]],
    ["## [[Acme]]\n==Text== on [[Acme]]", ["Acme", "Text on Acme"]],
    ["Text[^a][^b]\n[^a]: Ask [[Acme]]\n[^b]: [[Acme]]", ["Ask Acme", "Acme"]],
    [note("client: [[Acme]]", "owner:: [[Acme]]"), ["client: Acme", "owner: Acme"]],
    ["[[Acme]] is Acme %% aside %%<br>now", ["Acme is Acme now"]],
  ])("%j", async (text, texts) => {
    for (const path of ["Page.md", "daily/Event.md"]) {
      const expected = texts.map((extractedText) => ({ extractedText, kind: "EXPLICIT", notePath: path }));
      const mentions = await mentionsOfAcme({ [path]: text });
      expect(mentions).toMatchObject(expected);
      expect(new Set(mentions.map(({ guid }) => guid)).size).toBe(texts.length);
    }
  });
});

describe("plain text in an event", () => {
  const files = {
    "Acme.md": note("aliases: [The Firm]"),
    "Acme Cloud.md": "[[Unwritten]]",
    "API.md": "",
    "C++.md": "",
    "X.md": "",
    "Café.md": "",
    "people/Will.md": "",
    "people/Ann Lee.md": note("aliases: [Lee]"),
    "people/Bo Lee.md": note("aliases: [Lee, Mercury]"),
    "Mercury.md": "",
    "속성.md": "",
    "새벽배송 최적화.md": "",
    "ビュー.md": "",
    "森川千景.md": "",
    "再配達.md": "",
  };

  test.each([
    ["We met Acme's buyer.", ["Acme"]],
    ["ACME and acme", ["Acme"]],
    ["Ask the\nfirm.", ["Acme"]],
    ["Acmeology, subacme, acme_id, Acme2", []],
    ["Acme Cloud is down", ["Acme Cloud"]],
    ["Acme Cloud, by Acme", ["Acme", "Acme Cloud"]],
    ["Acme Clouds", ["Acme"]],
    ["https://acme.example/Acme www.acme.example bo@acme.example <https://example.com/acme>", []],
    ["[Acme](https://example.com) [site](https://example.com/API)", ["Acme"]],
    ["`Acme` <!-- Acme --> %% Acme %%\n\n```\nAcme\n```", []],
    ["%% tiro:start %%\nAcme called.\n%% tiro:end %%", ["Acme"]],
    ["X marks it", []],
    ["The API, in C++.", ["API", "C++"]],
    ["❤️API and 1️⃣C++", ["API", "C++"]],
    ["the api", []],
    ["CAFÉ", ["Café"]],
    ["Will came", ["Will"]],
    ["It will do", []],
    ["ann lee came", ["Ann Lee"]],
    ["Lee came", []],
    ["Mercury", ["Mercury"]],
    ["Unwritten", []],
    ["Acme는 API를, APIの", ["Acme", "API"]],
    ["그 속성은", ["속성"]],
    ["연속성", []],
    ["새벽 배송최적화를 논의", ["새벽배송 최적화"]],
    ["新しいビューを", ["ビュー"]],
    ["プレビュー、ビューア", []],
    ["森川 千景さんが再配達率を", ["再配達", "森川千景"]],
    ["森川　千景さん", ["森川千景"]],
  ])("%j mentions %j", async (text, names) => {
    const mentioned = (await pagesOf({ ...files, "daily/Event.md": text })).filter(({ mentions }) =>
      mentions.some(({ kind }) => kind === "IMPLICIT"),
    );
    expect(namesOf(mentioned)).toEqual(names);
    expect(mentioned.map(({ mentions }) => mentions.length)).toEqual(names.map(() => 1));
  });

  test("mentions a participant of any event", async () => {
    const pages = await pagesOf({ "2026-01-01.md": note("participants: [문가람]"), "2026-01-02.md": "문가람이 왔다." });
    expect(pageNamed(pages, "문가람").mentions).toMatchObject([
      { kind: "IMPLICIT", extractedText: "문가람이 왔다." },
      { kind: "EXPLICIT", extractedText: "participants: 문가람" },
    ]);
  });

  test("is looked for in properties, but not in those that file the note", async () => {
    const mentions = await mentionsOfAcme({ "daily/x.md": note("client: Acme\ntags: [Acme]") });
    expect(mentions).toMatchObject([{ kind: "IMPLICIT", extractedText: "client: Acme" }]);
  });
});

test.each([
  ["plain text in a page", { "Page.md": "Acme is here." }],
  ["a page's link to itself", { "Acme.md": "[[Acme]]" }],
])("%s is no mention", async (_, files) => {
  expect(await mentionsOfAcme(files)).toEqual([]);
});

test.each([
  ["words", "some words ".repeat(100)],
  ["more words than are searched at once", "some words ".repeat(10_000)],
  ["text without spaces", "𠮷野家😀".repeat(301)],
])("a mention among %s is cut around the name", async (_, filler) => {
  for (const name of ["Acme", "[[Acme]]"]) {
    const [{ extractedText }] = await mentionsOfAcme({ "daily/x.md": `${filler}${name} ${filler}` });
    expect(extractedText).toMatch(/^….{100,}Acme.{100,}…$/u);
    expect(extractedText.length).toBeLessThan(510);
    expect(extractedText.isWellFormed()).toBe(true);
  }
});

test("mentions come newest first, and name their notes", async () => {
  const mentions = await mentionsOfAcme({
    "2026-01-01 Kickoff.md": "Acme one\n\nAcme two",
    "meetings/a.md": note("title: Review\ndate: 2026-03-01", "Acme"),
    "Plan.md": note("date: 2026-02-01", "[[Acme]]"),
  });
  expect(mentions.map(({ noteTitle, extractedText }) => `${noteTitle}: ${extractedText}`)).toEqual([
    "Review: Acme",
    "Plan: Acme",
    "2026-01-01 Kickoff: Acme one",
    "2026-01-01 Kickoff: Acme two",
  ]);
  expect(new Set(mentions.map(({ noteId }) => noteId)).size).toBe(3);
});
