import { describe, expect, test } from "vitest";
import { FILE_TIME, folderOf, namesOf, note, openVault, pageNamed, pagesOf, vaultOf } from "./vault.ts";

describe("the workspace", () => {
  test.each([
    ["Vault", "ws_vault"],
    ["My Notes (2026)", "ws_my_notes_2026"],
    ["업무 노트", "ws_업무_노트"],
    ["업무 노트".normalize("NFD"), "ws_업무_노트"],
  ])("of the folder %s is %s", async (name, guid) => {
    const { ask, pages } = await openVault(folderOf({ "A.md": "" }, name));
    const row = { guid, name: name.normalize("NFC"), isWikiEnabled: true };
    const { data } = await ask("{ workspaces { guid name isWikiEnabled } workspace { guid name isWikiEnabled } }");
    expect(data).toEqual({ workspaces: [row], workspace: row });
    expect(namesOf(await pages())).toEqual(["A"]);
  });

  test("keeps its guids and ids when it is moved and its notes are edited", async () => {
    const idsOf = async (files) => {
      const { page, folders } = await vaultOf(files);
      const { guid, links, mentions } = await page("A");
      return [guid, links[0].guid, mentions[0].guid, mentions[0].noteId, (await folders()).at(-1).id];
    };
    expect(await idsOf({ "x/A.md": "New text.", "B.md": "Intro\n\nSee [[A]].", "a/0.md": "" })).toEqual(
      await idsOf({ "x/A.md": "", "B.md": "[[A]]" }),
    );
  });

  test("is summed up in one line", async () => {
    const { logged } = await vaultOf({ "A.md": "[[B]]", "daily/x.md": "[[A]]" });
    expect(logged).toMatchObject({
      info: ["Vault: 2 notes, 2 pages, 1 link, 2 mentions, 1 event, 0 people, 1 undated event"],
      warn: [],
    });
  });

  test("says what to add when it has no written page", async () => {
    const { logged } = await vaultOf({ "2026-03-05.md": "[[Ann]]" });
    expect(logged.warn).toEqual([expect.stringContaining("add a file per person or topic")]);
  });
});

describe("a file", () => {
  test.each([
    ["Plan.md", "", "page"],
    ["Plan for 2026-03-05.md", "", "event"],
    ["meetings.md", "", "page"],
    ["drawings/Plan.md", "", "page"],
    ["wiki/Plan.md", "", "page"],
    ["1984.md", "", "page"],
    ["Plan.md", "tiro_guid: abc", "event"],
    ["Plan.md", "type: meeting", "event"],
    ["Plan.md", "Type: Meeting", "event"],
    ["2026-03-05.md", "", "event"],
    ["2026-03-05 Plan.md", "", "event"],
    ["2026년 3월 5일 회의.md", "", "event"],
    ["2026年3月5日の会議.md", "", "event"],
    ["meetings/Plan.md", "", "event"],
    ["work/Journal/old/Plan.md", "", "event"],
    ["journals/Plan.md", "", "event"],
    ["DAILY/Plan.md", "", "event"],
    ["raw/Plan.md", "", "event"],
    [".obsidian/Plan.md", "", "skipped"],
    ["a/.trash/Plan.md", "", "skipped"],
    ["node_modules/x/Plan.md", "", "skipped"],
    ["Templates/Plan.md", "", "skipped"],
    ["logseq/bak/pages/Plan.md", "", "skipped"],
    ["Plan.txt", "", "skipped"],
  ])("%s with %j: %s", async (path, properties, role) => {
    const pages = await pagesOf({ "Topic.md": "", [path]: note(properties, "[[Topic]]") });
    expect(pages).toHaveLength(role === "page" ? 2 : 1);
    expect(pageNamed(pages, "Topic").mentions.map(({ notePath }) => notePath)).toEqual(
      role === "skipped" ? [] : [path],
    );
  });
});

