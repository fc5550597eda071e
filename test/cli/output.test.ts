import { spawnSync } from "node:child_process";
import { closeSync, existsSync, openSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { CLI, cleanEnv, spawnCli } from "../support/cli.ts";
import { tempFolder } from "../support/files.ts";

const notes = () => ["--notes", tempFolder({ "2026-03-05 Sync.md": "Decision: keep the vans." })];
const COMMANDS: [string, () => string[]][] = [
  ["--help", () => []],
  ["query", () => ["{ __typename }", ...notes()]],
  ["ask", () => ["vans", ...notes()]],
  ["export", () => ["--format", "json", ...notes()]],
  ["doctor", notes],
];

test.each(COMMANDS)("%s ends well when its reader has left", async (name, args) => {
  const { child, exited } = spawnCli([name, ...args()]);
  child.stdout.destroy();
  child.stderr.destroy();
  expect((await exited).code).toBe(0);
});

test.skipIf(!existsSync("/dev/full")).each(COMMANDS)(
  "%s says once that the disk is full, and exits 1",
  (name, args) => {
    const full = openSync("/dev/full", "w");
    onTestFinished(() => closeSync(full));
    const { status, stderr } = spawnSync(process.execPath, [CLI, name, ...args()], {
      env: cleanEnv(),
      stdio: ["ignore", full, "pipe"],
      encoding: "utf8",
    });
    expect(status).toBe(1);
    expect(stderr.match(/The output could not be written to its end \(ENOSPC\)/g)).toHaveLength(1);
  },
);

test.skipIf(process.platform === "win32")("output that fits its file only in part is a failure too", () => {
  const file = join(tempFolder({}), "wiki.json");
  const script = 'ulimit -f 1; exec "$0" "$1" export --format json > "$2"';
  const { status, stderr } = spawnSync("sh", ["-c", script, process.execPath, CLI, file], {
    env: cleanEnv(),
    encoding: "utf8",
  });
  expect([status, stderr]).toEqual([1, expect.stringContaining("could not be written to its end (EFBIG)")]);
});
