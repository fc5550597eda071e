import type { Maybe } from "../primitives/maybe.ts";
import type { Run } from "../sources/run.ts";
import type { Wiki } from "./wiki.ts";

/** How a run shares the process with others. */
export interface Turns {
  readonly mustWait: boolean;
  later<Value>(work: () => Maybe<Value>): Promise<Value>;
}

const ENDED: Turns = { mustWait: true, later: () => new Promise(() => {}) };

const turnsOf = new WeakMap<Run, Turns>();

/** Puts `run`'s heavy work under `turns`. What is left of it when the run ends is never done. */
export function takeTurns(run: Run, turns: Turns): void {
  turnsOf.set(run, turns);
  run.onEnd(() => turnsOf.set(run, ENDED));
}

/**
 * Does `work` now, or in a later turn if this one is over. Heavy work that follows an `await` belongs in here: sibling
 * fields all start in one turn, and would then go on back to back with nothing to read the clock between them.
 */
export function inTurn<Value>(wiki: Wiki, work: () => Maybe<Value>): Maybe<Value> {
  const turns = turnsOf.get(wiki.workspace.run);
  return turns?.mustWait ? turns.later(work) : work();
}
