// The gateway's use of Redis: its client, its two scripts, and plain words for what went wrong.
import { isIP } from "node:net";
import { setImmediate as nextTurn } from "node:timers/promises";
import { Redis, ReplyError } from "ioredis";
import * as z from "zod";
import { endsWithin } from "../../../primitives/waiting.ts";
import { WINDOW_MS } from "./window.ts";

/** A Redis that forks or fails over stalls for a moment, and is worth waiting for. */
const PATIENCE_MS = 2000;
const RECONNECT_MS = 1000;

// KEYS: all calls, background calls, the pause, the replicas that hold the key.
// Notes that the replica is alive, adds the calls that it made without Redis, and counts its next call if that fits.
const COUNT = `
local ask = cjson.decode(ARGV[1])
local time = redis.call('TIME')
local now = time[1] * 1000 + math.floor(time[2] / 1000)
local function add(key, at, id)
  redis.call('ZADD', key, at, id)
  redis.call('PEXPIRE', key, ask.window)
end
add(KEYS[4], now, ask.replica)
for _, call in ipairs(ask.made) do
  for i = 1, call.isBackground and 2 or 1 do add(KEYS[i], now - call.age, call.id) end
end
for _, i in ipairs({1, 2, 4}) do redis.call('ZREMRANGEBYSCORE', KEYS[i], '-inf', now - ask.window) end

local wait = math.max(0, redis.call('PTTL', KEYS[3]))
if ask.next then
  for i, ceiling in ipairs(ask.next.ceilings) do
    local blocking = redis.call('ZRANGE', KEYS[i], -ceiling, -ceiling, 'WITHSCORES')[2]
    if blocking then wait = math.max(wait, blocking + ask.window - now) end
  end
  if wait == 0 then
    for i in ipairs(ask.next.ceilings) do add(KEYS[i], now, ask.next.id) end
  end
end
return {wait, redis.call('ZCARD', KEYS[1]), redis.call('ZCARD', KEYS[4])}`;

const PAUSE = `if redis.call('PTTL', KEYS[1]) < tonumber(ARGV[1]) then redis.call('SET', KEYS[1], 1, 'PX', ARGV[1]) end`;

const REFUSALS: [RegExp, string][] = [
  [/WRONGPASS|NOAUTH|AUTH/, "refuses the user or the password"],
  [/NOPERM|ACL|can't (run|access)/, "denies this user a command or a key (NOPERM)"],
  [/READONLY/, "is a read-only replica (READONLY)"],
  [/CLUSTERDOWN/, "says that its cluster is down (CLUSTERDOWN)"],
  [/DB index/, "has no database of the URL's number (DB index)"],
  [/^(MOVED|ASK)/, "is one node of a cluster, and another holds the key (MOVED)"],
];

export interface CountRequest {
  replica: string;
  /** Calls that Redis may not know of. Telling it of one twice does no harm. */
  made: { id: string; age: number; isBackground: boolean }[];
  /** A call to count, with the ceiling for all calls and, for background work, the one for its share. */
  next?: { id: string; ceilings: number[] };
}

export interface Count {
  /** Milliseconds until the next call would fit. At 0 it has been counted. */
  wait: number;
  used: number;
  replicas: number;
}

/** A client that fails at once while Redis is away, rather than queueing, and keeps trying to reconnect. */
export function createRedis(url: string): Redis {
  const { protocol, hostname } = new URL(url);
  const isNamed = !isIP(hostname.replace(/^\[|\]$/g, ""));
  const redis = new Redis(url, {
    lazyConnect: true,
    enableOfflineQueue: false,
    maxRetriesPerRequest: 0,
    connectTimeout: PATIENCE_MS,
    socketTimeout: 5 * PATIENCE_MS,
    retryStrategy: () => RECONNECT_MS,
    // After a failover the same name leads to the new primary, but only on a new connection.
    reconnectOnError: ({ message }) => message.includes("READONLY"),
    ...(protocol === "rediss:" && { tls: isNamed ? { servername: hostname } : {} }),
  });
  // A connection that is refused its database would go on in database 0.
  return redis.on("error", ({ message }) => message.includes("DB index") && redis.disconnect(true));
}

/** The braces keep one key's entries in one cluster slot. */
const entry = (keyHash: string, name: string): string => `tiro-graph:{${keyHash}}:${name}`;

export async function count(redis: Redis, keyHash: string, request: CountRequest): Promise<Count> {
  const keys = ["calls", "background", "pause", "replicas"].map((name) => entry(keyHash, name));
  const reply = redis.eval(COUNT, keys.length, ...keys, JSON.stringify({ ...request, window: WINDOW_MS }));
  const [wait, used, replicas] = z.tuple([z.number(), z.number(), z.number()]).parse(await patiently(reply));
  return { wait, used, replicas };
}

export async function pause(redis: Redis, keyHash: string, ms: number): Promise<void> {
  await patiently(redis.eval(PAUSE, 1, entry(keyHash, "pause"), Math.ceil(ms)));
}

/** Gives up on a Redis that is silent, but not on a reply that came while this process was too busy to read it. */
export async function patiently<Reply>(reply: Promise<Reply>): Promise<Reply> {
  if (await endsWithin(reply, PATIENCE_MS)) return reply;
  // Timers fire before sockets are read, so one more turn of the event loop delivers a reply that is waiting.
  const silence = nextTurn().then(() => Promise.reject(Object.assign(new Error(), { code: "no answer" })));
  return Promise.race([reply, silence]);
}

export function isRefusal(error: unknown): boolean {
  return error instanceof ReplyError;
}

/** Completes "Redis …". It never quotes Redis's message, which may repeat a password. */
export function causeOf(error: unknown): string {
  const { message, code } = error as NodeJS.ErrnoException;
  if (!isRefusal(error)) return `is unreachable (${code ?? "no connection"})`;
  return REFUSALS.find(([sign]) => sign.test(message))?.[1] ?? `answers with an error (${/^\w*/.exec(message)})`;
}
