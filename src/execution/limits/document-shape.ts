import {
  type DocumentNode,
  type FieldNode,
  isExecutableDefinitionNode,
  Kind,
  print,
  type SelectionSetNode,
} from "graphql";
import { append } from "../../primitives/lists.ts";
import { tooCostly } from "../refusal.ts";
import { fragmentsOf } from "../selections.ts";

const MAX_DEPTH = 20;
/** Validation compares every two fields that share a name and every two fragments that meet. This many take about 0.2 s. */
const MAX_SELECTIONS = 100_000;
/** A comparison of arguments prints them, which costs as much as another comparison for about this many characters. */
const CHARACTERS_PER_STEP = 8;

export function tooDeep(): Error {
  return tooCostly("depth", MAX_DEPTH, `The document is nested more than ${MAX_DEPTH} levels deep.`);
}

/** Throws for a document that is too deep, or that validation could not get through in time. It must have no cycle. */
export function checkShape(document: DocumentNode): void {
  const fragments = fragmentsOf(document);
  let steps = 0;

  function spend(more: number): void {
    steps += more;
    if (steps <= MAX_SELECTIONS) return;
    const message = "The document repeats or spreads too many selections to be checked. Select each field once.";
    throw tooCostly("selections", MAX_SELECTIONS, message);
  }

  function walk(sets: SelectionSetNode[], depth: number): void {
    if (depth > MAX_DEPTH) throw tooDeep();
    const fields = new Map<string, FieldNode[]>();
    const spread = new Set<string>();
    // Validation starts over inside each inline fragment, so every level of them repeats the work.
    let rounds = 1;
    const pending = sets.map((set) => ({ set, level: 1 }));
    for (const { set, level } of pending) {
      rounds = Math.max(rounds, level);
      spend(set.selections.length * level);
      for (const selection of set.selections) {
        if (selection.kind === Kind.FIELD) {
          const key = (selection.alias ?? selection.name).value;
          append(fields, key, selection);
        } else if (selection.kind === Kind.INLINE_FRAGMENT) {
          pending.push({ set: selection.selectionSet, level: level + 1 });
        } else if (!spread.has(selection.name.value)) {
          spread.add(selection.name.value);
          const fragment = fragments.get(selection.name.value);
          if (fragment) pending.push({ set: fragment.selectionSet, level });
        }
      }
    }
    spend(rounds * (pairs(spread.size) + (spread.size * fields.size) / 8));
    for (const twins of fields.values()) {
      if (twins.length > 1) spend(rounds * (pairs(twins.length) + (twins.length - 1) * argumentSteps(twins)));
      const below = twins.flatMap(({ selectionSet }) => selectionSet ?? []);
      if (below.length > 0) walk(below, depth + 1);
    }
  }

  for (const definition of document.definitions.filter(isExecutableDefinitionNode)) walk([definition.selectionSet], 1);
}

function pairs(count: number): number {
  return (count * (count - 1)) / 2;
}

function argumentSteps(fields: FieldNode[]): number {
  const values = fields.flatMap((field) => field.arguments ?? []).map(({ value }) => print(value));
  return values.reduce((sum, text) => sum + 1 + text.length / CHARACTERS_PER_STEP, 0);
}
