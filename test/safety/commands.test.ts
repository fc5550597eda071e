// A command that could not do its work does not exit as if it had.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { text } from "node:stream/consumers";
import { describe, expect, onTestFinished, test } from "vitest";
import { unlimitedUpstream } from "../mirror/synced.ts";
import { CLI, cleanEnv, spawnCli } from "../support/cli.ts";
import { tempFolder } from "../support/files.ts";
import { TestWiki } from "../support/wiki.ts";
import { envFor } from "./later.ts";

/** No file can grow past `kilobytes`, so a write fails as it does on a full disk. */
async function runWithRoom(kilobytes: number, args: string[], env = {}) {
  const script = `trap "" XFSZ; ulimit -f ${kilobytes * 2}; exec "$@"`;
  const child = spawn("/bin/sh", ["-c", script, "sh", process.execPath, CLI, ...args], { env: cleanEnv(env) });
  onTestFinished(() => void child.kill("SIGKILL"));
  const [[code], stdout, stderr] = await Promise.all([once(child, "close"), text(child.stdout), text(child.stderr)]);
  return { code, stdout, stderr };
}

describe.skipIf(process.platform === "win32").each(["Tiro", "a folder"])("on a full disk, for %s", (source) => {
  async function run(kilobytes: number, ...command: string[]) {
    const args = [...command, "--data", tempFolder({})];
    return source === "Tiro"
      ? runWithRoom(kilobytes, [...args, "--rate-limit", "100000"], envFor(await unlimitedUpstream()))
      : runWithRoom(kilobytes, [...args, "--notes", "sample/Acme"]);
  }

  test.each([
    ["from the start", 0],
    ["part of the way", 400],
  ])("`sync` exits 1 with the cause, when there is no room %s", async (_, kilobytes) => {
    const { code, stdout, stderr } = await run(kilobytes, "sync");
    expect([code, stdout]).toEqual([1, expect.not.stringContaining("complete")]);
    expect(stderr).toMatch(/^tiro-graph: .*(disk|space|too large)/im);
  });

  test("`query` still answers", async () => {
    const { code, stdout } = await run(400, "query", "{ workspace { stats { pageCount } } }");
    const { data, errors } = JSON.parse(stdout);
    expect([code, errors]).toEqual([0, undefined]);
    expect(data.workspace.stats.pageCount).toBeGreaterThan(0);
  });
});

test.each([
  ["a tool's, under partial", ["SearchWikiText", "--variables", '{"text":"kiln"}']],
  ["one's own", ['{ workspace { passages(text: "kiln") { totalCount } sync { isComplete } } }']],
])("`query` on a cold wiki waits for the sync, and shows its progress: %s", async (_, args) => {
  const wiki = new TestWiki();
  for (let n = 1; n <= 3; n++)
    wiki.note(n, Date.now(), [[`The kiln, ${n}.`, wiki.add(`p${n}`).guid], ["A kiln aside."]]);
  const upstream = await unlimitedUpstream(wiki);
  const { child, exited } = spawnCli(["query", ...args, "--rate-limit", "100000"], envFor(upstream));
  // The sync cannot end before the command has said that it is waiting.
  const spoken = once(child.stderr, "data");
  upstream.intercept = ({ route }) => route.startsWith("pages/") && spoken;
  const { code, stdout, stderr } = await exited;
  expect([code, JSON.parse(stdout).data.workspace]).toMatchObject([
    0,
    { passages: { totalCount: 6 }, sync: { isComplete: true } },
  ]);
  expect(stderr).toMatch(/ws_main.*pages/);
});
