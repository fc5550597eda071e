import { expect, onTestFinished, test } from "vitest";
import { createGateway } from "../../src/index.ts";
import { tempFolder } from "../support/files.ts";
import { codes, startWithTiro } from "../support/gateway.ts";
import { callTool, PAGE, readMetrics, send } from "./requests.ts";

test("/health answers with no upstream call, even when Tiro is gone", async () => {
  const { url, upstream } = await startWithTiro();
  upstream.close();
  expect(await send(`${url}/health`)).toMatchObject({ status: 200, text: '{"status":"ok"}' });
  expect(Object.keys(await readMetrics(url)).filter((name) => name.startsWith("upstream"))).toEqual([]);
});

test.each([
  ["GET", "/nowhere", 404, "NOT_FOUND"],
  ["POST", "/health", 405, "BAD_REQUEST"],
  ["DELETE", "/metrics", 405, "BAD_REQUEST"],
  ["PUT", "/graphql", 405, "BAD_REQUEST"],
  ["POST", "/graphql", 400, "BAD_REQUEST"],
])("%s %s with no body gives %i, a code and a request id", async (method, path, expected, code) => {
  const { url } = await startWithTiro();
  const { status, headers, text } = await send(url + path, {}, undefined, method);
  expect([status, codes(JSON.parse(text))]).toEqual([expected, [code]]);
  expect(headers["x-request-id"]).toMatch(/^[\da-f-]{36}$/);
});

test("/graphql takes a trailing slash", async () => {
  const { url } = await startWithTiro();
  const { text } = await send(`${url}/graphql/`, {}, { query: "{ __typename }" });
  expect(JSON.parse(text).data).toEqual({ __typename: "Query" });
});

test("/metrics counts operations on both routes, calls, the cache and the budget", async () => {
  const { url, ask, upstream } = await startWithTiro();
  await ask(PAGE);
  await ask(PAGE);
  await ask(PAGE, { guid: "missing" });
  await ask("{ nothing }");
  await callTool(url, "list_workspaces");
  const metrics = await readMetrics(url);
  expect(metrics).toMatchObject({
    'operations_total{outcome="ok"}': 3,
    'operations_total{outcome="partial"}': 1,
    'operations_total{outcome="refused"}': 1,
    operation_duration_seconds_count: 5,
    'upstream_calls_total{route="pages/{guid}",status="200"}': 1,
    'upstream_calls_total{route="pages/{guid}",status="404"}': 1,
    budget_left: 600 - upstream.calls.length,
  });
  expect(metrics.cache_hits_total).toBeGreaterThan(0);
  expect(metrics.cache_bytes).toBeGreaterThan(0);
  expect(await readMetrics(url)).toEqual(metrics);
});

test("no label grows with what callers ask", async () => {
  const { url, ask } = await startWithTiro();
  const series = async (n: number) => {
    await ask(`query Name${n} { workspace { page(guid: "p${n}") { description } } }`);
    return Object.keys(await readMetrics(url));
  };
  const first = await series(5);
  expect(await series(6)).toEqual(first);
});

test("/metrics has every outcome before any operation, and the process's own figures", async () => {
  const { url } = await startWithTiro();
  expect(await readMetrics(url)).toMatchObject(
    Object.fromEntries(["ok", "partial", "refused"].map((outcome) => [`operations_total{outcome="${outcome}"}`, 0])),
  );
  const { text } = await send(`${url}/metrics`);
  for (const name of ["process_cpu_seconds_total", "process_resident_memory_bytes", "nodejs_eventloop_lag_seconds"]) {
    expect(text).toMatch(new RegExp(`^${name} \\d`, "m"));
  }
});

test.each([
  ["edge-7f3a:42", true],
  ["Root=1-67891233-abcdef012345678912345678", true],
  ["two words", false],
  ['"<b>', false],
  ["x".repeat(129), false],
])("the request id %s is kept: %s", async (id, isKept) => {
  const { url } = await startWithTiro();
  const { headers } = await send(`${url}/health`, { "x-request-id": id });
  expect(headers["x-request-id"]).toEqual(isKept ? id : expect.stringMatching(/^[\da-f-]{36}$/));
});

test("a static file is compressed for those who ask, and is not sent again", async () => {
  const { url } = await startWithTiro();
  const script = `${url}/explorer.js`;
  const plain = await send(script);
  const zipped = await send(script, { "accept-encoding": "br, gzip;q=0.5" });
  expect([plain.headers["content-encoding"], zipped.headers["content-encoding"]]).toEqual([undefined, "gzip"]);
  expect(zipped.text.length).toBeLessThan(plain.text.length / 2);
  expect(await (await fetch(script)).text()).toBe(plain.text);
  expect((await send(script, { "accept-encoding": "gzip;q=0" })).text).toBe(plain.text);
  expect(await send(script, { "if-none-match": plain.headers.etag })).toMatchObject({ status: 304, text: "" });
});

test.each([
  ["local", "open"],
  ["public", "open"],
  [() => null, "open"],
  ["passthrough", "passthrough"],
  [{ token: "s3cret" }, "token"],
  [{ tokens: [{ name: "ci", token: "s3cret" }] }, "token"],
])("under %j, the explorer is told that access is %s", async (access, told) => {
  const { url } = await startWithTiro({ access, persistedOnly: true });
  expect(JSON.parse((await send(`${url}/explorer.json`)).text)).toEqual({ access: told, persistedOnly: true });
});

test("under a base path, nothing is served outside it", async () => {
  const { url } = await startWithTiro({ basePath: "/tools/wiki/" });
  expect((await send(`${url}/tools/wiki/health/`)).status).toBe(200);
  for (const path of ["/", "/health", "/tools/wikihealth", "/tools/wiki2/health"]) {
    expect(await send(url + path)).toMatchObject({ status: 404, text: expect.stringContaining("/tools/wiki/graphql") });
  }
});

test("/ready says 503 until a folder is loaded, while /health says 200", async () => {
  const files = Object.fromEntries(Array.from({ length: 300 }, (_, n) => [`Note ${n}.md`, `See [[Note ${n + 1}]].`]));
  const { fetch, close } = await createGateway({ access: { token: "t" }, notes: [tempFolder(files)] });
  onTestFinished(close);
  const status = async (path: string) => (await fetch(new Request(`http://localhost${path}`))).status;
  expect([await status("/ready"), await status("/health")]).toEqual([503, 200]);
  await expect.poll(() => status("/ready"), { timeout: 25_000 }).toBe(200);
});
