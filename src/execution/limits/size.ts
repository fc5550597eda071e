import { type GraphQLError, type GraphQLNamedType, type GraphQLObjectType, isAbstractType } from "graphql";
import { tooCostly } from "../refusal.ts";
import type { Selected, Selections } from "../selections.ts";

const MAX_OBJECTS = 100_000;
/** Aliases could otherwise put thousands of fields on each of those objects. */
export const MAX_FIELDS = 1_000_000;
/** Text counts as fields too, which bounds the length of a reply. */
const CHARACTERS_PER_FIELD = 64;
/** An error takes about as much time and memory as this many fields. */
export const FIELDS_PER_ERROR = 50;

/** How large a result is, or could be. */
export interface Size {
  objects: number;
  fields: number;
}

/** An operation with a large result needs a permit from the semaphore, and is worth compiling at once. */
export function isLarge({ objects, fields }: Size): boolean {
  return objects > MAX_OBJECTS / 10 || fields > MAX_FIELDS / 20;
}

export function fieldsInText(text: string): number {
  return Math.floor(text.length / CHARACTERS_PER_FIELD);
}

/** The fields that one object counts for, without those of the objects below it. */
export function fieldsInObject(selected: Selected): number {
  let fields = selected.size;
  for (const key of selected.keys()) fields += fieldsInText(key);
  return fields;
}

export function objectTypesOf({ schema }: Selections, type: GraphQLNamedType): readonly GraphQLObjectType[] {
  return isAbstractType(type) ? schema.getPossibleTypes(type) : [type as GraphQLObjectType];
}

/** The refusal of a result of that size, if it is too large. `verb` says whether it is estimated or counted. */
export function refuseSize({ objects, fields }: Size, verb: "could return" | "reached"): GraphQLError | undefined {
  if (objects <= MAX_OBJECTS && fields <= MAX_FIELDS) return undefined;
  const [limit, count, max, advice] =
    objects > MAX_OBJECTS
      ? (["objects", objects, MAX_OBJECTS, "Lower a first or a limit."] as const)
      : (["fields", fields, MAX_FIELDS, "Select less. Long texts, errors and introspection count extra."] as const);
  const [found, allowed] = [count, max].map((number) => number.toLocaleString("en"));
  return tooCostly(limit, max, `The operation ${verb} ${found} ${limit}, and ${allowed} is the most. ${advice}`);
}
