// What one replica has read, no other reads again, and none serves for longer than its own reading would be.
import { describe, expect, test } from "vitest";
import { allOf, listen } from "../safety/listen.ts";
import { skipSeconds } from "../support/clock.ts";
import { tempFolder } from "../support/files.ts";
import { findProgram } from "../support/programs.ts";
import {
  EVENTUALLY,
  holdUp,
  kilnWiki,
  metricOf,
  startFilledFleet,
  startFleet,
  WEBHOOK_SECRET,
  wholeOf,
} from "./fleet.ts";

const pageOf = async ({ ask }, guid: string, fields: string) =>
  (await ask(`{ workspace { page(guid: "${guid}") { ${fields} } } }`)).data.workspace.page;
const textsOf = async (replica) => (await wholeOf(replica)).passages.nodes.map(({ text }) => text);

async function deliver({ url }, type: string, resourceId: string) {
  const { status } = await fetch(`${url}/webhooks/tiro`, {
    method: "POST",
    headers: { authorization: `Bearer ${WEBHOOK_SECRET}` },
    body: JSON.stringify({ type, workspaceGuid: "ws_main", data: { resourceId } }),
  });
  expect(status).toBe(204);
}

describe.skipIf(!findProgram("Redis"))("replicas that share a sync", () => {
  test("make one replica's calls between them, and give its answers", async () => {
    const { start, takeReads } = await startFleet();
    const whole = await wholeOf(await start({ sharedMirror: false }));
    const alone = takeReads();
    const replicas = await Promise.all([start(), start(), start()]);
    expect(await Promise.all(replicas.map(wholeOf))).toEqual([whole, whole, whole]);
    expect(takeReads()).toEqual(alone);
  });

  test("fill a new one with no listing and no read, though the first has gone", async () => {
    const { start, first, whole, takeReads } = await startFilledFleet();
    await first.close();
    expect(await wholeOf(await start())).toEqual(whole);
    expect(takeReads()).toEqual([]);
  });

  test("make one listing when all of them find the last one old, and all learn of a deletion", async () => {
    const { start, first, wiki, upstream, takeReads, settled } = await startFilledFleet();
    const replicas = [first, await start(), await start()];
    await Promise.all(replicas.map(wholeOf));
    wiki.remove("p0");
    upstream.latencyMs = 100;
    skipSeconds(301);
    for (const { pages } of await Promise.all(replicas.map(wholeOf))) expect(pages.nodes).toHaveLength(7);
    await settled();
    expect(takeReads().filter((route) => !route.includes("/"))).toEqual(["notes", "pages"]);
  });

  test("bring one that starts on an old file up to date with no read", async () => {
    const { start, first, wiki, takeReads, settled } = await startFilledFleet();
    const dataDir = tempFolder({});
    const before = await start({ dataDir });
    await wholeOf(before);
    await before.close();
    for (const guid of wiki.pages.keys()) wiki.touch(guid, { description: "Rebuilt." });
    skipSeconds(11);
    const whole = await wholeOf(first);
    await settled();
    takeReads();
    const after = await start({ dataDir });
    // Its own check comes before the entries.
    await expect
      .poll(() => after.ask("{ workspace { sync { isComplete } } }"), EVENTUALLY)
      .toMatchObject({
        data: { workspace: { sync: { isComplete: true } } },
      });
    expect(await wholeOf(after)).toEqual(whole);
    expect(takeReads()).toEqual([]);
  });

  test("do not let a new one serve a row that has changed since it was shared", async () => {
    const { start, first, wiki } = await startFilledFleet();
    await first.close();
    wiki.touch("p3", { description: "Rebuilt." });
    // The change is too old for an ordinary check. Redis's clock stands still, so its row is not.
    skipSeconds(120);
    const late = await start();
    expect((await wholeOf(late)).pages.nodes.find(({ guid }) => guid === "p3").description).toBe("Rebuilt.");
  });

  test("pass over a copy that is older than a row with another count", async () => {
    const { start, first, wiki, redis } = await startFilledFleet();
    await first.close();
    const key = await redis.key("order");
    const order = await redis.admin.zrange(key, "0", "-1");
    // The new replica gets the entries only after it has listed the pages itself.
    await redis.admin.zadd(key, ...order.flatMap((name) => [0, name]));
    wiki.page("p3").mentions.pop();
    const late = await start({ sync: "off" });
    await late.ask(`{ workspace { pages(first: 200) { nodes { mentionCount } } } }`);
    const count = await redis.admin.hincrby(await redis.key("head"), "count", order.length);
    await redis.admin.zadd(key, ...order.flatMap((name, index) => [count - order.length + index + 1, name]));
    const progress = async () => (await late.ask("{ workspace { sync { pagesDone } } }")).data.workspace.sync.pagesDone;
    await expect.poll(progress, EVENTUALLY).toBeGreaterThanOrEqual(7);
    expect((await pageOf(late, "p3", "mentions { nodes { text } }")).mentions.nodes).toHaveLength(1);
  });

  test("let one that lacks a page go before another's summaries", async () => {
    const { start, wiki, upstream } = await startFleet();
    const release = holdUp(upstream, /summaries$/);
    await start({ sync: "start" });
    await expect.poll(() => upstream.calls.some(({ route }) => route.endsWith("/summaries")), EVENTUALLY).toBe(true);
    wiki.mention(wiki.touch("p3").guid, "The kiln cracked.");
    const { data, errors } = await (await start()).ask("{ workspace { stats { mentionCount } } }");
    expect(errors ?? data.workspace.stats).toEqual({ mentionCount: 15 });
    release();
  });

  test("take a webhook's event at any of them, and list the notes once for it", async () => {
    const { start, first, wiki, takeReads, settled } = await startFilledFleet();
    const replicas = [first, await start(), await start()];
    await Promise.all(replicas.map(wholeOf));
    wiki.correct("Glaze 2 was an aside.", "Glaze 2 was the point.");
    wiki.note(20, Date.now(), [["A new glaze came."]]);
    await deliver(replicas[1], "note.user_content.updated", "n-2");
    for (const replica of replicas)
      await expect
        .poll(() => textsOf(replica), EVENTUALLY)
        .toEqual(expect.arrayContaining(["Glaze 2 was the point.", "A new glaze came."]));
    await settled();
    expect(takeReads().filter((route) => route === "notes")).toEqual(["notes"]);

    wiki.notes.delete("n-20");
    await deliver(replicas[2], "note.deleted", "n-20");
    for (const replica of replicas)
      await expect.poll(() => textsOf(replica), EVENTUALLY).not.toContain("A new glaze came.");
  });

  test("tell a subscriber on one of what another has read, and of nothing that it only took", async () => {
    const { start, first, wiki, takeReads } = await startFilledFleet();
    const other = await start({ freshSeconds: 200 });
    const heard = await listen(other.url, "subscription { wikiChanged { pages { guid } } }");
    await wholeOf(other);
    wiki.touch("p3", { description: "Rebuilt." });
    skipSeconds(11);
    await wholeOf(first);
    await expect.poll(() => allOf(heard, "pages"), EVENTUALLY).toEqual([{ guid: "p3" }]);
    expect(takeReads()).toEqual(["pages/p3"]);
  });

  test.each([
    ["is flushed", ({ admin }) => admin.flushall()],
    ["evicts the count of writes", async ({ admin, key }) => admin.del(await key("head"))],
    ["evicts the entries", async ({ admin, key }) => admin.del(await key("entries"))],
  ])("fill Redis again when it %s", async (_, damage) => {
    const { start, redis, whole, takeReads } = await startFilledFleet();
    const count = await redis.admin.hlen(await redis.key("entries"));
    await damage(redis);
    const written = async () => redis.admin.hget((await redis.key("head")) ?? "", "count");
    const held = async () => [Number(await written()), await redis.admin.hlen((await redis.key("entries")) ?? "")];
    await expect.poll(held, EVENTUALLY).toEqual([count, count]);
    expect(await wholeOf(await start())).toEqual(whole);
    expect(takeReads()).toEqual([]);
  });

  test("keep only the latest of what still exists, and let all of it expire", async () => {
    const { first, redis, wiki, settled } = await startFilledFleet();
    const entries = async () => redis.admin.hlen(await redis.key("entries"));
    expect(await entries()).toBe(8 + 2 * 7 + 2);
    wiki.remove("p7");
    wiki.notes.delete("n-7");
    for (const round of [1, 2, 3]) {
      for (const guid of wiki.pages.keys()) wiki.touch(guid, { description: `Round ${round}` });
      skipSeconds(301);
      await wholeOf(first);
      await settled();
    }
    expect(await entries()).toBe(7 + 2 * 6 + 2);
    for (const key of await redis.admin.keys("*")) expect(await redis.admin.ttl(key)).toBeGreaterThan(0);
  });

  test("leave room in a Redis that is nearly full, and each become whole by itself", async () => {
    const { start, redis } = await startFleet(kilnWiki());
    const replicas = [await start(), await start()];
    const used = Number(/used_memory:(\d+)/.exec(await redis.admin.info("memory"))[1]);
    await redis.admin.config("SET", "maxmemory", Math.round(used * 1.2));
    const [one, other] = await Promise.all(replicas.map(wholeOf));
    expect(one).toEqual(other);
    expect(await redis.key("entries")).toBeUndefined();
    for (const replica of replicas) {
      expect(await metricOf(replica, 'shared_mirrors{role="alone"}')).toBe(1);
      expect(replica.logs.filter(({ level }) => level === "warn").map(({ message }) => message)).toEqual([
        expect.stringContaining("maxmemory"),
      ]);
    }
    await redis.admin.config("SET", "maxmemory", 0);
    await expect.poll(() => redis.key("entries"), EVENTUALLY).toBeDefined();
  });
});
