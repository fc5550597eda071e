import type { Finding } from "./finding.ts";

/** Runs the gateway's own scripts, on entries that belong to no key and expire within a minute. */
export async function tryRedis(url: string): Promise<Finding> {
  const { causeOf, count, createRedis, patiently, pause } = await import("../../sources/tiro/rest/redis.ts");
  // A failed connection rejects with no cause, which comes as an event before it.
  let firstError: unknown;
  const redis = createRedis(url).on("error", (error) => {
    firstError ??= error;
  });
  try {
    await patiently(redis.connect());
    await count(redis, "doctor", { replica: "doctor", made: [], next: { id: "doctor", ceilings: [2, 2] } });
    await pause(redis, "doctor", 1);
    return { verdict: "fine" };
  } catch (error) {
    return { verdict: "failed", note: `Redis ${causeOf(firstError ?? error)}, so replicas share no budget` };
  } finally {
    redis.disconnect();
  }
}
