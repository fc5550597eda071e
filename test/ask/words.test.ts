import fc from "fast-check";
import { expect, test } from "vitest";
import { codes } from "../support/gateway.ts";
import { codesOf, STUDIO, startStudio, textsOf } from "./studio.ts";

test("an answer that shares no word with the question comes with the turn before it", async () => {
  const { question } = await startStudio();
  const { excerpts, isByMeaning, caveats } = await question("Why did we have to replace the kiln vents?");
  expect(excerpts[0]).toMatchObject({
    note: { path: "2026-03-05.md" },
    best: { line: 12 },
    text: "Ann Lee: Why are we replacing the kiln vents so soon?\nBo Park: Soot has eaten through the steel, and the inspector will not pass them.",
  });
  expect([isByMeaning, caveats]).toEqual([false, []]);
});

test.each([
  ["a person", "What did Ann say about cobalt?", "raised the price"],
  ["a month", "What was said about cobalt in June 2026?", "too dark"],
  ["a decision", "What did we decide about cobalt?", "We agreed"],
  ["the latest", "What is the latest on Marten?", "too dark"],
])("%s in the question is favoured, and filters nothing", async (_, text, expected) => {
  const { excerpts } = await (await startStudio()).question(text);
  expect(excerpts[0].best.text).toContain(expected);
  expect(excerpts.length).toBeGreaterThan(1);
});

test("a question with no subject gets what it favours", async () => {
  const { question } = await startStudio();
  expect(textsOf(await question("What was decided in March 2026?"))).toEqual([
    "Bo Park: We agreed to buy cobalt from Marten instead.",
  ]);
  expect(textsOf(await question("What happened in June 2026?")).join()).toContain("Evening classes");
});

test("a page's name finds its aliases, and pages lists the named first", async () => {
  const { question } = await startStudio({ ...STUDIO, "Oven.md": "---\naliases: [kiln]\n---\n", "Cobalt.md": "" });
  const found = await question("What is wrong with the oven?");
  expect(textsOf(found)[0]).toContain("replacing the kiln vents");
  expect(found.pages[0]).toEqual({ name: "Oven" });
});

test.each([
  ["가격 인상에 대해 뭐라고 했나요?", "다음 달부터 가격을 인상하기로 했습니다."],
  ["채용은 언제 시작하나요?", "개발자 채용이 3월에 시작됩니다."],
  ["値上げについて何と言いましたか？", "来月から値上げを行うことになりました。"],
  ["돈은 어때?", "돈이 부족합니다."],
  ["うどんはどうなりましたか？", "昼はうどんです。"],
  ["新しいオフィスはどこですか", "オフィスは渋谷に移転します。"],
])("%s finds its answer", async (text, answer) => {
  const { question } = await startStudio({
    "a.md": "다음 달부터 가격을 인상하기로 했습니다.",
    "b.md": "개발자 채용이 3월에 시작됩니다.",
    "c.md": "来月から値上げを行うことになりました。",
    "e.md": "돈이 부족합니다.",
    "f.md": "昼はうどんです。",
    "d.md": "オフィスは渋谷に移転します。",
  });
  expect(textsOf(await question(text))).toEqual([answer]);
});

test("a question on which nothing bears gets no excerpt, and says which words are missing", async () => {
  const { question } = await startStudio();
  const { excerpts, caveats } = await question("What did they say about the zeppelin?");
  expect(excerpts).toEqual([]);
  expect(caveats).toMatchObject([{ code: "UNMATCHED_WORD", message: expect.stringContaining('"zeppelin"') }]);
});

test("a repeat of an earlier excerpt is left out", async () => {
  const same = "The kiln is booked on Fridays.";
  const { question } = await startStudio({ "a.md": same, "b.md": same, "c.md": "The kiln is old." });
  expect(textsOf(await question("When is the kiln booked?")).filter((text) => text === same)).toEqual([same]);
});

test("a passage that is too long is cut around its match", async () => {
  const filler = "Nothing of note was said here. ".repeat(40);
  const { question } = await startStudio({ "a.md": `${filler}The kiln cracked. ${filler}` });
  const [text] = textsOf(await question("What happened to the kiln?", "maxChars: 200"));
  expect(text).toMatch(/^….*The kiln cracked.*…$/);
  expect(text.length).toBeLessThanOrEqual(200);
});

test.each([
  ['speaker: "Bo Park"', ["We agreed", "too dark"]],
  ['since: "2026-06-01"', ["too dark"]],
  ['until: "2026-06-01" about: ["Ann Lee"]', ["raised the price"]],
])("%s is a filter", async (args, expected) => {
  const { question } = await startStudio();
  const lines = textsOf(await question("What about cobalt?", args)).flatMap((text) => text.split("\n"));
  expect(
    lines
      .filter((line) => line.includes("cobalt"))
      .map((line) => expected.find((part) => line.includes(part)))
      .sort(),
  ).toEqual(expected);
});

