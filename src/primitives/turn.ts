import { setImmediate } from "node:timers/promises";

const TURN_MS = 20;

/** Splits long work into turns, between which queries are answered. */
export class Turn {
  #start = performance.now();

  get isOver(): boolean {
    return performance.now() - this.#start > TURN_MS;
  }

  async next(): Promise<void> {
    await setImmediate();
    this.#start = performance.now();
  }
}
