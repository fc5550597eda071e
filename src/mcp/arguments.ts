import {
  GraphQLID,
  type GraphQLInputType,
  type GraphQLScalarType,
  getNullableType,
  isEnumType,
  isInputObjectType,
  isListType,
  isNonNullType,
} from "graphql";
import * as z from "zod";
import { badInput } from "../primitives/bad-input.ts";
import type { Range } from "../schema/arguments.ts";
import { enumNames, isRequired, type Parameter, SCALAR_TYPES } from "./input-schema.ts";

const MAX_QUOTED = 60;
/** Far more than any variable needs, and far less than would overflow the stack on the way to the pipeline. */
const MAX_NESTING = 100;
const anyObject = z.record(z.string(), z.unknown());

/**
 * An agent's arguments as an operation's variables. Models send null or "" for "not given", numbers and lists as text,
 * and text as numbers, so each value is read as its parameter's type where that has only one meaning.
 */
export function readArguments(
  parameters: Parameter[],
  given: Record<string, unknown>,
  prefix = "",
): Record<string, unknown> {
  const names = parameters.map(({ name }) => name);
  const stray = Object.keys(given).find((name) => !names.includes(name) && !isBlank(given[name]));
  if (stray !== undefined) {
    throw badInput(
      prefix + stray,
      `is not a parameter. ${names.length > 0 ? `Those are: ${names.join(", ")}.` : "There are none."}`,
    );
  }
  return Object.fromEntries(
    parameters.flatMap((parameter) => {
      const { name, type, range } = parameter;
      const value = Object.hasOwn(given, name) ? given[name] : undefined;
      if (isBlank(value) && !isRequired(parameter)) return [];
      if (value == null) throw badInput(prefix + name, `is required, and must be ${expectation(type, range)}.`);
      return [[name, read(value, type, prefix + name, range)]];
    }),
  );
}

function isBlank(value: unknown): boolean {
  return value == null || value === "";
}

function read(value: unknown, wrapped: GraphQLInputType, name: string, range?: Range): unknown {
  if (value == null && !isNonNullType(wrapped)) return null;
  const result = value == null ? undefined : convert(value, getNullableType(wrapped), name);
  if (result === undefined) throw badInput(name, `must be ${expectation(wrapped, range)}, not ${quote(value)}.`);
  return result;
}

function quote(value: unknown): string {
  if (typeof value === "object" && value) return Array.isArray(value) ? "a list" : "an object";
  const json = JSON.stringify(value ?? null);
  return json.length > MAX_QUOTED ? "this long text" : json;
}

/** Undefined where the value has no meaning as that type. */
function convert(value: unknown, type: GraphQLInputType, name: string): unknown {
  if (isListType(type)) {
    return entriesOf(value, type.ofType)?.map((entry, index) => read(entry, type.ofType, `${name}[${index}]`));
  }
  if (isEnumType(type)) {
    return type
      .getValues()
      .find((member) => typeof value === "string" && member.name.toLowerCase() === value.trim().toLowerCase())?.name;
  }
  if (isInputObjectType(type)) {
    const fields = anyObject.safeParse(fromJson(value)).data;
    return fields && readArguments(Object.values(type.getFields()), fields, `${name}.`);
  }
  const scalar = convertScalar(value, type as GraphQLScalarType);
  if (isDeeperThan(MAX_NESTING, scalar)) throw badInput(name, `must be nested at most ${MAX_NESTING} levels deep.`);
  return scalar;
}

function isDeeperThan(levels: number, value: unknown): boolean {
  if (typeof value !== "object" || value === null) return false;
  return levels === 0 || Object.values(value).some((inner) => isDeeperThan(levels - 1, inner));
}

/** A list that is taken for one entry would match nothing, and the agent would believe the empty result. */
function entriesOf(value: unknown, entryType: GraphQLInputType): unknown[] | undefined {
  if (typeof value !== "string") return Array.isArray(value) ? value : [value];
  if (value.trimStart().startsWith("[")) return fromJson(value) as unknown[] | undefined;
  // A name may hold a comma, but Tiro's own lists of guids are written with them.
  return getNullableType(entryType) === GraphQLID ? value.split(",").map((guid) => guid.trim()) : [value];
}

function convertScalar(value: unknown, type: GraphQLScalarType): unknown {
  const jsonType = SCALAR_TYPES[type.name] ?? "string";
  if (jsonType === "object") return anyObject.safeParse(fromJson(value)).data;
  // A number past 2^53 has already been rounded, so it is no longer the text that was meant.
  const isExact =
    typeof value === "boolean" || (typeof value === "number" && Math.abs(value) <= Number.MAX_SAFE_INTEGER);
  const converted = jsonType !== "string" ? fromJson(value) : isExact ? String(value) : value;
  try {
    type.parseValue(converted);
    return jsonType !== "string" || typeof converted === "string" ? converted : undefined;
  } catch {
    return undefined;
  }
}

function fromJson(value: unknown): unknown {
  try {
    return typeof value === "string" ? JSON.parse(value) : value;
  } catch {
    return undefined;
  }
}

function expectation(wrapped: GraphQLInputType, range?: Range): string {
  if (range) return `an integer from ${range.min} to ${range.max}`;
  const type = getNullableType(wrapped);
  if (isListType(type)) return `a list, each entry ${expectation(type.ofType)}`;
  if (isEnumType(type)) return `one of ${enumNames(type).join(", ")}`;
  if (type.name === "DateTime") return "an ISO 8601 date or time, such as 2026-03-01 or 2026-03-01T09:30:00Z";
  const jsonType = isInputObjectType(type) ? "object" : (SCALAR_TYPES[type.name] ?? "string");
  return `${/^[aeiou]/.test(jsonType) ? "an" : "a"} ${jsonType}`;
}
