// Who can read what Redis holds, and who can change what a replica serves.
import { describe, expect, test } from "vitest";
import { bearer } from "../server/requests.ts";
import { codes } from "../support/gateway.ts";
import { findProgram } from "../support/programs.ts";
import { GUEST_KEY, KEY } from "../support/upstream.ts";
import { startFilledFleet, startFleet, wholeOf } from "./fleet.ts";

const BUDGETS = /:(calls|background|pause|replicas)$/;

describe.skipIf(!findProgram("Redis"))("what replicas keep in Redis", () => {
  test("holds no text, name, id or key", async () => {
    const { redis } = await startFilledFleet();
    await redis.admin.config("SET", "rdbcompression", "no");
    const keys = await redis.admin.keys("*");
    const dump = Buffer.concat(await Promise.all(keys.map((key) => redis.admin.dumpBuffer(key))));
    expect(dump.length).toBeGreaterThan(5000);
    expect(`${keys} ${dump.toString("latin1")}`).not.toMatch(/glaze|Kiln |Oven |batch|ws_main|paragraphs|s3cret/i);
  });

  test.each([
    ["altered", (values) => values.map((value) => Buffer.concat([value.subarray(0, -1), Buffer.of(~value.at(-1))]))],
    ["moved to another name", (values) => [...values.slice(1), values[0]]],
    ["cut short", (values) => values.map((value) => value.subarray(0, 5))],
  ])("is ignored once it is %s", async (_, change) => {
    const { start, first, redis, whole, reads, takeReads } = await startFilledFleet();
    await first.close();
    const key = await redis.key("entries");
    const entries = await redis.admin.hgetallBuffer(key);
    const values = change(Object.values(entries));
    await redis.admin.hset(key, ...Object.keys(entries).flatMap((name, index) => [name, values[index]]));
    expect(await wholeOf(await start())).toEqual(whole);
    expect(takeReads()).toEqual(reads);
  });

  test("is not even read with a revoked key", async () => {
    const { start, first, redis, upstream } = await startFilledFleet();
    await first.close();
    upstream.keys.delete(KEY);
    const readers = async () => redis.admin.hkeys((await redis.key("entries")).replace(/entries$/, "replicas"));
    const before = await readers();
    const { ask } = await start({ sync: "start" });
    const result = await ask('{ workspace(guid: "ws_main", partial: true) { passages { nodes { text } } } }');
    expect(codes(result)).toEqual(["UNAUTHENTICATED at workspace"]);
    expect(await readers()).toEqual(before);
  });

  test("gives nothing to another key of the same workspace", async () => {
    const { start } = await startFilledFleet();
    const whole = await wholeOf(await start({ apiKeys: [GUEST_KEY] }));
    expect(JSON.stringify(whole)).not.toMatch(/(batch|Glaze) [1357]/);
    expect(whole).toEqual(await wholeOf(await start({ apiKeys: [GUEST_KEY], sharedMirror: false })));
  });

  test("gives nothing to a replica without whole notes", async () => {
    const { start, reads, takeReads } = await startFilledFleet();
    const { ask } = await start({ wholeNotes: false });
    const { data } = await ask("{ workspace { passages(first: 200) { nodes { text } } } }");
    expect(data.workspace.passages.nodes).toHaveLength(7);
    expect(JSON.stringify(data)).not.toMatch(/aside|Fire/);
    expect(takeReads()).toEqual(reads.filter((route) => route.startsWith("pages")));
  });

  test.each([
    ["--no-shared-mirror", { sharedMirror: false }],
    ["--passthrough", { access: "passthrough", apiKeys: [] }],
  ])("is only the budget under %s", async (_, options) => {
    const { start, redis } = await startFleet();
    const { ask } = await start(options);
    await wholeOf({ ask: (query) => ask(query, {}, "access" in options ? bearer(KEY) : {}) });
    const keys = await redis.admin.keys("*");
    expect(keys).not.toEqual([]);
    for (const key of keys)
      expect([key, await redis.admin.type(key)]).toEqual([expect.stringMatching(BUDGETS), "zset"]);
  });
});
