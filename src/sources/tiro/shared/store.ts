// One wiki's entries in Redis, and its leases. Each step is one script, so no replica sees half of another's.
import { randomUUID } from "node:crypto";
import type { Redis } from "ioredis";
import * as z from "zod";
import { now } from "../../../primitives/clock.ts";
import { patiently } from "../rest/redis.ts";
import type { ListKind } from "../sync/sync.ts";
import { LEASE_MS } from "./lease.ts";

const WEEK_MS = 7 * 86_400_000;
/** A replica that has not been heard of for this long is gone. */
const SILENCE_MS = 30_000;
const ENTRIES_PER_READ = 100;
/** A read stops past this, so that large entries do not pass for a Redis that is silent. */
const BYTES_PER_READ = 2 ** 20;

/**
 * `entries` holds the latest sealed value of each part, and `times` the time of its call. `order` gives each the number of
 * its last write, so a replica asks for those past the last that it has seen. `head` has that count, and an epoch that
 * changes if Redis loses its data. `replicas` tells how far each has read.
 */
const KEYS = ["entries", "times", "order", "head", "replicas"] as const;
const PRELUDE = `
local entries, times, order, head, replicas, lease = unpack(KEYS)
local time = redis.call('TIME')
local now = time[1] * 1000 + math.floor(time[2] / 1000)
local function keep() for i = 1, 5 do redis.call('PEXPIRE', KEYS[i], ${WEEK_MS}) end end
-- Redis may evict one key and leave the others, which are then of no use.
local function dropIfTorn()
  local left = redis.call('EXISTS', entries, times, order) + redis.call('HEXISTS', head, 'count')
  if left > 0 and left < 4 then redis.call('DEL', entries, times, order, head) end
end`;

// ARGV: a name, a time and a value for each entry. An older value never replaces a newer one.
const WRITE = `${PRELUDE}
dropIfTorn()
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
dropIfTorn()
-- A Redis that comes back from a snapshot, or fails over, has lost its last writes and would use their numbers again.
local count = tonumber(redis.call('HGET', head, 'count')) or 0
if redis.call('HGET', head, 'epoch') == ARGV[3] and tonumber(ARGV[4]) > count then redis.call('HDEL', head, 'epoch') end
redis.pcall('HSETNX', head, 'epoch', ARGV[2])
local epoch = redis.call('HGET', head, 'epoch') or ''
local after = epoch == ARGV[3] and ARGV[4] or 0
redis.pcall('HSET', replicas, ARGV[1], cjson.encode({tonumber(after), now}))
for _, name in ipairs(redis.call('HKEYS', replicas)) do
  if cjson.decode(redis.call('HGET', replicas, name))[2] < now - ${SILENCE_MS} then redis.call('HDEL', replicas, name) end
end
keep()
local found = redis.call('ZRANGEBYSCORE', order, '(' .. after, '+inf', 'WITHSCORES', 'LIMIT', 0, ${ENTRIES_PER_READ})
local rows, bytes = {}, 0
for i = 1, #found, 2 do
  local sealed = redis.call('HGET', entries, found[i]) or ''
  rows[#rows + 1] = {found[i], tonumber(found[i + 1]), sealed}
  bytes = bytes + #sealed
  if bytes > ${BYTES_PER_READ} then break end
end
return {now, epoch, redis.call('ZCOUNT', order, '(' .. after, '+inf') - #rows, rows}`;

// ARGV: a time, and the names of the entries to remove if they are older.
const REMOVE = `${PRELUDE}
for i = 2, #ARGV do
  if (tonumber(redis.call('HGET', times, ARGV[i])) or 0) < tonumber(ARGV[1]) then
    redis.call('HDEL', entries, ARGV[i])
    redis.call('HDEL', times, ARGV[i])
    redis.call('ZREM', order, ARGV[i])
  end
end`;

// ARGV: the replica, and the urgency of its work as one digit. It takes the lease from less urgent work, and gives it up
// at 0. Gives whether it has the lease, and whether a holder has lost it.
const CLAIM = `${PRELUDE}
local urgency, holder = string.match(redis.call('GET', lease) or '', '^(%d) (.*)')
if ARGV[2] == '0' then
  if holder == ARGV[1] then return {0, redis.call('DEL', lease)} end
elseif not holder or holder == ARGV[1] or urgency < ARGV[2] or redis.call('PTTL', lease) < 0 then
  redis.call('SET', lease, ARGV[2] .. ' ' .. ARGV[1], 'PX', ${LEASE_MS})
  return {1, holder and holder ~= ARGV[1] and 1 or 0}
end
return {0, 0}`;

