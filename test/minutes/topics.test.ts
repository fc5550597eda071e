import { expect, test } from "vitest";
import { linksOf, note } from "../notes/vault.ts";
import { minutesOf, series, text } from "./minutes.ts";

const topicsOf = async (texts: string[], options = {}) => (await minutesOf(series(texts), options)).topics();
const thrice = (write: (n: number) => string) => [1, 2, 3].map(write);
const KILN = [
  text("## 7.ii Kiln vents, update for stage 2 (10 min, Ann)", "A kiln vent is a pipe for the fumes.", "It leaks."),
  text("## kiln-vent", "Two kiln vents came."),
  text("## Kiln vents", "The Kiln Vents work now."),
];

test("what three agendas hold and prose uses is a topic, whatever surrounds it and however it is spelled", async () => {
  const { get, topics, texts } = await minutesOf(series(KILN));
  expect(Object.keys(await topics())).toEqual(["Kiln vents"]);
  const fields = "guid pageType extractionStatus description mentionCount";
  const { page } = await get(`page(name: "Kiln vents") { ${fields} }`);
  expect(page).toMatchObject({
    ...{ pageType: "CONCEPT", extractionStatus: "INFERRED", mentionCount: 6 },
    description: "A kiln vent is a pipe for the fumes.",
  });
  expect(await texts('about: ["Kiln vents"]')).toContain("It leaks.");

  const other = await minutesOf(
    series(
      thrice((n) => text("## Kiln vents", `${n} kiln vents came.`)),
      "Board",
    ),
  );
  expect((await other.get('page(name: "Kiln vents") { guid description }')).page).toEqual({
    guid: page.guid,
    description: null,
  });
});

test.each([
  [
    "an agenda's items",
    thrice((n) => text("## Agenda", "- Glaze recipe", "## Notes", `Glaze recipe ${n} ran.`)),
    { "Glaze recipe": [] },
  ],
  [
    "an item that is carried over word for word",
    [...thrice(() => text("## Glaze recipe", "The glaze recipe must wait.")), ...Array(4).fill("We met.")],
    { "Glaze recipe": [] },
  ],
  ["an identifier", thrice((n) => `We read part ${n} of RFC 9110.`), { "RFC 9110": [] }],
  [
    "initials",
    [text("## Kiln Vent System (KVS)", "KVS is late."), ...[1, 2].map((n) => text("## KVS", `KVS ran ${n} days.`))],
    { "Kiln Vent System": ["KVS"] },
  ],
  [
    "a name beside an identifier",
    thrice((n) => text("## KP-12: Glaze recipe", `KP-12 ran ${n} days.`)),
    { "KP-12": ["Glaze recipe"] },
  ],
  [
    "Korean",
    thrice((n) => text(`## ${n}. 새벽 배송 관련 논의 (10분)`, `새벽 배송은 ${n}건 늘었다.`)),
    { "새벽 배송": [] },
  ],
  [
    "Korean with particles",
    ["새벽 배송의 현황", "새벽 배송에 대한 논의", "새벽 배송"].map((heading, n) =>
      text(`## ${heading}`, `새벽배송은 ${n}건 늘었다.`),
    ),
    { "새벽 배송": [] },
  ],
  [
    "Japanese",
    thrice((n) => text(`## ${n}. 配送ルートについて（10分）`, `配送ルートを${n}本増やした。`)),
    { 配送ルート: [] },
  ],
  ["a word of one syllable", thrice((n) => text("## 앱 출시", `앱 출시는 ${n}주 남았다.`)), { "앱 출시": [] }],
])("a topic comes from %s", async (_, texts, expected) => {
  expect(await topicsOf(texts)).toEqual(expected);
});

test.each([
  ["is in two meetings", KILN.slice(1)],
  ["prose never uses", thrice((n) => text("## Kiln vents", `It ran ${n} days.`))],
  [
    "organises a meeting",
    thrice((n) => text("## Open questions", `${n} open questions.`, "## Next steps", "No next steps.")),
  ],
  [
    "organises a Korean or Japanese one",
    thrice((n) => text("## 기타 사항", `기타 사항 ${n}건.`, "## 連絡事項", `連絡事項は${n}件。`)),
  ],
  [
    "many templates have",
    thrice((n) => text("## Parking lot", `${n} in the parking lot.`, "## 향후 계획", "향후 계획은 없다.")),
  ],
  ["is a date", thrice((n) => text("## Monday", `On Monday it ran ${n} times.`, "## Q3 2026", "Q3 2026 is near."))],
  ["is a person", thrice((n) => text("Present: Ann Lee", "## Ann Lee", `Ann Lee made ${n}.`, "## Ann", "Ann left."))],
  [
    "is a Korean or Japanese person",
    thrice((n) =>
      text("참석자: 한서윤, 佐藤 花子", "## 서윤", `서윤 님이 ${n}개 만들었다.`, "## 佐藤さん", "佐藤さんは帰った。"),
    ),
  ],
  ["is a template's", Array(8).fill(text("## Safety moment", "Share a safety moment with the room."))],
  ["is an amount", thrice(() => "It costs USD 120 or KRW 5000.")],
])("what %s is no topic", async (_, texts) => {
  expect(await topicsOf(texts)).toEqual({});
});

