import { expect, test } from "vitest";
import { skipSeconds } from "../support/clock.ts";
import { codes, startGateway, startWithTiro } from "../support/gateway.ts";
import { GUEST_KEY, KEY, OTHER_KEY, PLAN_GATE } from "../support/upstream.ts";
import type { TestMention } from "../support/wiki.ts";
import { bearer, callTool, PAGE, send } from "./requests.ts";

const MENTIONS = `query ($workspace: ID) {
  workspace(guid: $workspace) { page(guid: "p1") { mentions(first: 200) { nodes { text } } } }
}`;
const texts = (mentions: TestMention[]) => mentions.map(({ extractedText }) => extractedText);
const seenIn = ({ data }) => data.workspace.page.mentions.nodes.map(({ text }) => text);

test("passthrough keys each get their own view of a page, together and later, on both routes", async () => {
  const { url, ask, upstream } = await startWithTiro({ access: "passthrough" }, { latencyMs: 10 });
  const { mentions } = upstream.wiki.page("p1");
  const keys = [KEY, GUEST_KEY, OTHER_KEY];
  const views = [
    texts(mentions),
    texts(mentions.filter(({ noteId }) => noteId % 2 === 0)),
    texts(upstream.workspaces.ws_other.wiki.page("p1").mentions),
  ];
  expect(new Set(views.map(String)).size).toBe(3);

  for (const seconds of [0, 0, 11, 400]) {
    skipSeconds(seconds);
    expect((await Promise.all(keys.map((key) => ask(MENTIONS, {}, bearer(key))))).map(seenIn)).toEqual(views);
    for (const [index, key] of keys.entries()) {
      const result = JSON.stringify(await callTool(url, "list_wiki_mentions", { pageGuid: "p1" }, bearer(key)));
      expect(result.match(/[^"]+ was discussed [^"]+/g)).toEqual(views[index]);
    }
  }
  expect(codes(await ask(MENTIONS, { workspace: "ws_main" }, bearer(OTHER_KEY)))).toEqual(["FORBIDDEN at workspace"]);
  expect(codes(await ask(MENTIONS, {}, bearer("owner.wrong-secret")))).toEqual(["UNAUTHENTICATED at workspace"]);
  expect(codes(await ask(MENTIONS))).toEqual(["UNAUTHENTICATED at workspace"]);
});

test("held keys keep their own views, and a workspace does not pass to a key that sees more", async () => {
  const { ask, upstream } = await startWithTiro({ apiKeys: [GUEST_KEY, KEY, OTHER_KEY] }, { latencyMs: 10 });
  const views = [
    texts(upstream.wiki.page("p1").mentions.filter(({ noteId }) => noteId % 2 === 0)),
    texts(upstream.workspaces.ws_other.wiki.page("p1").mentions),
  ];
  for (const seconds of [0, 0, 11, 400]) {
    skipSeconds(seconds);
    const results = await Promise.all(["ws_main", "ws_other"].map((workspace) => ask(MENTIONS, { workspace })));
    expect(results.map(seenIn)).toEqual(views);
  }
  upstream.keys.delete(GUEST_KEY);
  skipSeconds(400);
  expect(codes(await ask(MENTIONS, { workspace: "ws_main" }))).toEqual(["UNAUTHENTICATED at workspace.page"]);
  expect(seenIn(await ask(MENTIONS, { workspace: "ws_other" }))).toEqual(views[1]);
});

test("200 passthrough keys that each read one page cause at most 800 calls, and then none", async () => {
  const { ask, upstream } = await startWithTiro({ access: "passthrough", freshSeconds: 60 }, { wiki: 1000 });
  const keys = Array.from({ length: 200 }, (_, n) => `user${n}.secret${n}`);
  for (const key of keys) upstream.keys.set(key, { reach: ["ws_lite", "ws_main"], home: "ws_main" });
  async function readAll() {
    const results = [];
    for (const key of keys) results.push(await ask(PAGE, {}, bearer(key)));
    return results.flatMap(codes);
  }
  expect(await readAll()).toEqual([]);
  expect(upstream.takeRoutes().length).toBeLessThanOrEqual(800);
  expect(await readAll()).toEqual([]);
  expect(upstream.takeRoutes()).toEqual([]);
});

test.each(["local", "passthrough"] as const)("with access %s, no key or wiki text leaks", async (access) => {
  const { url, ask, logs, upstream } = await startWithTiro({ access });
  const quoting = (text: string) => JSON.stringify({ ...PLAN_GATE, message: text, error: { message: text } });
  const refusals = [
    [400, quoting(`Bad request from ${KEY}`)],
    [400, quoting("Bad secret s3cret")],
    [400, quoting(KEY).replaceAll("3", "\\u0033")],
    [500, quoting(KEY)],
    [200, JSON.stringify({ guid: "p5", canonicalName: ["Renewal", KEY] })],
    [402, quoting(KEY)],
    [401, quoting(KEY)],
  ] as const;
  await ask(`query Renewal { workspace { search(keyword: "Renewal") { name } } }`, {}, bearer(KEY));
  const errors = [];
  for (const [status, body] of refusals) {
    upstream.intercept = ({ route }, _, response) => route === "pages/p5" && !!response.writeHead(status).end(body);
    errors.push(...(await ask(PAGE, {}, { ...bearer(KEY), "cache-control": "no-cache" })).errors);
  }
  expect(errors).toHaveLength(refusals.length);
  expect(logs.length).toBeGreaterThan(refusals.length);
  const metrics = (await send(`${url}/metrics`)).text;
  expect(JSON.stringify([errors, logs, metrics])).not.toMatch(/s3cret|Renewal/);
  expect(JSON.stringify([logs, metrics])).not.toMatch(/owner|ws_main|\bp5\b/);
});

test("a key does not follow a redirect", async () => {
  const elsewhere = await startGateway();
  const { ask, upstream } = await startWithTiro();
  upstream.intercept = (_, reply) => {
    Object.assign(reply, { status: 307, headers: { location: `${elsewhere.url}/graphql?query={__typename}` } });
  };
  expect(codes(await ask(PAGE))).toEqual(["UPSTREAM_CONTRACT at workspace"]);
  expect(elsewhere.logs.filter(({ level }) => level === "debug")).toEqual([]);
});
