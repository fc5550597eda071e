// The one passage that says what a page of a decision decided.
import type { Annotation, Property } from "../document.ts";
import { foldersOf, lastSegment } from "../paths.ts";
import { kindUnder } from "./markers.ts";
import { KEYS, named, termsOf } from "./properties.ts";
import { linesOf, type Segment } from "./segments.ts";
import { oneOf } from "./words.ts";

export interface Statement extends Annotation {
  readonly source: Segment | Property;
}

const DECISION = oneOf("decisionHeading");
const INDEX = /(?:^|\/)(?:readme|_?index|[^/]*template)\.\w+$/i;
const STATUS = /^(?:status|상태|状態|ステータス) ?(?:[:：] ?|$)/i;
const NOT_DECIDED = /^(?:(?:proposed|draft|open|pending|rejected)\b|제안|초안|검토 ?중|提案|下書き|検討中)/i;

export function findStatement(
  path: string,
  properties: readonly Property[],
  segments: readonly Segment[],
): Statement | undefined {
  const types = termsOf(properties, KEYS.kind).map(lastSegment);
  const isDecision =
    types.some((type) => DECISION.test(type)) ||
    (!INDEX.test(path) && foldersOf(path).some((name) => DECISION.test(name)));
  if (!isDecision || statusesOf(properties, segments).some((status) => NOT_DECIDED.test(status))) return undefined;

  const text = segments
    .filter(({ block, property }) => block.level === 0 && block.role !== "row" && !property)
    .filter((segment) => !statesStatus(segment));
  const headed = text.find(({ parent }) => kindUnder(parent?.text.replace(/ outcome$/i, "")) === "DECISION");
  const [described] = named(properties, KEYS.description).filter(({ values }) => values.length > 0);
  const source = headed ?? described ?? text.find((segment) => /[.!。]$/.test(segment.text)) ?? text[0];
  return source && { rule: "page of a decision", source };
}

function statusesOf(properties: readonly Property[], segments: readonly Segment[]): string[] {
  const lines = segments.flatMap((segment) => linesOf(segment).map(({ text }) => ({ ...segment, text })));
  return [
    ...termsOf(properties, ["status"]),
    ...lines.filter(statesStatus).map(({ text }) => text.replace(STATUS, "")),
  ];
}

/** "Status: accepted", or "Accepted" under a heading "Status". */
function statesStatus({ text, parent }: Segment): boolean {
  return STATUS.test(text) || STATUS.test(parent?.text ?? "");
}
