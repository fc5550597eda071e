import { expect, test } from "vitest";
import { connect } from "../mcp/client.ts";
import { folderOf } from "../notes/vault.ts";
import { runCli } from "../support/cli.ts";
import { startGateway } from "../support/gateway.ts";
import { series, text } from "./minutes.ts";

const MINUTES = {
  "2026-01-08 Sync.md": text(
    "Present: Ann Lee, Dan Pike",
    "## Kiln vents",
    "We agreed to fit one.",
    "Kiln vents leak.",
  ),
  "2026-03-05 Sync.md": text("Present: Ann L, Bo Park", "## Kiln vents", "The kiln vents are late."),
  "2026-04-02 Sync.md": text(
    "Present: Ann Lee, Daniel Pike",
    "## Kiln vents",
    "Decision: fit two.",
    "- [ ] Ann to order the \u001b[2Jpipes",
  ),
};

async function agentOf(...folders: string[]) {
  return connect(await startGateway({ notes: folders, watch: false, timeZone: "UTC" }));
}
const quotes = (list) => list.content.map(({ text }) => text);

test("get_wiki_history has a row for each meeting, newest first, with its decisions or its best passage", async () => {
  const { call } = await agentOf(folderOf(MINUTES));
  const { content } = await call("get_wiki_history", { about: "kiln vents" });
  expect(content.map((row) => [row.day, ...quotes(row.decisions.totalCount > 0 ? row.decisions : row.said)])).toEqual([
    ["2026-04-02", "Decision: fit two."],
    ["2026-03-05", "The kiln vents are late."],
    ["2026-01-08", "We agreed to fit one."],
  ]);
  const first = await call("get_wiki_history", { text: "fit", limit: 1 });
  const rest = await call("get_wiki_history", { text: "fit", cursor: first.nextCursor });
  expect([first, rest].map(({ content }) => content.map(({ day }) => day))).toEqual([["2026-04-02"], ["2026-01-08"]]);
  expect(await call("get_wiki_history", { about: "Glaze" })).toMatchObject({ error_code: "NOT_FOUND" });
});

test("get_wiki_history quotes a meeting where the topic came up only in a task", async () => {
  const files = { "2026-01-08.md": "- [ ] Order the glaze", "2026-02-05.md": "- [x] Test the glaze" };
  const { call } = await agentOf(folderOf(files));
  const { content } = await call("get_wiki_history", { text: "glaze" });
  expect(content.map((row) => [quotes(row.openTasks), quotes(row.doneTasks)])).toEqual([
    [[], ["Test the glaze"]],
    [["Order the glaze"], []],
  ]);
});

test("get_wiki_digest tells of a period in every workspace, and the instructions lead to it", async () => {
  const { call, client } = await agentOf(folderOf(MINUTES), folderOf({ "2026-05-01.md": "We met." }, "Other"));
  const { content } = await call("get_wiki_digest", { since: "2026-Q2" });
  expect(content.map(({ name, meetings }) => [name, meetings.totalCount])).toEqual([
    ["Vault", 1],
    ["Other", 1],
  ]);
  expect(content[0].meetings.content[0]).toMatchObject({
    day: "2026-04-02",
    participants: [{ name: "Ann Lee" }, { name: "Daniel Pike" }],
    topics: expect.arrayContaining([{ page: { name: "Kiln vents" } }]),
    decisions: { content: [{ text: "Decision: fit two." }] },
    openTasks: { content: [{ owners: ["Ann Lee"] }] },
  });
  const march = await call("get_wiki_digest", { since: "2026-03", until: "2026-04", workspaceGuid: "Vault" });
  expect(march.content.flatMap(({ meetings }) => meetings.content.map(({ day }) => day))).toEqual(["2026-03-05"]);
  expect(client.getInstructions()).toContain("get_wiki_digest");
});

test("both stay under 25,000 characters, and all tools together under 18,000", async () => {
  const long = (n) => Array.from({ length: 12 }, (_, k) => `Decision: kiln ${n} ${k} ${"is hot ".repeat(60)}`);
  const { call, tools } = await agentOf(folderOf(series(Array.from({ length: 31 }, (_, n) => text(...long(n))))));
  for (const result of [
    await call("get_wiki_history", { text: "kiln" }),
    await call("get_wiki_digest", { since: "2026" }),
  ]) {
    expect(JSON.stringify(result).length).toBeLessThan(25_000);
    expect(result.leftOut).toBeDefined();
  }
  const read = Object.values(tools).map(({ name, description, inputSchema }) => ({ name, description, inputSchema }));
  expect(JSON.stringify(read).length).toBeLessThan(18_000);
});

