import type { Finding } from "./finding.ts";

export async function tryRedis(url: string): Promise<Finding> {
  const redis = (await import("../../sources/tiro/rest/redis-window.ts")).createRedis(url);
  let cause = "no answer";
  // The message may quote the URL, and that may hold a password.
  redis.on("error", ({ code, name }: NodeJS.ErrnoException) => {
    cause = code ?? (name === "ReplyError" ? "it refused the connection's settings" : name);
  });
  try {
    await redis.connect();
    await redis.eval("return 1", 0);
    return { verdict: "fine" };
  } catch {
    return {
      verdict: "failed",
      note: `Redis is unreachable or runs no scripts (${cause}), so replicas share no budget`,
    };
  } finally {
    redis.disconnect();
  }
}
