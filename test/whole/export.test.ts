import { once } from "node:events";
import Graph from "graphology";
import gexf from "graphology-gexf";
import graphml from "graphology-graphml";
import { describe, expect, onTestFinished, test } from "vitest";
import { runCli, spawnCli } from "../support/cli.ts";
import { runCommand } from "../support/command.ts";
import { tempFolder, writeFiles } from "../support/files.ts";
import { KEY, startUpstream } from "../support/upstream.ts";
import { generateWiki, TestWiki } from "../support/wiki.ts";
import { groupsOf, linkedFiles, plantedPairs, synced } from "./wikis.ts";

const PARSERS = {
  graphml: (text: string) => graphml.parse(Graph, text),
  gexf: (text: string) => gexf.parse(Graph, text),
  json: (text: string) => Graph.from(JSON.parse(text)),
};
const NAMES = [`"Q&A" <b>it's</b>`, "]]> &amp; <!-- x", "새벽배송 최적화 🚚", "a\tb\nc\r\nd\u0085e\u2028f", "$& \\n"];
const CONTROLS = "nul\0 esc\x1b half\ud800 end\uffff";

async function exportFrom(wiki: TestWiki) {
  const upstream = await startUpstream({ wiki, limit: 1e6 });
  onTestFinished(upstream.close);
  const env = { TIRO_API_KEY: KEY, TIRO_API_URL: upstream.url };
  const run = (format: string, ...flags: string[]) =>
    runCommand(["export", "--format", format, "--rate-limit", "1000000", ...flags], env);
  return { upstream, run };
}

describe.each(Object.entries(PARSERS))("%s", (format, parse) => {
  test("another's parser reads back every node and edge, whatever the names", async () => {
    const wiki = generateWiki(40);
    for (const [n, name] of [...NAMES, CONTROLS].entries()) wiki.page(`p${n}`).name = name;
    wiki.add('odd"<&guid', { subtype: "A&B" });
    wiki.link("p1", 'odd"<&guid').linkType = '<owns> & "runs"';
    wiki.link("p7", "p7");
    for (const relation of [0, 0, 2]) wiki.link("p8", "p9", relation);

    const { code, stdout } = await (await exportFrom(wiki)).run(format);
    expect(code).toBe(0);
    const graph = parse(stdout);
    const { all } = await synced(wiki);
    const pages = await all(
      "pages",
      "",
      "guid name pageType entitySubtype mentionCount incomingLinkCount outgoingLinkCount cluster { key name }",
      200,
    );
    const shown = (name?: string) =>
      format === "json" ? name : name?.replace(CONTROLS, "nul␀ esc␛ half\ufffd end\ufffd");
    expect(graph.order).toBe(wiki.pages.size);
    for (const { guid, name, entitySubtype, cluster, ...rest } of pages) {
      expect(graph.getNodeAttributes(guid)).toEqual({
        ...rest,
        name: shown(wiki.page(guid).name),
        label: format === "json" ? undefined : shown(name),
        entitySubtype: entitySubtype ?? undefined,
        cluster: cluster?.key,
        clusterName: shown(cluster?.name),
      });
    }
    const links = new Set([...wiki.pages.values()].flatMap((page) => page.links));
    expect(graph.size).toBe(links.size);
    for (const { guid, sourcePageGuid, targetPageGuid, linkType, isDirectional } of links) {
      expect(graph.extremities(guid)).toEqual([sourcePageGuid, targetPageGuid]);
      expect(graph.getEdgeAttributes(guid)).toMatchObject({ linkType, isDirectional });
    }
  });

  test("an empty wiki is an empty graph", async () => {
    const { code, stdout } = await (await exportFrom(new TestWiki())).run(format);
    expect([code, parse(stdout).order]).toEqual([0, 0]);
  });
});

test("a wiki that cannot be had whole writes nothing, and says why", async () => {
  const { run, upstream } = await exportFrom(generateWiki(20));
  const refused = (reason: string) => ({ code: 1, stdout: "", stderr: expect.stringContaining(reason) });
  expect(await run("json", "--sync", "off")).toEqual(refused("--sync off"));
  expect(await run("json", "--workspace", "ws_lite")).toEqual(refused("요금제"));
  expect(await run("json", "--workspace", "ws_nowhere")).toEqual(refused("ws_nowhere"));
  expect(await run("csv")).toEqual(refused("graphml, gexf, json"));
  upstream.intercept = ({ route }, reply) => {
    if (route.startsWith("pages/p7")) reply.body = { unexpected: true };
  };
  expect(await run("json")).toEqual(refused("p7"));
});

/** Several times what a pipe holds, and more than one batch of pages and of links. */
function largeFolder() {
  const groups = groupsOf(110, 10);
  const links = plantedPairs(groups, 1).filter(([source, target]) => source !== target);
  return { dir: tempFolder(linkedFiles(groups.flat(), links)), order: 1100, size: new Set(links.map(String)).size };
}

test("a slow reader gets one state of the wiki, though another process changes the mirror meanwhile", async () => {
  const { dir, order, size } = largeFolder();
  const flags = ["--notes", dir, "--data", tempFolder({})];
  const { child, exited } = spawnCli(["export", "--format", "json", ...flags]);
  await once(child.stdout, "data");
  child.stdout.pause();

  writeFiles(dir, { "New.md": "[[g0-0]] [[Newer]]", "g5-5.md": "No links now." });
  expect((await runCli(["sync", ...flags])).stdout).toContain("1,102 pages");
  expect(child.exitCode).toBeNull();
  child.stdout.resume();
  const { code, stdout } = await exited;
  const graph = PARSERS.json(stdout);
  expect([code, graph.order, graph.size]).toEqual([0, order, size]);
});

test("a reader that leaves early ends it quietly", async () => {
  const { child, exited } = spawnCli(["export", "--format", "gexf", "--notes", largeFolder().dir]);
  await once(child.stdout, "data");
  child.stdout.destroy();
  expect(await exited).toMatchObject({ code: 0, stderr: "" });
});
