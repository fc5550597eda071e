import {
  type ConstValueNode,
  GraphQLError,
  type GraphQLSchema,
  Kind,
  type OperationDefinitionNode,
  print,
  TypeInfo,
  valueFromASTUntyped,
  visit,
  visitWithTypeInfo,
} from "graphql";
import type { PersistedOperation } from "../../operations/operation.ts";
import { Selections, type Variables } from "../selections.ts";
import { parseWithinLimits } from "./document.ts";
import { checkShape } from "./document-shape.ts";
import { estimate } from "./estimate.ts";
import { refuseSize } from "./size.ts";

/** The limits that a valid operation is bound to pass when it runs, each in a line that starts with its place. */
export function foreseeRefusals(operation: PersistedOperation, schema: GraphQLSchema): string[] {
  const errors = [...outOfRange(operation, schema), tooCostly(operation, schema) ?? []].flat();
  return errors.map((error) => `${operation.locate(error)}: ${error.message}`);
}

/** Numbers that are written in the document, or are a variable's default. */
function outOfRange({ document, definition }: PersistedOperation, schema: GraphQLSchema): GraphQLError[] {
  const errors: GraphQLError[] = [];
  const typeInfo = new TypeInfo(schema);
  const defaultOf = (name: string): ConstValueNode | undefined =>
    definition.variableDefinitions?.find(({ variable }) => variable.name.value === name)?.defaultValue;
  const visitor = visitWithTypeInfo(typeInfo, {
    Argument({ name, value }): void {
      const { min = 1, max } = typeInfo.getArgument()?.extensions ?? {};
      const given = value.kind === Kind.VARIABLE ? defaultOf(value.name.value) : value;
      if (max === undefined || given?.kind !== Kind.INT) return;
      if (Number(given.value) >= Number(min) && Number(given.value) <= Number(max)) return;
      errors.push(
        new GraphQLError(`${name.value} must be from ${min} to ${max}, not ${given.value}.`, { nodes: given }),
      );
    },
  });
  visit(document, visitor);
  return errors;
}

function tooCostly(
  { texts, document, definition }: PersistedOperation,
  schema: GraphQLSchema,
): GraphQLError | undefined {
  try {
    for (const text of new Set(texts.values())) checkShape(parseWithinLimits(text));
    // A condition with no default may go either way, so the operation is faulty only if it is so both ways.
    const [whenOff, whenOn] = [false, true].map((condition) => {
      const selections = new Selections(schema, document, leastVariables(definition, condition));
      return refuseSize(estimate(selections, definition), "could return");
    });
    return whenOn && whenOff;
  } catch (error) {
    if (error instanceof GraphQLError) return error;
    throw error;
  }
}

/** Each variable's default. One with none gets the value that asks for the least. */
function leastVariables({ variableDefinitions = [] }: OperationDefinitionNode, condition: boolean): Variables {
  const least: Variables = { Int: 1, Boolean: condition, String: "" };
  return Object.fromEntries(
    variableDefinitions.map(({ variable, type, defaultValue }) => [
      variable.name.value,
      defaultValue ? valueFromASTUntyped(defaultValue) : least[print(type).replace(/!$/, "")],
    ]),
  );
}