test("the overview leads with topics, a timeline gives the days that have any, and a note its outline", async () => {
  const filler = Array.from({ length: 600 }, (_, n) => `Line ${n}.`);
  const { call } = await agentOf(
    folderOf({ ...MINUTES, "2024-01-08.md": text("They leak.", ...filler, "## The end") }),
  );
  expect(JSON.stringify(await call("get_wiki_overview"))).toMatch(/^(?:(?!Ann Lee).)*Kiln vents/);
  const timeline = JSON.stringify(await call("get_wiki_timeline", { text: "leak", unit: "DAY" }));
  expect(timeline.match(/\d{4}-\d\d-\d\d(?=T00|")/g)).toEqual(["2024-01-08", "2026-01-08"]);
  expect(JSON.stringify(await call("get_wiki_note", { path: "2024-01-08.md" }))).toContain("The end");
});

async function run(args: string[], files = MINUTES) {
  const dir = folderOf(files);
  const { stdout, ...rest } = await runCli([...args, "--notes", dir]);
  return { ...rest, stdout: stdout.replaceAll(`${dir}/`, "") };
}

test("history prints each quote under its place, for a page or for words", async () => {
  const [page, words, nothing] = await Promise.all([
    run(["history", "kiln", "vents"]),
    run(["history", "late", "--json"]),
    run(["history", "glaze"]),
  ]);
  expect(page).toMatchObject({ code: 0, stderr: "" });
  expect(page.stdout.split("\n")).toEqual([
    ...["2026-04-02 Sync", "  2026-04-02 Sync.md:5  Decided", "    Decision: fit two."],
    ...["  2026-04-02 Sync.md:7  Open, Ann Lee", "    Ann to order the \\u001b[2Jpipes", ""],
    ...["2026-03-05 Sync", "  2026-03-05 Sync.md:5", "    The kiln vents are late.", ""],
    ...["2026-01-08 Sync", "  2026-01-08 Sync.md:5  Decided, inferred", "    We agreed to fit one.", "", ""],
  ]);
  expect(JSON.parse(words.stdout).content).toMatchObject([{ day: "2026-03-05" }]);
  expect(nothing).toMatchObject({ stdout: "", stderr: expect.stringContaining('No meeting has "glaze"') });
});

test("digest prints a period, with caveats on standard error and no escape sequence", async () => {
  const [{ code, stdout, stderr }, wrong] = await Promise.all([
    run(["digest", "--since", "2026-Q2"], { ...MINUTES, "meetings/Undated.md": "We met." }),
    run(["digest", "--since", "soon"]),
  ]);
  expect(code).toBe(0);
  expect(stdout).toContain("With: Ann Lee, Daniel Pike\n  About: Kiln vents");
  expect(stdout).toMatch(/Sync\.md:7 {2}Open, Ann Lee\n {4}Ann to order the .*pipes/);
  expect(stdout).not.toContain("\u001b");
  expect(stderr).toContain("no date were left out: 1");
  expect(wrong).toMatchObject({ stdout: "", stderr: expect.stringContaining("--since") });
});

test("digest goes on to the end of a long period, and of a long meeting", async () => {
  const tasks = Array.from({ length: 12 }, (_, n) => `- [ ] Fire batch ${n}`).join("\n");
  const { stdout } = await run(["digest", "--since", "2026"], series([...Array(30).fill("We met."), tasks]));
  expect(stdout.match(/^2026-03/gm)).toHaveLength(31);
  expect(stdout).toContain("and 2 more");
});

test("sync and export take a workspace by its name, as the other commands do", async () => {
  const [synced, exported] = await Promise.all([
    run(["sync", "--workspace", "Vault"]),
    run(["export", "--format", "json", "--workspace", "Vault"]),
  ]);
  expect(synced).toMatchObject({ code: 0, stdout: expect.stringMatching(/^ws_vault: \d+ pages, complete/) });
  expect(exported).toMatchObject({ code: 0, stdout: expect.stringContaining("Kiln vents") });
});

test("doctor shows the topics, the rules, and the line that would join two people", async () => {
  const { stdout } = await run(["doctor"]);
  expect(stdout).toContain("Kiln vents: 5 mentions, by agenda");
  expect(stdout).toContain("decisions, by their wording (inferred): 1, as at 2026-01-08 Sync.md:5");
  expect(stdout).toContain("Ann Lee (also Ann L): the one full name that fits in its series");
  const [, path, line] = /Daniel Pike and Dan Pike: in (.+), (aliases: .+)/.exec(stdout);
  const joined = await run(["doctor"], { ...MINUTES, [path]: `---\n${line}\n---` });
  expect(joined.stdout).toContain("3 people");
  expect(joined.stdout).not.toContain("may be one");
});
