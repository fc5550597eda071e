// The limits that hold while an operation runs.
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { connect } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setImmediate as nextLoop, setTimeout as sleep } from "node:timers/promises";
import { buildSchema, GraphQLError } from "graphql";
import { afterAll, expect, onTestFinished, test, vi } from "vitest";
import { Database } from "../../src/mirror/storage/database.ts";
import { latch, send, times } from "../server/requests.ts";
import { serveCli } from "../support/cli.ts";
import { writeFiles } from "../support/files.ts";
import { codes, post } from "../support/gateway.ts";
import { shareGateway } from "../support/shared-gateway.ts";
import { requestFor, startEngine } from "./in-process.ts";

const EVENTUALLY = { timeout: 20_000, interval: 10 };
const ENTITIES = "query ($all: [_Any!]!) { _entities(representations: $all) { ... on WikiPage { name } } }";

/** 60 people, each of whom links to all the others, and one who knows nobody. */
const folder = mkdtempSync(join(tmpdir(), "tiro-graph-"));
const everyone = times(60, (n) => `[[Person ${n}]]`);
writeFiles(folder, Object.fromEntries(Array.from({ length: 60 }, (_, n) => [`people/Person ${n}.md`, everyone])));
writeFiles(folder, { "people/Loner.md": "Knows nobody." });
afterAll(() => rmSync(folder, { recursive: true, force: true }));
const crowd = shareGateway(() => ({ notes: [folder], timeoutSeconds: 20 }));

const viaEdges = (first: number, selection = "name") =>
  `{ workspace { graph(limit: 60) { edges { source { links(first: ${first}) { nodes { ${selection} } } } } } } }`;

test.each([
  ["fields", `{ workspace { graph(limit: 60) { edges { ${times(1000, (n) => `a${n}: __typename`)} } } } }`],
  [
    "fields",
    `{ ${times(1200, (n) => `a${n}: _service { ...F }`)} } fragment F on _Service { a: sdl b: sdl c: sdl d: sdl }`,
  ],
])("%s are counted as they are made, where no argument bounds them (%#)", async (limit, query) => {
  const { ask } = crowd;
  const { data, errors } = await ask(query);
  expect([data, errors.map(({ extensions }) => extensions)]).toEqual([
    undefined,
    [{ code: "QUERY_TOO_COSTLY", limit, max: expect.any(Number) }],
  ]);
  expect(errors[0].message).toContain("reached");
});

test("a compiled operation is counted too", async () => {
  const { ask } = crowd;
  const query = `query ($n: Int, $m: Int) ${viaEdges("$n").replace("limit: 60", "limit: $m")}`;
  for (let run = 0; run < 25; run++) expect(codes(await ask(query, { n: run + 1, m: 2 }))).toEqual([]);
  expect(codes(await ask(query, { n: 100, m: 60 }))).toEqual(["QUERY_TOO_COSTLY"]);
});

test("errors count, so 25,000 malformed representations get one", async () => {
  const { ask } = crowd;
  expect(codes(await ask(ENTITIES, { all: Array(25_000).fill(0) }))).toEqual(["QUERY_TOO_COSTLY"]);
});

test("10,000 entities keep their order, and the missing ones are null", async () => {
  const { ask } = crowd;
  const { workspace } = (await ask('{ workspace { guid page(name: "Loner") { guid } } }')).data;
  const { guid } = workspace.page;
  const guids = Array.from({ length: 10_000 }, (_, n) => (n % 7 === 0 ? guid : `gone${n}`));
  const all = guids.map((one) => ({ __typename: "WikiPage", workspaceGuid: workspace.guid, guid: one }));
  expect((await ask(ENTITIES, { all })).data._entities).toEqual(
    guids.map((one) => (one === guid ? { name: "Loner" } : null)),
  );
});

