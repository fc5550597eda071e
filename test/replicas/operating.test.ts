import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { runCli } from "../support/cli.ts";
import { findProgram } from "../support/programs.ts";
import { KEY } from "../support/upstream.ts";
import { EVENTUALLY, holdUp, metricOf, startFleet, wholeOf } from "./fleet.ts";

const DOCS = readFileSync(new URL("../../docs/replicas.md", import.meta.url), "utf8");

const roleOf = async (replica) => {
  for (const role of ["holder", "follower", "alone"])
    if ((await metricOf(replica, `shared_mirrors{role="${role}"}`)) === 1) return role;
};

describe.skipIf(!findProgram("Redis"))("an operator of replicas", () => {
  test("sees in the metrics and in doctor who holds the lease, and who lags", async () => {
    const { start, redis, upstream } = await startFleet();
    const release = holdUp(upstream, /^pages\/p1$/);
    const holder = await start({ sync: "start" });
    await expect.poll(() => roleOf(holder), EVENTUALLY).toBe("holder");
    const follower = await start({ sync: "start" });
    await expect.poll(() => roleOf(follower), EVENTUALLY).toBe("follower");
    await expect.poll(() => metricOf(follower, "shared_lag_entries"), EVENTUALLY).toBe(0);
    // Doctor goes by the places that replicas record in Redis, which each does only at its next read.
    const recordedLags = async () => {
      const head = await redis.key("head");
      const places = await redis.admin.hvals(head.replace(/head$/, "replicas"));
      const count = Number((await redis.admin.hget(head, "count")) ?? Number.NaN);
      return places.map((place) => count - JSON.parse(place)[0]);
    };
    await expect.poll(recordedLags, EVENTUALLY).toEqual([0, 0]);

    const { stdout } = await runCli(["doctor"], {
      TIRO_API_KEY: KEY,
      TIRO_API_URL: upstream.url,
      REDIS_URL: redis.url,
    });
    const line = /^shared mirror .*/m.exec(stdout)?.[0];
    expect(line).toMatch(new RegExp(`\\d+ entries; \\S+ ${process.pid} \\w+ holds the lease`));
    expect(line.match(/lags by 0/g)).toHaveLength(2);
    release();

    await redis.stop();
    await expect.poll(() => roleOf(follower), EVENTUALLY).toBe("alone");
    await wholeOf(follower);
    expect(await metricOf(follower, "shared_lag_seconds")).toBeGreaterThan(0);
  });

  test("needs to allow Redis's user only the documented commands", async () => {
    const { start, redis, takeReads, settled } = await startFleet();
    await redis.admin.call(...(/^ACL SETUSER .*/m.exec(DOCS)?.[0].split(" ") ?? []));
    const redisUrl = redis.url.replace("//", "//tiro-graph:password@");
    const whole = await wholeOf(await start({ redisUrl }));
    await settled();
    takeReads();
    expect(await wholeOf(await start({ redisUrl }))).toEqual(whole);
    expect(takeReads()).toEqual([]);
    expect(await redis.admin.call("ACL", "LOG")).toEqual([]);
  });
});
