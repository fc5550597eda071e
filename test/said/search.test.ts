import { readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { note, vaultOf } from "../notes/vault.ts";
import { startGateway } from "../support/gateway.ts";

const textsOf = ({ nodes }) => nodes.map(({ text }) => text);

describe("a search for", () => {
  const TEXTS = {
    pricing: "We are pricing the Café's deployments.",
    near: "It is NEAR the co-op: fine.",
    korean: "새벽배송은 Q3매출을 올렸다",
    japanese: "来週までに住所の正規化を終える。",
    greek: "Η ΟΔΌΣ είναι κλειστή.",
    under: "It goes up by ten percent.",
  };
  const files = {
    "meetings/Sync.md": `${Object.values(TEXTS).join("\n\n").replace(TEXTS.under, "")}## Budget\n\n${TEXTS.under}`,
  };

  test.each([
    ...[
      "price",
      "PRICES cafe",
      "cafe\u0301",
      "ｃａｆｅ",
      "prici*",
      "deploy*",
      '"are pricing"',
      "“are pricing”",
      '"are pri"*',
    ].map((text) => [text, "pricing"]),
    ...["NEAR", "NEAR(it is)", "co-op:", '"fine', "-fine", "it: ^fine", "fine\0"].map((text) => [text, "near"]),
    ...["새벽배송", "배송", "송", "다", "매출", "q3", '"배송은 Q3"', "새벽".normalize("NFD")].map((text) => [
      text,
      "korean",
    ]),
    ...["正規化", "住所 来週", "週", "終える"].map((text) => [text, "japanese"]),
    ["οδος", "greek"],
    ["budget percent", "under"],
    ...['"pricing are"', '"fine pri"*', "pricix*", "price AND cafe", "price OR fine", "text:price", "새배", "規正"].map(
      (text) => [text, undefined],
    ),
  ])("%j finds the passage %s", async (text, found) => {
    const { passages } = await (await vaultOf(files)).get(
      `passages(text: ${JSON.stringify(text)}, kind: TEXT) { nodes { text } }`,
    );
    expect(textsOf(passages)).toEqual(found ? [TEXTS[found]] : []);
  });

  test.each(["", " ", "*", '""', "?! -", `"${"w ".repeat(65)}"`, "a* b* c* d*"])(
    "%j is BAD_USER_INPUT",
    async (text) => {
      const { errors } = await (await vaultOf(files)).ask(
        "query ($text: String) { workspace { passages(text: $text) { totalCount } } }",
        { text },
      );
      expect(errors).toMatchObject([{ extensions: { code: "BAD_USER_INPUT", argument: "text" } }]);
    },
  );

  test("any text gives passages or BAD_USER_INPUT", async () => {
    const { ask } = await vaultOf(files);
    const piece = fc.oneof(
      fc.string({ unit: "binary", maxLength: 4 }),
      fc.constantFrom('"', "*", " ", "NOT", "(", "가", "ー", "\u0301", "\ud800", "a"),
    );
    const property = fc.asyncProperty(fc.array(piece, { maxLength: 6 }), async (pieces) => {
      const { errors = [] } = await ask(
        "query ($text: String) { workspace { passages(text: $text) { nodes { excerpt(maxChars: 9) } } } }",
        { text: pieces.join("") },
      );
      expect(errors.filter(({ extensions }) => extensions.code !== "BAD_USER_INPUT")).toEqual([]);
    });
    await fc.assert(property, { seed: 3, numRuns: 300 });
  });
});

test("a passage with the words ranks above one that only lies under them", async () => {
  const { get } = await vaultOf({
    "a.md": "# Budget\n\nIt goes up.",
    "b.md": "The budget goes up.",
    "c.md": "One.\n\nTwo.\n\nThree.\n\nFour.",
  });
  expect(textsOf((await get('passages(text: "budget", kind: TEXT) { nodes { text } }')).passages)).toEqual([
    "The budget goes up.",
    "It goes up.",
  ]);
});

test("a long paragraph is cut around the match with its speaker's label, and is whole as a passage", async () => {
  const text = `Ann Lee: ${"before ".repeat(130)}Rollout is risky.${" after".repeat(130)}`;
  const { get } = await vaultOf({ "Rollout.md": "", "meetings/Sync.md": note("attendees: [Ann Lee]", text) });
  const { page, passages } = await get(`
    page(name: "Rollout") { mentions { nodes { text passage { text line } } } }
    passages(text: "risky") { nodes { excerpt(maxChars: 100) } }`);
  const cut = /^Ann Lee: ….*Rollout is risky\..*…$/;
  expect(page.mentions.nodes).toEqual([{ text: expect.stringMatching(cut), passage: { text, line: 4 } }]);
  expect(passages.nodes[0].excerpt).toMatch(cut);
  expect([page.mentions.nodes[0].text.length <= 502, passages.nodes[0].excerpt.length <= 100]).toEqual([true, true]);
});

describe("a note", () => {
  const steps = Array.from({ length: 10 }, (_, n) => `Step ${n}.`);
  const files = {
    "Plan.md": note("tags: [launch/japan]\nStatus: Draft", "The plan."),
    "people/Ann.md": note("aliases: [Annie]"),
    "meetings/2026-03-05 Sync.md": note(
      "participants: [Ann, Bo]\ntiro_url: https://tiro.example/n/1",
      `# Sync\n\n## The Plan\n\n${steps.join("\n\n")}\n\n## Other\n\nAnn left.`,
    ),
    "meetings/Undated.md": note("tiro_url: javascript:alert(1)", "The Plan again."),
  };
  const SYNC = 'note(path: "meetings/2026-03-05 Sync.md")';

  test("has its details, and a page leads to its file", async () => {
    expect(
      await (await vaultOf(files)).get(`
      ${SYNC} { title url date isEvent participants { name page { name } } pages { page { name } count } page { name } }
      undated: note(path: "meetings/Undated.md") { url date }
      page(name: "Plan") { note { path tags properties { name values } page { name } } }`),
    ).toEqual({
      note: {
        ...{
          title: "2026-03-05 Sync",
          url: "https://tiro.example/n/1",
          date: "2026-03-05T00:00:00.000Z",
          isEvent: true,
          page: null,
        },
        participants: ["Ann", "Bo"].map((name) => ({ name, page: { name } })),
        pages: ["Ann", "Plan"].map((name) => ({ page: { name }, count: 1 })),
      },
      undated: { url: null, date: null },
      page: {
        note: {
          path: "Plan.md",
          tags: ["launch/japan"],
          properties: expect.arrayContaining([{ name: "Status", values: ["Draft"] }]),
          page: { name: "Plan" },
        },
      },
    });
  });

  test.each([
    ["isEvent: true", ["2026-03-05 Sync", "Undated"]],
    ['about: ["Plan", "Annie"]', ["2026-03-05 Sync"]],
    ['participant: "annie"', ["2026-03-05 Sync"]],
    ['participant: "Nobody"', []],
    ['tag: "#Launch"', ["Plan"]],
    ['tag: "laun"', []],
    ['property: { name: "status", value: "DRAFT" }', ["Plan"]],
    ['property: { name: "status", value: "Dra" }', []],
    ['property: { name: "aliases" }', ["Ann"]],
    ['since: "2026-03-05"', ["2026-03-05 Sync"]],
    ['until: "2026-03-05"', []],
    ["folderId: 1", []],
  ])("is among notes(%s): %j", async (args, titles) => {
    const { notes } = await (await vaultOf(files)).get(`notes(${args}) { nodes { title } totalCount }`);
    expect(notes).toEqual({ nodes: titles.map((title) => ({ title })), totalCount: titles.length });
  });

  test("is read under a heading, around a passage, and within maxChars", async () => {
    const { get } = await vaultOf(files);
    const read = async (args: string) =>
      (await get(`${SYNC} { passages(${args}) { nodes { id text headings } nextCursor } }`)).note.passages;
    const under = await read('heading: "the plan"');
    expect(textsOf(under)).toEqual(["The Plan", ...steps]);
    expect(under.nodes[1].headings).toEqual(["Sync", "The Plan"]);
    const around = `around: "${under.nodes[7].id}"`;
    expect(textsOf(await read(`${around}, first: 7`))).toEqual(steps.slice(3));
    expect(textsOf(await read(`${around}, maxChars: 1`))).toEqual([steps[6]]);
    const short = await read(`${around}, maxChars: 15`);
    expect(textsOf(short)).toEqual(steps.slice(5, 7));
    expect(textsOf(await read(`${around}, first: 1, after: "${short.nextCursor}"`))).toEqual([steps[7]]);
  });

  test.each([
    ['note(path: "../Vault/Plan.md") { title }', "NOT_FOUND"],
    ['note(path: "/etc/hostname") { title }', "NOT_FOUND"],
    ['note(noteId: "1") { title }', "NOT_FOUND"],
    ["note { title }", "BAD_USER_INPUT"],
    ['note(noteId: "1", path: "Plan.md") { title }', "BAD_USER_INPUT"],
    [`${SYNC} { passages(around: "x") { nodes { id } } }`, "BAD_USER_INPUT"],
  ])("%s is %s", async (field, code) => {
    expect((await (await vaultOf(files)).ask(`{ workspace { ${field} } }`)).errors).toMatchObject([
      { extensions: { code } },
    ]);
  });
});

test.each([
  ["docs/passages.md", 2],
  ["docs/mirror.md", 1],
  ["docs/questions.md", 1],
])("the queries in %s find something in the sample", async (path, count) => {
  const { ask } = await startGateway();
  const queries = Array.from(readFileSync(path, "utf8").matchAll(/```graphql\n(.*?)```/gs), ([, query]) => query);
  const results = await Promise.all(queries.map((query) => ask(query)));
  expect(results.map(({ errors }) => errors)).toEqual(Array(count).fill(undefined));
  expect(JSON.stringify(results)).not.toMatch(/(?<!"caveats":)\[\]/);
});

test("what was said ranks above a heading or a property that holds the word", async () => {
  const { ask } = await startGateway();
  const { data } = await ask('{ workspace { passages(text: "pricing", first: 5) { nodes { kind } } } }');
  const isSaid = data.workspace.passages.nodes.map(({ kind }) => kind !== "HEADING" && kind !== "PROPERTY");
  expect(isSaid).toEqual(Array(5).fill(true));
});
