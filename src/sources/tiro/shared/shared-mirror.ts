// How the replicas of one key share one sync.
//
// 1. A replica joins once Tiro has accepted its key. It then takes every entry that it has not seen, and goes on doing so.
// 2. Whatever it reads from Tiro itself, for a query or in the background, it offers to the others.
// 3. It reads parts in the background only while it holds the lease, and each listing has a lease of its own. By the
//    time it gets one, the entries have done most of the work.
// 4. While Redis is away or full, each replica does all of its own work. That costs calls, and no answer.
import { randomUUID } from "node:crypto";
import { hostname } from "node:os";
import { now } from "../../../primitives/clock.ts";
import type { Running } from "../patience.ts";
import type { ListKind } from "../sync/sync.ts";
import type { TiroWiki } from "../wiki.ts";
import type { SharedConnection } from "./connection.ts";
import { allParts, type Entry, entryOf, type Part, takeEntries } from "./entries.ts";
import { Lease } from "./lease.ts";
import type { Seal } from "./seal.ts";
import { type LeaseName, type Position, SharedStore } from "./store.ts";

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
  /** The first taking of entries, while it lasts. */
  joining: Running | undefined;
  readonly #wiki: TiroWiki;
  readonly #connection: SharedConnection;
  readonly #seal: Seal;
  readonly #store: SharedStore;
  readonly #leases: Record<LeaseName, Lease>;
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
    const leaseOf = (name: LeaseName): Lease =>
      new Lease({
        claim: (urgency) => this.#store.claim(name, this.#replica, urgency),
        exchange: () => this.#exchangeSoon(),
        onGrant: () => wiki.sync.queue.wake(),
      });
    this.#leases = { parts: leaseOf("parts"), pageList: leaseOf("pageList"), noteList: leaseOf("noteList") };
  }

  get state(): SharingState {
    const { entries, since = now() } = this.#lag;
    return {
      holdsLease: this.#leases.parts.isHeld,
      isShared: this.#isShared,
      lagEntries: entries,
      lagSeconds: Math.max(0, now() - since) / 1000,
    };
  }

  /** Call it when Tiro has accepted the key. */
  join(): void {
    const { retired } = this.#wiki.mirror;
    if (this.hasJoined || retired.aborted) return;
    this.hasJoined = true;
    const hear = (news: string): void => {
      if (news === "entries") void this.#exchangeSoon();
      for (const [name, lease] of Object.entries(this.#leases)) if (news === name) lease.claimAgain();
    };
    const heartbeat = setInterval(() => this.#exchangeSoon(), HEARTBEAT_MS).unref();
    this.#connection.listen(this.#store.channel, (news) => hear(String(news)), retired);
    retired.addEventListener("abort", () => {
      clearInterval(heartbeat);
      for (const lease of Object.values(this.#leases)) lease.drop();
    });
    const end = (): void => {
      this.joining = undefined;
      this.#wiki.sync.queue.wake();
    };
    this.joining = { startedAt: now(), done: this.#exchangeSoon().then(end) };
  }

  /** Says how urgent the parts are that this replica has yet to read, or 0 for none. Gives whether it may read them now. */
  askToWork(urgency: number): boolean {
    if (!this.hasJoined) return false;
    // A replica that cannot pass on what it reads must not keep the others waiting.
    this.#leases.parts.want(this.#isShared ? urgency : 0);
    return this.#leases.parts.isHeld || !this.#isShared;
  }

  /** Waits for its turn to make a listing, and makes none if another replica's has come by then. */
  async listOnce(kind: ListKind, list: () => Promise<void>, hasCome: () => boolean): Promise<void> {
    const { sync, mirror } = this.#wiki;
    const lease = this.#leases[kind];
    try {
      if (this.#isShared) lease.want(1);
      while (this.#isShared && !lease.isHeld && !hasCome()) await sync.queue.progress(mirror.retired);
      if (!hasCome()) await list();
    } finally {
      lease.want(0);
    }
  }

  /** This replica is reading that part from Tiro, and will have stored the reply within this turn of the event loop. */
  offer(part: Part): void {
    this.#offers.set(this.#nameOf(part), part);
    this.#offerTimer ??= setTimeout(() => {
      this.#offerTimer = undefined;
      if (this.#isShared) void this.#exchangeSoon();
    }, OFFER_DELAY_MS).unref();
  }

  /** Takes what is new in Redis, and then writes what was offered. It never rejects, and one runs at a time. */
  #exchangeSoon(): Promise<void> {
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
    if (this.#isShared === (trouble === undefined)) return;
    this.#isShared = trouble === undefined;
    sync.queue.wake();
  }

  async #takeAll(): Promise<void> {
    do {
      const { entries, end, left, time } = await this.#store.read(this.#replica, this.#position);
      if (end.epoch !== this.#position.epoch) this.#seen = new Set();
      this.#lag = {
        entries: entries.length + left,
        since: entries.length > 0 ? (this.#lag.since ?? now()) : undefined,
      };
      const opened = entries.flatMap(({ name, sealed }) => {
        const entry = this.#seal.open<SealedEntry>(name, sealed);
        // One from the future was written before Redis's clock was set back, so its age is unknown.
        if (!entry || entry.at > time) return [];
        this.#seen?.add(name);
        return entry.by === this.#replica ? [] : { ...entry, at: this.#store.toOwnTime(entry.at) };
      });
      await this.#take(opened);
      this.#position = end;
      this.#lag = { entries: left, since: left > 0 ? this.#lag.since : undefined };
    } while (this.#lag.entries > 0);

    for (const part of this.#seen ? allParts(this.#wiki) : [])
      if (!this.#seen?.has(this.#nameOf(part))) this.#offers.set(this.#nameOf(part), part);
    this.#seen = undefined;
  }

  /** Entries that cannot be taken must not hold up those that follow. Their parts are read from Tiro instead. */
  async #take(entries: Entry[]): Promise<void> {
    const { mirror, settings } = this.#wiki;
    try {
      await takeEntries(this.#wiki, entries);
    } catch (error) {
      mirror.retired.throwIfAborted();
      settings.log.error({ error: (error as Error).name }, "Another replica's entries could not be taken");
    }
  }

  /** Gives false where Redis has no room. What is left stays on offer. */
  async #writeOffers(): Promise<boolean> {
    const all = [...this.#offers];
    if (all.some(([, { kind }]) => kind === "pageList" || kind === "noteList")) await this.#removeWhatIsGone();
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

  /** What is newer than the listings stays: it may tell of a deletion, or of a part that this replica has yet to hear of. */
  async #removeWhatIsGone(): Promise<void> {
    const { pagesListedAt, noteList } = this.#wiki;
    const names = new Set(allParts(this.#wiki).map((part) => this.#nameOf(part)));
    await this.#store.keepOnly(names, this.#store.toSharedTime(Math.min(pagesListedAt, noteList.listedAt || Infinity)));
  }

  #sealed(name: string, part: Part): { name: string; time: number; sealed: Buffer } | undefined {
    const entry = entryOf(this.#wiki, part);
    if (!entry) return undefined;
    const time = this.#store.toSharedTime(entry.at);
    return { name, time, sealed: this.#seal.close(name, { ...entry, at: time, by: this.#replica }) };
  }

  #nameOf({ kind, guid }: Part): string {
    return this.#seal.nameOf(`${kind} ${guid}`);
  }
}
