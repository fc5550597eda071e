// One wiki's entries in Redis, and its lease. Each step is one script, so no replica sees half of another's.
import { randomUUID } from "node:crypto";
import type { Redis } from "ioredis";
import * as z from "zod";
import { now } from "../../../primitives/clock.ts";
import { patiently } from "../rest/redis.ts";

const WEEK_MS = 7 * 86_400_000;
/** A holder that dies is replaced after this long. */
export const LEASE_MS = 15_000;
/** A replica that has not been heard of for this long is gone. */
const SILENCE_MS = 30_000;
const ENTRIES_PER_READ = 100;

/**
 * `entries` holds the latest sealed value of each part, and `times` the time of its call. `order` gives each the number of
 * its last write, so a replica asks for those past the last that it has seen. `head` has that count, and an epoch that
 * changes if Redis loses its data. `replicas` tells how far each has read.
 */
const KEYS = ["entries", "times", "order", "head", "replicas", "lease"] as const;
const PRELUDE = `
local entries, times, order, head, replicas, lease = unpack(KEYS)
local time = redis.call('TIME')
local now = time[1] * 1000 + math.floor(time[2] / 1000)
local function keep() for i = 1, 5 do redis.call('PEXPIRE', KEYS[i], ${WEEK_MS}) end end`;

// ARGV: a name, a time and a value for each entry. An older value never replaces a newer one.
const WRITE = `${PRELUDE}
for i = 1, #ARGV, 3 do
  local known = tonumber(redis.call('HGET', times, ARGV[i])) or 0
  if tonumber(ARGV[i + 1]) >= known or known > now then
    redis.call('HSET', entries, ARGV[i], ARGV[i + 2])
    redis.call('HSET', times, ARGV[i], ARGV[i + 1])
    redis.call('ZADD', order, redis.call('HINCRBY', head, 'count', 1), ARGV[i])
  end
end
keep()`;

// ARGV: the replica, an epoch for a store that has none, and the epoch and the number that the replica has read up to.
const READ = `${PRELUDE}
if redis.call('EXISTS', entries) ~= redis.call('EXISTS', order) then redis.call('DEL', entries, times, order, head) end
redis.pcall('HSETNX', head, 'epoch', ARGV[2])
local epoch = redis.call('HGET', head, 'epoch') or ''
local after = epoch == ARGV[3] and ARGV[4] or 0
redis.pcall('HSET', replicas, ARGV[1], cjson.encode({tonumber(after), now}))
for _, name in ipairs(redis.call('HKEYS', replicas)) do
  if cjson.decode(redis.call('HGET', replicas, name))[2] < now - ${SILENCE_MS} then redis.call('HDEL', replicas, name) end
end
keep()
local found, rows = redis.call('ZRANGEBYSCORE', order, '(' .. after, '+inf', 'WITHSCORES', 'LIMIT', 0, ${ENTRIES_PER_READ}), {}
for i = 1, #found, 2 do rows[#rows + 1] = {found[i], tonumber(found[i + 1]), redis.call('HGET', entries, found[i]) or ''} end
return {now, epoch, redis.call('ZCOUNT', order, '(' .. after, '+inf') - #rows, rows}`;

// ARGV: the names of the entries to remove.
const REMOVE = `${PRELUDE}
for _, name in ipairs(ARGV) do
  redis.call('HDEL', entries, name)
  redis.call('HDEL', times, name)
  redis.call('ZREM', order, name)
end`;

// ARGV: the replica, and how much it needs the lease. It is taken from a holder who needs it less, and given up at 0.
const CLAIM = `${PRELUDE}
local need, holder = string.match(redis.call('GET', lease) or '', '^(%d) (.*)')
if ARGV[2] == '0' then
  if holder == ARGV[1] then redis.call('DEL', lease) end
elseif not holder or holder == ARGV[1] or need < ARGV[2] or redis.call('PTTL', lease) < 0 then
  redis.call('SET', lease, ARGV[2] .. ' ' .. ARGV[1], 'PX', ${LEASE_MS})
  return 1
end
return 0`;

