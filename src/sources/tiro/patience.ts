import { now } from "../../primitives/clock.ts";
import { endsWithin, unlessAborted } from "../../primitives/waiting.ts";

/** How long a run waits for work in the background before it goes another way. */
export const PATIENCE_MS = 3000;

/** Work that is under way, and that any number of runs may wait for. */
export interface Running {
  startedAt: number;
  done: Promise<void>;
}

/** Waits until the work has ended, well or badly, or is three seconds old. So slow work holds up only the first runs. */
export async function waitBriefly(work: Running | undefined, signal: AbortSignal): Promise<void> {
  const left = work ? work.startedAt + PATIENCE_MS - now() : 0;
  if (work && left > 0) await unlessAborted(endsWithin(work.done, left), signal);
}