test("the files of one meeting count once", async () => {
  const files = ["md", "txt", "html"].map((ending, n) => [
    `2026-03-05 Sync.${ending}`,
    `We read part ${n} of RFC 9110.`,
  ]);
  expect(await (await minutesOf(Object.fromEntries(files))).topics()).toEqual({});
});

test("a second copy of a meeting's minutes makes no link between its topics", async () => {
  const item = (topic, n) => text(`## ${topic}`, `${topic} took ${n} days.`);
  const both = text(item("Kiln vents", 9), item("Glaze recipe", 9));
  const others = ["Kiln vents", "Glaze recipe"].flatMap((topic) => [1, 2].map((n) => item(topic, n)));
  const files = series([both, ...others, ...Array(15).fill("We met.")]);
  const { pages, topics } = await minutesOf({ ...files, "2026-03-01 Sync.transcript.md": both });
  expect(Object.keys(await topics()).sort()).toEqual(["Glaze recipe", "Kiln vents"]);
  expect(linksOf(await pages())).toEqual([]);
});

test.each(["md", "transcript.md"])("prose that uses a topic counts in a meeting's .%s file too", async (ending) => {
  const files = [1, 2, 3].flatMap((n) =>
    ["md", "transcript.md"].map((own) => [
      `2026-03-0${n} Sync.${own}`,
      text("## Kiln vents", own === ending ? `The kiln vents took ${n} days.` : "Nothing new."),
    ]),
  );
  expect(await (await minutesOf(Object.fromEntries(files))).topics()).toEqual({ "Kiln vents": [] });
});

test("what two files of a meeting both quote was said once", async () => {
  const people = ["Flo Kim", "Ann Lee", "Bo Park", "Cy Diaz", "Di Moss", "Ed Fox"];
  const minutes = people.map((name, n) =>
    text(`Present: ${name}`, "## Kiln vents", `${name}: I think that the kiln vents took ${"long ".repeat(n)}days.`),
  );
  const { pages } = await minutesOf({ ...series(minutes), "2026-03-01 Sync.transcript.md": minutes[0] });
  expect(linksOf(await pages())).toEqual(people.slice(1).map((name) => `${name} -spoke_on-> Kiln vents`));
});

test.each([
  ["name", { "Kiln vent.md": "" }, "Kiln vent"],
  ["alias", { "Flues.md": note("aliases: [kiln vents]") }, "Flues"],
])("a written page of that %s takes its place, and its mentions", async (_, files, name) => {
  const { topics, days } = await minutesOf({ ...series(KILN), ...files });
  expect(await topics()).toEqual({});
  expect(await days(`about: ["${name}"]`)).toHaveLength(3);
});

test.each([{ topics: false }, { wholeNotes: false }])("there are none with %o", async (options) => {
  expect(await topicsOf(KILN, options)).toEqual({});
});

test("a topic is linked to those that come up with it, and to those who said most under it", async () => {
  const item = (topic, speaker, n) => text(`## ${topic}`, `${speaker}: ${topic} took ${"a long ".repeat(n)}time.`);
  const present = "Present: Ann Lee, Bo Park";
  const { pages, get } = await minutesOf(
    series([
      ...thrice((n) => text(present, item("Kiln vents", "Ann", n), item("Glaze recipe", "Ann", n))),
      ...[1, 2, 3, 4].map((n) => text(present, item("Shop rent", "Bo", n))),
    ]),
  );
  expect(linksOf(await pages())).toEqual([
    "Ann Lee -met_with- Bo Park",
    "Ann Lee -spoke_on-> Glaze recipe",
    "Ann Lee -spoke_on-> Kiln vents",
    "Bo Park -spoke_on-> Shop rent",
    "Glaze recipe -discussed_with- Kiln vents",
  ]);
  const { clusters, trending } = await get("clusters { name } trending { page { name } }");
  expect(trending[0].page.name).toBe("Shop rent");
  for (const { name } of clusters) expect(name).toMatch(/^(?:Kiln|Glaze|Shop)/);
});
