import type { GraphQLFormattedError } from "graphql";
import { isWikiError } from "../errors.ts";
import { excerpt } from "../primitives/text.ts";

/** With their default arguments, these give no more than an agent's client will take, whatever the wiki. */
export const BOUNDED_TOOLS: string[] = [
  ...["search_wiki_text", "list_wiki_notes", "get_wiki_note", "list_related_pages", "get_wiki_timeline"],
  ...["get_wiki_overview", "brief_wiki_page", "list_shared_notes", "ask_wiki", "get_wiki_history", "get_wiki_digest"],
];
/** Leaves room within 25,000 for saying what was left out. */
const MAX_CHARACTERS = 23_500;
/** Ever harder cuts: how long a text, and how long a list other than a tool's own, may stay. */
const CUTS = [
  [12_000, 50],
  [2000, 20],
  [600, 10],
  [250, 8],
  [80, 4],
  [30, 2],
] as const;
/** An agent passes these back, so they must stay whole. */
const KEPT_WHOLE = /(?:Cursor|Guid|Id)$|^key$/;

type Result = Record<string, unknown>;

export interface Outcome {
  result: Result | null | undefined;
  errors: GraphQLFormattedError[];
}

/**
 * Asks for fewer items until the result fits, which keeps its cursor true, and then cuts what is long within them. A
 * caller who sets a size gets it.
 */
export async function bounded(
  ask: (limit?: number) => Promise<Outcome>,
  defaultLimit: number | undefined,
  given: Result,
): Promise<Outcome> {
  const isSized = given.limit !== undefined || given.maxChars !== undefined;
  const notes: string[] = [];
  let { result, errors } = await ask();
  let limit = defaultLimit ?? 1;
  while (!isSized && limit > 1 && errors.length === 0 && sizeOf(result) > MAX_CHARACTERS) {
    limit = Math.max(1, Math.min(limit - 1, Math.floor((0.9 * limit * MAX_CHARACTERS) / sizeOf(result))));
    ({ result, errors } = await ask(limit));
    notes[0] = `To fit, limit was lowered to ${limit}; totalCount tells how many there are.`;
  }
  if (!result || !errors.every(isOneItemTooCostly)) return { result, errors };
  const [first] = errors;
  if (first)
    notes.push(
      `${errors
        .slice(0, 8)
        .map(({ path }) => path?.join("."))
        .join(", ")} could not be read yet. ${first.message}`,
    );

  let fitted = result;
  for (const [length, count] of isSized ? [] : CUTS) {
    if (sizeOf(fitted) <= MAX_CHARACTERS) break;
    fitted = cut(result, "", length, count) as Result;
    notes[2] = `To fit, texts were cut to ${length} characters, and inner lists to ${count} entries.`;
  }
  return { result: notes.length > 0 ? { ...fitted, leftOut: notes.filter(Boolean).join(" ") } : fitted, errors: [] };
}

/** Such as the quote of a neighbour with very many mentions. The rest of the result is worth having without it. */
function isOneItemTooCostly(error: GraphQLFormattedError): boolean {
  return error.path?.some((key) => typeof key === "number") === true && isWikiError(error, "QUERY_TOO_COSTLY");
}

function sizeOf(result: unknown): number {
  return JSON.stringify(result ?? null).length;
}

function cut(value: unknown, key: string, length: number, count: number): unknown {
  if (typeof value === "string") return KEPT_WHOLE.test(key) ? value : excerpt(value, 0, length);
  if (typeof value !== "object" || value === null) return value;
  if (Array.isArray(value))
    return value.slice(0, key === "content" ? undefined : count).map((item) => cut(item, key, length, count));
  return Object.fromEntries(Object.entries(value).map(([name, inner]) => [name, cut(inner, name, length, count)]));
}
