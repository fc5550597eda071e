import { once } from "node:events";
import { beforeEach, describe, expect, test, vi } from "vitest";
import { latch, PAGE, readMetrics, rpc, searches } from "../server/requests.ts";
import { skipSeconds } from "../support/clock.ts";
import { codes, startWithTiro } from "../support/gateway.ts";
import type { Intercept } from "../support/upstream.ts";
import { hurryTimers } from "./timers.ts";

const TWO_PAGES = `{ workspace { good: page(guid: "p4") { description } bad: page(guid: "p5") { description } } }`;
const MENTIONS = `{ workspace { page(guid: "p5") { mentions(first: 200) { nodes { guid note { noteId } } } } } }`;
const EVENTUALLY = { timeout: 10_000 };
const HTML = "<html>Confidential</html>";

const raw =
  (status: number, body: string, headers = {}): Intercept =>
  (_, __, response) =>
    !!response.writeHead(status, headers).end(body);
const only =
  (route: string, intercept: Intercept): Intercept =>
  (call, ...rest) =>
    call.route === route && intercept(call, ...rest);
const callsTo = (upstream, route: string) => upstream.calls.filter((call) => call.route === route).length;

const cut: Intercept = (_, __, response) => {
  response.writeHead(200, { "content-length": 500 }).write('{"guid":"Confidential', () => response.destroy());
  return true;
};

beforeEach(() => hurryTimers(/rest\/client/));

test.each<[string, string, number, Intercept]>([
  ["a 500", "UPSTREAM_UNAVAILABLE", 3, raw(500, '{"error":{"message":"Confidential"}}')],
  ["a 502 in HTML", "UPSTREAM_UNAVAILABLE", 3, raw(502, HTML)],
  ["a reset", "UPSTREAM_UNAVAILABLE", 3, (_, __, response) => !!response.socket?.resetAndDestroy()],
  ["a body cut short", "UPSTREAM_UNAVAILABLE", 3, cut],
  ["JSON that ends early", "UPSTREAM_UNAVAILABLE", 3, raw(200, '{"guid":"Confidential')],
  ["a 200 in HTML", "UPSTREAM_CONTRACT", 3, raw(200, HTML)],
  ["an empty 200", "UPSTREAM_CONTRACT", 3, raw(200, "")],
  ["a redirect", "UPSTREAM_CONTRACT", 3, raw(302, HTML, { location: "/v1/external/workspaces" })],
  ["a drifted shape", "UPSTREAM_CONTRACT", 3, raw(200, '{"guid":"p5","canonicalName":{"en":"Confidential"}}')],
  ["a reply over 16 MB", "UPSTREAM_CONTRACT", 3, (_, { body }) => Object.assign(body, { more: "x".repeat(2 ** 24) })],
  ["a 405", "UPSTREAM_CONTRACT", 1, raw(405, HTML)],
  ["a 400", "BAD_USER_INPUT", 1, raw(400, HTML)],
  ["a 403", "FORBIDDEN", 1, raw(403, HTML)],
  ["a 404", "NOT_FOUND", 1, raw(404, HTML)],
])("%s is %s at its own field after %i attempts, and is not cached", async (_, code, attempts, fault) => {
  const { ask, upstream } = await startWithTiro();
  upstream.intercept = only("pages/p5", fault);
  const result = await ask(TWO_PAGES);
  expect(codes(result)).toEqual([`${code} at workspace.bad`]);
  expect(result.data.workspace.good.description).toBe(upstream.wiki.page("p4").description);
  expect(JSON.stringify(result)).not.toContain("Confidential");
  expect(callsTo(upstream, "pages/p5")).toBe(attempts);
  if (code === "UPSTREAM_CONTRACT") {
    expect(result.errors[0]).toMatchObject({
      message: expect.stringContaining("doctor"),
      extensions: { route: "pages/{guid}" },
    });
  }

  upstream.intercept = undefined;
  expect((await ask(TWO_PAGES)).data.workspace.bad.description).toBe(upstream.wiki.page("p5").description);
});

test.each([
  [401, "", "UNAUTHENTICATED"],
  [402, HTML, "WIKI_PLAN_REQUIRED"],
  [402, '{"error":{"code":"WIKI_NOT_ACTIVATED","message":"Off"}}', "WIKI_NOT_ACTIVATED"],
])("a %i with the body %j is %s, and is not retried", async (status, body, code) => {
  const { ask, upstream } = await startWithTiro();
  upstream.intercept = only("pages/p5", raw(status, body));
  const result = await ask(PAGE);
  expect([codes(result), callsTo(upstream, "pages/p5")]).toEqual([[`${code} at workspace.page`], 1]);
  expect(JSON.stringify(result)).not.toContain("Confidential");
});