const STATUS = `${PRELUDE}
local lags = {}
for _, name in ipairs(redis.call('HKEYS', replicas)) do
  local place = cjson.decode(redis.call('HGET', replicas, name))
  if place[2] >= now - ${SILENCE_MS} then lags[#lags + 1] = {name, redis.call('ZCOUNT', order, '(' .. place[1], '+inf')} end
end
return {redis.call('HLEN', entries), string.sub(redis.call('GET', lease) or '', 3), lags}`;

const text = z.instanceof(Buffer).transform(String);
const readReply = z.tuple([z.number(), text, z.number(), z.array(z.tuple([text, z.number(), z.instanceof(Buffer)]))]);
const statusReply = z.tuple([z.number(), text, z.array(z.tuple([text, z.number()]))]);

/** How far a replica has read. */
export interface Position {
  epoch: string;
  number: number;
}

export interface Stretch {
  entries: { name: string; sealed: Buffer }[];
  end: Position;
  /** How many entries follow. */
  left: number;
}

export interface StoreStatus {
  entries: number;
  holder: string | undefined;
  /** For each replica, how many entries it has yet to read. */
  lags: [replica: string, entries: number][];
}

export class SharedStore {
  /** Where a replica says that it has written, or has given up the lease. */
  readonly channel: string;
  readonly #redis: Redis;
  readonly #keys: string[];
  /** By how much Redis's clock is ahead of this process's, at least and at most. */
  #skew = { least: -Infinity, most: Infinity };

  constructor(redis: Redis, name: string) {
    this.#redis = redis;
    // The braces keep all of them in one cluster slot.
    this.#keys = KEYS.map((key) => `tiro-graph:{${name}}:${key}`);
    this.channel = `tiro-graph:{${name}}:news`;
  }

  /** These two err on the early side, so that nothing passes for newer than it is. Both need a `read` first. */
  toSharedTime(time: number): number {
    return Math.floor(time + this.#skew.least);
  }

  toOwnTime(time: number): number {
    return Math.min(now(), time - this.#skew.most);
  }

  async read(replica: string, after: Position): Promise<Stretch> {
    const sentAt = now();
    const [time, epoch, left, rows] = readReply.parse(
      await this.#run(READ, replica, randomUUID(), after.epoch, after.number),
    );
    const [least, most] = [time - now(), time + 1 - sentAt];
    const known = least > this.#skew.most || most < this.#skew.least ? { least, most } : this.#skew;
    this.#skew = { least: Math.max(least, known.least), most: Math.min(most, known.most) };
    const number = rows.at(-1)?.[1] ?? (epoch === after.epoch ? after.number : 0);
    return { entries: rows.map(([name, , sealed]) => ({ name, sealed })), end: { epoch, number }, left };
  }

  async write(entries: { name: string; time: number; sealed: Buffer }[]): Promise<void> {
    await this.#run(WRITE, ...entries.flatMap(({ name, time, sealed }) => [name, time, sealed]));
    await this.#announce();
  }

  /** Removes every entry but these. */
  async keepOnly(names: Set<string>): Promise<void> {
    const others = (await patiently(this.#redis.hkeys(this.#keys[0] ?? ""))).filter((name) => !names.has(name));
    while (others.length > 0) await this.#run(REMOVE, ...others.splice(0, 1000));
  }

  /** Takes or renews the lease, and tells whether the replica has it. A `need` of 0 gives it up. */
  async claim(replica: string, need: 0 | 1 | 2): Promise<boolean> {
    const [isHeld] = await Promise.all([this.#run(CLAIM, replica, need), need === 0 && this.#announce()]);
    return isHeld === 1;
  }

  async status(): Promise<StoreStatus> {
    const [entries, holder, lags] = statusReply.parse(await this.#run(STATUS));
    return { entries, holder: holder || undefined, lags };
  }

  /** A user who may not publish loses only speed, since every replica also looks for itself. */
  async #announce(): Promise<void> {
    await patiently(this.#redis.publish(this.channel, "")).catch(() => {});
  }

  #run(script: string, ...args: (string | number | Buffer)[]): Promise<unknown> {
    return patiently(this.#redis.callBuffer("EVAL", script, this.#keys.length, ...this.#keys, ...args));
  }
}