test("a large reply that takes many time slices is whole and in order", async () => {
  const { url, ask } = crowd;
  const selection = `name ${"alias".repeat(12)}: guid`;
  const response = await post(url, { query: viaEdges(6, selection) });
  const { edges } = (await response.json()).data.workspace.graph;
  const plain = await ask(
    `{ workspace { graph(limit: 60) { nodes { name links(first: 6) { nodes { ${selection} } } } edges { source { name } } } } }`,
  );
  const { nodes, edges: sources } = plain.data.workspace.graph;
  const linksOf = new Map(nodes.map(({ name, links }) => [name, links]));
  expect(Number(response.headers.get("content-length"))).toBeGreaterThan(2 ** 20);
  expect(JSON.stringify(edges)).toBe(
    JSON.stringify(sources.map(({ source }) => ({ source: { links: linksOf.get(source.name) } }))),
  );
});

/** A schema whose work a test can count: each `slow` takes a millisecond, and `held` waits for the test. */
async function startCounted(options = {}) {
  const schema = buildSchema(
    "type Query { items(n: Int!): [Item!]! text(mb: Int!): String } type Item { id: Int slow: Int held: Int failing: Int }",
  );
  const work = { slow: 0, held: 0, ...latch() };
  const [query, item] = [schema.getQueryType().getFields(), schema.getType("Item").getFields()];
  query.items.resolve = (_, { n }) => Array.from({ length: n }, (_, id) => ({ id }));
  query.text.resolve = (_, { mb }) => "x".repeat(mb * 2 ** 20);
  item.slow.resolve = () => {
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);
    return ++work.slow;
  };
  item.failing.resolve = () => {
    throw new GraphQLError("No.", { extensions: { code: "NO" } });
  };
  item.held.resolve = ({ id }) => (id === 0 ? work.opened.then(() => 0, void work.held++) : 0);
  const { engine, reports } = await startEngine(options);
  const handle = engine.handlerFor(schema);
  const start = (text: string, signal?: AbortSignal) => handle(requestFor(text, { signal }), { requestId: "r" });
  const ask = async (text: string) => (await start(text)).json();
  return { work, reports, start, ask };
}

test("the objects of several lists add up, where no argument bounds them", async () => {
  const { ask } = await startCounted();
  const { data, errors } = await ask("{ a: items(n: 1000) { id } b: items(n: 99500) { id } }");
  expect([data, errors.map(({ extensions }) => extensions)]).toEqual([
    undefined,
    [{ code: "QUERY_TOO_COSTLY", limit: "objects", max: 100_000 }],
  ]);
  expect(errors[0].message).toContain("reached");
});

test("an error at a field counts as 50 fields", async () => {
  const { ask } = await startCounted();
  // The text leaves room for 17,000 fields.
  const { errors } = await ask("{ text(mb: 60) items(n: 400) { failing } }");
  expect(errors.map(({ extensions }) => extensions.limit)).toEqual(["fields"]);
});

test("others are answered during a long operation, which stops when its caller leaves", async () => {
  const { work, start, ask } = await startCounted();
  const caller = new AbortController();
  const long = start("{ items(n: 9000) { slow } }", caller.signal);
  await expect.poll(() => work.slow, EVENTUALLY).toBeGreaterThan(0);
  expect((await ask("{ items(n: 1) { id } }")).data).toEqual({ items: [{ id: 0 }] });
  caller.abort();
  await long;
  const done = work.slow;
  for (let loop = 0; loop < 10; loop++) await nextLoop();
  expect([done < 9000, work.slow]).toEqual([true, done]);
});

test("--timeout holds on local work", async () => {
  const { ask } = await startCounted({ timeoutSeconds: 0.2 });
  const { errors } = await ask("{ items(n: 9000) { slow } }");
  expect(errors.map(({ extensions }) => extensions)).toEqual([{ code: "QUERY_TOO_COSTLY", limit: "time", max: 0.2 }]);
});