test("pages answered 200, 404 and 500 each have their own outcome", async () => {
  const { ask, upstream } = await startWithTiro();
  upstream.intercept = only("pages/p5", raw(500, ""));
  const result = await ask(
    `{ workspace { a: page(guid: "p4") { name } b: page(guid: "gone") { name } c: page(guid: "p5") { name } } }`,
  );
  expect(result.data.workspace).toEqual({ a: { name: "Renewal 4" }, b: null, c: null });
  expect(codes(result)).toEqual(["NOT_FOUND at workspace.b", "UPSTREAM_UNAVAILABLE at workspace.c"]);
});

test("a passing fault is retried, and each attempt is reported", async () => {
  const { ask, upstream } = await startWithTiro();
  const faults = [raw(503, HTML), cut];
  upstream.intercept = only("pages/p5", (...args) => faults.shift()?.(...args));
  const result = await ask(PAGE);
  expect([codes(result), callsTo(upstream, "pages/p5")]).toEqual([[], 3]);
  expect(result.extensions.cost.upstreamCalls).toBe(upstream.calls.length);
});

test.each([
  ["an HTML page with status 200", raw(200, HTML)],
  ["a redirect", raw(302, HTML, { location: "/sign-in" })],
  ["a drifted shape", raw(200, '{"uuid":"p5"}')],
])("%s is no error if the next reply is sound", async (_, fault) => {
  const { ask, upstream } = await startWithTiro();
  upstream.intercept = (call, ...rest) => callsTo(upstream, call.route) === 1 && fault(call, ...rest);
  expect(codes(await ask(PAGE))).toEqual([]);
  expect(upstream.takeRoutes()).toEqual(["workspaces", "workspaces/me", "pages/p5"].flatMap((route) => [route, route]));
});

test("a route whose replies stay malformed is not retried, until one is sound", async () => {
  const { ask, upstream } = await startWithTiro();
  async function callsFor(guid: string, fault?: Intercept) {
    upstream.intercept = fault && only(`pages/${guid}`, fault);
    expect(codes(await ask(PAGE, { guid }))).toEqual(fault ? ["UPSTREAM_CONTRACT at workspace.page"] : []);
    return callsTo(upstream, `pages/${guid}`);
  }
  const html = raw(200, HTML);
  const calls = [
    await callsFor("p1", html),
    await callsFor("p2", html),
    await callsFor("p3"),
    await callsFor("p4", html),
  ];
  expect(calls).toEqual([3, 1, 1, 3]);
});

test.each([
  ["first", [0, 1, 2]],
  ["last", [17, 18, 19]],
])("the %s 3 of 20 calls time out while the others are answered, which is no outage", async (_, hangs) => {
  const { url, ask, upstream, logs } = await startWithTiro({ freshSeconds: 60 });
  await ask(PAGE);
  const hanging = [];
  const allHang = latch();
  let seen = 0;
  upstream.intercept = ({ query }, _, response) => {
    if (!query.has("q")) return false;
    const index = seen++;
    if (hangs.includes(index) && hanging.push(response) === 3) allHang.open();
    // One answer comes after the last of the three was sent.
    return hangs.includes(index) || (index === 5 && allHang.opened);
  };
  const answered = async () => (await readMetrics(url))['upstream_calls_total{route="pages",status="200"}'];
  const asked = ask(searches(20));
  await expect.poll(answered, EVENTUALLY).toBeGreaterThanOrEqual(17);
  skipSeconds(10);
  for (const response of hanging) response.destroy();
  expect([codes(await asked), codes(await ask(PAGE)), seen]).toEqual([[], [], 23]);
  expect(logs.filter(({ level }) => level === "warn")).toEqual([]);
});

