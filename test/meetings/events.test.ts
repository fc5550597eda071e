import { describe, expect, test } from "vitest";
import { dayOf, read } from "./read.ts";

const DATED = "Date: 5 March 2026\n";
const ATTENDED = "Attendees: Ann Lee, Bo Park\n";

describe("a file", () => {
  test.each([
    ["Kickoff.md", DATED + ATTENDED],
    ["Kickoff.md", "---\ndate: 2026-03-05\nattendees: [Ann]\n---\n"],
    ["Kickoff.md", `---\ncreated: 2026-03-05\n---\n${DATED}${ATTENDED}`],
    ["Kickoff.md", `## 2026-03-05 kickoff\n${ATTENDED}`],
    ["Kickoff.md", `# Apollo\n### ${DATED}${ATTENDED}`],
    ["Team meetings/Apollo.md", `# Apollo\n## 2026-03-05 kickoff\n${ATTENDED}`],
    ["Team meetings/Call 24.md", "### Meeting Date/Time: Friday 8/11/17"],
    ["Kickoff.md", `When: Thursday, March 5 at 14:00\n${ATTENDED}`],
    ["Kickoff.md", `Date: 03/05/2026\n${ATTENDED}`],
    ["Storage.md", "# Storage session\n\n**Facilitator:** Bo Park\n\n**Note Taker:** Ann Lee"],
    ["Storage.md", "Chair: Bo Park\nScribe: @annlee"],
    ["저장소.md", "서기: 한서윤"],
    ["Offsite/12-Jun_budget.md", ""],
    ["Offsite/Jun05_budget.md", ""],
    ["Ann 2026-03-09.md", ""],
    ["summary-2026-06-04.markdown", ""],
    ["Kickoff.md", "---\ntags: [work, Meetings]\n---\n"],
    ["Kickoff.md", '---\ncategories: ["[[Meetings]]"]\n---\n'],
    ["Kickoff.md", "---\ntype: 회의록\n---\n"],
    ["Kickoff.md", "---\ngranola_id: abc\n---\n"],
    ["Team meetings/Kickoff.md", DATED],
    ["BoardMinutes/Kickoff.md", ATTENDED],
    ["standups/Monday.md", "When: Feb 12, 14:00"],
    ["1-1s/Ann/First.md", DATED],
    ["주간회의/킥오프.md", "일시: 2026년 3월 5일"],
    ["議事録/初回.md", "日時：2026年3月5日"],
    ["Meetings 0123456789abcdef0123456789abcdef/Kickoff.md", DATED],
    ["meetings/Kickoff.md", ""],
    ["meetings/2026-03-05/README.md", ""],
    ["call.vtt", "WEBVTT"],
    ["call.SRT", ""],
  ])("%s with %j is an event", (path, text) => {
    expect(read(text, path).isEvent).toBe(true);
  });

  test.each([
    ["Kickoff.md", DATED],
    ["Kickoff.md", ATTENDED],
    ["Apollo.md", `# Apollo\n## 2026-03-05 kickoff\n${ATTENDED}`],
    ["Apollo.md", `A project.\n## Kickoff on 2026-03-05\n${ATTENDED}`],
    ["Falcon.md", "---\ncreated: 2026-01-01\n---\n## Participants\n- Acme\n- Initech"],
    ["Kickoff.md", `${DATED}Attendees: TBD`],
    ["Atlas.md", "---\ntype: project\ncreated: 2026-03-05\nparticipants: [Ann]\n---\n"],
    ["Kickoff.md", "When: March 5"],
    ["Choir.md", `When: Thursdays at 14:00\n${ATTENDED}`],
    ["Apollo.md", `# Apollo\n## March 5 kickoff\n${ATTENDED}`],
    ["Atlas.md", `---\ntype: project\n---\nDate: March 5\n${ATTENDED}`],
    ["Template.md", "Note taker: TBD"],
    ["Template.md", "Scribe: {{name}}\nMinutes by:"],
    ["Roles.md", `${"A rule.\n\n".repeat(5)}Scribe: writes the minutes`],
    ["Codex.md", "---\ntype: entity\n---\nScribe: Ann Lee"],
    ["12 June protests.md", ""],
    ["June_12_protests.md", ""],
    ["12-june-protests.md", ""],
    ["Plan 2026-03.md", ""],
    ["Plan 20260305abcdef0123456789abcdef01.md", ""],
    ["Kickoff.md", "---\ntags: [meeting-rooms]\n---\nBook a #meeting room."],
    ["Team meetings/How we meet.md", "Be on time."],
    ["Team meetings/README.md", DATED],
    ["Team meetings/index.md", DATED],
    ["Team meetings/Team meetings.md", DATED],
    ["meetings/README.md", ""],
    ["Minutemen/Kickoff.md", DATED],
  ])("%s with %j is a page", (path, text) => {
    expect(read(text, path).isEvent).toBe(false);
  });

  test("is an event by the name of the served folder", () => {
    expect(read(DATED, "Kickoff.md", "Board minutes").isEvent).toBe(true);
    expect(read("Be on time.", "Rules.md", "meetings").isEvent).toBe(false);
  });
});

