import fc from "fast-check";
import { expect, onTestFinished, test, vi } from "vitest";
import { Runner } from "../../src/execution/runner.ts";
import { callTool, PAGE, readMetrics, send } from "../server/requests.ts";
import { skipSeconds } from "../support/clock.ts";
import { tempFolder, writeFiles } from "../support/files.ts";
import { codes, post, startGateway, startWithTiro } from "../support/gateway.ts";
import { GUEST_KEY, KEY, OTHER_KEY, PLAN_GATE } from "../support/upstream.ts";
import { startEngine } from "./in-process.ts";

/** A hit cannot be told from outside, so the runs are counted. Gives how many some work caused. */
function countRuns() {
  const execute = vi.spyOn(Runner.prototype, "execute");
  onTestFinished(() => execute.mockRestore());
  return async (work: () => Promise<unknown>) => {
    execute.mockClear();
    await work();
    return execute.mock.calls.length;
  };
}

/** How many runs a request causes once it has been made a few times. */
async function runsWhenRepeated(request: () => Promise<unknown>) {
  for (let time = 0; time < 3; time++) await request();
  return countRuns()(request);
}

const QUERIES = [
  "{ workspaces { guid name wikiGate { code } } }",
  '{ workspace { page(guid: "p1") { name description mentions(first: 3) { totalCount nodes { text } } } } }',
  '{ workspace { page(guid: "p2") { links(first: 50) { nodes { guid name } } } } }',
  "{ workspace { pages(first: 5, orderBy: RECENTLY_UPDATED) { totalCount nodes { guid description } } } }",
  '{ workspace { search(keyword: "Renamed") { name } } }',
];

test("whatever the keys, changes and passing time, a reply from the cache equals the reply without it", async () => {
  const runsOf = countRuns();
  const ask = fc.record({ key: fc.constantFrom(KEY, KEY, GUEST_KEY, OTHER_KEY), query: fc.constantFrom(...QUERIES) });
  const change = fc.record({ change: fc.constantFrom("rename", "mention", "link", "gate", "revoke"), n: fc.nat(3) });
  const wait = fc.record({ seconds: fc.constantFrom(601, 601, 4000) });
  const steps = fc.array(fc.oneof({ weight: 3, arbitrary: ask }, change, wait), { minLength: 15, maxLength: 25 });
  let [serial, hits] = [0, 0];

  const property = fc.asyncProperty(steps, async (chosen) => {
    const { engine, upstream } = await startEngine({ access: "passthrough", freshSeconds: 600, sync: "off" });
    const { wiki, workspaces, keys } = upstream;
    const guest = keys.get(GUEST_KEY);
    const changes = {
      rename: (guid) => wiki.touch(guid, { name: `Renamed ${serial++}`, description: `Edit ${serial}` }),
      mention: (guid) => wiki.mention(guid, `Said ${serial++}`, serial) && wiki.touch(guid),
      link: (guid) => wiki.link(guid, "p19") && wiki.touch(guid) && wiki.touch("p19"),
      gate: () => Object.assign(workspaces.ws_main, { gate: workspaces.ws_main.gate ? undefined : PLAN_GATE }),
      revoke: () => keys.delete(GUEST_KEY) || keys.set(GUEST_KEY, guest),
    };
    const asked = [];
    async function compare({ key, query }) {
      const answer = async (variables?: object) => {
        const result = await engine.run({ query, variables, caller: { apiKey: key } });
        return { data: result.data, codes: codes(result) };
      };
      let reply: unknown;
      const runs = await runsOf(async () => {
        reply = await answer();
      });
      if (runs > 0) return;
      hits++;
      // No request has had this variable before.
      expect(reply).toEqual(await answer({ serial: serial++ }));
    }
    for (const step of chosen) {
      if ("change" in step) changes[step.change](`p${step.n}`);
      else if ("seconds" in step) skipSeconds(step.seconds);
      else asked.push(step);
      for (const request of [...asked.slice(-3), ...asked.slice(-1)]) await compare(request);
    }
  });
  await fc.assert(property, { seed: 5, numRuns: 12 });
  expect(hits).toBeGreaterThan(100);
}, 90_000);

