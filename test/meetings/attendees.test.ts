import { describe, expect, test } from "vitest";
import { attendeesOf, read } from "./read.ts";

const BOTH = ["Ann Lee", "Bo Park"];
const ALL = [...BOTH, "Cy Diaz"];

describe("an item in a list of attendees", () => {
  test.each([
    ["Ann Lee @annlee (chair)", "Ann Lee"],
    ["[Ann Lee](https://example.com/ann)", "Ann Lee"],
    ["[[Ann Lee|Annie]]", "Ann Lee"],
    ["Ann Lee <ann@example.com>", "Ann Lee"],
    ["Ann Lee | Acme", "Ann Lee"],
    ["Ann Lee - joined at 16:23", "Ann Lee"],
    ["Ann Lee, Acme", "Ann Lee"],
    ["Ann Lee, Acme, Platform", "Ann Lee"],
    ["Ann Lee, Product Manager, Acme Corp", "Ann Lee"],
    ["Ann Lee, Product Manager, Big Iron, New York", "Ann Lee"],
    ["Ann Lee / Big Iron", "Ann Lee"],
    ["Ann, Acme", "Ann"],
    ["[ ] Ann Lee", "Ann Lee"],
    ["Ann Lee ~~(chair)~~", "Ann Lee"],
    ["森川千景 部長", "森川千景"],
    ["~~Ann Lee~~", undefined],
    ["~~[[Ann Lee]]~~", undefined],
    ["Ann Lee (could not attend)", undefined],
    ["Ann Lee (absent: ill)", undefined],
    ["Ann Lee - apologies: ill", undefined],
    ["Product Manager", undefined],
    ["Ann Lee: chair", "Ann Lee"],
    ["Acme: Ann Lee", "Ann Lee"],
    ["Acme\n  - Ann Lee", "Ann Lee"],
    ["Ann Lee\n  - joined late", "Ann Lee"],
    ["[x] **Dr. Ann Lee**", "Ann Lee"],
    ["Anouk van der Meer", "Anouk van der Meer"],
    ["Анна Ли", "Анна Ли"],
    ["annlee", "annlee"],
    ["한서윤 님 (진행)", "한서윤"],
    ["森川 千景さん", "森川 千景"],
    ["TBD", undefined],
    ["none", undefined],
    ["Add your name here", undefined],
    ["Ann Lee (absent)", undefined],
    ["Apologies from Ann Lee", undefined],
    ["The call started late.", undefined],
    ["Design Team", undefined],
    ["AL", undefined],
    ["https://example.com/sign-up", undefined],
  ])("%j gives %s", (item, name) => {
    expect(attendeesOf(`## Present\n- Bo Park\n- ${item}\n- Cy Diaz`)).toEqual(
      ["Bo Park", name ?? [], "Cy Diaz"].flat(),
    );
  });
});

