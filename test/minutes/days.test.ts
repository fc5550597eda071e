import { expect, test } from "vitest";
import { folderOf, note, openVault } from "../notes/vault.ts";
import { runCli } from "../support/cli.ts";
import { tempFolder } from "../support/files.ts";
import { minutesOf, text } from "./minutes.ts";

const dated = (date: string, body = "[[Kiln]] is hot.") => note(`type: meeting\ndate: ${date}`, body);
const FILES = {
  "Offset.md": dated("2026-04-01T08:30+09:00"),
  "Bare.md": dated("2026-03-31T23:30"),
  "Day.md": dated("2026-04-02"),
  "Utc.md": dated("2026-03-31T20:00:00Z"),
};
const daysByTitle = (meetings) => Object.fromEntries(meetings.map(({ title, day }) => [title, day]));

test.each([
  ["Asia/Seoul", "2026-04-01", ["Day", "Offset", "Utc"], [1, 3]],
  ["America/Los_Angeles", "2026-03-31", ["Day", "Offset"], [2, 2]],
])("in %s, only a time marked as UTC moves to another day", async (timeZone, utcDay, inApril, months) => {
  const { nodes, get } = await minutesOf(FILES, { timeZone });
  const days = { Offset: "2026-04-01", Bare: "2026-03-31", Day: "2026-04-02", Utc: utcDay };
  expect(daysByTitle(await nodes("meetings", "", "title day"))).toEqual(days);
  expect(daysByTitle(await nodes("notes", "", "title day"))).toEqual(days);
  const titles = (found) => found.map((one) => (one.note ?? one).title).sort();
  for (const list of ["meetings", "notes"]) {
    expect(titles(await nodes(list, 'since: "2026-04-01"', "title"))).toEqual(inApril);
    expect(await nodes(list, 'until: "2026-04-01"', "title")).toHaveLength(4 - inApril.length);
  }
  expect(titles(await nodes("passages", 'text: "hot", since: "2026-04-01"', "note { title }"))).toEqual(inApril);
  const { page, passages, note } = await get(`
    page(name: "Kiln") { mentions(since: "2026-04-01") { nodes { note { title } } } }
    passages(text: "hot") { timeline(unit: MONTH) { count } }
    note(path: "Offset.md") { date }`);
  expect(titles(page.mentions.nodes)).toEqual(inApril);
  expect(passages.timeline.map(({ count }) => count)).toEqual(months);
  expect(note.date).toBe("2026-03-31T23:30:00.000Z");
});

test("a since with a time goes by moments", async () => {
  const { nodes } = await minutesOf(FILES, { timeZone: "Asia/Seoul" });
  expect(await nodes("meetings", 'since: "2026-04-01T00:00:00Z"', "title")).toEqual([{ title: "Day" }]);
});

test("a data folder that was written in one zone serves another, and reads no file again", async () => {
  const [dir, dataDir] = [folderOf({ "Utc.md": FILES["Utc.md"] }), tempFolder({})];
  const launch = async (timeZone) => {
    const { get, close, filesRead } = await openVault(dir, { dataDir, timeZone });
    const { note } = await get('note(path: "Utc.md") { day }');
    await close();
    return [note.day, filesRead];
  };
  expect(await launch("UTC")).toEqual(["2026-03-31", [1]]);
  expect(await launch("Asia/Tokyo")).toEqual(["2026-04-01", []]);
});

test("the zone is the machine's unless --time-zone names one, and a wrong one is refused", async () => {
  const args = ["query", '{ workspace { note(path: "Utc.md") { day } } }', "--notes", folderOf(FILES)];
  const [machine, flag, wrong] = await Promise.all(
    [[], ["--time-zone", "UTC"], ["--time-zone", "Mars/Olympus"]].map((more) =>
      runCli([...args, ...more], { TZ: "Asia/Seoul" }),
    ),
  );
  expect(machine.stdout).toContain("2026-04-01");
  expect(flag.stdout).toContain("2026-03-31");
  expect(wrong).toMatchObject({ stdout: "", stderr: expect.stringContaining("--time-zone") });
});

test("a named zone is used, or draws a warning", async () => {
  const cases = {
    "2026-04-01 08:00 KST": "2026-03-31T23:00:00.000Z",
    "2026-04-01 8am PDT": "2026-04-01T15:00:00.000Z",
    "2026-04-01 08:00 GMT+9": "2026-03-31T23:00:00.000Z",
    "2026-04-01 08:00 (UTC+09:00)": "2026-03-31T23:00:00.000Z",
    "2026-04-01 10:00-11:00 CEST": "2026-04-01T08:00:00.000Z",
    "2026-04-01T08:00:00-08:00": "2026-04-01T16:00:00.000Z",
    "2026年4月1日(水) 08:00 JST": "2026-03-31T23:00:00.000Z",
    "2026년 4월 1일 오후 2:00 KST": "2026-04-01T05:00:00.000Z",
    "2026年4月1日(水) 10:00-11:00": "2026-04-01T10:00:00.000Z",
    "2026年4月1日 午後2時30分 JST": "2026-04-01T05:30:00.000Z",
    "2026-04-01 11:00-01:00pm": "2026-04-01T11:00:00.000Z",
    "2026-04-01 12 people": "2026-04-01T00:00:00.000Z",
    "2026-04-01 08:00 CST": "2026-04-01T08:00:00.000Z",
  };
  const files = Object.keys(cases).map((written, n) => [`meetings/Case ${n}.md`, `Date: ${written}`]);
  const { get, logged } = await minutesOf(Object.fromEntries(files), { timeZone: "America/Los_Angeles" });
  for (const [n, [written, date]] of Object.entries(cases).entries())
    expect
      .soft((await get(`note(path: "${files[n][0]}") { date day }`)).note, written)
      .toEqual({ date, day: "2026-04-01" });
  expect(logged.warn.filter((line) => line.includes("zone"))).toEqual([expect.stringContaining("CST")]);
});

test("what has only a month passes a period that holds all of it, and is otherwise counted as undated", async () => {
  const { get } = await minutesOf({
    "meetings/Retro.md": note("date: 2026-03", "The kiln is hot."),
    "Log.md": text("## March 2026", "We discussed the kiln.", "## April 2026", "We discussed the glaze."),
  });
  const within = async (since, until) => {
    const period = `text: "kiln", since: "${since}", until: "${until}"`;
    const lists = await get(
      ["passages", "meetings"].map((list) => `${list}(${period}) { totalCount caveats { code count } }`),
    );
    expect(lists.meetings).toEqual(lists.passages);
    return lists.passages;
  };
  expect(await within("2026-03-01", "2026-04-01")).toEqual({ totalCount: 2, caveats: [] });
  expect(await within("2026-03-02", "2026-04-01")).toEqual({ totalCount: 0, caveats: [{ code: "UNDATED", count: 2 }] });
  expect(await within("2026-03-01", "2026-03-31")).toEqual({ totalCount: 0, caveats: [{ code: "UNDATED", count: 2 }] });
});

test("a file's time is no date of a quote, so undated mentions come last", async () => {
  const { get } = await minutesOf({ "meetings/Undated.md": "[[Kiln]] is new.", "1999-01-01.md": "[[Kiln]] is old." });
  const { page } = await get(
    'page(name: "Kiln") { mentions(orderBy: NEWEST) { nodes { text passage { day date } } } }',
  );
  expect(page.mentions.nodes).toEqual([
    { text: "Kiln is old.", passage: { day: "1999-01-01", date: "1999-01-01T00:00:00.000Z" } },
    { text: "Kiln is new.", passage: { day: null, date: null } },
  ]);
});
