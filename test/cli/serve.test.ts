import { once } from "node:events";
import { connect } from "node:net";
import { text } from "node:stream/consumers";
import { expect, onTestFinished, test } from "vitest";
import { bearer, callTool, latch, PAGE, send } from "../server/requests.ts";
import { serveCli } from "../support/cli.ts";
import { codes, post } from "../support/gateway.ts";
import { KEY, startUpstream } from "../support/upstream.ts";

const EVENTUALLY = { timeout: 10_000 };

async function serveTiro(args: string[] = [], env: Record<string, string> = { TIRO_API_KEY: KEY }) {
  const upstream = await startUpstream();
  onTestFinished(upstream.close);
  return { upstream, ...(await serveCli(args, { TIRO_API_URL: upstream.url, ...env })) };
}

test("with no source it serves the sample on loopback, and says so", async () => {
  const { url, output } = await serveCli();
  expect(url).toMatch(/^http:\/\/127\.0\.0\.1:[1-9]\d*$/);
  expect(await (await post(url, { query: "{ workspace { guid } }" })).text()).toContain("ws_acme");
  expect(output.stderr).toContain("sample");
});

test("the token, --cors and --allow-host reach the gateway", async () => {
  const { url } = await serveCli(["--cors", "https://app.example", "--allow-host", "wiki.example"], {
    TIRO_GRAPH_TOKEN: "s3cret",
  });
  const status = async (headers: Record<string, string>) => (await send(`${url}/metrics`, headers)).status;
  expect(await status({})).toBe(401);
  expect(await status({ ...bearer("s3cret"), host: "other.example" })).toBe(403);
  expect(await status({ ...bearer("s3cret"), host: "wiki.example", origin: "https://app.example" })).toBe(200);
});

test("logs are JSON lines on stderr, with the request's id and no key or wiki text", async () => {
  const { url, child, exited } = await serveTiro(["--passthrough", "--log-level", "debug"], {});
  const response = await post(url, { query: PAGE }, bearer(KEY));
  expect(await response.text()).toContain("made-up subject");
  child.kill("SIGINT");
  const { code, stdout, stderr } = await exited;
  const lines = stderr
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  expect(lines).toContainEqual(expect.objectContaining({ requestId: response.headers.get("x-request-id") }));
  expect(stderr).not.toMatch(/s3cret|made-up/);
  expect([code, stdout.split("\n").length]).toEqual([0, 2]);
});

test("SIGTERM finishes the requests in flight, takes no more, and exits 0", async () => {
  const { url, child, output, exited, upstream } = await serveTiro();
  const { opened, open } = latch();
  upstream.intercept = ({ route }) => route.startsWith("pages") && opened;
  const query = post(url, { query: PAGE });
  const tool = callTool(url, "search_wiki", { keyword: "Budget 2" });
  await expect.poll(() => upstream.calls, EVENTUALLY).toHaveLength(4);

  child.kill("SIGTERM");
  await expect.poll(() => output.stderr, EVENTUALLY).toContain("SIGTERM");
  await expect(fetch(`${url}/health`)).rejects.toThrow();
  open();
  expect(codes(await (await query).json())).toEqual([]);
  expect(JSON.stringify(await tool)).toContain("Budget 2");
  expect((await exited).code).toBe(0);
});

test("SIGTERM answers the requests on connections that a busy server had not yet accepted", async () => {
  const { url, child, exited } = await serveCli();
  child.kill("SIGSTOP");
  const sockets = Array.from({ length: 20 }, () => connect(Number(new URL(url).port), "127.0.0.1"));
  const replies = sockets.map((socket) => text(socket));
  const request = "GET /graphql?query={workspace{name}} HTTP/1.1\r\nHost: localhost\r\n\r\n";
  await Promise.all(sockets.map((socket) => new Promise((resolve) => socket.write(request, resolve))));
  child.kill("SIGTERM");
  child.kill("SIGCONT");
  expect(await Promise.all(replies)).toEqual(Array(20).fill(expect.stringContaining('"name":"Acme"')));
  expect((await exited).code).toBe(0);
});

test("SIGTERM does not wait for a connection that is idle or was never used", async () => {
  const { url, child, exited } = await serveCli(["--timeout", "3600"]);
  const unused = connect(Number(new URL(url).port), "127.0.0.1").on("error", () => {});
  await once(unused, "connect");
  await send(`${url}/health`);
  child.kill("SIGTERM");
  expect((await exited).code).toBe(0);
});

test("a caller who leaves stops the upstream call", async () => {
  const { url, upstream } = await serveTiro();
  const caller = new AbortController();
  let isCut = false;
  upstream.intercept = (_, __, response) => {
    response.on("close", () => {
      isCut = true;
    });
    caller.abort();
    return true;
  };
  await fetch(`${url}/graphql?query={workspace{name}}`, { signal: caller.signal }).catch(() => {});
  await expect.poll(() => isCut, { timeout: 5000 }).toBe(true);
});
