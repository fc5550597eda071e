import { expect, test } from "vitest";
import { folderOf, note } from "../notes/vault.ts";
import { runCli } from "../support/cli.ts";

test("doctor --notes says what was not understood, with examples, and needs no key", async () => {
  const dir = folderOf({
    "Latin.md": Buffer.from("caf\xe9", "latin1"),
    "meetings/Kickoff.md": "Present: Ann Lee\n\nAL: One.\n\nZed: Two.\n\nZed: Three.\n\nNote: a\n\nNote: b",
    "2026-03-05.vtt": "WEBVTT\n\nstray words",
    "a/Plan.md": "",
    "Roadmap.md": note("aliases: [plan]"),
  });
  const { code, stdout } = await runCli(["doctor", "--notes", dir]);
  expect(stdout.split("\n")).toEqual([
    "Vault: 4 notes, 3 pages, 0 links, 1 mention, 2 events, 1 person, 1 undated event",
    "",
    "Files skipped (1)",
    "  Latin.md: skipped: it is not UTF-8; save it as UTF-8",
    "",
    "Problems in files that were read (1)",
    expect.stringMatching(/^ {2}2026-03-05\.vtt:3: /),
    "",
    expect.stringMatching(/^Events with no date \(1\)/),
    "  meetings/Kickoff.md",
    "",
    expect.stringMatching(/^Labels that look like speakers but match nobody \(1\)/),
    "  Zed: 2 passages, as at meetings/Kickoff.md:5",
    "",
    expect.stringMatching(/^Names shared by several pages \(1\)/),
    "  plan: Roadmap.md, a/Plan.md",
    "",
  ]);
  expect(code).toBe(1);
});

test("doctor --notes asks for a transcript's date in its name", async () => {
  const { stdout } = await runCli(["doctor", "--notes", folderOf({ "call.vtt": "WEBVTT" })]);
  expect(stdout).toContain("Transcripts with no date (1): put one in the name, as YYYY-MM-DD\n  call.vtt");
});

test("doctor --notes finds nothing amiss in the sample", async () => {
  const { code, stdout } = await runCli(["doctor", "--notes", "sample/Acme"]);
  expect([code, stdout]).toEqual([
    0,
    expect.stringMatching(/^Acme: .* 0 undated events\n\nFound, by rule \(\d\)\n(?: {2}.*\n)+$/),
  ]);
});

test("doctor --notes names a folder that is not there", async () => {
  const { code, stderr } = await runCli(["doctor", "--notes", "no-such-folder"]);
  expect([code, stderr]).toEqual([1, "tiro-graph: The notes folder no-such-folder does not exist\n"]);
});
