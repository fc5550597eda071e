import type { Maybe } from "../primitives/maybe.ts";
import type { Wiki } from "./wiki.ts";

/**
 * Does `work` now, or in a later turn if this one is over. Heavy work that follows an `await` belongs in here: sibling
 * fields all start in one turn, and would then go on back to back with nothing to read the clock between them.
 */
export function inTurn<Value>(wiki: Wiki, work: () => Maybe<Value>): Maybe<Value> {
  const { turns } = wiki.workspace.run;
  return turns ? turns.inTurn(work) : work();
}
