// `wikiChanged` through the real client, over real HTTP.
import { once } from "node:events";
import { connect as connectSocket } from "node:net";
import { createClient } from "graphql-sse";
import { expect, onTestFinished, test } from "vitest";
import { createGateway } from "../../src/index.ts";
import { connect } from "../mcp/client.ts";
import { callTool, PAGE, readMetrics } from "../server/requests.ts";
import { serveCli } from "../support/cli.ts";
import { tempFolder, writeFiles } from "../support/files.ts";
import { codes, startGateway, startWithTiro } from "../support/gateway.ts";
import { KEY, SWITCH_GATE } from "../support/upstream.ts";
import { hurryTimers } from "../tiro/timers.ts";
import { requestFor } from "./in-process.ts";

const EVENTUALLY = { timeout: 20_000, interval: 10 };
const OFTEN = { freshSeconds: 0.05, rateLimit: 100_000 };
const UNLIMITED = { limit: Infinity, wiki: 20 };
const changes = (args = "") => `subscription { wikiChanged${args} { pages { name } newMentions { text } } }`;

/** Resolves once the stream is open. `heard` gains each event, or its errors' codes, and "end". */
async function subscribe(url: string, request: object = { query: changes() }) {
  const heard = [];
  const client = createClient({ url: `${url}/graphql`, retryAttempts: 0 });
  onTestFinished(client.dispose);
  await new Promise((connected, error) => {
    const next = (result) => heard.push(result.errors ? codes(result) : result.data.wikiChanged);
    client.subscribe(request, { next, error, complete: () => heard.push("end") }, { connected });
  });
  const hears = (expected: unknown[]) => expect.poll(() => heard, EVENTUALLY).toEqual(expected);
  return { heard, hears, leave: client.dispose };
}

const said = (name: string, text: string) => ({ pages: [{ name }], newMentions: [{ text }] });

function say({ wiki }, guid: string, text: string) {
  wiki.mention(guid, text, 1, Date.now() + 1000);
  return said(wiki.touch(guid).name, text);
}

/** Waits until `upstream` gets no call while another gateway's listener is checked for several times. */
async function expectChecksToStop(upstream) {
  const other = await startWithTiro(OFTEN, UNLIMITED);
  await subscribe(other.url);
  const callsMeanwhile = async () => {
    const [own, others] = [upstream.calls.length, other.upstream.calls.length];
    await expect.poll(() => other.upstream.calls.length, EVENTUALLY).toBeGreaterThan(others + 4);
    return upstream.calls.length - own;
  };
  await expect.poll(callsMeanwhile, EVENTUALLY).toBe(0);
}

test("a change upstream reaches each listener once, and one with pageGuids hears of those pages only", async () => {
  const { url, upstream } = await startWithTiro(OFTEN, UNLIMITED);
  const [all, some] = [await subscribe(url), await subscribe(url, { query: changes('(pageGuids: ["p6"])') })];
  const first = say(upstream, "p5", "First.");
  await all.hears([first]);
  const second = say(upstream, "p6", "Second.");
  await all.hears([first, second]);
  await some.hears([second]);
  expect((await readMetrics(url))['operations_total{outcome="ok"}']).toBeGreaterThanOrEqual(5);
});

test("a mention that Tiro failed to give is sent once it can be read, with no further change", async () => {
  const { url, upstream } = await startWithTiro(OFTEN, UNLIMITED);
  const { hears } = await subscribe(url);
  upstream.intercept = ({ route }, reply) => {
    if (route.endsWith("/mentions")) reply.status = 503;
  };
  const { pages, newMentions } = say(upstream, "p5", "Late.");
  const first = { pages, newMentions: [] };
  await hears([first]);
  upstream.intercept = undefined;
  await hears([first, { pages: [], newMentions }]);
});

test("an edited file is told", async () => {
  const folder = tempFolder({ "Pricing.md": "What we charge.", "Launch.md": "Soon." });
  const { heard } = await subscribe((await startGateway({ notes: [folder] })).url);
  writeFiles(folder, { "Launch.md": "Soon.\n\nWe settled [[Pricing]] today." });
  await expect
    .poll(() => heard.flatMap(({ newMentions }) => newMentions), EVENTUALLY)
    .toEqual([{ text: "We settled Pricing today." }]);
});

