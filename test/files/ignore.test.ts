import { expect, test } from "vitest";
import { folderOf } from "../notes/vault.ts";
import { runCli } from "../support/cli.ts";
import { served } from "./served.ts";

const FILES = {
  "Plan.md": "Text.",
  "papers/a.txt": "Text.",
  "papers/b.txt": "Text.",
  "Templates/Weekly/Sync.md": "Text.",
  "~$open.docx": "lock",
};

test.each([
  [[], ["Plan.md", "papers/a.txt", "papers/b.txt"], 1],
  [["papers/"], ["Plan.md"], 1],
  [["*.txt", "!b.txt", "templates"], ["Plan.md", "papers/b.txt"], 0],
  [["/papers", "!templates"], ["Plan.md", "Templates/Weekly/Sync.md"], 0],
])("ignoring %j reads %j, and counts %i as skipped", async (ignore, paths, count) => {
  const { notes, get, warnings } = await served(FILES, { ignore });
  expect([Object.keys(notes).sort(), warnings]).toEqual([paths, []]);
  const { caveats } = (await get("notes { caveats { code count } }")).notes;
  expect(caveats).toEqual(count ? [{ code: "SKIPPED_FILES", count }] : []);
});

test("--ignore holds for a mirror that was written without it", async () => {
  const args = ["query", "{ workspace { notes { totalCount } } }", "--notes", folderOf(FILES), "--data", folderOf({})];
  const countWith = async (...flags) => JSON.parse((await runCli([...args, ...flags])).stdout).data.workspace.notes;
  expect([await countWith(), await countWith("--ignore", "a.txt", "--ignore", "b.txt")]).toEqual([
    { totalCount: 3 },
    { totalCount: 1 },
  ]);
});

test("doctor counts the files that are not read by their ending, and names templates", async () => {
  const dir = folderOf({ ...FILES, "a.PNG": "", "b.png": "", "c.json": "{}", Makefile: "", "d.mp4": "" });
  const { stdout, code } = await runCli(["doctor", "--notes", dir, "--ignore", "*.mp4"]);
  expect(stdout).toContain("Files of kinds that are not read: 2 .png, 1 with no ending, 1 .json\n");
  expect(stdout).toContain("Templates skipped (1): --ignore '!templates' reads them\n  Templates/Weekly/Sync.md");
  expect(code).toBe(0);
});
