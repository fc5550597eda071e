import { now } from "../../../primitives/clock.ts";
import { LEASE_MS } from "./store.ts";

/** Nothing to do, only parts to read again, or parts that are missing. A greater need takes the lease from a lesser. */
export type LeaseNeed = 0 | 1 | 2;

const RENEW_MS = 2000;

export interface LeaseHooks {
  /** Takes, renews or gives up the lease in Redis, and tells whether this replica has it. It never rejects. */
  claim(need: LeaseNeed): Promise<boolean>;
  /** Told once the work may go on. */
  onGrant(): void;
}

/**
 * The right to do a wiki's background work. A replica holds it only while it has work that is due, so whichever one
 * lacks something gets its turn. Two holders, as after a long pause, cost only calls.
 */
export class Lease {
  readonly #hooks: LeaseHooks;
  #need: LeaseNeed = 0;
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

  setNeed(need: LeaseNeed): void {
    if (need === this.#need) return;
    this.#need = need;
    if (need === 0) this.#heldUntil = 0;
    void this.#claim();
  }

  /** Another replica may have given it up. */
  retry(): void {
    if (this.#need > 0 && !this.isHeld) void this.#claim();
  }

  async #claim(): Promise<void> {
    this.#isDue = true;
    if (this.#isClaiming) return;
    this.#isClaiming = true;
    clearTimeout(this.#timer);
    while (this.#isDue) {
      this.#isDue = false;
      const [wasHeld, askedAt] = [this.isHeld, now()];
      const isGranted = await this.#hooks.claim(this.#need);
      this.#heldUntil = isGranted && this.#need > 0 ? askedAt + LEASE_MS : 0;
      if (this.isHeld && !wasHeld) this.#hooks.onGrant();
    }
    this.#isClaiming = false;
    if (this.#need > 0) this.#timer = setTimeout(() => this.#claim(), RENEW_MS).unref();
  }
}
