// How the replicas of one key share one sync.
//
// 1. A replica joins once Tiro has accepted its key. It then takes every entry that it has not seen, and goes on doing so.
// 2. Whatever it reads from Tiro itself, for a query or in the background, it offers to the others.
// 3. It does background work only while it holds the lease. By the time it gets that, the entries have done most of it.
// 4. While Redis is away or full, each replica does all of its own work. That costs calls, and no answer.
import { randomUUID } from "node:crypto";
import { hostname } from "node:os";
import { setImmediate } from "node:timers/promises";
import { now } from "../../../primitives/clock.ts";
import type { TiroWiki } from "../wiki.ts";
import type { SharedConnection } from "./connection.ts";
import { allParts, type Entry, entryOf, type Part, takeEntry } from "./entries.ts";
import { Lease, type LeaseNeed } from "./lease.ts";
import type { Seal } from "./seal.ts";
import { type Position, SharedStore } from "./store.ts";

/** A message may be lost, and Redis may come back or be flushed, with no sign. */
const HEARTBEAT_MS = 3000;
/** The replies of one task come close together, and are offered as one. */
const OFFER_DELAY_MS = 20;
const ENTRIES_PER_WRITE = 20;

export interface SharingState {
  holdsLease: boolean;
  /** False while Redis is away or full. */
  isShared: boolean;
  /** How many entries it has yet to take, and for how long it has not been level with Redis. */
  lagEntries: number;
  lagSeconds: number;
}

/** An entry as it is sealed: with its time by Redis's clock, and with who wrote it. */
type SealedEntry = Entry & { by: string };

export function storeOf({ redis }: Pick<SharedConnection, "redis">, seal: Seal): SharedStore {
  return new SharedStore(redis, seal.nameOf("wiki"));
}

export class SharedMirror {
  hasJoined = false;
  readonly #wiki: TiroWiki;
  readonly #connection: SharedConnection;
  readonly #seal: Seal;
  readonly #store: SharedStore;
  readonly #lease: Lease;
  readonly #replica = `${hostname()} ${process.pid} ${randomUUID().slice(0, 4)}`;
  /** By name, the parts that Redis has yet to be told of. */
  readonly #offers = new Map<string, Part>();
  #position: Position = { epoch: "", number: 0 };
  /** After a new epoch, the names that it has. This replica offers the rest once it has read to the end. */
  #seen: Set<string> | undefined;
  #lag = { entries: 0, since: undefined as number | undefined };
  #isShared = true;
  #last: Promise<void> = Promise.resolve();
  #next: Promise<void> | undefined;
  #offerTimer: NodeJS.Timeout | undefined;

  constructor(wiki: TiroWiki, connection: SharedConnection, seal: Seal) {
    this.#wiki = wiki;
    this.#connection = connection;
    this.#seal = seal;
    this.#store = storeOf(connection, seal);
    this.#lease = new Lease({ claim: (need) => this.#claim(need), onGrant: () => wiki.sync.queue.wake() });
  }

  get state(): SharingState {
    const { entries, since = now() } = this.#lag;
    return {
      holdsLease: this.#lease.isHeld,
      isShared: this.#isShared,
      lagEntries: entries,
      lagSeconds: Math.max(0, now() - since) / 1000,
    };
  }

  /** Whether this replica is to do background work now. */
  get mayWork(): boolean {
    return this.#lease.isHeld || !this.#isShared;
  }

  /** Call it when Tiro has accepted the key. */
  join(): void {
    const { retired } = this.#wiki.mirror;
    if (this.hasJoined || retired.aborted) return;
    this.hasJoined = true;
    const look = (): void => {
      void this.exchange();
      this.#lease.retry();
    };
    const heartbeat = setInterval(look, HEARTBEAT_MS).unref();
    this.#connection.listen(this.#store.channel, look, retired);
    retired.addEventListener("abort", () => {
      clearInterval(heartbeat);
      this.#lease.setNeed(0);
    });
    void this.exchange().then(() => this.#wiki.sync.queue.wake());
  }

  setNeed(need: LeaseNeed): void {
    if (this.hasJoined) this.#lease.setNeed(need);
  }

  /** This replica is reading that part from Tiro, and will have stored the reply within this turn of the event loop. */
  offer(part: Part): void {
    this.#offers.set(this.#nameOf(part), part);
    this.#offerTimer ??= setTimeout(() => {
      this.#offerTimer = undefined;
      if (this.#isShared) void this.exchange();
    }, OFFER_DELAY_MS).unref();
  }