test.each([
  ["neighborhood", (n) => `neighborhood(limit: ${1 + n}, radius: 3) { truncated }`],
  ["graph", (n) => `graph(mode: EXPAND, pageGuid: $guid, depth: 3, limit: ${60 + (n % 140)}) { truncated }`],
  ["path", (n) => `path(from: "Person ${n % 60}", to: "Loner", maxHops: 6) { isExhaustive }`],
  ["passages", (n) => `passages(text: "person ${n % 60}", first: ${1 + (n % 7)}) { nextCursor }`],
])("--timeout holds on the work that %s does once its wiki is open", async (name, field) => {
  const { ask } = crowd;
  const { guid } = (await ask('{ workspace { page(name: "Person 0") { guid } } }')).data.workspace.page;
  // Each read of the mirror moves the clock on, so the work is long on any machine.
  const [realNow, reads] = [performance.now.bind(performance), vi.spyOn(Database.prototype, "all")];
  vi.spyOn(performance, "now").mockImplementation(() => realNow() + reads.mock.calls.length * 1000);
  onTestFinished(() => void vi.restoreAllMocks());
  const fields = times(200, (n) => `a${n}: ${field(n)}`).replaceAll("$guid", `"${guid}"`);
  const { errors } = await ask(
    `{ workspace { ${name === "neighborhood" ? `page(guid: "${guid}") { ${fields} }` : fields} } }`,
  );
  expect(errors?.map(({ extensions }) => extensions.limit)).toEqual(["time"]);
  expect(reads.mock.calls.length).toBeLessThan(50);
});

const MANY_FIELDS = "{ text(mb: 4) items(n: 1) { held } }";
const MANY_OBJECTS = "{ items(n: 11000) { held } }";

test("two large operations go on at once, the others wait, and small ones do not", async () => {
  const { work, ask, start } = await startCounted();
  const large = [1, 2, 3, 4].map(() => ask(MANY_FIELDS));
  await expect.poll(() => work.held, EVENTUALLY).toBe(2);
  const leaver = new AbortController();
  const left = start(MANY_FIELDS, leaver.signal);
  expect(codes(await ask("{ items(n: 5000) { id } }"))).toEqual([]);
  leaver.abort();
  await left;
  expect(work.held).toBe(2);
  work.open();
  expect((await Promise.all(large)).map(({ data }) => data.items)).toEqual(Array(4).fill([{ held: 0 }]));
  expect(work.held).toBe(4);
});

test("no large operation starts while much waits unread, until that is read or its caller leaves", async () => {
  const { work, ask, start } = await startCounted();
  const caller = new AbortController();
  const unread = [await start("{ text(mb: 20) }", caller.signal), await start("{ text(mb: 15) }")];
  work.open();
  const large = ask(MANY_OBJECTS);
  expect(codes(await ask("{ items(n: 5000) { id } }"))).toEqual([]);
  expect(work.held).toBe(0);
  caller.abort();
  expect(codes(await large)).toEqual([]);
  expect([await unread[0].text(), (await unread[1].json()).data.text.length]).toEqual(["", 15 * 2 ** 20]);
});

test("serve cuts a connection whose reply is not read", async () => {
  const { url } = await serveCli(["--timeout", "1"]);
  const body = JSON.stringify({ query: `{ ${times(500, (n) => `a${n}: _service { sdl }`)} }` });
  const socket = connect(Number(new URL(url).port), "127.0.0.1").on("error", () => {});
  const head = `POST /graphql HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\nContent-Length: ${body.length}`;
  socket.write(`${head}\r\n\r\n${body}`);
  await once(socket, "readable");
  expect(String(socket.read(12))).toBe("HTTP/1.1 200");
  // Only a write tells a client that does not read that the other end has gone. A blank line is no request.
  while (!socket.destroyed) {
    await sleep(2500);
    socket.write("\r\n");
    await sleep(50);
    socket.write("\r\n");
    await sleep(50);
  }
  expect((await send(`${url}/health`)).status).toBe(200);
});