describe("a page's name", () => {
  test.each([
    ["the file name", { "Price List.md": "# Other" }, ["Price List"]],
    ["the title", { "x.md": note("title: Price List", "# Other") }, ["Price List"]],
    ["a title that looks like a number", { "x.md": note("title: 1.10") }, ["1.10"]],
    ["not an empty title", { "Plan.md": note("title:") }, ["Plan"]],
    ["not a template's title", { "Plan.md": note("title: {{title}}") }, ["Plan"]],
    ["the heading of a slug", { "price-list.md": "# The *Price* List" }, ["The Price List"]],
    ["an underlined heading", { "price-list.md": "Prices\n======" }, ["Prices"]],
    ["not a later heading", { "price-list.md": "Intro.\n\n# Prices" }, ["price-list"]],
    ["not a heading after code", { "price-list.md": "```\nx\n```\n\n# Usage" }, ["price-list"]],
    ["not a level-2 heading", { "price-list.md": "## Prices" }, ["price-list"]],
    ["not a heading that two slugs share", { "a.md": "# Intro", "b.md": "# Intro" }, ["a", "b"]],
    ["not a heading that is another's name", { "a.md": "# Plan", "Plan.md": "" }, ["a", "Plan"]],
    ["a heading that is only another's file name", { "a.md": "# Plan", "plan.md": "# Goal" }, ["Goal", "Plan"]],
    ["not the name that another falls back to", { "x.md": "# B", "b.md": "# C", "d.md": "# C" }, ["b", "d", "x"]],
    ["a Korean file name", { "가격.md": "# 개요" }, ["가격"]],
    ["Logseq's title", { "x.md": "title:: Price List\n\n- Text" }, ["Price List"]],
    ["Logseq's namespace", { "a___b.md": "" }, ["a/b"]],
    ["Logseq's escapes", { "Why%3F 100%.md": "" }, ["Why? 100%"]],
  ])("is %s", async (_, files, names) => {
    expect(namesOf(await pagesOf(files))).toEqual(names);
  });
});

test.each([
  [note("aliases: [A, B]"), ["A", "B"]],
  [note("aliases:\n  - 서윤\n  - ソユン"), ["서윤", "ソユン"]],
  [note("alias: Acme, Inc."), ["Acme, Inc."]],
  [note("aliases: [0x1DA, 007, no]"), ["0x1DA", "007", "no"]],
  [note("aliases:\n  -\n  - A\n  - ''"), ["A"]],
  [note("aliases:"), []],
  [note("Aliases: [A, A]"), ["A"]],
  ["alias:: A, B", ["A", "B"]],
  ["- alias:: [[A, B]], C", ["A, B", "C"]],
  ["- An item\n  alias:: A", []],
])("the aliases of %j are %j", async (text, aliases) => {
  expect(await pagesOf({ "Page.md": text })).toMatchObject([{ aliases, aliasCount: aliases.length }]);
});

test.each([
  ["X.md", "", "CONCEPT", null],
  ["X.md", "type: recipe", "CONCEPT", null],
  ["X.md", "Type: Person", "ENTITY", "PERSON"],
  ["X.md", "type: organization", "ENTITY", "ORGANIZATION"],
  ["X.md", "type: entity", "ENTITY", null],
  ["X.md", "categories: companies", "ENTITY", "ORGANIZATION"],
  ["X.md", 'categories: "[[Products]]"', "ENTITY", "PRODUCT"],
  ["X.md", 'categories: [Friends, "[[Categories/People|folk]]"]', "ENTITY", "PERSON"],
  ["X.md", "categories: people\ntype: project", "ENTITY", "PROJECT"],
  ["People/X.md", "", "ENTITY", "PERSON"],
  ["people/X.md", "type: company", "ENTITY", "ORGANIZATION"],
  ["people/X.md", "type: recipe", "ENTITY", "PERSON"],
  ["projects/people/old/X.md", "", "ENTITY", "PERSON"],
  ["wiki/entities/X.md", "", "ENTITY", null],
])("%s with %j is of type %s, %s", async (path, properties, pageType, entitySubtype) => {
  const page = pageNamed(await pagesOf({ [path]: note(properties) }), "X");
  expect(page).toMatchObject({ pageType, entitySubtype, extractionStatus: "EXTRACTED" });
});

test.each([
  [note("description: Stated", "First."), "Stated"],
  [note("summary: About **[[B|it]]**"), "About it"],
  [note("description:", "First."), "First."],
  ["# Why?\n\nNo ending\n\nIt is *this*,\n[here](https://example.com)!\n\nLater.", "It is this, here!"],
  ["- one\n- [x] It is done.", "It is done."],
  ["見出し\n\n再配達を減らす。", "再配達を減らす。"],
  ["> [!note]\n> Quoted. ^ab12", "Quoted."],
  ["status:: Done.\nReal text.", "Real text."],
  ["Use `a:: b` &amp; std::vector.", "Use a:: b & std::vector."],
  ["```\nCode.\n```\n\n<!-- Hidden. -->\n\n%% Hidden. %%", null],
  ["- [Is it free?](#is-it-free)\n- [[Why now?]]\n\nIt costs [[Money]].", "It costs Money."],
  ["It was measured.[^1]\n\n[^1]: Twice.", "It was measured."],
  ["| A. |\n| - |\n| B. |", null],
  ["", null],
])("the description of %j is %j", async (text, description) => {
  expect(pageNamed(await pagesOf({ "Page.md": text }), "Page").description).toBe(description);
});

