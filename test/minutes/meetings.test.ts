import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { folderOf, note, openVault, write } from "../notes/vault.ts";
import { tempFolder } from "../support/files.ts";
import { minutesOf, text } from "./minutes.ts";

const LOG = text(
  "# Depot",
  "## 2026-03-05",
  "Present: Ann Lee, Bo Park",
  "Decision: keep the vans.",
  "## 2026-04-09",
  "Present: Ann Lee, Cy Diaz",
  "We discussed the bus.",
);
const sections = (...pairs: string[][]) => text(...pairs.flatMap(([heading, body]) => [`## ${heading}`, body]));

test("a file holds a meeting for each dated section, and is then no page", async () => {
  const { get, nodes, days } = await minutesOf({ "misc/Depot.md": LOG, "2026-03-20 Sync.md": "Ann Lee came." });
  const fields = "title day participants { name } passages(kind: DECISION) { nodes { text } }";
  expect((await nodes("meetings", "", fields)).filter(({ day }) => day !== "2026-03-20")).toEqual([
    {
      ...{ title: "2026-04-09", day: "2026-04-09", passages: { nodes: [] } },
      participants: [{ name: "Ann Lee" }, { name: "Cy Diaz" }],
    },
    {
      ...{ title: "2026-03-05", day: "2026-03-05", passages: { nodes: [{ text: "Decision: keep the vans." }] } },
      participants: [{ name: "Ann Lee" }, { name: "Bo Park" }],
    },
  ]);
  expect(await days('participant: "Bo Park"')).toEqual(["2026-03-05"]);
  expect(await days('text: "bus"')).toEqual(["2026-04-09"]);
  expect(await nodes("notes", "", "path day page { name }")).toEqual([
    { path: "misc/Depot.md", day: "2026-04-09", page: null },
    { path: "2026-03-20 Sync.md", day: "2026-03-20", page: null },
  ]);
  expect(await nodes("notes", 'until: "2026-03-10"', "path")).toEqual([{ path: "misc/Depot.md" }]);
  expect((await get("stats { firstDate lastDate }")).stats).toEqual({
    firstDate: "2026-03-05T00:00:00.000Z",
    lastDate: "2026-04-09T00:00:00.000Z",
  });
});

test("such a file stays a page if it has a type or text of its own", async () => {
  const { nodes, days } = await minutesOf({
    "Typed.md": note("type: project", LOG),
    "Told.md": LOG.replace("# Depot", "The depot is north of town."),
  });
  expect(await days()).toHaveLength(4);
  expect(await nodes("notes", "", "page { name }")).toHaveLength(2);
  expect((await nodes("notes", "", "page { name }")).map(({ page }) => page.name).sort()).toEqual(["Told", "Typed"]);
});

test.each([
  ["Korean", "기록.md", sections(["2026년 3월 5일", "배송을 논의했다."], ["2026년 4월 9일", "가격을 논의했다."])],
  ["Japanese", "記録.md", sections(["2026年3月5日", "配送を議論した。"], ["2026年4月9日", "価格を議論した。"])],
  ["a year in the name", "Log 2026.md", "# March 5\n\nWe discussed it.\n\n# April 9\n\nWe agreed to wait."],
  ["a year in the path", "2026/Log.md", sections(["Thu 5 March", "We discussed it."], ["9 April", "We met."])],
  ["a Korean year", "2026년 기록.md", sections(["3월 5일", "배송을 논의했다."], ["4월 9일", "가격을 논의했다."])],
  ["a Japanese year", "2026/記録.md", sections(["3月5日", "配送を議論した。"], ["4月9日", "価格を議論した。"])],
  [
    "no sign but their folder",
    "meetings/Team.md",
    `# Team\n\n${sections(["2026-03-05", "- vans"], ["2026-04-09", "- bus"])}`,
  ],
  ["speakers", "Log.md", sections(["2026-03-05", "Ann: Hi.\n\nBo: Hello."], ["2026-04-09", "Ann: So.\n\nBo: Yes."])],
])("sections are meetings with %s", async (_, path, body) => {
  expect(await (await minutesOf({ [path]: body })).days()).toEqual(["2026-04-09", "2026-03-05"]);
});

