import { createClient } from "graphql-sse";
import { describe, expect, onTestFinished, test } from "vitest";
import { skipSeconds } from "../support/clock.ts";
import { tempFolder } from "../support/files.ts";
import { codes, startGateway, startWithTiro } from "../support/gateway.ts";
import { startIssuer } from "../support/issuer.ts";
import { GUEST_KEY, KEY, OTHER_KEY } from "../support/upstream.ts";
import { bearer, callTool, latch, PAGE, searches, send } from "./requests.ts";

const EVENTUALLY = { timeout: 15_000, interval: 50 };
const as = (user: string) => ({ "x-user": user });
const accessFor =
  (callers: Record<string, object | undefined>) =>
  ({ headers }: Request) => {
    const id = headers.get("x-user") ?? "";
    return callers[id] ? { id, ...callers[id] } : null;
  };

/** Collects a subscription's results until the test ends. */
async function listen(url: string, headers: Record<string, string>, workspace = "ws_main") {
  const client = createClient({ url: `${url}/graphql`, headers, retryAttempts: 0 });
  onTestFinished(() => client.dispose());
  const results = [];
  const query = `subscription { wikiChanged(workspaceGuid: "${workspace}") { newMentions { text note { noteId } } } }`;
  await new Promise((connected, error) =>
    client.subscribe({ query }, { next: (result) => results.push(result), error, complete() {} }, { connected }),
  );
  const texts = () => results.flatMap(({ data }) => data?.wikiChanged?.newMentions.map(({ text }) => text) ?? []);
  return { results, texts };
}

describe("callers with different keys", () => {
  const access = accessFor({ owner: {}, guest: { apiKey: GUEST_KEY }, other: { apiKey: OTHER_KEY } });
  const MENTIONS = '{ workspace { guid page(guid: "p0") { mentions(first: 200) { nodes { note { noteId } } } } } }';
  const hasOddNote = ({ data }) => data.workspace.page.mentions.nodes.some(({ note }) => note.noteId % 2 === 1);

  test("see only their own data, however often the same request is repeated", async () => {
    const { ask, url } = await startWithTiro({ access });
    for (let round = 0; round < 4; round++) {
      const [owner, guest, other] = [
        await ask(MENTIONS, {}, as("owner")),
        await ask(MENTIONS, {}, as("guest")),
        await ask(MENTIONS, {}, as("other")),
      ];
      expect([hasOddNote(owner), hasOddNote(guest), other.data.workspace.guid]).toEqual([true, false, "ws_other"]);
    }
    expect(codes(await ask('{ workspace(guid: "ws_main") { name } }', {}, as("other")))).toEqual([
      "FORBIDDEN at workspace",
    ]);
    expect((await callTool(url, "list_workspaces", {}, as("other"))).workspaces).toMatchObject([{ guid: "ws_other" }]);
  });

  test("reach no folder and no sample", async () => {
    for (const notes of [[tempFolder({ "a.md": "# A" })], []]) {
      const { ask } = await startWithTiro({ access, apiKeys: [], notes });
      expect((await ask("{ workspaces { guid } }", {}, as("other"))).data.workspaces).toEqual([{ guid: "ws_other" }]);
    }
  });

  test("hear only their own mentions in a subscription", async () => {
    const { url, upstream, ask } = await startWithTiro({ access, freshSeconds: 0.2 });
    for (const user of ["owner", "guest"]) await ask(MENTIONS, {}, as(user));
    const [owner, guest] = [await listen(url, as("owner")), await listen(url, as("guest"))];
    upstream.wiki.mention("p0", "For the owner", 9001);
    upstream.wiki.mention("p0", "For both", 9002);
    upstream.wiki.touch("p0");
    await expect.poll(() => owner.texts().sort(), EVENTUALLY).toEqual(["For both", "For the owner"]);
    await expect.poll(guest.texts, EVENTUALLY).toEqual(["For both"]);
  });
});

