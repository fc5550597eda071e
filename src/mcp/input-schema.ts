import {
  type GraphQLEnumType,
  type GraphQLInputType,
  getNullableType,
  isEnumType,
  isInputObjectType,
  isListType,
  isNonNullType,
} from "graphql";
import type { Range } from "../schema/arguments.ts";
import type { JsonSchema } from "./tool.ts";

/** A tool's parameter, or a field of an input object. */
export interface Parameter {
  name: string;
  type: GraphQLInputType;
  description?: string | null;
  defaultValue?: unknown;
  /** For a whole number with bounds. */
  range?: Range;
}

export const SCALAR_TYPES: Record<string, string> = {
  String: "string",
  ID: "string",
  DateTime: "string",
  Int: "integer",
  SafeInt: "integer",
  Float: "number",
  Boolean: "boolean",
  _Any: "object",
};

export function isRequired({ type, defaultValue }: Parameter): boolean {
  return isNonNullType(type) && defaultValue === undefined;
}

export function enumNames(type: GraphQLEnumType): string[] {
  return type.getValues().map(({ name }) => name.toLowerCase());
}

/** Everything is inlined and has a `type`, since many agents follow no `$ref` and reject a property without one. */
export function inputSchema(parameters: Parameter[], within: GraphQLInputType[] = []): JsonSchema & { type: "object" } {
  const required = parameters.filter(isRequired).map(({ name }) => name);
  return {
    type: "object",
    properties: Object.fromEntries(parameters.map((parameter) => [parameter.name, propertyOf(parameter, within)])),
    ...(required.length > 0 && { required }),
    additionalProperties: false,
  };
}

function propertyOf({ type, description, defaultValue, range }: Parameter, within: GraphQLInputType[]): JsonSchema {
  return {
    ...schemaOf(type, within),
    ...(description && { description }),
    ...(defaultValue != null && { default: shown(defaultValue, type) }),
    ...(range && { minimum: range.min, maximum: range.max }),
  };
}

function schemaOf(wrapped: GraphQLInputType, within: GraphQLInputType[]): JsonSchema {
  const type = getNullableType(wrapped);
  if (isListType(type)) return { type: "array", items: schemaOf(type.ofType, within) };
  if (isEnumType(type)) return { type: "string", enum: enumNames(type) };
  if (!isInputObjectType(type)) return { type: SCALAR_TYPES[type.name] ?? "string" };
  return within.includes(type) ? { type: "object" } : inputSchema(Object.values(type.getFields()), [...within, type]);
}

function shown(value: unknown, wrapped: GraphQLInputType): unknown {
  const type = getNullableType(wrapped);
  if (isListType(type)) return [value].flat().map((item) => shown(item, type.ofType));
  if (isEnumType(type)) return String(value).toLowerCase();
  return "name" in type && type.name === "ID" ? String(value) : value;
}