test("a gate ends the stream with its typed error, at the start or in mid-stream", async () => {
  const { url, upstream } = await startWithTiro(OFTEN, UNLIMITED);
  const closed = await subscribe(url, { query: changes('(workspaceGuid: "ws_lite")') });
  await closed.hears([["WIKI_PLAN_REQUIRED at wikiChanged"], "end"]);
  const { hears } = await subscribe(url);
  upstream.workspaces.ws_main.gate = SWITCH_GATE;
  await hears([[expect.stringContaining("WIKI_NOT_ACTIVATED")], "end"]);
  await expectChecksToStop(upstream);
});

test("a refused key ends the stream", async () => {
  const { url, upstream } = await startWithTiro(OFTEN, UNLIMITED);
  const { hears } = await subscribe(url);
  upstream.keys.delete(KEY);
  await hears([[expect.stringContaining("UNAUTHENTICATED")], "end"]);
});

test("a caller whom the host no longer knows hears nothing more", async () => {
  let caller = { id: "ann" };
  const { url, upstream } = await startWithTiro({ ...OFTEN, access: () => caller }, UNLIMITED);
  const { hears } = await subscribe(url);
  caller = null;
  say(upstream, "p5", "Confidential.");
  await hears([["UNAUTHENTICATED"], "end"]);
});

test("the checks stop when the last client leaves", async () => {
  const { url, upstream, logs } = await startWithTiro(OFTEN, UNLIMITED);
  const [leaver, stayer] = [await subscribe(url), await subscribe(url)];
  leaver.leave();
  await stayer.hears([say(upstream, "p5", "Still heard.")]);
  stayer.leave();
  await expectChecksToStop(upstream);
  expect(logs.filter(({ level }) => level === "error")).toEqual([]);
});

test("a client that never reads is dropped once its socket is full, and the checks stop", async () => {
  const { url, upstream, ask } = await startWithTiro(OFTEN, UNLIMITED);
  await ask(PAGE);
  const aliases = Array.from({ length: 200 }, (_, n) => `a${n}: description`).join(" ");
  const query = encodeURIComponent(`subscription { wikiChanged { pages { ${aliases} } } }`);
  const socket = connectSocket(Number(new URL(url).port), "127.0.0.1").on("error", () => {});
  onTestFinished(() => void socket.destroy());
  socket.write(`GET /graphql?query=${query} HTTP/1.1\r\nHost: localhost\r\nAccept: text/event-stream\r\n\r\n`);
  await once(socket, "readable");
  hurryTimers(/streamed-body/);
  upstream.wiki.touch("p5", { description: "x".repeat(100_000) });
  await expectChecksToStop(upstream);
});

test("SIGTERM ends each stream with an error, and the process exits without waiting for it", async () => {
  const { upstream } = await startWithTiro();
  const { url, child, exited } = await serveCli(["--timeout", "3600"], {
    TIRO_API_KEY: KEY,
    TIRO_API_URL: upstream.url,
  });
  const { hears } = await subscribe(url);
  child.kill("SIGTERM");
  await hears([["UPSTREAM_UNAVAILABLE"], "end"]);
  expect((await exited).code).toBe(0);
});

test("closing a library's gateway ends its streams", async () => {
  const gateway = await createGateway({ access: "local", notes: [tempFolder({ "A.md": "A." })] });
  const response = await gateway.fetch(requestFor(changes(), { headers: { accept: "text/event-stream" } }));
  await gateway.close();
  expect(await response.text()).toMatch(/shutting down.*event: complete/s);
});

test("a persisted subscription works by its id, and is no tool", async () => {
  const operations = [
    tempFolder({ "a.graphql": '"Follows changes." subscription Follow { wikiChanged { pages { name } } }' }),
  ];
  const gateway = await startWithTiro({ ...OFTEN, operations, persistedOnly: true }, UNLIMITED);
  const { hears } = await subscribe(gateway.url, { documentId: "Follow" });
  const { pages } = say(gateway.upstream, "p5", "Heard.");
  await hears([expect.objectContaining({ pages: [expect.objectContaining(pages[0])] })]);
  expect(Object.keys((await connect(gateway)).tools)).not.toContain("follow");
});

test("query_wiki refuses a subscription", async () => {
  const { url } = await startWithTiro();
  expect(await callTool(url, "query_wiki", { query: changes() })).toMatchObject({
    error_code: "BAD_REQUEST",
    message: expect.stringContaining("text/event-stream"),
  });
});