describe("attendees", () => {
  test.each([
    ["Attendees: Ann Lee, Bo Park and Cy Diaz", ALL],
    ["**Present:** Ann Lee (chair, notes); Bo Park", BOTH],
    ["- Participants: Ann Lee, Bo Park\n- Cy Diaz", BOTH],
    ["Attendees: Ann Lee,\nBo Park, Cy Diaz", ALL],
    ["### Attendees: Ann Lee, Bo Park", BOTH],
    ["참석자: 한서윤, 문가람", ["한서윤", "문가람"]],
    ["出席者：森川千景、柚木蓮", ["森川千景", "柚木蓮"]],
    ["## 参加者\n- 森川千景", ["森川千景"]],
    ["##\u00a0Present\r\n-\u00a0Ann\u00a0Lee\r\n-\u00a0Bo Park\r\n", BOTH],
    ["Attendees:\nAnn Lee\nBo Park\n---", BOTH],
    ["## Attendance (2)\nAnn Lee\nBo Park", BOTH],
    ["## Attendees\nAnn Lee\n\nBo Park", BOTH],
    ["## Attendees\nAnn Lee, Bo Park", BOTH],
    ["## Attendees\nThese people came:\n\n- Ann Lee\n- Bo Park", BOTH],
    ["## Attendees\n- ann\n- bo", ["ann", "bo"]],
    ["**Remote attendees**\n\n1. Ann Lee\n2. Bo Park", BOTH],
    ["- Attendees\n  - Ann Lee\n  - Bo Park\n- Cy Diaz", BOTH],
    ["## Attendees\n### In person\n- Ann Lee\n### Remote\n- Bo Park\n### Absent\n- Cy Diaz", BOTH],
    ["## Attendees\n### Acme\n- Ann Lee\n- Bo Park\n### Design Team\n- Cy Diaz\n### Agenda\n- Price Lists", ALL],
    ["## Attendees\n- Ann Lee, Product Manager", ["Ann Lee"]],
    ["Attendees: Ann Lee, PhD, Bo Park, Jr., Cy Diaz", ALL],
    ["Attendees: Ann Lee / Bo Park / Cy Diaz", ALL],
    ["## Attendees\nAnn Lee / Bo Park / Cy Diaz", ALL],
    ["Attendees: Ann Lee / Acme", ["Ann Lee"]],
    ["Attendees: Ann, Bo", ["Ann", "Bo"]],
    ["참석자: 한서윤 팀장, 문가람 대리, 오하늘 PM", ["한서윤", "문가람", "오하늘"]],
    ["참석자: 한서윤, 문가람 / 불참: 오하늘, 서도윤", ["한서윤", "문가람"]],
    ["| Attendees | Ann Lee, Bo Park |\n| - | - |\n| Absent | Cy Diaz |", BOTH],
    ["| | |\n| - | - |\n| Room | Big Hall |\n| Attendees | Ann Lee, Bo Park |", BOTH],
    ["## Attendees\n| Attendee | Job Title |\n| - | - |\n| Ann Lee | Chair |", ["Ann Lee"]],
    ["## Attendees\n\n    Ann Lee\n    Bo Park", BOTH],
    ["## Attendees\nAnn Lee\nSeth?\nBo Park", BOTH],
    ["## Attendees\nAnn Lee\n\nSeth?\n\nBo Park", BOTH],
    ["## Attendees\n* Ann Lee\n\n*Bo Park\n\n* Cy Diaz", ALL],
    ["## Attendees\n* Ann Lee\n* Bo park\n* Cy diaz\n* stokes", ["Ann Lee", "Bo park", "Cy diaz", "stokes"]],
    ["## Attendees\n- Lee, Ann\n- Park, Bo\n- Diaz, Cy\n- Fox, Di", [...ALL, "Di Fox"]],
    ["Ann Lee (AL), Bo Park (BP), Cy Diaz (CD)", ALL],
    ["Attendees: Ann Lee (AL), Bo Park (BP),\nCy Diaz (CD)", ALL],
    ["## Attendees\n| Role | Name |\n| - | - |\n| Chair | Ann Lee |\n| | Bo Park |", BOTH],
    ["Attendees:\n```\n| Name |\n| - |\n| Ann Lee |\n| Bo Park |\n```", BOTH],
    ["## Attendance\n| Name | Present |\n| - | - |\n| Ann Lee | yes |\n| Cy Diaz | no |", ["Ann Lee"]],
    ["---\nattendees: Ann Lee and Bo Park\n---", BOTH],
    ["---\npresent: [Ann Lee @ann (chair), TBD, Bo Park | Acme]\n---", BOTH],
    ['---\nattendees: ["[[mailto:cy@example.com]]", "[[mailto:ann@example.com|Ann Lee]]"]\n---', ["Ann Lee"]],
  ])("are read from %j", (text, names) => {
    expect(attendeesOf(text)).toEqual(names);
  });

  test.each([
    "Attendees: Ann Lee, Bo Park\nAbsent: Cy Diaz",
    "Attendees: Ann Lee, Bo Park. Apologies: Cy Diaz, Di Fox, Ed Gray",
    "Present: Ann Lee, Bo Park; Absent: Cy Diaz,\nDi Fox, Ed Gray",
    "## Present\nAnn Lee, Bo Park. Apologies from Cy Diaz, Di Fox",
    "Attendees: Ann Lee, Bo Park, ~~Cy Diaz~~",
    "## Present\n- [x] Ann Lee\n- [x] Bo Park\n- [ ] Cy Diaz",
    "## Present\n- Ann Lee\n- Bo Park\n### Pricing\n- Price Lists",
    "## Present\n- Ann Lee\n- Bo Park\n\n*Price Lists*",
    "Attendees: Ann Lee, Bo Park\n\nCy Diaz",
    "## Present\n- Ann Lee\n- Bo Park\n\nRegrets:\n- Cy Diaz",
    "## Present\n- Ann Lee\n- Bo Park\n## Topics\n- Price Lists",
    "## Present\n- Ann Lee\n- Bo Park\n\n**Price Lists**",
    "## Present\n- Ann Lee\n- Bo Park\n\n1. Price Lists",
    "## Present\nAnn Lee\nBo Park\n\n- Price Lists",
    "## Present\nAnn Lee\nBo Park\n\nCy Diaz: Hello\n\nPrice Lists",
    "## Present\nAnn Lee\nBo Park\n\nWe began on time.\n\nPrice Lists",
  ])("end where the names do in %j", (text) => {
    expect(attendeesOf(text)).toEqual(BOTH);
  });

  test.each([
    "Attendees: TBD",
    "## Attendees\n- Lee, Ann\n- Park, Bo",
    "Attendees: Lee, Ann; Park, Bo",
    "## Attendees\n- Ann, Acme\n- Bo, Acme\n- Cy, Initech\n- Di, Initech",
    "## Past\n- Monoliths\n## Present\n- Google Cloud\n## Future\n- Serverless",
    "| Participant | Home Town |\n| - | - |",
    "These files must be present:\n\n    Read Me",
    "Attendees: everyone who works on billing, and some guests",
    "참석자: 없음",
    "## Attendees\nNobody took a list this time.",
    "## Not present\n- Ann Lee",
    "## Questions from participants\n- Price Lists",
    "## Present\n- Builds are slow\n- Few tests\n- We ship by hand",
    "1. Introduction of attendees\n2. Price Lists",
    "Ann Lee (AL), Bo Park (BP)",
    "Ann Lee (CEO), Bo Park (CTO), Di Fox (CFO)",
    "We thank Ann Lee (AL), Bo Park (BP), Cy Diaz (CD), and all who helped.",
    "## Apologies\nAnn Lee (AL), Bo Park (BP), Cy Diaz (CD)",
    "## Servers\n| Name | Company |\n| - | - |\n| Big Iron | Acme |",
    "```\nAttendees: Ann Lee\n```",
    "---\npresent: true\n---",
  ])("are not in %j", (text) => {
    expect(attendeesOf(text)).toEqual([]);
  });

  test("are a property, cut from the other lines of their paragraph", () => {
    const { paragraphs } = read("Room 4\nAttendees: Ann Lee, [[Bo Park]]\nWe talked about [[Pricing]].");
    expect(paragraphs.map(({ kind, line, text, references }) => [kind, line, text, references.length])).toEqual([
      ["TEXT", 1, "Room 4", 0],
      ["PROPERTY", 2, "Attendees: Ann Lee, Bo Park", 3],
      ["TEXT", 3, "We talked about Pricing.", 1],
    ]);
  });

  test("who did not come leave no task behind", () => {
    const { paragraphs } = read("## Present\n- [x] Ann Lee\n- [ ] Bo Park");
    expect(paragraphs.map(({ kind }) => kind)).toEqual(["HEADING", "PROPERTY", "PROPERTY"]);
  });

  test("in a table work for the organization in their row", () => {
    const rows = ["Ann Lee | Acme", "Bo Park | Invited Expert", "Cy Diaz | -"];
    const { paragraphs } = read(`## Attendees\nName | Affiliation\n-|-\n${rows.join("\n")}`);
    const organizations = paragraphs.flatMap(({ references }) => references).filter(({ employee }) => employee);
    expect(organizations).toMatchObject([{ target: "Acme", employee: "Ann Lee" }]);
  });
});
