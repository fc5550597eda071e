import { now } from "../../../primitives/clock.ts";
import type { Maybe } from "../../../primitives/maybe.ts";

/** Tiro's minute, and a second's margin for the time that a call takes to get there. */
export const WINDOW_MS = 61_000;

/** How full the window may be for a call to go ahead. */
export interface Ceiling {
  total: number;
  /** Set for background work, which also counts against a share of its own. */
  background?: number;
}

/** The calls that one key has made in the last minute. */
export interface Window {
  /** Counts a call and gives 0, or counts nothing and gives the milliseconds until it would fit. */
  take(ceiling: Ceiling): Maybe<number>;
  pause(ms: number): void;
  /** How many calls the window holds, as far as this process knows. */
  readonly used: number;
  /** How many replicas draw on it, as far as this process knows. */
  readonly replicas: number;
}

export class LocalWindow implements Window {
  readonly replicas = 1;
  readonly #calls: number[] = [];
  readonly #backgroundCalls: number[] = [];
  #pausedUntil = 0;

  get used(): number {
    return dropOld(this.#calls).length;
  }

  take(ceiling: Ceiling): number {
    const wait = this.waitFor(ceiling);
    if (wait === 0) this.count(ceiling);
    return wait;
  }

  pause(ms: number): void {
    this.#pausedUntil = Math.max(this.#pausedUntil, now() + ms);
  }

  waitFor({ total, background = Infinity }: Ceiling): number {
    const at = Math.max(this.#pausedUntil, roomAt(this.#calls, total), roomAt(this.#backgroundCalls, background));
    return Math.max(0, at - now());
  }

  count(ceiling: Ceiling): void {
    this.#calls.push(now());
    if (ceiling.background !== undefined) this.#backgroundCalls.push(now());
  }
}

function dropOld(calls: number[]): number[] {
  const oldest = now() - WINDOW_MS;
  while ((calls[0] ?? Infinity) <= oldest) calls.shift();
  return calls;
}

function roomAt(calls: number[], ceiling: number): number {
  return (dropOld(calls).at(-ceiling) ?? -Infinity) + WINDOW_MS;
}