describe("a caller with a list of workspaces", () => {
  test("reaches no other, by any way in", async () => {
    const access = accessFor({ all: {}, narrow: { workspaces: ["ws_other"] }, none: { workspaces: [] } });
    const { ask, url } = await startWithTiro({ access, apiKeys: [KEY, OTHER_KEY] });
    const NAMED = '{ workspace(guid: "ws_main") { page(guid: "p1") { name } } }';
    const ENTITY =
      '{ _entities(representations: [{ __typename: "WikiPage", workspaceGuid: "ws_main", guid: "p1" }]) { __typename } }';
    for (let round = 0; round < 4; round++) {
      for (const query of [NAMED, ENTITY, "{ workspaces { guid } }"])
        expect(codes(await ask(query, {}, as("all")))).toEqual([]);
      expect(codes(await ask(NAMED, {}, as("narrow")))).toEqual(["FORBIDDEN at workspace"]);
      expect(codes(await ask(ENTITY, {}, as("narrow")))).toEqual(["FORBIDDEN at _entities.0"]);
      expect((await ask("{ workspaces { guid } }", {}, as("narrow"))).data.workspaces).toEqual([{ guid: "ws_other" }]);
      expect((await ask("{ workspaces { guid } }", {}, as("none"))).data.workspaces).toEqual([]);
    }
    expect((await ask("{ workspace { guid } }", {}, as("narrow"))).data.workspace).toEqual({ guid: "ws_other" });
    expect(codes(await ask("{ workspace { guid } }", {}, as("none")))).toEqual(["FORBIDDEN at workspace"]);
    expect(JSON.stringify(await ask('{ workspace(guid: "x") { guid } }', {}, as("narrow")))).not.toMatch(
      /ws_main|Main/,
    );
    expect(
      (await send(`${url}/subgraph`, as("narrow"), { query: NAMED.replace("workspace", "wikiWorkspace") })).text,
    ).toContain("FORBIDDEN");
    const { results } = await listen(url, as("narrow"));
    await expect.poll(() => results.flatMap(codes).join(), EVENTUALLY).toMatch(/^FORBIDDEN/);
  });

  test.each([
    [{ workspaces: ["ws_lite"] }, "FORBIDDEN"],
    [undefined, "UNAUTHENTICATED"],
  ])("hears no more once its rights become %j", async (rights, code) => {
    const callers = { ana: { workspaces: ["ws_main"] } };
    const { url, upstream } = await startWithTiro({ access: accessFor(callers), freshSeconds: 0.2 });
    const { results, texts } = await listen(url, as("ana"));
    callers.ana = rights;
    upstream.wiki.mention("p1", "Too late");
    upstream.wiki.touch("p1");
    await expect.poll(() => results.flatMap(codes).join(), EVENTUALLY).toContain(code);
    expect(texts()).toEqual([]);
  });
});

test("a subscription ends when its token expires", async () => {
  const issuer = await startIssuer();
  onTestFinished(issuer.close);
  const { url } = await startGateway({ access: { oidc: { issuer: issuer.url, audience: "wiki" } } });
  const token = await issuer.sign({ aud: "wiki", exp: Math.ceil(Date.now() / 1000) + 4 });
  const { results } = await listen(url, bearer(token), "ws_acme");
  await expect.poll(() => results.flatMap(codes), EVENTUALLY).toEqual(["UNAUTHENTICATED"]);
});

describe("a key's budget", () => {
  async function spend(ask, token: string) {
    for (const word of ["a", "b", "c", "d", "e", "f"]) await ask(searches(20, word), {}, bearer(token));
  }

  test("goes at most half to one named caller", async () => {
    const tokens = ["greedy", "small"].map((name) => ({ name, token: name }));
    const { ask, upstream } = await startWithTiro({ access: { tokens }, rateLimit: 100, sync: "off" });
    await spend(ask, "greedy");
    expect(upstream.calls.filter(({ query }) => query.has("q")).length).toBeLessThanOrEqual(50);
    expect(codes(await ask(searches(1, "more"), {}, bearer("greedy")))).toEqual(["RATE_LIMITED at workspace.s0"]);
    expect(codes(await ask(searches(20, "small"), {}, bearer("small")))).toEqual([]);
  });

  test("that callers bring is halved only once a second of them uses it", async () => {
    const access = ({ headers }) => ({ id: headers.get("authorization"), apiKey: KEY });
    const { ask, upstream } = await startWithTiro({ access, apiKeys: [], rateLimit: 100, sync: "off" });
    for (const word of ["a", "b", "c"]) expect(codes(await ask(searches(20, word), {}, bearer("ana")))).toEqual([]);
    expect(upstream.calls.length).toBeGreaterThan(60);
    expect(codes(await ask(searches(1, "ben"), {}, bearer("ben")))).toEqual([]);
    expect(codes(await ask(searches(1, "more"), {}, bearer("ana")))).toEqual(["RATE_LIMITED at workspace.s0"]);
  });

  test("is not refused to a caller who waits for the same call as one whose share is spent", async () => {
    const arrived: string[] = [];
    const plugins = [{ onExecute: ({ args }) => void arrived.push(args.contextValue.caller.id) }];
    const tokens = ["greedy", "small", "slow"].map((name) => ({ name, token: name }));
    const { ask, upstream } = await startWithTiro({ access: { tokens }, plugins, rateLimit: 100, sync: "off" });
    await spend(ask, "greedy");
    // With every slot taken, the next call waits in the queue, where another can join it.
    const { opened, open } = latch();
    upstream.takeRoutes();
    upstream.intercept = ({ query }) => query.has("q") && opened;
    const replies = [ask(searches(15, "slow"), {}, bearer("slow"))];
    await expect.poll(() => upstream.calls.length, EVENTUALLY).toBeGreaterThanOrEqual(15);
    for (const token of ["greedy", "small"]) {
      replies.push(ask(searches(1, "same"), {}, bearer(token)));
      await expect.poll(() => arrived.at(-1), EVENTUALLY).toBe(token);
    }
    open();
    expect((await Promise.all(replies)).map(codes)).toEqual([[], ["RATE_LIMITED at workspace.s0"], []]);
  });

  test("is not halved for the one unnamed token", async () => {
    const { ask, upstream } = await startWithTiro({ access: { token: "only" }, rateLimit: 100, sync: "off" });
    await spend(ask, "only");
    expect(upstream.calls.length).toBeGreaterThan(70);
  });
});