test("a changelog, a diary and an index hold no meeting", async () => {
  const link = (day) => `[Notes](2026-03-${day}.md)`;
  const { nodes } = await minutesOf({
    "CHANGELOG.md": sections(["2026-03-05", "We decided to drop it."], ["2026-04-09", "As discussed."]),
    "Releases.md": sections(["1.2.0 (2026-03-05)", "As discussed."], ["1.3.0 (2026-04-09)", "As agreed."]),
    "History.md": sections(["2026-03-05", "### Fixed\n\nAs discussed."], ["2026-04-09", "### Added\n\nAs agreed."]),
    "Diary.md": sections(["2026-03-05", "I decided to run."], ["2026-04-09", "Bo Park is leaving."]),
    "Index.md": sections(["2026-03-05", `Agenda. ${link("05")}`], ["2026-03-06", `Agenda. ${link("06")}`]),
    "meetings/All.md": ["05", "06", "07"].map((day) => `- ${link(day)}`).join("\n"),
    "2026-03-05.md": "We met.",
  });
  expect(await nodes("meetings", "", "note { path }")).toEqual([{ note: { path: "2026-03-05.md" } }]);
});

test("a section that links to an outside page of its day is still a meeting", async () => {
  const body = (day) => `We discussed it. See [the slides](https://example.com/2026-03-${day}.md).`;
  const { days } = await minutesOf({ "Log.md": sections(["2026-03-05", body("05")], ["2026-03-06", body("06")]) });
  expect(await days()).toHaveLength(2);
});

const SAID = "Decision: keep the vans.";
const TRANSCRIPT = "WEBVTT\n\n00:00.000 --> 00:01.000\n<v Cy Diaz>The axle squeaks.\n";

test.each([
  ["one name", ["2026-03-05 Sync.md", "2026-03-05 Sync.txt", "2026-03-05 Sync.vtt"], ""],
  [
    "one recording's folder",
    ["minutes.md", "summary.txt", "audio.vtt"].map((name) => `2026-03-05 14.00.00 Sync/${name}`),
    "",
  ],
  ["one granola_id", ["Sync.md", "transcripts/Sync-transcript.md"], "granola_id: g1\ndate: 2026-03-05"],
])("files with %s are one meeting, and what two of them hold is listed once", async (_, paths, properties) => {
  const minutes = text(SAID, "- [ ] Order fuel");
  const bodies = properties ? [note(properties, minutes), note(properties, minutes)] : [minutes, minutes, TRANSCRIPT];
  const { nodes, texts } = await minutesOf(Object.fromEntries(paths.map((path, n) => [path, bodies[n]])));
  const [meeting, other] = await nodes("meetings", "", "day note { path } participants { name }");
  expect([meeting.day, other]).toEqual(["2026-03-05", undefined]);
  expect(await texts("kind: DECISION")).toEqual([SAID]);
  expect(await texts("kind: OPEN_TASK")).toEqual(["Order fuel"]);
  expect(await texts('text: "vans"')).toHaveLength(2);
  if (properties) return;
  expect(meeting).toMatchObject({ note: { path: paths[0] }, participants: [{ name: "Cy Diaz" }] });
  expect(await nodes("meetings", 'text: "axle"', "note { path }")).toEqual([{ note: { path: paths[0] } }]);
});

