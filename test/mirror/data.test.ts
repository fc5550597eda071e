import {
  copyFileSync,
  existsSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { DatabaseSync } from "@photostructure/sqlite";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { Database } from "../../src/mirror/storage/database.ts";
import { latch } from "../server/requests.ts";
import { runCli, spawnCli } from "../support/cli.ts";
import { runCommand } from "../support/command.ts";
import { tempFolder } from "../support/files.ts";
import { codes, startGateway } from "../support/gateway.ts";
import { GUEST_KEY, KEY, PLAN_GATE } from "../support/upstream.ts";
import { generateWiki } from "../support/wiki.ts";
import { FIXTURE_QUERY, fixtureWiki } from "./fixtures/wiki.ts";
import { gatewayOn, pageRoutes, STATS, statsOf, unlimitedUpstream, walk } from "./synced.ts";

const filesIn = (dir: string) =>
  readdirSync(dir)
    .filter((name) => name.endsWith(".sqlite"))
    .map((name) => join(dir, name));
const warnings = (logs) =>
  logs.filter(({ level }) => level === "warn" || level === "error").map(({ message }) => message);

/** A data folder that a gateway has synced into and left. */
async function filled(wiki = generateWiki(12)) {
  const upstream = await unlimitedUpstream(wiki);
  const dataDir = join(tempFolder({}), "data");
  const gateway = await gatewayOn(upstream, { dataDir });
  await gateway.synced();
  const { data } = await gateway.ask(walk("p5"));
  await gateway.close();
  upstream.takeRoutes();
  return {
    upstream,
    dataDir,
    data,
    file: filesIn(dataDir)[0],
    restart: (options = {}) => gatewayOn(upstream, { dataDir, ...options }),
  };
}

test("a restart answers from the file after one check, and only its owner can read that", async () => {
  const { upstream, dataDir, data, file, restart } = await filled();
  const { ask } = await restart();
  expect((await ask(walk("p5"))).data).toEqual(data);
  expect(upstream.takeRoutes()).toEqual(["workspaces", "workspaces/me", "pages"]);
  const paths = readdirSync(dataDir).map((name) => join(dataDir, name));
  expect([dataDir, ...paths].map((path) => statSync(path).mode & 0o777)).toEqual([0o700, ...paths.map(() => 0o600)]);
  expect(file + readFileSync(file, "latin1")).not.toMatch(/s3cret|ws_main/);
});

test.each([
  ["another key", { apiKeys: [GUEST_KEY] }],
  ["another setting for whole notes", { wholeNotes: false }],
])("%s gets a file of its own", async (_, options) => {
  const { upstream, dataDir, restart } = await filled();
  const { data } = await (await restart(options)).ask(walk("p5"));
  expect(pageRoutes(upstream.takeRoutes())).toContain("pages/p5");
  expect(data).toEqual((await (await gatewayOn(upstream, options)).ask(walk("p5"))).data);
  expect(filesIn(dataDir)).toHaveLength(2);
});

test.each([
  ["a revoked key", "UNAUTHENTICATED", (upstream) => upstream.keys.delete(KEY)],
  ["a new gate", "WIKI_PLAN_REQUIRED", (upstream) => Object.assign(upstream.workspaces.ws_main, { gate: PLAN_GATE })],
  [
    "a key that cannot be checked",
    "UPSTREAM_UNAVAILABLE",
    (upstream) =>
      Object.assign(upstream, {
        intercept: ({ url }, reply) => url.includes("/wiki/") && Object.assign(reply, { status: 503 }),
      }),
  ],
])("%s gets nothing from disk", async (_, code, refuse) => {
  const { upstream, restart } = await filled();
  refuse(upstream);
  const { ask } = await restart({ staleIfErrorSeconds: 3600 });
  const { data, errors } = await ask(`{ workspace(partial: true) {
    page(guid: "p5") { name } pages { totalCount } passages { totalCount } stats { pageCount } notes { totalCount }
  } }`);
  expect(Object.values(data.workspace ?? {}).filter((value) => value && Object.values(value).some(Boolean))).toEqual(
    [],
  );
  expect(errors[0].extensions.code).toBe(code);
});

describe("a file that cannot be used is set aside and rebuilt", () => {
  function overwrite(file: string, from: number) {
    const bytes = readFileSync(file);
    writeFileSync(file, bytes.fill("x", Math.floor(bytes.length * from)));
  }
  function markAsNewer(file: string) {
    const database = new DatabaseSync(file);
    database.exec("PRAGMA user_version = 999");
    database.close();
  }

  test.each([
    ["damaged", (file) => overwrite(file, 0)],
    ["damaged", (file) => overwrite(file, 0.4)],
    ["damaged", (file) => writeFileSync(file, readFileSync(file).subarray(0, 50_000))],
    ["from a newer version", markAsNewer],
  ])("when it is %s (%#)", async (fault, spoil) => {
    const { upstream, data, file, restart } = await filled();
    spoil(file);
    const { ask, logs, synced } = await restart();
    const result = await ask(walk("p5"));
    expect([result.errors, result.data, logs.filter(({ level }) => level === "error")]).toEqual([undefined, data, []]);
    await synced();
    expect((await ask(STATS)).data.workspace.stats).toEqual(statsOf(upstream.wiki));
    expect([warnings(logs), existsSync(`${file}.aside`)]).toEqual([
      [expect.stringContaining(`is ${fault}, so it was set aside`)],
      true,
    ]);
  });
});

test.each(["Tiro", "a folder"])("a full disk costs the persistence of %s, and no answer", async (source) => {
  // SQLite's own limit on a file's pages fails a write just as a full disk does.
  const { exec } = Database.prototype;
  const spy = vi.spyOn(Database.prototype, "exec").mockImplementation(function (sql) {
    exec.call(this, sql.includes("journal_mode") ? `${sql}; PRAGMA max_page_count = 55` : sql);
  });
  onTestFinished(() => spy.mockRestore());
  const upstream = await unlimitedUpstream();
  const [options, query] = source === "Tiro" ? [{}, walk("p0")] : [{ apiKeys: [], notes: ["sample/Acme"] }, STATS];
  const [{ ask, logs }, inMemory] = [
    await gatewayOn(upstream, { ...options, dataDir: tempFolder({}) }),
    await gatewayOn(upstream, options),
  ];
  const result = await ask(query);
  expect([codes(result), result.data]).toEqual([[], (await inMemory.ask(query)).data]);
  expect(warnings(logs)).toEqual([expect.stringContaining("disk is full")]);
});

test("a kill in the middle of a sync leaves a file that the next one goes on from", async () => {
  const upstream = await unlimitedUpstream(60);
  const args = ["sync", "--data", tempFolder({}), "--rate-limit", "100000"];
  const env = { TIRO_API_KEY: KEY, TIRO_API_URL: upstream.url };
  const { child, exited } = spawnCli(args, env);
  upstream.intercept = () => void (upstream.calls.length === 60 && child.kill("SIGKILL"));
  await exited;
  const before = pageRoutes(upstream.takeRoutes());
  upstream.intercept = undefined;
  expect((await runCommand(args, env)).code).toBe(0);
  expect(pageRoutes(upstream.takeRoutes()).filter((route) => before.includes(route)).length).toBeLessThanOrEqual(12);
  const { stdout } = await runCommand(["query", STATS, ...args.slice(1)], env);
  expect(JSON.parse(stdout).data.workspace.stats).toEqual(statsOf(upstream.wiki));
});

test.each(["Tiro", "a folder"])("three processes share one data folder for %s", async (source) => {
  const upstream = await unlimitedUpstream(30);
  const { opened, open } = latch();
  // None goes on until all three have started.
  upstream.intercept = () => (upstream.calls.length >= 3 ? open() : opened);
  const dataDir = tempFolder({});
  const [flags, env] =
    source === "Tiro"
      ? [["--rate-limit", "100000"], { TIRO_API_KEY: KEY, TIRO_API_URL: upstream.url }]
      : [["--notes", "sample/Acme"], {}];
  const results = await Promise.all([1, 2, 3].map(() => runCli(["sync", "--data", dataDir, ...flags], env)));
  expect(results.map(({ code, stderr }) => [code, stderr.includes('"level"')])).toEqual(Array(3).fill([0, false]));

  upstream.takeRoutes();
  const expected =
    source === "Tiro" ? statsOf(upstream.wiki) : (await (await startGateway()).ask(STATS)).data.workspace.stats;
  const { stdout } = await runCommand(["query", STATS, "--data", dataDir, ...flags], env);
  expect(JSON.parse(stdout).data.workspace.stats).toEqual(expected);
  expect([pageRoutes(upstream.takeRoutes()), filesIn(dataDir).length]).toEqual([[], 1]);
});

test("a file that nobody has opened for 30 days is deleted, and no file of another kind", async () => {
  const [old, recent] = ["a", "b"].map((digit) => `${digit.repeat(32)}.sqlite`);
  const dataDir = tempFolder({ [old]: "", [`${old}-wal`]: "", [recent]: "", "mine.sqlite": "" });
  const longAgo = new Date(Date.now() - 31 * 86_400_000);
  for (const name of [old, `${old}-wal`, "mine.sqlite"]) utimesSync(join(dataDir, name), longAgo, longAgo);
  await startGateway({ dataDir });
  expect(readdirSync(dataDir).sort()).toEqual([recent, "mine.sqlite"]);
});

describe("the command", () => {
  const ask = (flags: string[], env = {}) =>
    runCli(["query", STATS, "--notes", tempFolder({ "Plan.md": "A plan." }), ...flags], env);

  test.each([
    [[], 1],
    [["--no-data"], 0],
  ])("with %j leaves %i files in the user's cache folder", async (flags, count) => {
    const home = tempFolder({});
    expect((await ask(flags, { HOME: home, XDG_CACHE_HOME: home })).code).toBe(0);
    expect(readdirSync(home, { recursive: true }).filter((name) => String(name).endsWith(".sqlite"))).toHaveLength(
      count,
    );
  });

  test("warns of a cache folder that cannot be written, and answers", async () => {
    const file = join(tempFolder({ file: "" }), "file");
    const { code, stderr } = await ask([], { HOME: file, XDG_CACHE_HOME: file });
    expect([code, stderr]).toEqual([0, expect.stringContaining("cannot be written")]);
  });

  test("stops in one line for a --data that is no folder", async () => {
    const file = join(tempFolder({ file: "" }), "file");
    expect(await ask(["--data", file])).toMatchObject({
      code: 1,
      stderr: `tiro-graph: The data folder ${file} is not a folder\n`,
    });
  });
});

/** A file's tables, views and indexes, with their columns. */
function layoutOf(file: string) {
  const database = new DatabaseSync(file);
  const sql = `SELECT s.name, 
      (SELECT group_concat(concat_ws(' ', name, type, "notnull", dflt_value)) FROM pragma_table_xinfo(s.name)) AS columns
    FROM sqlite_schema s ORDER BY 1`;
  const layout = database.prepare(sql).all();
  database.close();
  return layout;
}

test.each(readdirSync("test/mirror/fixtures").filter((name) => name.endsWith(".sqlite")))(
  "the stored format %s opens whole",
  async (name) => {
    const { upstream, file, restart } = await filled(fixtureWiki());
    const [expected, newLayout] = [await (await gatewayOn(upstream)).ask(FIXTURE_QUERY), layoutOf(file)];
    // The closed gateway may hold its locks on the old files until it is collected.
    for (const side of ["", "-wal", "-shm"]) rmSync(file + side, { force: true });
    copyFileSync(join("test/mirror/fixtures", name), file);
    upstream.takeRoutes();
    const { ask, logs, synced } = await restart({ maxAgeSeconds: 365 * 86_400, sync: "off" });
    // Counts take a part of any age, so only listings are needed, however old the file has grown.
    // The summaries that an older format lacks are all that is read.
    await synced();
    expect((await ask(STATS)).data.workspace.stats).toEqual(statsOf(upstream.wiki));
    expect(upstream.takeRoutes().filter((route) => /^(pages|graph)\/|paragraphs$/.test(route))).toEqual([]);
    expect([codes(expected), (await ask(FIXTURE_QUERY)).data, warnings(logs)]).toEqual([[], expected.data, []]);
    expect(layoutOf(file)).toEqual(newLayout);
  },
);

test("a released file gains its speakers and summaries as its notes are read", async () => {
  const { upstream, file, restart } = await filled(fixtureWiki());
  upstream.wiki.diarize(7, 0, [["The door code changed.", "SPEAKER_0", "Ann Lee"]]);
  upstream.wiki.summarize(7, "## Decisions\n- Change the code.");
  for (const side of ["", "-wal", "-shm"]) rmSync(file + side, { force: true });
  copyFileSync("test/mirror/fixtures/format-2.sqlite", file);
  const { ask } = await restart();
  const query = `{ workspace(partial: true) {
    said: passages(speaker: "ann") { totalCount } decided: passages(kind: DECISION) { totalCount } } }`;
  await expect
    .poll(async () => (await ask(query)).data.workspace, { timeout: 10_000 })
    .toEqual({ said: { totalCount: 1 }, decided: { totalCount: 1 } });
});
