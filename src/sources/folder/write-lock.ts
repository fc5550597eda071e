import type { Mirror } from "../../mirror/mirror.ts";
import { endsWithin } from "../../primitives/waiting.ts";
import type { Run } from "../run.ts";

/** Most runs end within one turn of the event loop, so a moment with none comes soon. After this, one is made. */
const PATIENCE_MS = 1000;

/** A readers-writer lock on a folder's mirror. Its readers are whoever holds the mirror, so a run sees one state of it. */
export class WriteLock {
  #state: "free" | "wanted" | "taken" = "free";
  readonly #waiting: (() => void)[] = [];

  get isFree(): boolean {
    return this.#state === "free";
  }

  /**
   * What a run must wait for before it holds the mirror, if anything. One that is reading already does not wait for a
   * writer that is only waiting itself, or the two might wait for each other.
   */
  obstacleFor(run: Run): Promise<void> | undefined {
    if (this.isFree || (this.#state === "wanted" && run.isReading)) return undefined;
    return new Promise((resolve) => this.#waiting.push(resolve));
  }

  async take(mirror: Mirror): Promise<void> {
    await endsWithin(mirror.released(), PATIENCE_MS);
    this.#state = "wanted";
    while (mirror.isHeld) await mirror.released();
    this.#state = "taken";
  }

  release(): void {
    this.#state = "free";
    for (const goOn of this.#waiting.splice(0)) goOn();
  }
}