describe("a note's date", () => {
  const MARCH_5 = "2026-03-05T00:00:00.000Z";

  test.each([
    ["X.md", "date: 2026-03-05", "", MARCH_5],
    ["X.md", "created: 2026-03-05", "", MARCH_5],
    ["X.md", "created: 2025-01-01\ndate: 2026-03-05", "", MARCH_5],
    ["X.md", "date: 5 March 2026", "", MARCH_5],
    ["X.md", "date: Mar 5th, 2026", "", MARCH_5],
    ["X.md", "date: 2026/03/05", "", MARCH_5],
    ["X.md", "date: 2026. 3. 5.", "", MARCH_5],
    ["X.md", "date: 2026년 3월 5일", "", MARCH_5],
    ["X.md", "date: 2026年3月5日", "", MARCH_5],
    ["X.md", "date: [[2026-03-05]]", "", MARCH_5],
    ["X.md", "created: 1772668800000", "", MARCH_5],
    ["X.md", "date: 25/03/2026", "", "2026-03-25T00:00:00.000Z"],
    ["X.md", "date: 2026-03-05T14:30:00+09:00", "", "2026-03-05T05:30:00.000Z"],
    ["X.md", "date: 2026-03-05 2:30 PM", "", "2026-03-05T14:30:00.000Z"],
    ["X.md", "date: 2026-03-05 10:00-11:00", "", "2026-03-05T10:00:00.000Z"],
    ["X.md", "date: 2026-03-05 10:00-05:00", "", "2026-03-05T15:00:00.000Z"],
    ["X.md", "date: 2026-03-05T07:00-08:00", "", "2026-03-05T15:00:00.000Z"],
    ["2025-01-01.md", "date: 2026-03-05", "", MARCH_5],
    ["2026_03_05.md", "", "# 2025-01-01", MARCH_5],
    ["20260305.md", "", "", MARCH_5],
    ["Plan of 2026-03-05.md", "", "", MARCH_5],
    ["meetings/2025/01/X.md", "", "## Sync, 5 March 2026", MARCH_5],
    ["meetings/2026/03/X.md", "", "", "2026-03-01T00:00:00.000Z"],
    ["meetings/2026-03/X.md", "", "", "2026-03-01T00:00:00.000Z"],
    ["journal/2026/03/05.md", "", "", MARCH_5],
    ["meetings/X.md", "", "", FILE_TIME],
    ["2026/03/X.md", "", "# Sync, 5 March 2026", FILE_TIME],
  ])("of %s with %j and %j is %s", async (path, properties, body, createdAt) => {
    const { page, logged } = await vaultOf({ "Topic.md": "", [path]: note(properties, `${body}\n\n[[Topic]]`) });
    expect((await page("Topic")).mentions).toMatchObject([{ createdAt }]);
    expect(logged.warn).toEqual([]);
  });

  test.each(["03/05/2026", "{{date}}", "2026-02-30", "soon"])("comes from the next rule after %s", async (value) => {
    const { pages, logged } = await vaultOf({
      "Plan.md": note(`tags: a\ndate: ${value}\ncreated: 2026-03-05`, "Text."),
    });
    expect(await pages()).toMatchObject([{ createdAt: MARCH_5, description: "Text." }]);
    expect(logged.warn).toEqual([expect.stringMatching(/^Vault\/Plan\.md:3: .*YYYY-MM-DD/)]);
  });

  test.each([
    ["its date", "2026-03-05", "2026-01-01", "2026-02-01"],
    ["its `updated`", "2026-01-01", "2026-03-05", "2026-02-01"],
    ["its newest mention", "2026-01-01", "2026-02-01", "2026-03-05"],
  ])("gives way in updatedAt to the latest, %s", async (_, date, updated, mentioned) => {
    const files = { "X.md": note(`date: ${date}\nupdated: ${updated}`), [`${mentioned}.md`]: "[[X]]" };
    expect(await pagesOf(files)).toMatchObject([{ createdAt: `${date}T00:00:00.000Z`, updatedAt: MARCH_5 }]);
  });
});
