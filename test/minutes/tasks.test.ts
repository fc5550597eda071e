import { expect, test } from "vitest";
import { note } from "../notes/vault.ts";
import { expectOutcomes, minutesOf, series, text } from "./minutes.ts";

const PRESENT = "Attendees: Ann Lee, Bo Park, 한서윤, 佐藤 花子\n\n## Work";
/** The owners of each open task. */
const owners = (found) => found.filter(({ kind }) => kind === "OPEN_TASK").map(({ owners }) => owners);
const each = (expected, ...bodies: string[]) => bodies.map((body): [string, unknown] => [body, expected]);

test("each way to write a task gives one, with its owner as the page spells her", () =>
  expectOutcomes(
    [
      ...each(
        [["Ann Lee"]],
        "ACTION - Ann: write it up",
        "**ACTION** - Ann writes it up",
        "[ACTION: Ann] write it up",
        "AI(ann): write it up",
        "Ann to write the report",
        "Ann will send the report.",
        "- [ ] Ann to write the report",
        "- [ ] [Ann Lee] write the report",
        "- [ ] @ann write the report",
        "- [ ] [[Ann Lee]] write the report",
        "- [ ] Write the report (Ann)",
        "- [ ] Write the report. Owner: Ann",
        "## Action items\n\n| Task | Owner |\n| --- | --- |\n| Write the report | Ann |",
      ),
      ...each([["Ann Lee", "Bo Park"]], "- [ ] Ann and Bo to write the report"),
      ...each(
        [["한서윤"]],
        "## 할 일\n\n- 서윤: 보고서 작성",
        "- [ ] 보고서 작성 (담당: 한서윤)",
        "- [ ] [한서윤] 보고서 작성",
        "서윤 팀장이 보고서를 작성하기로 함",
        "서윤 님이 보고서를 작성할 예정",
        "## 할 일\n\n| 내용 | 담당자 |\n| --- | --- |\n| 보고서 작성 | 한서윤 팀장 |",
      ),
      ...each(
        [["佐藤 花子"]],
        "## 宿題\n\n- 佐藤：報告書を書く",
        "- [ ] 報告書を書く（担当：佐藤）",
        "- [ ] 【佐藤】報告書を書く",
        "佐藤さんが報告書を作成する",
        "佐藤さんが報告書を作成することになった。",
      ),
      ...each(
        [[]],
        "- NOW write it up",
        "- LATER write it up",
        "- [ ] Upgrade to version 3",
        "- [ ] [urgent] fix the door",
        "- [ ] Remember to call the bank",
        "- [ ] Plan to update the docs",
        "- [ ] Need to update the docs",
      ),
    ],
    owners,
    PRESENT,
  ));

test("what only looks like a task is none", () =>
  expectOutcomes(
    each(
      [],
      "AI: it is everywhere",
      "Upgrade to version 3",
      "Prices will rise in May.",
      "Ann will be late.",
      "Bo to write the report?",
      "Later we ate.",
      "- [ ] Ann Lee\n- [x] Bo Park",
      "- [ ] @quillo",
      "- [ ] 한서윤",
      "> - [ ] Write it up",
      "- [ ] ~~Write it up~~",
      "## Action items\n\n- ~~Write it up~~",
      "- [-] Write it up",
      "Action items: none",
    ),
    owners,
    PRESENT,
  ));

test("AI: is no label where an attendee has those initials", () =>
  expectOutcomes(each([], "AI: prices are too high", "AI: We could wait."), owners, "Present: Aya Ito, Bo Park"));

const TASK = "Ann to write the report on the depot";
const history = async (files) =>
  (await (await minutesOf(files)).nodes("passages", 'text: "report", orderBy: NEWEST', "kind closedBy { day }"))
    .map(({ kind, closedBy }) => (closedBy ? `${kind} by ${closedBy.day}` : kind))
    .reverse();

test("of one task in five meetings the latest is open, and the others are text", async () => {
  expect(await history(series(Array(5).fill(`- [ ] ${TASK}`)))).toEqual(["TEXT", "TEXT", "TEXT", "TEXT", "OPEN_TASK"]);
  const sections = ["05", "12"].map((day) => text(`## 2026-03-${day}`, "We discussed it.", `- [ ] ${TASK}`));
  expect(await history({ "Log.md": text(...sections) })).toEqual(["TEXT", "OPEN_TASK"]);
});

test("a later tick closes a task, and an earlier one does not", async () => {
  const [open, done] = [`- [ ] ${TASK}`, `- [x] ${TASK}.`];
  expect(await history(series([open, open, done]))).toEqual(["TEXT", "DONE_TASK by 2026-03-03", "DONE_TASK"]);
  expect(await history(series([`Action: ${TASK}`, done]))).toEqual(["DONE_TASK by 2026-03-02", "DONE_TASK"]);
  expect(await history(series([open, done, open]))).toEqual(["DONE_TASK by 2026-03-02", "DONE_TASK", "OPEN_TASK"]);
});

test("a task is closed though only one of the two notes shows whose it is", async () => {
  const task = "Zed: mend the report on the old depot";
  const files = series([text("Present: Zed Moss, Bo Park", "## Work", `- [ ] ${task}`)]);
  expect(await history({ ...files, "2026-03-09 Retro.md": `- [x] ${task}` })).toEqual([
    "DONE_TASK by 2026-03-09",
    "DONE_TASK",
  ]);
});

test("tasks are not one if their owners or their topics differ, or if nothing says which came first", async () => {
  const row = (owner) =>
    `## Action items\n\n| Task | Owner |\n| --- | --- |\n| Write the report on the depot | ${owner} |`;
  const open = async (files) => (await history(files)).filter((kind) => kind === "OPEN_TASK").length;
  expect(await open(series([row("Ann Lee"), row("Bo Park")]))).toBe(2);
  expect(await open(series(["- Kiln\n  - [ ] Send report", "- Glaze\n  - [ ] Send report"]))).toBe(2);
  expect(await open(series(["## Kiln\n\n- [ ] Send report", "## Glaze\n\n- [ ] Send report"]))).toBe(2);
  expect(await open({ "meetings/A.md": `- [ ] ${TASK}`, "meetings/B.md": `- [x] ${TASK}` })).toBe(1);
});

test("owner takes any name of the person", async () => {
  const { texts } = await minutesOf({
    "people/Ann Lee.md": note("aliases: [Annie]"),
    ...series([text("- [ ] Annie to write it up", "- [ ] Bo Park to book the hall")]),
  });
  for (const name of ["Ann Lee", "annie"])
    expect(await texts(`kind: OPEN_TASK, owner: "${name}"`)).toEqual(["Annie to write it up"]);
  expect(await texts('owner: "Bo Park"')).toEqual(["Bo Park to book the hall"]);
});
