import { setImmediate } from "node:timers/promises";
import { now } from "../../../primitives/clock.ts";

/** A holder that dies is replaced after this long. */
export const LEASE_MS = 15_000;
const RENEW_MS = 2000;

export interface LeaseHooks {
  /** Takes, renews or gives up the lease in Redis, and tells whether this replica has it. */
  claim(urgency: number): Promise<boolean>;
  /** Takes what the other replicas have read, and tells them what this one has. It never rejects. */
  exchange(): Promise<void>;
  /** Told once the work may go on. */
  onGrant(): void;
}

/**
 * The right to do some of a wiki's background work. A replica holds it only while it has work that is due, so whichever
 * one lacks something gets its turn. Two holders, as after a long pause, cost only calls.
 */
export class Lease {
  readonly #hooks: LeaseHooks;
  #urgency = 0;
  /** The urgency that Redis was last told of. */
  #claimed = 0;
  #heldUntil = 0;
  #isClaiming = false;
  #isDue = false;
  #timer: NodeJS.Timeout | undefined;

  constructor(hooks: LeaseHooks) {
    this.#hooks = hooks;
  }

  get isHeld(): boolean {
    return now() < this.#heldUntil;
  }

  /** More urgent work takes the lease from less urgent. 0 gives it up. */
  want(urgency: number): void {
    if (urgency === this.#urgency) return;
    this.#urgency = urgency;
    if (urgency === 0) this.#heldUntil = 0;
    void this.#claimInTurn();
  }

  /** It may have been given up, or taken from this replica. */
  claimAgain(): void {
    if (this.#urgency > 0) void this.#claimInTurn();
  }

  /** Gives it up with no exchange, before the connection closes. */
  drop(): void {
    if (this.#claimed > 0) this.#hooks.claim(0).catch(() => {});
    this.#claimed = 0;
    this.want(0);
  }

  async #claimInTurn(): Promise<void> {
    this.#isDue = true;
    if (this.#isClaiming) return;
    this.#isClaiming = true;
    clearTimeout(this.#timer);
    while (this.#isDue) {
      this.#isDue = false;
      await this.#claim();
    }
    this.#isClaiming = false;
    if (this.#urgency > 0) this.#timer = setTimeout(() => this.#claimInTurn(), RENEW_MS).unref();
  }

  /** A holder tells all that it has read before it lets go, and the next takes that before it begins. */
  async #claim(): Promise<void> {
    if (!this.isHeld || this.#urgency !== this.#claimed) {
      await this.#hooks.exchange();
      // The work queue now sees what is left to do, which may be nothing.
      await setImmediate();
    }
    if (this.#urgency === 0 && this.#claimed === 0) return;
    this.#claimed = this.#urgency;
    const askedAt = now();
    // Where Redis cannot give the lease, nobody else has it either.
    const isGranted = (await this.#hooks.claim(this.#claimed).catch(() => true)) && this.#claimed > 0;
    const isNew = isGranted && !this.isHeld;
    if (isNew) await this.#hooks.exchange();
    this.#heldUntil = isGranted && this.#urgency > 0 ? askedAt + LEASE_MS : 0;
    if (isNew) this.#hooks.onGrant();
  }
}
