import { append, mostFirst } from "../../primitives/lists.ts";
import { fold } from "../../primitives/text.ts";
import type { NoteFacts } from "./facts.ts";

const LEGAL_FORM =
  /(?:,? (?:inc|ltd|llc|llp|plc|corp|co|gmbh|ag|s\.?l|s\.?a|b\.?v|k\.?k|oy|ab)\.?)+$|^\(주\) ?|주식회사|株式会社/gi;

/** By folded name, all the spellings of each organization that has several, the fullest first. */
export function organizationsIn(notes: NoteFacts[]): Map<string, string[]> {
  const listed = notes.flatMap(({ references, isWhole }) =>
    references.filter(({ form }) => isWhole && form === "organization"),
  );
  const groups = new Map<string, [string, number][]>();
  for (const name of new Set(listed.map(({ target }) => target)))
    append(groups, fold(name.replace(LEGAL_FORM, "")), [name, name.length]);
  const several = Array.from(groups.values(), mostFirst).filter((names) => new Set(names.map(fold)).size > 1);
  return new Map(several.flatMap((names) => names.map((name) => [fold(name), names])));
}