describe("a check that hangs", () => {
  /** Holds the next call to `route` until `open`. `closed` tells that its connection has gone. */
  function holdNext(upstream, route: string) {
    const { opened, open } = latch();
    const closed = latch();
    upstream.takeRoutes();
    upstream.intercept = only(route, (_, __, response) => {
      upstream.intercept = undefined;
      response.on("close", closed.open);
      return opened;
    });
    return { open, closed: closed.opened };
  }

  // Without the second call, these operations would pass their time-out before the first call passed its own.
  test.each([
    ["pages", 11],
    ["workspaces", 301],
  ])("on %s is sent again, once for all who wait, and the first is cut", async (route, seconds) => {
    const { ask, upstream } = await startWithTiro({ timeoutSeconds: 8 });
    const { data } = await ask(PAGE);
    skipSeconds(seconds);
    const { closed } = holdNext(upstream, route);
    const results = await Promise.all([ask(PAGE), ask(PAGE), ask(PAGE)]);
    expect(results).toMatchObject([{ data }, { data }, { data }]);
    expect(callsTo(upstream, route)).toBe(2);
    expect(results.reduce((sum, { extensions }) => sum + extensions.cost.upstreamCalls, 0)).toBe(upstream.calls.length);
    await closed;
  });

  test("is not what a busy gateway looks like", async () => {
    const { ask, upstream } = await startWithTiro();
    upstream.intercept = () => void Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1100);
    const result = await ask("{ workspaces { guid } }");
    expect([codes(result), result.extensions.cost.upstreamCalls]).toEqual([[], 1]);
  });

  test.each([{ rateLimit: 1 }, { maxCalls: 1 }])("is still waited for where %j allows no second", async (options) => {
    const { ask, upstream } = await startWithTiro(options);
    hurryTimers(/primitives\/waiting/);
    setTimeout(holdNext(upstream, "workspaces").open, 300);
    expect([codes(await ask("{ workspaces { guid } }")), upstream.takeRoutes()]).toEqual([[], ["workspaces"]]);
  });
});

test("a call that hangs is given up after its 10 seconds, and tried again", async () => {
  const { ask, upstream } = await startWithTiro();
  upstream.intercept = only("pages/p5", () => callsTo(upstream, "pages/p5") === 1);
  const realSetTimeout = setTimeout;
  using _hurried = vi
    .spyOn(globalThis, "setTimeout")
    .mockImplementation((run, ms, ...args) => realSetTimeout(run, ms === 10_000 ? 1000 : ms, ...args));
  expect([codes(await ask(PAGE)), callsTo(upstream, "pages/p5")]).toEqual([[], 2]);
});

test("an upstream that is not listening is unavailable", async () => {
  const { url, ask, upstream } = await startWithTiro();
  upstream.close();
  expect(codes(await ask(PAGE))).toEqual(["UPSTREAM_UNAVAILABLE at workspace"]);
  expect(await readMetrics(url)).toMatchObject({ 'upstream_calls_total{route="workspaces",status="none"}': 3 });
});

describe("what is sent", () => {
  test("a guid is one path segment", async () => {
    const { ask, upstream } = await startWithTiro();
    upstream.wiki.add("a/b?x=1");
    expect(codes(await ask(PAGE, { guid: "a/b?x=1" }))).toEqual([]);
    expect(upstream.calls.at(-1)?.url).toBe("/v1/external/workspaces/ws_main/wiki/pages/a%2Fb%3Fx%3D1");
  });

  test.each(["..", ".", "", "\ud800"])("the guid %j is refused with no wiki call", async (guid) => {
    const { ask, upstream } = await startWithTiro();
    expect(codes(await ask(PAGE, { guid }))).toEqual(["BAD_USER_INPUT at workspace.page"]);
    expect(upstream.calls.filter(({ url }) => url.includes("/wiki"))).toEqual([]);
  });

  test("a keyword arrives unchanged", async () => {
    const { ask, upstream } = await startWithTiro();
    const keyword = "R&D #1 C++ 요금 100%";
    await ask("query ($keyword: String!) { workspace { search(keyword: $keyword) { name } } }", { keyword });
    expect(upstream.calls.at(-1)?.query.get("q")).toBe(keyword);
  });
});

