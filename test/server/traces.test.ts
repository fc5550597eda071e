import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { context, propagation, trace } from "@opentelemetry/api";
import { InMemorySpanExporter, NodeTracerProvider, SimpleSpanProcessor } from "@opentelemetry/sdk-trace-node";
import { describe, expect, onTestFinished, test } from "vitest";
import { createGateway } from "../../src/index.ts";
import { connect } from "../mcp/client.ts";
import { CLI, serveCli } from "../support/cli.ts";
import { post, startWithTiro } from "../support/gateway.ts";
import { KEY, startUpstream } from "../support/upstream.ts";
import { bearer, callTool } from "./requests.ts";

const [TRACE, PARENT] = ["4bf92f3577b34da6a3ce929d0e0e4736", "00f067aa0ba902b7"];
const traceparent = `00-${TRACE}-${PARENT}-01`;
const SEARCH = {
  query: 'query Find($word: String!) { workspace(guid: "ws_main") { search(keyword: $word) { name } } }',
  variables: { word: "Renewal" },
};

/** Receives OTLP, and gives the environment that points a gateway at it and at an upstream. */
async function startCollector() {
  const batches = [];
  const server = createServer(async (request, response) => {
    if (request.url === "/v1/traces") batches.push(...(await json(request)).resourceSpans);
    else response.statusCode = 404;
    response.end("{}");
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const upstream = await startUpstream();
  onTestFinished(() => void [upstream.close(), server.close().closeAllConnections()]);
  const endpoint = `http://127.0.0.1:${server.address().port}`;
  const env = { OTEL_EXPORTER_OTLP_ENDPOINT: endpoint, TIRO_API_KEY: KEY, TIRO_API_URL: upstream.url };
  const spans = () => batches.flatMap(({ scopeSpans }) => scopeSpans.flatMap(({ spans }) => spans));
  return { env, endpoint, upstream, batches, spans };
}

const attributesOf = ({ attributes }) =>
  Object.fromEntries(attributes.map(({ key, value }) => [key, Object.values(value)[0]]));

describe("the command", () => {
  test("exports an operation and a tool call under the caller's trace, with a child for each call", async () => {
    const { env, upstream, batches, spans } = await startCollector();
    const { url, child, exited } = await serveCli([], { ...env, OTEL_SERVICE_NAME: "wiki" });
    const { extensions } = await (await post(url, SEARCH, { traceparent })).json();
    await callTool(url, "search_wiki", { keyword: "Budget" }, { traceparent });
    child.kill("SIGTERM");
    expect((await exited).code).toBe(0);

    const roots = spans().filter(({ parentSpanId }) => parentSpanId === PARENT);
    expect(roots.map(({ name }) => name)).toEqual(["GraphQL Find", "tools/call search_wiki"]);
    const calls = spans().filter(({ parentSpanId }) => parentSpanId === roots[0].spanId);
    expect(calls).toHaveLength(extensions.cost.upstreamCalls);
    expect(attributesOf(calls.at(-1))).toMatchObject({ "http.response.status_code": 200 });
    expect(attributesOf(roots[0])).toMatchObject({ "graphql.operation.name": "Find", "tiro_graph.outcome": "ok" });
    expect(spans().map(({ traceId }) => traceId)).toEqual(Array(2 + upstream.calls.length).fill(TRACE));
    expect(attributesOf(batches[0].resource)["service.name"]).toBe("wiki");
    expect(JSON.stringify(batches)).not.toMatch(/s3cret|Renewal|Budget/);
  });

  test("exports no span for a sync's calls, and cuts a long name", async () => {
    const { env, upstream, spans } = await startCollector();
    const { url, child, exited } = await serveCli(["--rate-limit", "60000"], env);
    await post(url, { query: `query ${"N".repeat(500)} { workspace { stats { pageCount } } }` });
    // The query waits only briefly for the sync.
    await expect.poll(() => upstream.calls.length, { timeout: 20_000 }).toBeGreaterThan(60);
    child.kill("SIGTERM");
    await exited;
    const names = spans().map(({ name }) => name);
    expect(names.length).toBeLessThan(10);
    expect(names).toContain(`GraphQL ${"N".repeat(128)}…`);
  });

  test("exports a tool call on stdio", async () => {
    const { env, spans } = await startCollector();
    const { call } = await connect({ args: [CLI, "mcp"], env: { ...env, OTEL_BSP_SCHEDULE_DELAY: "50" } });
    await call("list_workspaces");
    await expect
      .poll(() => spans().map(({ name }) => name), { timeout: 15_000 })
      .toContain("tools/call list_workspaces");
  });

  test.each([
    [{ OTEL_SDK_DISABLED: "true" }, undefined],
    [{ OTEL_TRACES_EXPORTER: "none" }, undefined],
    [{ OTEL_TRACES_SAMPLER: "always_off" }, undefined],
    [{ OTEL_EXPORTER_OTLP_PROTOCOL: "grpc" }, "Traces are off"],
    [{ path: "/elsewhere" }, "Traces could not be exported"],
  ])("answers, and exports nothing, with %j", async ({ path, ...more }, warning) => {
    const { env, endpoint, spans } = await startCollector();
    const moved = path && { OTEL_EXPORTER_OTLP_TRACES_ENDPOINT: endpoint + path };
    const { url, child, exited } = await serveCli(["--log-level", "warn"], { ...env, ...more, ...moved });
    expect((await post(url, SEARCH)).status).toBe(200);
    child.kill("SIGTERM");
    expect(await exited).toMatchObject({ code: 0, stderr: warning ? expect.stringContaining(warning) : "" });
    expect(spans()).toEqual([]);
  });
});

test("the library uses the host's tracer, under the host's own span", async () => {
  const exporter = new InMemorySpanExporter();
  new NodeTracerProvider({ spanProcessors: [new SimpleSpanProcessor(exporter)] }).register();
  const gateway = await createGateway({ access: "local" });
  onTestFinished(async () => {
    for (const api of [trace, context, propagation]) api.disable();
    await gateway.close();
  });
  const hosts = await trace.getTracer("host").startActiveSpan("request", async (span) => {
    await gateway.fetch(new Request("http://localhost/graphql?query={nothing}", { headers: { traceparent } }));
    return span.spanContext();
  });
  await expect
    .poll(() => exporter.getFinishedSpans())
    .toMatchObject([{ parentSpanContext: { spanId: hosts.spanId }, status: { message: "refused" } }]);
});

describe("the access log", () => {
  const access = { tokens: [{ name: "ci", token: "ci-s3cret" }] };

  test("has a line for each operation, with no variable and no wiki text", async () => {
    const { url, logs } = await startWithTiro({ access, accessLog: true });
    const { extensions } = await (await post(url, SEARCH, { ...bearer("ci-s3cret"), "x-request-id": "r1" })).json();
    await callTool(url, "search_wiki", { keyword: "Budget" }, bearer("ci-s3cret"));
    await post(url, { query: "{ nothing }", operationName: "Renewal of ".repeat(99) }, bearer("ci-s3cret"));
    const entries = logs.filter(({ message }) => message === "access").map(({ fields }) => fields);
    const [ms, { upstreamCalls }] = [expect.any(Number), extensions.cost];
    expect(entries).toMatchObject([
      { requestId: "r1", caller: "ci", operation: "Find", workspaces: ["ws_main"], outcome: "ok", upstreamCalls, ms },
      { caller: "ci", tool: "search_wiki", workspaces: ["ws_main"], outcome: "ok" },
      { caller: "ci", workspaces: [], outcome: "refused", upstreamCalls: 0 },
    ]);
    expect(JSON.stringify(logs)).not.toMatch(/s3cret|Renewal|Budget/);
  });

  test("is off by default", async () => {
    const { url, logs } = await startWithTiro({ access });
    await post(url, SEARCH, bearer("ci-s3cret"));
    expect(logs.filter(({ level }) => level !== "debug")).toEqual([]);
  });
});
