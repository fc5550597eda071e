// What holds for any subscription, shown on a schema whose events the test makes itself.
import { EventEmitter, on } from "node:events";
import { buildSchema } from "graphql";
import { createClient } from "graphql-sse";
import { expect, onTestFinished, test, vi } from "vitest";
import { WikiError } from "../../src/errors.ts";
import type { RequestContext } from "../../src/execution/context.ts";
import { Listeners, MAX_LISTENERS } from "../../src/execution/subscriptions/listeners.ts";
import { codes } from "../support/gateway.ts";
import { requestFor, startEngine } from "./in-process.ts";

const EVENTUALLY = { timeout: 15_000, interval: 10 };
const HEARD = "subscription Heard { heard { text } }";

/** Each event is the resolver of its own result. */
async function startStreams(options = {}) {
  const schema = buildSchema(
    "type Query { a: Int } type Subscription { heard: Item } type Item { text: String items: [Item] }",
  );
  const source = new EventEmitter().setMaxListeners(0);
  Object.assign(schema.getSubscriptionType().getFields().heard, {
    subscribe: async (_, __, { directory }) => (await directory.home()) && on(source, "event"),
    resolve: ([event], _, context) => event(context),
  });
  const { engine, reports } = await startEngine(options);
  onTestFinished(engine.endSubscriptions);
  const handle = engine.handlerFor(schema);
  const listeners = () => source.listenerCount("event");
  const open = (init: RequestInit = {}) =>
    handle(requestFor(HEARD, { headers: { accept: "text/event-stream" }, ...init }), { requestId: "r" });

  async function subscribe(context: Partial<RequestContext> = {}, query = HEARD) {
    const fetchFn = (url, init) => handle(new Request(url, init), { requestId: "r", ...context });
    const results = createClient({ url: "http://localhost/graphql", fetchFn, retryAttempts: 0 }).iterate({ query });
    const subscribed = new Promise((resolve) => source.once("newListener", resolve));
    let first = results.next();
    await subscribed;
    return async () => {
      const { value } = await (first ?? results.next());
      first = undefined;
      return value && (value.errors ? codes(value) : value.data.heard);
    };
  }
  return { engine, reports, source, listeners, open, subscribe, emit: (event) => source.emit("event", event) };
}

const fails = (error: Error) => () => Promise.reject(error);

test("each event is an operation of its own, which is reported, and one with nothing for the listener is not sent", async () => {
  const { subscribe, emit, reports } = await startStreams();
  const next = await subscribe();
  const runs = new Set();
  for (const text of ["a", null, "b"]) emit(({ run }) => runs.add(run) && text && { text });
  expect([await next(), await next(), runs.size]).toEqual([{ text: "a" }, { text: "b" }, 3]);
  expect(reports).toEqual(Array(4).fill(expect.objectContaining({ outcome: "ok", operationName: "Heard" })));
});

test("an event that fails or passes a limit is told, masked where need be, and the stream goes on", async () => {
  const { subscribe, emit } = await startStreams();
  const next = await subscribe({}, "subscription { heard { text items { text } } }");
  emit(fails(new TypeError("Confidential")));
  emit(() => ({ items: Array(100_001).fill({}) }));
  emit(() => ({ text: "a" }));
  expect([await next(), await next(), await next()]).toEqual([
    ["INTERNAL_SERVER_ERROR at heard"],
    ["QUERY_TOO_COSTLY"],
    { text: "a", items: null },
  ]);
});

const refused = new WikiError("Refused.", { code: "UNAUTHENTICATED" });
const speak = ({ emit }) => emit(() => ({ text: "Confidential" }));

test.each([
  ["the source throws", {}, ({ source }) => source.emit("error", refused), "UNAUTHENTICATED"],
  ["the source has a bug", {}, ({ source }) => source.emit("error", new TypeError("x")), "INTERNAL_SERVER_ERROR"],
  ["an event is denied access", {}, ({ emit }) => emit(fails(refused)), "UNAUTHENTICATED at heard"],
  ["the caller is no longer known", { identifyAgain: async () => null }, speak, "UNAUTHENTICATED"],
  ["the caller has another key", { identifyAgain: async () => ({ apiKey: "a.b" }) }, speak, "UNAUTHENTICATED"],
  ["the caller loses the workspace", { identifyAgain: async () => ({ workspaces: ["x"] }) }, speak, "FORBIDDEN"],
  ["the gateway shuts down", {}, ({ engine }) => engine.endSubscriptions(), "UPSTREAM_UNAVAILABLE"],
])("the stream ends with a typed error when %s", async (_, context, act, code) => {
  const streams = await startStreams();
  const next = await streams.subscribe(context);
  act(streams);
  expect([await next(), await next(), streams.listeners()]).toEqual([[code], undefined, 0]);
});

test("the stream ends when the token expires, with no event", async () => {
  const { subscribe, listeners } = await startStreams();
  const next = await subscribe({ expiresAt: Date.now() + 300 });
  expect([await next(), await next(), listeners()]).toEqual([["UNAUTHENTICATED"], undefined, 0]);
});

test("an event runs as the caller of that moment", async () => {
  const { subscribe, emit } = await startStreams();
  const identifyAgain = async () => ({ id: "after", workspaces: ["ws_main"] });
  const next = await subscribe({ caller: { id: "before" }, identifyAgain, expiresAt: Date.now() + 2 ** 40 });
  emit(({ run }) => ({ text: run.caller.id }));
  expect(await next()).toEqual({ text: "after" });
});

test("a listener that does not read is dropped, and told so if it reads on", async () => {
  const { open, listeners } = await startStreams({ timeoutSeconds: 0.2 });
  const response = await open();
  await expect.poll(listeners, EVENTUALLY).toBe(0);
  expect(await response.text()).toMatch(/dropped.*"limit":"time".*event: complete/s);
});

test("a request that does not take events is refused, and nothing is left listening", async () => {
  const { open, listeners } = await startStreams();
  const response = await open({ headers: { accept: "application/json" } });
  expect([response.status, codes(await response.json()), listeners()]).toEqual([400, ["BAD_REQUEST"], 0]);
});

test("listeners are capped, and one that leaves makes room", async () => {
  const { open, subscribe, listeners } = await startStreams();
  const add = vi.spyOn(Listeners.prototype, "add");
  onTestFinished(() => add.mockRestore());
  const first = await open();
  // The others need no streams of their own to count.
  for (let count = 1; count < MAX_LISTENERS; count++) add.mock.contexts[0].add();
  expect(await (await open()).text()).toContain('"code":"RATE_LIMITED"');
  await first.body.cancel();
  await expect.poll(listeners, EVENTUALLY).toBe(0);
  await subscribe();
  expect(listeners()).toBe(1);
});