const STATUS = `${PRELUDE}
local lags = {}
for _, name in ipairs(redis.call('HKEYS', replicas)) do
  local place = cjson.decode(redis.call('HGET', replicas, name))
  if place[2] >= now - ${SILENCE_MS} then lags[#lags + 1] = {name, redis.call('ZCOUNT', order, '(' .. place[1], '+inf')} end
end
return {redis.call('HLEN', entries), string.sub(redis.call('GET', lease) or '', 3), lags}`;

const text = z.instanceof(Buffer).transform(String);
const readReply = z.tuple([z.number(), text, z.number(), z.array(z.tuple([text, z.number(), z.instanceof(Buffer)]))]);
const claimReply = z.tuple([z.number(), z.number()]);
const statusReply = z.tuple([z.number(), text, z.array(z.tuple([text, z.number()]))]);

/** One lease is for reading parts, and one for each listing. */
export type LeaseName = "parts" | ListKind;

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
  /** The time by Redis's clock. */
  time: number;
}

export interface StoreStatus {
  entries: number;
  holder: string | undefined;
  /** For each replica, how many entries it has yet to read. */
  lags: [replica: string, entries: number][];
}

export class SharedStore {
  /** Where a replica says `entries` when it has written, and a lease's name when its holder has lost it or let go. */
  readonly channel: string;
  readonly #redis: Redis;
  readonly #prefix: string;
  /** By how much Redis's clock is ahead of this process's, at least and at most. */
  #skew = { least: -Infinity, most: Infinity };

  constructor(redis: Redis, name: string) {
    this.#redis = redis;
    // The braces keep all of them in one cluster slot.
    this.#prefix = `tiro-graph:{${name}}:`;
    this.channel = `${this.#prefix}news`;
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
      await this.#run(READ, [replica, randomUUID(), after.epoch, after.number]),
    );
    // Each reply narrows the bounds. One that does not fit them shows that a clock was set.
    const [least, most] = [time - now(), time + 1 - sentAt];
    const known = least > this.#skew.most || most < this.#skew.least ? { least, most } : this.#skew;
    this.#skew = { least: Math.max(least, known.least), most: Math.min(most, known.most) };
    const number = rows.at(-1)?.[1] ?? (epoch === after.epoch ? after.number : 0);
    return { entries: rows.map(([name, , sealed]) => ({ name, sealed })), end: { epoch, number }, left, time };
  }

  async write(entries: { name: string; time: number; sealed: Buffer }[]): Promise<void> {
    await this.#run(
      WRITE,
      entries.flatMap(({ name, time, sealed }) => [name, time, sealed]),
    );
    await this.#announce("entries");
  }

  /** Removes the entries from before `time`, by Redis's clock, other than these. */
  async keepOnly(names: Set<string>, time: number): Promise<void> {
    const others = (await patiently(this.#redis.hkeys(`${this.#prefix}entries`))).filter((name) => !names.has(name));
    while (others.length > 0) await this.#run(REMOVE, [time, ...others.splice(0, 1000)]);
  }

  /** Takes or renews a lease, and tells whether the replica has it. An `urgency` of 0 gives it up. */
  async claim(lease: LeaseName, replica: string, urgency: number): Promise<boolean> {
    const [isHeld, isLost] = claimReply.parse(await this.#run(CLAIM, [replica, urgency], lease));
    if (isLost) await this.#announce(lease);
    return isHeld === 1;
  }

  async status(): Promise<StoreStatus> {
    const [entries, holder, lags] = statusReply.parse(await this.#run(STATUS));
    return { entries, holder: holder || undefined, lags };
  }

  /** A user who may not publish loses only speed, since every replica also looks for itself. */
  async #announce(news: "entries" | LeaseName): Promise<void> {
    await patiently(this.#redis.publish(this.channel, news)).catch(() => {});
  }

  #run(script: string, args: (string | number | Buffer)[] = [], lease: LeaseName = "parts"): Promise<unknown> {
    const keys = [...KEYS, `lease:${lease}`].map((key) => this.#prefix + key);
    return patiently(this.#redis.callBuffer("EVAL", script, keys.length, ...keys, ...args));
  }
}
