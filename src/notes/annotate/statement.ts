// The one passage that says what a page of a decision decided.
import type { Annotation, Property } from "../document.ts";
import { foldersOf, lastSegment } from "../paths.ts";
import { kindUnder } from "./markers.ts";
import { KEYS, named, termsOf } from "./properties.ts";
import type { Segment } from "./segments.ts";
import { oneOf } from "./words.ts";

export interface Statement extends Annotation {
  readonly source: Segment | Property;
}

const DECISION = oneOf("decisionHeading");
const INDEX = /(?:^|\/)(?:readme|_?index|[^/]*template)\.\w+$/i;
const NOT_DECIDED = /^(?:proposed|draft|open|pending)\b/i;

export function findStatement(
  path: string,
  properties: readonly Property[],
  segments: readonly Segment[],
): Statement | undefined {
  const types = termsOf(properties, KEYS.kind).map(lastSegment);
  const isDecision =
    types.some((type) => DECISION.test(type)) ||
    (!INDEX.test(path) && foldersOf(path).some((name) => DECISION.test(name)));
  if (!isDecision || termsOf(properties, ["status"]).some((status) => NOT_DECIDED.test(status))) return undefined;

  const text = segments.filter(({ block, property }) => block.level === 0 && block.role !== "row" && !property);
  const headed = text.find(({ parent }) => kindUnder(parent?.text.replace(/ outcome$/i, "")) === "DECISION");
  const [described] = named(properties, KEYS.description).filter(({ values }) => values.length > 0);
  const source = headed ?? described ?? text.find((segment) => /[.!。]$/.test(segment.text)) ?? text[0];
  return source && { rule: "page of a decision", source };
}
