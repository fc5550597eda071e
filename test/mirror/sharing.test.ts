// One data folder, as other processes and other clocks leave it.
import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { DatabaseSync } from "@photostructure/sqlite";
import { expect, test } from "vitest";
import { runCli } from "../support/cli.ts";
import { skipSeconds } from "../support/clock.ts";
import { tempFolder } from "../support/files.ts";
import { startGateway } from "../support/gateway.ts";
import { KEY } from "../support/upstream.ts";
import { TestWiki } from "../support/wiki.ts";
import { gatewayOn, startSynced, unlimitedUpstream, walk } from "./synced.ts";

const cliOn =
  (upstream, dataDir: string) =>
  (...args: string[]) =>
    runCli([...args, "--data", dataDir, "--rate-limit", "100000"], { TIRO_API_KEY: KEY, TIRO_API_URL: upstream.url });
const failing = (route: string) => (call, reply) => call.route === route && Object.assign(reply, { status: 500 });

test("a sync reads a page that another process has found changed", async () => {
  const [upstream, dataDir] = [await unlimitedUpstream(20), tempFolder({})];
  upstream.intercept = failing("pages/p9");
  const gateway = await gatewayOn(upstream, { dataDir, sync: "start", freshSeconds: 3600 });
  await expect.poll(gateway.syncState).toMatchObject({ pagesDone: 19 });
  await gateway.ask('{ workspace { page(guid: "p5") { aliases } } }');
  upstream.takeRoutes();
  upstream.wiki.mention("p5", "It came up again.");
  upstream.wiki.touch("p5");
  await cliOn(upstream, dataDir)("query", '{ workspace { page(guid: "p1") { name } } }', "--fresh", "0.001");

  upstream.intercept = undefined;
  await expect.poll(() => upstream.calls.map(({ route }) => route), { timeout: 15_000 }).toContain("pages/p5");
});

test("the sync command reads again what is past --max-age, and the notes that were refused", async () => {
  const wiki = new TestWiki();
  wiki.add("ann", { name: "Ann" });
  wiki.note(7, Date.now(), [["Ann has the code.", "ann"]]);
  const upstream = await unlimitedUpstream(wiki);
  const cli = cliOn(upstream, tempFolder({}));
  upstream.intercept = ({ route }, reply) => /paragraphs/.test(route) && Object.assign(reply, { status: 403 });
  expect((await cli("sync")).stdout).toContain("failed to give 1 of 1");

  upstream.intercept = undefined;
  wiki.page("ann").mentions[0].extractedText = "Redacted.";
  expect((await cli("sync", "--max-age", "0.1")).stdout).toBe("ws_main: 1 pages, complete.\n");
  const query = '{ workspace { page(guid: "ann") { mentions { nodes { text note { title } } } } } }';
  const { data } = JSON.parse((await cli("query", query)).stdout);
  expect(data.workspace.page.mentions.nodes).toEqual([{ text: "Redacted.", note: { title: "Sync 7" } }]);
});

test("two gateways on one folder's file each give answers of one moment", async () => {
  const text = (count: number) => "It names [[Plan]].\n\n".repeat(count);
  const dir = tempFolder({ "Plan.md": "A plan.", "Log.md": text(1) });
  const options = { notes: [dir], dataDir: tempFolder({}) };
  const [reader, writer] = [
    await startGateway({ ...options, watch: false }),
    await startGateway({ ...options, watch: true }),
  ];
  const query = '{ workspace { passages(about: ["Plan"], first: 200) { totalCount nodes { pages { name } } } } }';
  await writer.ask(query);
  for (let count = 2; count < 6; count++) {
    writeFileSync(join(dir, "Log.md"), text(count));
    for (let seen = 0; seen < count; ) {
      const { data, errors } = await reader.ask(query);
      seen = data.workspace.passages.totalCount;
      expect([errors, data.workspace.passages.nodes]).toEqual([
        undefined,
        Array(seen).fill({ pages: [{ name: "Plan" }] }),
      ]);
    }
  }
});

test("a file from a clock that has since been set back is not trusted", async () => {
  const dataDir = tempFolder({});
  const { upstream, close } = await startSynced(20, { dataDir });
  await close();
  const file = new DatabaseSync(
    join(
      dataDir,
      readdirSync(dataDir).find((name) => name.endsWith(".sqlite")),
    ),
  );
  file.exec(`UPDATE pageReads SET rowAt = rowAt + 9e6, aliasesAt = aliasesAt + 9e6, linksAt = linksAt + 9e6,
    mentionsAt = mentionsAt + 9e6, mentionsReadAt = mentionsReadAt + 9e6`);
  file.close();
  upstream.wiki.touch("p5", { name: "Renamed" });
  const { ask } = await gatewayOn(upstream, { dataDir });
  expect((await ask('{ workspace { page(guid: "p5") { name } } }')).data.workspace.page.name).toBe("Renamed");
});

test("an alias is still found while another page cannot be read", async () => {
  const { ask, upstream, wiki } = await startSynced(20);
  wiki.touch("p5", { aliases: ["Fiver"] });
  skipSeconds(11);
  await ask(walk("p5"));
  await ask('{ workspace { page(guid: "p5") { aliases } } }');
  upstream.intercept = failing("pages/p9");
  wiki.touch("p9", { description: "Changed." });
  skipSeconds(11);
  expect((await ask('{ workspace { page(name: "Fiver") { guid } } }')).data.workspace.page).toEqual({ guid: "p5" });
});
