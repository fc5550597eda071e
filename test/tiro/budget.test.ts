import { beforeEach, describe, expect, test } from "vitest";
import { bearer, latch, PAGE, searches } from "../server/requests.ts";
import { skipSeconds } from "../support/clock.ts";
import { codes, startWithTiro } from "../support/gateway.ts";
import { GUEST_KEY, KEY } from "../support/upstream.ts";
import { hurryTimers } from "./timers.ts";

const distinctCodes = ({ errors = [] }) => [...new Set(errors.map(({ extensions }) => extensions.code))];

beforeEach(() => hurryTimers(/rest\/(budget|client)/, { movesClock: true }));

describe("a 429", () => {
  /** The first `count` calls for the page get a 429. */
  async function limited(retryAfter: (date: string) => string | undefined, count = 1, options = {}) {
    const gateway = await startWithTiro(options);
    let left = count;
    gateway.upstream.intercept = ({ route }, reply) => {
      if (route !== "pages/p5" || left-- <= 0) return;
      const header = retryAfter(reply.headers.date);
      Object.assign(reply, { status: 429, headers: { ...reply.headers, ...(header && { "retry-after": header }) } });
    };
    const statuses = () =>
      gateway.upstream.calls.filter(({ route }) => route === "pages/p5").map(({ status }) => status);
    return { ...gateway, statuses };
  }
  const dateIn = (seconds: number) => (date: string) => new Date(Date.parse(date) + seconds * 1000).toUTCString();

  test.each([
    ["soon", () => "soon"],
    ["-1", () => "-1"],
    ["nothing", () => undefined],
  ])("whose Retry-After is %s is retried after a backoff", async (_, retryAfter) => {
    const { ask, statuses } = await limited(retryAfter);
    expect([codes(await ask(PAGE)), statuses()]).toEqual([[], [429, 200]]);
  });

  test.each([
    ["2", () => "2"],
    ["a date two seconds off", dateIn(2)],
  ])("whose Retry-After is %s is waited out", async (_, retryAfter) => {
    const { ask, upstream } = await startWithTiro();
    let closedUntil: number | undefined;
    upstream.intercept = (_, reply) => {
      closedUntil ??= Date.now() + 1990;
      if (Date.now() >= closedUntil) return;
      Object.assign(reply, { status: 429 }).headers["retry-after"] = retryAfter(reply.headers.date);
    };
    expect(codes(await ask("{ workspaces { guid } }"))).toEqual([]);
    expect(upstream.calls.map(({ status }) => status)).toEqual([429, 200]);
  });

  test.each([
    ["3600", () => "3600", 3600],
    ["a far date", dateIn(120), 120],
  ])("whose Retry-After is %s is RATE_LIMITED, and pauses the key for that long", async (_, retryAfter, seconds) => {
    const { ask, upstream, statuses } = await limited(retryAfter);
    const { errors } = await ask(PAGE);
    expect(errors[0].extensions).toEqual({ code: "RATE_LIMITED", retryAfterSeconds: expect.closeTo(seconds, -1) });
    expect(statuses()).toEqual([429]);
    upstream.takeRoutes();
    expect([distinctCodes(await ask(searches(1))), upstream.calls]).toEqual([["RATE_LIMITED"], []]);
    skipSeconds(seconds);
    expect(codes(await ask(PAGE))).toEqual([]);
  });

  test("that never passes ends in RATE_LIMITED after two retries", async () => {
    const { ask, statuses } = await limited(() => "0.05", Infinity);
    expect([codes(await ask(PAGE)), statuses()]).toEqual([["RATE_LIMITED at workspace.page"], [429, 429, 429]]);
  });

  test("pauses no other caller's key", async () => {
    const { ask } = await limited(() => "60", 1, { access: "passthrough" });
    expect(distinctCodes(await ask(PAGE, {}, bearer(KEY)))).toEqual(["RATE_LIMITED"]);
    expect(codes(await ask(PAGE, {}, bearer(GUEST_KEY)))).toEqual([]);
  });
});

test("a spent budget draws no 429, answers cached queries all minute, and then frees up", async () => {
  const { ask, upstream } = await startWithTiro({ rateLimit: 60 }, { limit: 60 });
  await ask(PAGE);
  const pressed = await ask(searches(100));
  expect(distinctCodes(pressed)).toEqual(["RATE_LIMITED"]);
  expect(pressed.errors[0].extensions.retryAfterSeconds).toBeLessThanOrEqual(61);
  expect(Object.values(pressed.data.workspace).filter(Boolean).length).toBeGreaterThan(35);

  for (let round = 0; round < 4; round++) {
    skipSeconds(11);
    expect(codes(await ask(PAGE))).toEqual([]);
    expect(distinctCodes(await ask(searches(5, `round${round}`)))).toEqual(["RATE_LIMITED"]);
  }
  skipSeconds(18);
  expect(codes(await ask(searches(30, "later")))).toEqual([]);
  expect(upstream.calls.filter(({ status }) => status === 429)).toEqual([]);
});

test("a call whose turn is under three seconds off waits for it", async () => {
  const { ask, upstream } = await startWithTiro({ rateLimit: 3, freshSeconds: 0 }, { limit: 3 });
  expect(codes(await ask(searches(1)))).toEqual([]);
  skipSeconds(59.5);
  expect(codes(await ask(searches(1)))).toEqual([]);
  expect(upstream.calls.map(({ status }) => status)).toEqual(Array(6).fill(200));
});

test("at most 16 calls are in flight, and slow ones do not hold up a cached query", async () => {
  const { ask, upstream } = await startWithTiro();
  await ask(PAGE);
  const { opened, open } = latch();
  let held = 0;
  upstream.intercept = ({ query }) => query.has("q") && ++held && opened;
  const slow = ask(searches(40));
  await expect.poll(() => held, { timeout: 10_000 }).toBeGreaterThanOrEqual(15);
  skipSeconds(11);
  expect(codes(await ask(PAGE))).toEqual([]);
  expect(held).toBeLessThanOrEqual(16);
  open();
  expect([codes(await slow), held]).toEqual([[], 40]);
});

test("queued calls are never sent once their operation has ended", async () => {
  const { ask, upstream } = await startWithTiro({ timeoutSeconds: 1 });
  upstream.intercept = ({ query }) => query.has("q");
  expect(distinctCodes(await ask(searches(40)))).toEqual(["UPSTREAM_UNAVAILABLE"]);
  upstream.intercept = undefined;
  // Calls go out in order, so any that were still queued would come before these two.
  expect(codes(await ask(searches(2)))).toEqual([]);
  expect(upstream.calls.filter(({ query }) => query.has("q")).length).toBeLessThanOrEqual(16 + 2);
});

test("identical calls are shared, and charged once", async () => {
  const { ask, upstream } = await startWithTiro({}, { latencyMs: 50 });
  const results = await Promise.all(Array.from({ length: 20 }, () => ask(PAGE)));
  expect(results.flatMap(codes)).toEqual([]);
  expect(upstream.takeRoutes()).toEqual(["workspaces", "workspaces/me", "pages/p5"]);
  expect(results.reduce((sum, { extensions }) => sum + extensions.cost.upstreamCalls, 0)).toBe(3);
});