test.each([
  ['question: " "', "BAD_USER_INPUT"],
  [`question: "${"a".repeat(1001)}"`, "BAD_USER_INPUT"],
  ['question: "kiln" maxChars: 199', "BAD_USER_INPUT"],
  ['question: "kiln" since: "2026-07-01" until: "2026-01-01"', "BAD_USER_INPUT"],
  ['question: "kiln" noteId: "404"', "NOT_FOUND"],
])("a bad argument is refused (%#)", async (args, code) => {
  const { ask } = await startStudio();
  expect(codes(await ask(`{ workspace { ask(${args}) { isByMeaning } } }`))).toEqual([`${code} at workspace.ask`]);
});

test("any text is a question, and the excerpts keep to maxChars", async () => {
  const { question } = await startStudio();
  const piece = fc.oneof(
    fc.string({ unit: "grapheme", maxLength: 4 }),
    fc.constantFrom(..."kiln cobalt Ann \" * NEAR( {text}: OR - ' C++ 가 2026-13 May".split(" ")),
  );
  await fc.assert(
    fc.asyncProperty(
      fc.array(piece, { minLength: 1, maxLength: 6 }),
      fc.integer({ min: 200, max: 500 }),
      async (pieces, maxChars) => {
        const texts = textsOf(await question(`${pieces.join(" ")}?`, `maxChars: ${maxChars}`));
        expect(texts.join("").length).toBeLessThanOrEqual(maxChars);
      },
    ),
    { seed: 23, numRuns: 60 },
  );
});

test("with whole notes off, no excerpt or caveat rests on hidden text", async () => {
  const files = { ...STUDIO, "Cobalt.md": "", "Broken.md": Uint8Array.of(0xff, 0xc0, 0x41) };
  const { question } = await startStudio(files, { wholeNotes: false });
  const [hidden, absent] = [await question("Is it okapi?"), await question("Is it zebra?")];
  expect(JSON.stringify(hidden)).toBe(JSON.stringify(absent).replace("zebra", "okapi"));
  expect(codesOf(hidden)).toEqual(["UNMATCHED_WORD", "NOT_WHOLE_NOTES"]);
  expect(textsOf(await question("Who left the cobalt jar open?"))[0]).toBe("Somebody left the cobalt jar open.");
});

test.each([
  ["C++", "We write it in C++ now.", "Plan C failed."],
  ["C#", "The tool is in C# too.", "Plan C failed."],
  ['"!!"', "It cracked!!", "It held."],
  ["Lodz", "We met in Łódź.", "We met."],
  ["Soren", "Søren came.", "Ann came."],
  ["Strasse", "It is in the Straße.", "It is here."],
  ["كتب", "كَتَبَ الولد", "قرأ"],
  ["שלום", "שָׁלוֹם לכם", "לכם"],
  ["ราคา", "เรื่องราคาสินค้า", "เรื่องสินค้า"],
])("a search for %s finds that text alone", async (text, found, other) => {
  const { get } = await startStudio({ "a.md": `${found}\n\n${other}` });
  expect(await get("passages(text: $text) { nodes { text } }", { text }, "($text: String)")).toEqual({
    nodes: [{ text: found }],
  });
});

test("a search puts what was said before a bare line of the agenda", async () => {
  const { nodes } = await (await startStudio()).get('passages(text: "kiln vents") { nodes { text } }');
  expect(nodes.map(({ text }) => text)).toEqual([expect.stringContaining("Why are we"), "Kiln vents"]);
});

test.each([
  ["What did Will say?", "Will Park: The van is late."],
  ["What did April say?", "April Chen: Bug 17 is fixed."],
  ["What about IT?", "Ask IT for a laptop."],
  ["2049", "It listens on port 2049."],
  ["who", "Nobody knows who."],
  ["Is bug 42 fixed in June?", "Bug 42 is fixed."],
  ["What does the giraffe cost?", "It takes ten thousand."],
  ["3월에 무엇을 결정했나요?", "가격을 올리기로 결정했습니다."],
  ["What was decided yesterday?", "We agreed on blue."],
  ["Summarize the last meeting", "We agreed on blue."],
])("%s cites %s", async (text, expected) => {
  const { question } = await startStudio({
    "2020-01-05.md": "Attendees: Will Park, April Chen\n\nWill Park: The van is late.\n\nApril Chen: Bug 17 is fixed.",
    [`${new Date().getUTCFullYear() - Number(new Date().getUTCMonth() < 2)}-03-01.md`]: "가격을 올리기로 결정했습니다.",
    [`${new Date(Date.now() + 1000).toISOString().slice(0, 10)} z.md`]: "We agreed on blue.",
    ...Object.fromEntries(
      ["Ask IT for a laptop.", "It listens on port 2049.", "Nobody knows who.", "Bug 42 is fixed."].map((line, n) => [
        `n${n}.md`,
        line,
      ]),
    ),
    "Giraffe.md": "# Roadmap\n\nIt takes ten thousand.",
  });
  expect((await question(text)).excerpts[0]?.best.text).toBe(expected);
});

test("the same words under two headings are no repeat", async () => {
  const { question } = await startStudio({ "a.md": "## Alpha\n\nIt is approved.\n\n## Beta\n\nIt is approved." });
  expect(textsOf(await question("Are alpha and beta approved?"))).toEqual(["It is approved.", "It is approved."]);
});
