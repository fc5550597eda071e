import { GraphQLError, type GraphQLSchema, type OperationDefinitionNode, print, valueFromASTUntyped } from "graphql";
import type { PersistedOperation } from "../../operations/operation.ts";
import { outOfRange } from "../../operations/ranges.ts";
import { Selections, type Variables } from "../selections.ts";
import { parseWithinLimits } from "./document.ts";
import { checkShape } from "./document-shape.ts";
import { estimate } from "./estimate.ts";
import { refuseSize } from "./size.ts";

/** The limits that a valid operation is sure to exceed, each as a line that starts with its file and line number. */
export function foreseeRefusals(operation: PersistedOperation, schema: GraphQLSchema): string[] {
  const errors = [...outOfRange(schema, operation.document), tooCostly(operation, schema) ?? []].flat();
  return errors.map((error) => `${operation.locate(error)}: ${error.message}`);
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