  /** Takes what is new in Redis, and then writes what was offered. It never rejects, and one runs at a time. */
  exchange(): Promise<void> {
    this.#next ??= this.#last.then(() => {
      this.#next = undefined;
      return this.#exchange();
    });
    this.#last = this.#next;
    return this.#last;
  }

  async #exchange(): Promise<void> {
    const { mirror, sync } = this.#wiki;
    if (!this.hasJoined || mirror.isRetired) return;
    const release = mirror.hold();
    let trouble: Parameters<SharedConnection["report"]>[0];
    try {
      await this.#takeAll();
      if (!(await this.#writeOffers())) trouble = "full";
    } catch (error) {
      this.#lag.since ??= now();
      trouble = { error };
    } finally {
      release();
    }
    if (mirror.isRetired) return;
    this.#connection.report(trouble);
    this.#isShared = trouble === undefined;
    if (trouble) sync.queue.wake();
  }

  async #takeAll(): Promise<void> {
    const { mirror, freshness } = this.#wiki;
    do {
      const { entries, end, left } = await this.#store.read(this.#replica, this.#position);
      if (end.epoch !== this.#position.epoch) this.#seen = new Set();
      this.#lag = {
        entries: entries.length + left,
        since: entries.length > 0 ? (this.#lag.since ?? now()) : undefined,
      };
      for (const { name, sealed } of entries) {
        const entry = this.#seal.open<SealedEntry>(name, sealed);
        if (entry) this.#seen?.add(name);
        if (!entry || entry.by === this.#replica) continue;
        await setImmediate(undefined, { signal: mirror.retired });
        freshness.coverPast();
        await takeEntry(this.#wiki, { ...entry, at: this.#store.toOwnTime(entry.at) });
      }
      this.#position = end;
      this.#lag = { entries: left, since: left > 0 ? this.#lag.since : undefined };
    } while (this.#lag.entries > 0);

    for (const part of this.#seen ? allParts(this.#wiki) : [])
      if (!this.#seen?.has(this.#nameOf(part))) this.#offers.set(this.#nameOf(part), part);
    this.#seen = undefined;
  }

  /** Gives false where Redis has no room. What is left stays on offer. */
  async #writeOffers(): Promise<boolean> {
    const all = [...this.#offers];
    // A listing shows what is gone.
    if (all.some(([, { guid }]) => guid === "") && this.#wiki.pagesListedAt > 0)
      await this.#store.keepOnly(
        new Set([...allParts(this.#wiki).map((part) => this.#nameOf(part)), ...this.#offers.keys()]),
      );
    if (all.length === 0) return this.#connection.hasRoom(0);
    while (all.length > 0) {
      const offers = all.splice(0, ENTRIES_PER_WRITE);
      for (const [name] of offers) this.#offers.delete(name);
      const entries = offers.flatMap(([name, part]) => this.#sealed(name, part) ?? []);
      let isWritten = false;
      try {
        if (!(await this.#connection.hasRoom(entries.reduce((sum, { sealed }) => sum + sealed.length, 0))))
          return false;
        if (entries.length > 0) await this.#store.write(entries);
        isWritten = true;
      } finally {
        if (!isWritten) for (const [name, part] of offers) this.#offers.set(name, part);
      }
    }
    return true;
  }

  #sealed(name: string, part: Part): { name: string; time: number; sealed: Buffer } | undefined {
    const entry = entryOf(this.#wiki, part);
    if (!entry) return undefined;
    const time = this.#store.toSharedTime(entry.at);
    return { name, time, sealed: this.#seal.close(name, { ...entry, at: time, by: this.#replica }) };
  }

  /** A holder tells all that it has read before it lets go, and a new one takes that before it begins. */
  async #claim(need: LeaseNeed): Promise<boolean> {
    const wasHeld = this.#lease.isHeld;
    if (!wasHeld && !this.#wiki.mirror.isRetired) await this.exchange();
    // Where Redis cannot give the lease, nobody else has it either.
    const isGranted = await this.#store.claim(this.#replica, need).catch(() => true);
    if (isGranted && !wasHeld) await this.exchange();
    return isGranted;
  }

  #nameOf({ kind, guid }: Part): string {
    return this.#seal.nameOf(`${kind} ${guid}`);
  }
}