test.each([
  ["the minutes", "meetings/Call.md", "meetings/Call.txt"],
  ["the other file", "meetings/Call.txt", "meetings/Call.md"],
])("a date in %s is that of all of a meeting's files", async (_, dated, undated) => {
  const minutes = text("Present: Ann Lee", "- [ ] Order fuel");
  const { nodes, texts } = await minutesOf({
    [dated]: text("Date: 2026-03-20", minutes),
    [undated]: minutes,
    "meetings/Call.vtt": TRANSCRIPT,
    "meetings/Other.md": "We met.",
  });
  expect(await texts("kind: OPEN_TASK")).toEqual(["Order fuel"]);
  expect(await nodes("passages", 'text: "axle", since: "2026-03-20"', "day")).toEqual([{ day: "2026-03-20" }]);
  expect((await nodes("notes", "", "day")).map(({ day }) => day)).toEqual([...Array(3).fill("2026-03-20"), null]);
  expect(await nodes("meetings", "", "day note { path }")).toEqual([
    { day: "2026-03-20", note: { path: "meetings/Call.md" } },
    { day: null, note: { path: "meetings/Other.md" } },
  ]);
});

test("a transcript's date follows its minutes as they are edited and removed", async () => {
  const [dir, dataDir] = [folderOf({ "meetings/Call.vtt": TRANSCRIPT }), tempFolder({})];
  for (const day of [null, "2026-03-20", "2026-03-21", null]) {
    if (day) write(dir, { "meetings/Call.md": `Date: ${day}` });
    else rmSync(join(dir, "meetings/Call.md"), { force: true });
    const { get, close } = await openVault(dir, { dataDir });
    expect((await get('passages(text: "axle") { nodes { day } }')).passages.nodes).toEqual([{ day }]);
    await close();
  }
});

test.each([
  ["2026-03", "2026-03-20"],
  ["2025-01", null],
])("a file that states the month %s takes its meeting's day only if that lies in it", async (month, day) => {
  const { nodes } = await minutesOf({
    "meetings/Call.md": "Date: 2026-03-20",
    "meetings/Call.transcript.md": note(`date: ${month}`, "The axle squeaks."),
  });
  expect(await nodes("passages", 'text: "axle"', "day")).toEqual([{ day }]);
});

test("with whole notes off, a hidden file does not date another", async () => {
  const files = {
    "Depot.md": "",
    "Call.md": note("granola_id: g1", "The Depot is shut."),
    "Private.md": note("granola_id: g1\ndate: 2026-03-20", "We met."),
  };
  const days = async (wholeNotes) => (await minutesOf(files, { wholeNotes })).nodes("passages", 'text: "shut"', "day");
  expect(await days(true)).toEqual([{ day: "2026-03-20" }]);
  expect(await days(false)).toEqual([{ day: null }]);
});

test("files that only share a day are not one meeting", async () => {
  const { days, texts } = await minutesOf({
    "2026-03-05/Sync.md": note("type: meeting", SAID),
    "2026-03-05/Retro.md": note("type: meeting", SAID),
    "2026-03-05 Board.md": SAID,
    "2026-03-13.am.md": "We met.",
    "2026-03-13.pm.md": "We met again.",
    "meetings/Call.md": "Date: 2026-03-20",
    "meetings/Call.en.vtt": TRANSCRIPT,
  });
  expect(await days()).toEqual(["2026-03-20", "2026-03-13", "2026-03-13", "2026-03-05", "2026-03-05", "2026-03-05"]);
  expect(await texts("kind: DECISION")).toHaveLength(3);
});

test("an event's title is its first heading only where its name is a date or a code", async () => {
  const names = ["2026-03-05", "WG-2026-03-04", "2026-03-03 Pricing"];
  const { nodes } = await minutesOf({
    ...Object.fromEntries(names.map((name) => [`${name}.md`, "# Depot review\n\nWe met."])),
    "2026-03-02.md": "## Agenda\n\nWe met.",
    "WG-2026-03-01.md": "# Table of Contents\n\nWe met.",
  });
  expect((await nodes("meetings", "", "title")).map(({ title }) => title)).toEqual([
    "Depot review",
    "Depot review",
    "2026-03-03 Pricing",
    "2026-03-02",
    "WG-2026-03-01",
  ]);
});
