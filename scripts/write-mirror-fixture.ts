// Writes the file of the mirror's current format in test/mirror/fixtures, by syncing the made-up wiki there with the built
// command. Run it while that format is unreleased: a released format's file never changes.
import { execFile } from "node:child_process";
import { mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { DatabaseSync } from "@photostructure/sqlite";
import { FORMAT } from "../src/mirror/storage/migrations.ts";
import { fixtureWiki } from "../test/mirror/fixtures/wiki.ts";
import { KEY, startUpstream } from "../test/support/upstream.ts";

const target = `test/mirror/fixtures/format-${FORMAT}.sqlite`;
const dataDir = mkdtempSync(join(tmpdir(), "mirror-fixture-"));
const upstream = await startUpstream({ wiki: fixtureWiki() });
try {
  const env = { TIRO_API_KEY: KEY, TIRO_API_URL: upstream.url };
  await promisify(execFile)(process.execPath, ["dist/cli.js", "sync", "--data", dataDir], { env });
  const [name = ""] = readdirSync(dataDir).filter((file) => file.endsWith(".sqlite"));
  const database = new DatabaseSync(join(dataDir, name));
  rmSync(target, { force: true });
  // Small pages keep the file small, since most of its tables are empty.
  database.exec(`PRAGMA page_size = 1024; VACUUM INTO '${target}'`);
  database.close();
} finally {
  upstream.close();
  rmSync(dataDir, { recursive: true });
}