describe("an event's date", () => {
  test.each([
    ["a.md", "Date: 2026-03-05", "2026-03-05"],
    ["a.md", "# Sync\n\n- **Where**: here\n- **When**: Thursday, March 5th, 2026 at 3pm", "2026-03-05"],
    ["a.md", "# Sync\n### Meeting Date/Time: Thursday 2026/3/5 at 14:00 UTC", "2026-03-05"],
    ["a.md", "Room 4\nMeeting start: 5 March 2026", "2026-03-05"],
    ["a.md", "| Date | 2026-03-05 |\n| - | - |", "2026-03-05"],
    ["a.md", "**일시:** 2026. 3. 5.", "2026-03-05"],
    ["a.md", "■日時：2026年3月5日（木）", "2026-03-05"],
    ["a.md", "Dates: March 5-6, 2026", "2026-03-05"],
    ["a.md", "Dates: 5–6 March 2026", "2026-03-05"],
    ["a.md", "Date: Friday 3/20/26", "2026-03-20"],
    ["a.md", `## Contents\n${"- [Part](#part)\n".repeat(20)}\nDate: 2026-03-05`, "2026-03-05"],
    ["a.md", "# Plenary\n\nDay two, 21 January 2026", "2026-01-21"],
    ["2026-01/january-20.md", "", "2026-01-20"],
    ["2026/20-Jan_budget.md", "", "2026-01-20"],
    ["2023/WG-09-12.md", "", "2023-09-12"],
    ["2026/3월 5일.md", "", "2026-03-05"],
    ["2026/a.md", "When: March 5, 4pm", "2026-03-05"],
    ["2026-03-04.md", "Date: 2026-03-05", "2026-03-04"],
    ["2026/WG-03-04.md", "Date: 2026-03-05", "2026-03-05"],
    ["a.md", "---\ndate: 2026-03\n---\nDate: 2026-03-05", "2026-03-05"],
    ["a.md", `${"Words.\n\n".repeat(8)}Date: 2026-03-05`, null],
    ["a.md", "Due date: 2026-03-05", null],
    ["a.md", "Next meeting: 12 March 2026", null],
    ["a.md", "We ship on 12 March 2026.", null],
    ["a.md", "- [12 March 2026](b.md)", null],
    ["a.md", "a\nb\nc\nd\ne\nDay two, 21 January 2026", null],
    ["a.md", "Date: 3/5/26", null],
    ["a.md", "When: March 5", null],
    ["2026-03/summary.md", "", null],
    ["GMT20260305-140000_Recording.transcript.vtt", "WEBVTT", "2026-03-05"],
    ["a.md", "# Release 2026.1.5 planning\nDate: 2026-03-05", "2026-03-05"],
    ["a.md", "# 2026.3.5 회의", "2026-03-05"],
    ["2026/sprint-3-4.md", "", null],
    ["2026/sprint-10-11.md", "", null],
    ["a.md", "Date: Friday 3/6/26 at 14:00", "2026-03-06"],
    ["a.md", "Date: Wed, 03.06.2026", "2026-06-03"],
    ["a.md", "Date: Thursday 26/03/05", "2026-03-05"],
    ["a.md", "Date: Tuesday 3/3/26", "2026-03-03"],
    ["a.md", "Date: Monday 3/6/26", null],
    // 1 July and 7 January are both Wednesdays.
    ["a.md", "Date: Wednesday 1/7/2026", null],
    ["a.md", "Date: Frida 3/6/26", null],
    ["2026/WG-09.md", "", null],
    ["2026/1-1 Ann.md", "", null],
    ["2026/Release 1.2.md", "", null],
    ["2026/february-30.md", "", null],
    ["a.md", "---\ndate: March 2026\n---\n", null],
  ])("of meetings/%s with %j is %s", (path, text, day) => {
    expect(dayOf(read(text, `meetings/${path}`).statedDate)).toBe(day);
  });

  test("falls back to its month for mentions, without stating a day", () => {
    expect(dayOf(read("", "meetings/2026-03/summary.md").date)).toBe("2026-03-01");
  });

  test.each([
    ["2026/WG-03-05.md", 1],
    ["2026/march-5.md", 1],
    ["2025/WG-03-05.md", 0],
    ["2026/WG-03-06.md", 0],
    ["2026/Kickoff.md", 0],
  ])("is kept as written in meetings/%s, with %i warnings of its year", (path, count) => {
    const { statedDate, problems } = read("When: March 5, 2025", `meetings/${path}`);
    expect([dayOf(statedDate), problems.length]).toEqual(["2025-03-05", count]);
  });

  test("is not guessed from a line that has two readings", () => {
    const { statedDate, problems } = read("# Sync\nDate: 03/05/2026", "meetings/a.md");
    expect(statedDate).toBeUndefined();
    expect(problems).toMatchObject([{ kind: "date", line: 2 }]);
  });
});

describe("a heading", () => {
  test.each([
    ["## 2026-03-05", "2026-03-05"],
    ["## [[2026-03-05]]", "2026-03-05"],
    ["### March 5, 2026: sync", "2026-03-05"],
    ["## Thursday, 5 March 2026", "2026-03-05"],
    ["## Plans for 2026-03-05", null],
    ["## March 2026", null],
    ["## 03/05/2026", null],
  ])("%s dates what is under it: %s", (heading, day) => {
    const { paragraphs } = read(`# Log\n${heading}\n#### Part\n- a\n  - b\n## Later\nc`, "Log.md");
    expect(paragraphs.map(({ date }) => dayOf(date))).toEqual([null, day, day, day, day, null, null]);
  });

  test("that is the title does not outrank the note's own date", () => {
    const { paragraphs } = read("---\ndate: 2026-03-06\n---\n# 2026-03-05\nWords");
    expect(paragraphs.map(({ date }) => date)).toEqual([undefined, undefined, undefined]);
  });
});
