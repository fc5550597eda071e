import { randomUUID } from "node:crypto";
import { Redis } from "ioredis";
import type { Log } from "../../../primitives/log.ts";
import { sha256 } from "../../../primitives/sha256.ts";
import { type Ceiling, LocalWindow, WINDOW_MS, type Window } from "./window.ts";

const REDIS_TIMEOUT_MS = 500;
const RECONNECT_MS = 1000;

// KEYS: all calls, background calls, the pause. ARGV: window, total ceiling, background ceiling or 0, call id.
// Returns the wait in milliseconds, and how many calls the window holds.
const TAKE = `
local time = redis.call('TIME')
local now = time[1] * 1000 + math.floor(time[2] / 1000)
local window = tonumber(ARGV[1])
local sets = ARGV[3] == '0' and 1 or 2
local wait = math.max(0, redis.call('PTTL', KEYS[3]))
for i = 1, sets do
  redis.call('ZREMRANGEBYSCORE', KEYS[i], '-inf', now - window)
  local blocking = redis.call('ZRANGE', KEYS[i], -ARGV[i + 1], -ARGV[i + 1], 'WITHSCORES')[2]
  if blocking then wait = math.max(wait, blocking + window - now) end
end
if wait == 0 then
  for i = 1, sets do
    redis.call('ZADD', KEYS[i], now, ARGV[4])
    redis.call('PEXPIRE', KEYS[i], window)
  end
end
return {wait, redis.call('ZCARD', KEYS[1])}`;

const PAUSE = `if redis.call('PTTL', KEYS[1]) < tonumber(ARGV[1]) then redis.call('SET', KEYS[1], 1, 'PX', ARGV[1]) end`;

/** A client that fails at once while Redis is away, rather than queueing, and keeps trying to reconnect. */
export function createRedis(url: string): Redis {
  return new Redis(url, {
    lazyConnect: true,
    enableOfflineQueue: false,
    maxRetriesPerRequest: 0,
    commandTimeout: REDIS_TIMEOUT_MS,
    connectTimeout: 2 * RECONNECT_MS,
    retryStrategy: () => RECONNECT_MS,
  });
}

/** Windows that every replica on one Redis shares. While Redis is down, each falls back to its own count. */
export class RedisWindows {
  readonly #redis: Redis;
  readonly #log: Log;
  #isDown = false;
  #failedAt = -Infinity;

  private constructor(url: string, log: Log) {
    this.#log = log;
    this.#redis = createRedis(url)
      .on("error", () => this.#report(true))
      .on("ready", () => {
        // Calls are shared again at once, and the log says so even on an idle replica.
        this.#failedAt = -Infinity;
        this.#report(false);
      });
  }

  static async connect(url: string, log: Log): Promise<RedisWindows> {
    const windows = new RedisWindows(url, log);
    await windows.#redis.connect().catch(() => windows.#report(true));
    return windows;
  }

  windowFor(key: string): Window {
    // The braces keep one key's three entries in one cluster slot.
    const prefix = `tiro-graph:{${sha256(key)}}`;
    const [calls, background, pause] = [`${prefix}:calls`, `${prefix}:background`, `${prefix}:pause`];
    const local = new LocalWindow();
    let shared = { used: 0, at: 0 };
    return {
      get used(): number {
        return Math.max(local.used, performance.now() - shared.at < WINDOW_MS ? shared.used : 0);
      },
      take: async (ceiling: Ceiling) => {
        // Calls made during an outage are missing from Redis, so this replica's own count binds as well.
        const ownWait = local.waitFor(ceiling);
        if (ownWait > 0) return ownWait;
        const args = [WINDOW_MS, ceiling.total, ceiling.background ?? 0, randomUUID()];
        const reply = await this.#run<[number, number]>(TAKE, [calls, background, pause], args);
        if (!reply) return local.take(ceiling);
        shared = { used: reply[1], at: performance.now() };
        if (reply[0] === 0) local.count(ceiling);
        return reply[0];
      },
      pause: (ms) => {
        local.pause(ms);
        void this.#run(PAUSE, [pause], [Math.ceil(ms)]);
      },
    };
  }

  close(): void {
    this.#redis.disconnect();
  }

  async #run<Result>(script: string, keys: string[], args: (string | number)[]): Promise<Result | undefined> {
    // A Redis that hangs would otherwise cost every call its time-out.
    if (performance.now() - this.#failedAt < 2 * RECONNECT_MS) return undefined;
    try {
      const result = await this.#redis.eval(script, keys.length, ...keys, ...args);
      this.#report(false);
      return result as Result;
    } catch {
      this.#failedAt = performance.now();
      this.#report(true);
      return undefined;
    }
  }

  #report(isDown: boolean): void {
    if (isDown === this.#isDown) return;
    this.#isDown = isDown;
    if (isDown) this.#log.warn({}, "Redis is unreachable; this replica keeps its own call budget until it is back");
    else this.#log.info({}, "Redis is back; the call budget is shared again");
  }
}