describe("a refused key", () => {
  const readiness = async (url: string) => (await send(`${url}/ready`)).status;

  test("that the gateway holds costs one warning, and its readiness until Tiro takes it", async () => {
    const { url, ask, logs, upstream } = await startWithTiro({ access: { token: "t" }, apiKeys: ["wrong.s3cret"] });
    // Nobody has asked anything: a replica that is not ready gets no requests.
    await expect.poll(() => readiness(url), EVENTUALLY).toBe(503);
    for (let round = 0; round < 3; round++) await ask(PAGE, {}, bearer("t"));
    expect(logs.filter(({ level }) => level === "warn")).toHaveLength(1);
    expect(JSON.stringify(logs) + (await send(`${url}/ready`)).text).not.toMatch(/s3cret|ws_/);

    upstream.keys.set("wrong.s3cret", { reach: ["ws_main"], home: "ws_main" });
    skipSeconds(61);
    await expect.poll(() => readiness(url), EVENTUALLY).toBe(200);
  });

  test("shows even where Tiro is slower than a probe waits", async () => {
    const { url } = await startWithTiro({ apiKeys: ["wrong.s3cret"] }, { latencyMs: 1200 });
    await expect.poll(() => readiness(url), EVENTUALLY).toBe(503);
  });

  test("is also one that may not list its workspaces", async () => {
    const { url, upstream } = await startWithTiro();
    upstream.intercept = (_, reply) => Object.assign(reply, { status: 403 });
    await expect.poll(() => readiness(url), EVENTUALLY).toBe(503);
  });

  test.each([{ maxAgeSeconds: 0 }, { freshSeconds: 0, apiKeys: ["wrong.s3cret"] }])(
    "is looked for once in ten seconds, even with %j",
    async (options) => {
      const { url, upstream } = await startWithTiro(options);
      for (const calls of [1, 2]) {
        for (let round = 0; round < 10; round++) await readiness(url);
        expect(upstream.calls).toHaveLength(calls);
        skipSeconds(11);
      }
    },
  );

  test("is not what an outage of Tiro or Redis looks like", async () => {
    const { url, ask, upstream } = await startWithTiro({ redisUrl: "redis://127.0.0.1:1" });
    upstream.intercept = (_, reply) => Object.assign(reply, { status: 503 });
    expect(codes(await ask(PAGE))).toEqual(["UPSTREAM_UNAVAILABLE at workspace"]);
    expect(await readiness(url)).toBe(200);
  });

  test("is not what a silent Tiro looks like", async () => {
    const { url, upstream } = await startWithTiro();
    upstream.intercept = () => true;
    expect(await readiness(url)).toBe(200);
  });

  test("that a caller brings is refused from memory for --fresh, and leaves the gateway ready", async () => {
    const { url, ask, upstream } = await startWithTiro({ access: "passthrough" });
    for (let round = 0; round < 50; round++) {
      const headers = { ...bearer("revoked.key"), ...(round % 2 === 1 && { "cache-control": "no-cache" }) };
      expect(codes(await ask(PAGE, {}, headers))).toEqual(["UNAUTHENTICATED at workspace"]);
    }
    expect(upstream.calls.length).toBeLessThan(5);
    expect(await readiness(url)).toBe(200);
    upstream.keys.set("revoked.key", { reach: ["ws_main"], home: "ws_main" });
    skipSeconds(11);
    expect(codes(await ask(PAGE, {}, bearer("revoked.key")))).toEqual([]);
  });
});
