import { expect, test } from "vitest";
import { minutesOf, series, text } from "./minutes.ts";

const lists = (...names: string[]) => series(names.map((list) => `Attendees: ${list}`));
const peopleOf = async (files) => (await minutesOf(files)).people();

test.each([
  ["a handle that a list pairs with the name", ["Ann Lee @alee", "alee, Bo Park"], { "Ann Lee": ["alee"] }],
  ["a middle initial", ["Ann Lee", "Ann B. Lee"], { "Ann B. Lee": ["Ann Lee"] }],
  ["a first name and an initial", ["Ann Lee", "Ann L, Bo Park"], { "Ann Lee": ["Ann L"] }],
  ["a first name", ["Ann Lee", "Ann, Bo Park"], { "Ann Lee": ["Ann"] }],
  ["a Korean given name", ["한서윤", "서윤, Bo Park"], { 한서윤: ["서윤"] }],
  ["a Japanese surname", ["佐藤 花子", "佐藤, Bo Park"], { "佐藤 花子": ["佐藤"] }],
])("spellings are joined by %s, and each one's guid still finds the page", async (_, names, expected) => {
  const { people, get } = await minutesOf(lists(...names));
  const { "Bo Park": __, ...others } = await people();
  expect(others).toEqual(expected);
  const [[name, [alias]]] = Object.entries(expected);
  const alone = await minutesOf(lists(`${alias}, Bo Park`));
  const { guid } = (await alone.get(`page(name: "${alias}") { guid }`)).page;
  expect(await get(`a: page(guid: "${guid}") { name } b: page(name: "${alias}") { name }`)).toEqual({
    a: { name },
    b: { name },
  });
});

test.each([
  ["they were at one meeting", lists("Ann Lee, Ann B. Lee"), 2],
  ["a first name stands beside the full one", lists("Ann Lee, Ann", "Ann Lee"), 2],
  ["two full names fit", lists("Ann Lee", "Ann Moss", "Ann"), 3],
  ["their middle initials differ", lists("Ann B. Lee", "Ann C. Lee", "Ann Lee"), 3],
  ["only their initials are alike", lists("Ann Lee (AL)", "Abe Low (AL)"), 2],
  ["the series is another", { ...lists("Ann Lee"), ...series(["Attendees: Ann"], "Board") }, 2],
  [
    "both speak in one transcript",
    { "Call.txt": text("Ann Lee 0:01\nHi.", "Ann B. Lee 0:02\nHello.", "Ann Lee 0:03\nSo.") },
    2,
  ],
  ["two short forms were at one meeting", lists("Ann Lee", "Ann, Ann L"), 3],
])("spellings are not joined where %s", async (_, files, count) => {
  expect(Object.keys(await peopleOf(files))).toHaveLength(count);
});

test("initials that any list pairs with a name are that speaker's in every note", async () => {
  const { texts } = await minutesOf(series(["Attendees: Ann Lee (AL)", text("AL: It is hot.", "BP: It is not.")]));
  expect(await texts('speaker: "Ann Lee"')).toEqual(["AL: It is hot."]);
});

test("organizations that differ only by their legal form are one", async () => {
  const table = (...rows) => ["| Name | Company |", "| --- | --- |", ...rows].join("\n");
  const { nodes } = await minutesOf(
    series([
      text("## Attendees", table("| Ann Lee | Kilnco |", "| Bo Park | Barro S.L. |", "| Di Fox | Kilnco Labs |")),
      text("## Attendees", table("| Cy Diaz | Kilnco, Inc. |", "| Bo Park | Barro |")),
    ]),
  );
  const names = (await nodes("pages", 'subtype: "ORGANIZATION"', "name")).map(({ name }) => name);
  expect(names.sort()).toEqual(["Barro S.L.", "Kilnco Labs", "Kilnco, Inc."]);
});

test("people who are only likely one keep two pages, and a filter on either says so", async () => {
  const { nodes, get } = await minutesOf(
    series([
      text("Attendees: Dan Pike, Tamsin, Mia Holt", "Dan Pike: It is hot.", "- [ ] Dan Pike to order clay"),
      text("Attendees: Daniel Pike, tamsinroe, Eve Pike", "Daniel Pike: It is cold."),
      "Attendees: Mia Holt, Mira Holt",
    ]),
  );
  const pairs = (await nodes("pages", 'subtype: "PERSON"', "name maybeSameAs { name }")).flatMap((page) =>
    page.maybeSameAs.map(({ name }) => `${page.name}: ${name}`),
  );
  expect(pairs.sort()).toEqual([
    "Dan Pike: Daniel Pike",
    "Daniel Pike: Dan Pike",
    "Tamsin: tamsinroe",
    "tamsinroe: Tamsin",
  ]);
  for (const list of ["passages(speaker", "passages(owner", "meetings(participant", "notes(participant"]) {
    const { found } = await get(`found: ${list}: "Daniel Pike") { caveats { code count message } }`);
    expect(found.caveats, list).toEqual([
      { code: "UNATTRIBUTED", count: 1, message: expect.stringContaining('"Dan Pike"') },
    ]);
  }
});

test("a one-word label that opens turns in several notes is a speaker, who took part", async () => {
  const talk = (n) =>
    text(
      `Tamsin: I tried batch ${n} today.`,
      `Slides: I put them in folder ${n}.`,
      "Everyone: Can we stop now?",
      "QZ: I have my doubts.",
      `Kiln: It was fired ${n} times. The kiln is fine.`,
      `가람: 제가 ${n}번 해 봤습니다.`,
      `田中：私が${n}回試しました。`,
    );
  const { people, nodes } = await minutesOf(
    series([talk(1), talk(2), text("Attendees: Bo Park", talk(3), "Once: I was here.")]),
  );
  expect(Object.keys(await people()).sort()).toEqual(["Bo Park", "Tamsin", "田中", "가람"]);
  const [last] = await nodes("meetings", 'participant: "Tamsin"', "participants { name }");
  expect(last.participants.map(({ name }) => name)).toEqual(["Bo Park", "Tamsin", "가람", "田中"]);
});

test("a Korean or Japanese word that labels sentences is no speaker", async () => {
  const report = (n) =>
    text(`매출: 지난달보다 ${n}배 늘었습니다.`, `売上：先月より${n}割増えました。`, `Budget: It grew by ${n} percent.`);
  expect(await peopleOf(series([1, 2, 3].map(report)))).toEqual({});
});

test("what stands around a name on a list is no part of it", async () => {
  const people = await peopleOf(
    series([
      "## Attendees\n\n- Chair Mira Holt\n- Tomas Reyes ✅\n- Uma Vance ❌",
      "참석자: 문가람 대리 외 2명",
      "出席者：田中部長 他2名",
      "Present: Bo Park\n\nOthers: quillo",
    ]),
  );
  expect(Object.keys(people).sort()).toEqual(["Bo Park", "Mira Holt", "Tomas Reyes", "quillo", "田中", "문가람"]);
});

test.each([
  ["once", 1, []],
  ["twice", 2, ["Ann"]],
])("in a long series, a full name that came %s has the aliases that the evidence bears", async (_, times, aliases) => {
  const names = [...Array(times).fill("Ann Lee, Bo Park"), ...Array(22).fill("Ann, Bo Park")];
  expect((await peopleOf(lists(...names)))["Ann Lee"]).toEqual(aliases);
});
