import { type ExecutionArgs, GraphQLError, getOperationAST, getVariableValues, Kind } from "graphql";
import type { Plugin } from "graphql-yoga";
import { estimate } from "./estimate.ts";
import { refusal, tooCostly } from "./refusal.ts";

const MAX_OBJECTS = 100_000;
/** Aliases could otherwise put thousands of fields on each of those objects. */
const MAX_FIELDS = 1_000_000;

/** Refuses, before any call, an operation with bad variables or one that could return too much. */
export function useResultLimits(): Plugin {
  return {
    onExecute({ args, setResultAndStopExecution }): void {
      const errors = objections(args);
      if (errors.length > 0) setResultAndStopExecution({ errors });
    },
  };
}

function objections({ schema, document, operationName, variableValues }: ExecutionArgs): GraphQLError[] {
  const operation = getOperationAST(document, operationName);
  if (!operation) {
    const message = operationName
      ? `The document has no operation named ${JSON.stringify(operationName)}.`
      : "The document has several operations, so operationName must name one.";
    return [refusal(message, { code: "OPERATION_RESOLUTION_FAILURE" })];
  }
  const variables = getVariableValues(schema, operation.variableDefinitions ?? [], variableValues ?? {}, {
    maxErrors: 20,
  });
  if (variables.errors) return variables.errors.map(asBadInput);

  try {
    const { objects, fields } = estimate(schema, document, operation, variables.coerced);
    if (objects > MAX_OBJECTS) return [tooMany("objects", objects, MAX_OBJECTS)];
    return fields > MAX_FIELDS ? [tooMany("fields", fields, MAX_FIELDS)] : [];
  } catch (error) {
    // A null variable for `@include(if:)`.
    if (error instanceof GraphQLError) return [asBadInput(error)];
    throw error;
  }
}

function asBadInput({ message, nodes }: GraphQLError): GraphQLError {
  const argument = nodes?.[0]?.kind === Kind.VARIABLE_DEFINITION ? nodes[0].variable.name.value : undefined;
  return refusal(message, { code: "BAD_USER_INPUT", argument });
}

function tooMany(limit: "objects" | "fields", count: number, max: number): GraphQLError {
  const [found, allowed] = [count, max].map((number) => number.toLocaleString("en"));
  const message =
    limit === "objects"
      ? `The operation could return ${found} objects, and ${allowed} is the most. Lower a first or a limit.`
      : `The operation could cost as much as ${found} fields, and ${allowed} is the most. Many aliases of one field, long arguments and arguments out of range count extra.`;
  return tooCostly(limit, max, message);
}