describe("what is read", () => {
  test("an unknown page type, an extra field and a missing description cost no row", async () => {
    const { ask, upstream } = await startWithTiro();
    upstream.intercept = only("pages", (_, { body }) =>
      Object.assign(body.content[7], { pageType: "DECISION", extra: {}, description: undefined }),
    );
    const { nodes } = (await ask("{ workspace { pages { nodes { pageType description } } } }")).data.workspace.pages;
    expect([nodes.length, nodes[7]]).toEqual([50, { pageType: "DECISION", description: null }]);
  });

  test("a note id past 32 bits is an ID, and one past 53 is never rounded", async () => {
    const { ask, upstream } = await startWithTiro({ freshSeconds: 0 });
    upstream.wiki.mention("p5", "Said", 2300634791);
    expect((await ask(MENTIONS)).data.workspace.page.mentions.nodes[0].note.noteId).toBe("2300634791");
    upstream.intercept = only("pages/p5/mentions", (call, reply, response) =>
      raw(200, JSON.stringify(reply.body).replace("2300634791", "9007199254740993"))(call, reply, response),
    );
    expect(codes(await ask(MENTIONS))).toEqual(["UPSTREAM_CONTRACT at workspace.page.mentions"]);
  });

  test("paging goes on past an empty reply, with Tiro's cursor unchanged", async () => {
    const { ask, upstream } = await startWithTiro();
    upstream.intercept = only("pages/p5/mentions", ({ query }, reply) => {
      if (!query.has("cursor")) reply.body = { content: [], nextCursor: "+0=" };
    });
    const { nodes } = (await ask(MENTIONS)).data.workspace.page.mentions;
    expect(nodes).toHaveLength(upstream.wiki.page("p5").mentions.length);
    expect(upstream.calls.at(-1)?.query.get("cursor")).toBe("+0=");
  });

  test("a cursor that repeats once is asked for again", async () => {
    const { ask, upstream } = await startWithTiro();
    const replies = [0, 1].map(() => ({ content: [], nextCursor: "+0=" }));
    upstream.intercept = only("pages/p5/mentions", (_, reply) => {
      reply.body = replies.shift() ?? reply.body;
    });
    const { nodes } = (await ask(MENTIONS)).data.workspace.page.mentions;
    expect([nodes.length, callsTo(upstream, "pages/p5/mentions")]).toEqual([
      upstream.wiki.page("p5").mentions.length,
      3,
    ]);
  });

  test.each([
    ["repeats", () => "+0=", "UPSTREAM_CONTRACT"],
    ["goes round", (calls: number) => `+${calls % 2}=`, "UPSTREAM_CONTRACT"],
    ["never ends", (calls: number) => `+${calls}=`, "QUERY_TOO_COSTLY"],
  ])("a cursor that %s causes no endless loop", async (_, next, code) => {
    const { ask, upstream } = await startWithTiro({ maxCalls: 10 });
    upstream.intercept = only("pages/p5/mentions", (_, { body }) =>
      Object.assign(body, { nextCursor: next(upstream.calls.length) }),
    );
    expect(codes(await ask(MENTIONS))).toEqual([`${code} at workspace.page.mentions`]);
  });
});

describe.each([
  ["/graphql", { query: PAGE }],
  ["/mcp", rpc("tools/call", { name: "get_wiki_page", arguments: { pageGuid: "p5" } })],
])("callers who leave %s", (path, body) => {
  function visit(url: string) {
    const controller = new AbortController();
    const text = fetch(url + path, {
      method: "POST",
      headers: { "content-type": "application/json", accept: "application/json, text/event-stream" },
      body: JSON.stringify(body),
      signal: controller.signal,
    })
      .then((response) => response.text())
      .catch(() => "left");
    return { text, leave: () => controller.abort() };
  }

  /** Two callers wait for one call, which the upstream holds. */
  async function share() {
    const { url, ask, upstream, logs } = await startWithTiro();
    const { opened, open } = latch();
    const closings: Promise<unknown>[] = [];
    upstream.intercept = only("pages/p5", (_, __, response) => {
      closings.push(once(response, "close"));
      return opened;
    });
    const first = visit(url);
    await expect.poll(() => closings, EVENTUALLY).toHaveLength(1);
    const hits = async () => (await readMetrics(url)).cache_hits_total;
    const before = await hits();
    const second = visit(url);
    await expect.poll(hits, EVENTUALLY).toBeGreaterThan(before);
    const ended = async () => (await readMetrics(url))['operations_total{outcome="partial"}'];
    return { ask, upstream, logs, ended, first, second, closings, open };
  }

  test("the second gets its data when the first has left", async () => {
    const { upstream, ended, first, second, open } = await share();
    first.leave();
    await expect.poll(ended, EVENTUALLY).toBe(1);
    open();
    expect(await second.text).toContain("is a made-up subject");
    expect(callsTo(upstream, "pages/p5")).toBe(1);
  });

  test("the call is cut, and not retried, when both have left", async () => {
    const { ask, upstream, logs, ended, first, second, closings } = await share();
    first.leave();
    second.leave();
    await closings[0];
    await expect.poll(ended, EVENTUALLY).toBe(2);
    // A later call that backs off twice is answered only after any retry of the first was due.
    upstream.intercept = only("pages/p4", (...args) => callsTo(upstream, "pages/p4") < 3 && raw(500, "{}")(...args));
    expect([codes(await ask(PAGE.replace("p5", "p4"))), callsTo(upstream, "pages/p4")]).toEqual([[], 3]);
    expect(callsTo(upstream, "pages/p5")).toBe(1);
    expect(logs.filter(({ level }) => level === "error")).toEqual([]);
  }, 8000);
});