test("a hit has the same bytes and headers, its own request id, and counts as an operation", async () => {
  const { url } = await startWithTiro({ freshSeconds: 600 });
  const replies = [];
  const request = async () => {
    const response = await post(url, { query: PAGE });
    const { "x-request-id": id, date: _, ...headers } = Object.fromEntries(response.headers);
    replies.push({ id, headers, text: await response.text() });
  };
  expect(await runsWhenRepeated(request)).toBe(0);
  expect(replies[3]).toEqual({ ...replies[1], id: expect.not.stringContaining(replies[1].id) });
  expect(JSON.parse(replies[3].text).extensions).toEqual({ cost: { upstreamCalls: 0 } });
  expect((await readMetrics(url))['operations_total{outcome="ok"}']).toBe(4);
});

test("a hit is reported with its name, workspaces and tool", async () => {
  const { engine, reports } = await startEngine();
  const request = () => engine.run({ query: "query Name { workspace { name } }", tool: "name" });
  expect(await runsWhenRepeated(request)).toBe(0);
  expect(reports.at(-1)).toEqual({ ...reports[1], seconds: expect.any(Number), operationName: "Name", tool: "name" });
});

test("tool calls and GET requests are kept too, and a hit still answers 304", async () => {
  const { url } = await startWithTiro({ freshSeconds: 600 });
  expect(await runsWhenRepeated(() => callTool(url, "search_wiki", { keyword: "a" }))).toBe(0);
  const get = (headers = {}) => send(`${url}/graphql?query={workspace{name}}`, headers);
  expect(await runsWhenRepeated(get)).toBe(0);
  const again = { "if-none-match": (await get()).headers.etag };
  expect(await runsWhenRepeated(async () => expect((await get(again)).status).toBe(304))).toBe(0);
});

test("callers who reach different workspaces share no entry", async () => {
  const access = (request) => ({ id: "a", workspaces: [request.headers.get("x-reach")] });
  const { ask } = await startWithTiro({ access });
  const query = '{ workspace(guid: "ws_main") { name } }';
  expect(await runsWhenRepeated(() => ask(query, {}, { "x-reach": "ws_main" }))).toBe(0);
  expect(codes(await ask(query, {}, { "x-reach": "ws_lite" }))).toEqual(["FORBIDDEN at workspace"]);
});

test("a tool's document is not answered from the cache for a caller whom --persisted-only refuses", async () => {
  const { engine } = await startEngine({ persistedOnly: true });
  expect(await runsWhenRepeated(() => engine.run({ query: "{ __typename }", isPersisted: true }))).toBe(0);
  expect(codes(await engine.run({ query: "{ __typename }" }))).toEqual(["PERSISTED_QUERY_ONLY"]);
});

test("an edited file ends the entries that read its folder", async () => {
  const folder = tempFolder({ "Pricing.md": "Before." });
  const { ask } = await startGateway({ notes: [folder] });
  const read = async () => (await ask('{ workspace { page(name: "Pricing") { description } } }')).data.workspace.page;
  expect(await runsWhenRepeated(read)).toBe(0);
  writeFiles(folder, { "Pricing.md": "After." });
  await expect.poll(read, { timeout: 15_000 }).toEqual({ description: "After." });
});

test.each([
  ["no-cache", {}, PAGE, { "cache-control": "no-cache" }],
  ["--fresh 0", { freshSeconds: 0 }, "{ __typename }", {}],
  ["an error", {}, "{ workspace { pages(first: 0) { totalCount } } }", {}],
])("nothing is kept with %s", async (_, options, query, headers) => {
  const { ask } = await startWithTiro(options);
  expect(await runsWhenRepeated(() => ask(query, {}, headers))).toBe(1);
});
