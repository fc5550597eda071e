import { randomUUID } from "node:crypto";
import { now } from "../../../primitives/clock.ts";
import type { Count, CountRequest } from "./redis.ts";
import { type Ceiling, LocalWindow, WINDOW_MS, type Window } from "./window.ts";

/** One key's entries in Redis. */
export interface SharedCounter {
  /** False during an outage, and until the other replicas have had time to report what they did in it. */
  isTrusted(): boolean;
  /** Undefined where Redis failed. */
  count(request: Omit<CountRequest, "replica">): Promise<Count | undefined>;
  pause(ms: number): void;
}

/**
 * One key's window, shared between replicas. Without Redis, each replica uses its share of the remaining budget. Half of
 * that budget is split evenly between the replicas, and half by their recent calls, so the shares add up to one.
 *
 * For example, with a limit of 600, this replica made 150 of the window's 200 calls, and one other made the rest. Its
 * share is (1/2 + 150/200) / 2 = 5/8. So it may make 250 of the 400 calls that are left, and 375 a minute once those
 * 200 have left the window.
 */
export class SharedWindow implements Window {
  readonly #counter: SharedCounter;
  readonly #local = new LocalWindow();
  #made: { id: string; at: number; isBackground: boolean }[] = [];
  /** What Redis last said. A replica that has never reached it knows of no other. */
  #last = { used: 0, replicas: 1, share: 1, at: -Infinity };
  /** The calls made since then. */
  #sinceLast = new LocalWindow();

  constructor(counter: SharedCounter) {
    this.#counter = counter;
  }

  get used(): number {
    return Math.max(this.#local.used, this.#knownCalls() + Math.ceil(this.#sinceLast.used / this.#last.share));
  }

  get replicas(): number {
    return this.#last.replicas;
  }

  async take(ceiling: Ceiling): Promise<number> {
    const ownWait = this.#local.waitFor(ceiling);
    if (ownWait > 0) return ownWait;
    const { total, background } = ceiling;
    const next = { id: randomUUID(), ceilings: background === undefined ? [total] : [total, background] };
    const count = this.#counter.isTrusted() ? await this.#counter.count({ made: [], next }) : undefined;
    const wait = count ? count.wait : this.#takeWithoutRedis(ceiling);
    if (wait === 0) {
      this.#local.count(ceiling);
      this.#recentCalls().push({ id: next.id, at: now(), isBackground: background !== undefined });
    }
    if (count) this.#learn(count);
    return wait;
  }

  pause(ms: number): void {
    this.#local.pause(ms);
    this.#counter.pause(ms);
  }

  /** Learns how full the window is. After an outage it also reports its own calls, which Redis missed or has lost. */
  async refresh(reportsCalls: boolean): Promise<void> {
    const calls = reportsCalls ? this.#recentCalls() : [];
    const made = calls.map(({ id, at, isBackground }) => ({ id, isBackground, age: Math.floor(now() - at) }));
    const count = await this.#counter.count({ made });
    if (count && this.#counter.isTrusted()) this.#learn(count);
  }

  #learn({ used, replicas }: Count): void {
    const even = 1 / Math.max(1, replicas);
    const recent = used > 0 ? Math.min(1, this.#local.used / used) : even;
    this.#last = { used, replicas: Math.max(1, replicas), share: (even + recent) / 2, at: now() };
    this.#sinceLast = new LocalWindow();
  }

  #takeWithoutRedis({ total, background }: Ceiling): number {
    const { share, at } = this.#last;
    const known = this.#knownCalls();
    const room = known > 0 ? Math.floor(share * (total - known)) : Math.max(1, Math.floor(share * total));
    const untilKnownLeave = known > 0 ? at + WINDOW_MS - now() : Infinity;
    if (room < 1) return untilKnownLeave;
    const wait = this.#sinceLast.take({ total: room, background: background && Math.ceil(share * background) });
    return Math.min(wait, untilKnownLeave);
  }

  /** Their times are in Redis, so all count for as long as the newest could. */
  #knownCalls(): number {
    return now() - this.#last.at < WINDOW_MS ? this.#last.used : 0;
  }

  #recentCalls(): { id: string; at: number; isBackground: boolean }[] {
    while ((this.#made[0]?.at ?? Infinity) <= now() - WINDOW_MS) this.#made.shift();
    return this.#made;
  }
}
