import {
  type ExecutionArgs,
  type ExecutionResult,
  GraphQLError,
  getOperationAST,
  getVariableValues,
  Kind,
  type OperationDefinitionNode,
} from "graphql";
import type { Plugin } from "graphql-yoga";
import { estimate } from "./limits/estimate.ts";
import { refuseSize } from "./limits/size.ts";
import { refusal } from "./refusal.ts";
import type { Admitted } from "./runner.ts";
import { Selections, type Variables } from "./selections.ts";

interface Hook {
  args: ExecutionArgs;
  setResultAndStopExecution(result: ExecutionResult): void;
}

/** Refuses, before any call, an operation with bad variables or one that could return too much. */
export function useEstimate(): Plugin {
  /** The outline of the variables with which each operation last passed. */
  const passed = new WeakMap<OperationDefinitionNode, string>();

  function objections({
    schema,
    document,
    operationName,
    variableValues,
    contextValue,
  }: ExecutionArgs): GraphQLError[] {
    const operation = getOperationAST(document, operationName);
    if (!operation) {
      const message = "operationName must name one of the document's operations.";
      return [refusal(message, { code: "OPERATION_RESOLUTION_FAILURE" })];
    }
    const context = contextValue as Admitted;
    context.operationName = operation.name?.value;
    const definitions = operation.variableDefinitions ?? [];
    const { errors, coerced } = getVariableValues(schema, definitions, variableValues ?? {}, { maxErrors: 20 });
    if (errors) return errors.map(asBadInput);

    context.selections = new Selections(schema, document, coerced);
    const outline = outlineOf(coerced);
    if (passed.get(operation) === outline) return [];
    try {
      const tooLarge = refuseSize(estimate(context.selections, operation), "could return");
      if (tooLarge) return [tooLarge];
    } catch (error) {
      // A null variable for `@include(if:)`.
      if (error instanceof GraphQLError) return [asBadInput(error)];
      throw error;
    }
    // `__type(name:)` is the one field whose estimate depends on a text.
    if (document.loc && !/\b__type\b/.test(document.loc.source.body)) passed.set(operation, outline);
    return [];
  }

  function check({ args, setResultAndStopExecution }: Hook): void {
    const errors = objections(args);
    if (errors.length > 0) setResultAndStopExecution({ errors });
  }

  return { onExecute: check, onSubscribe: check };
}

/** All that an estimate reads of the variables: which are given, their numbers and booleans, and the lists' lengths. */
function outlineOf(variables: Variables): string {
  let outline = "";
  for (const [name, value] of Object.entries(variables)) {
    const isPlain = value === null || typeof value === "number" || typeof value === "boolean";
    outline += `${name}=${isPlain ? value : Array.isArray(value) ? value.length : ""} `;
  }
  return outline;
}

function asBadInput({ message, nodes }: GraphQLError): GraphQLError {
  const argument = nodes?.[0]?.kind === Kind.VARIABLE_DEFINITION ? nodes[0].variable.name.value : undefined;
  return refusal(message, { code: "BAD_USER_INPUT", argument });
}
