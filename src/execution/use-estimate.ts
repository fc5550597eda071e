import {
  type DocumentNode,
  type ExecutionArgs,
  type ExecutionResult,
  GraphQLError,
  getOperationAST,
  getVariableValues,
  Kind,
  type OperationDefinitionNode,
} from "graphql";
import type { Plugin } from "graphql-yoga";
import type { ExecutionContext } from "./context.ts";
import { estimate } from "./limits/estimate.ts";
import { refuseSize, type Size } from "./limits/size.ts";
import { refusal } from "./refusal.ts";
import { Selections, type Variables } from "./selections.ts";

interface Hook {
  args: ExecutionArgs;
  setResultAndStopExecution(result: ExecutionResult): void;
}

/** Refuses, before any call, an operation with bad variables or one that could return too much. */
export function useEstimate(): Plugin {
  /** Each operation's last estimate, with the `sizeKeyOf` the variables that it was for. */
  const estimates = new WeakMap<OperationDefinitionNode, { key: string; size: Size }>();

  function findErrors({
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
    const context = contextValue as ExecutionContext;
    context.operationName = operation.name?.value;
    const definitions = operation.variableDefinitions ?? [];
    const { errors, coerced } = getVariableValues(schema, definitions, variableValues ?? {}, { maxErrors: 20 });
    if (errors) return errors.map(asBadInput);

    context.selections = new Selections(schema, document, coerced);
    const key = sizeKeyOf(coerced);
    const last = estimates.get(operation);
    try {
      context.estimate = last?.key === key ? last.size : estimate(context.selections, operation);
    } catch (error) {
      // A null variable for `@include(if:)`.
      if (error instanceof GraphQLError) return [asBadInput(error)];
      throw error;
    }
    if (last?.key !== key && !mayNameType(document)) estimates.set(operation, { key, size: context.estimate });
    const tooLarge = refuseSize(context.estimate, "could return");
    return tooLarge ? [tooLarge] : [];
  }

  function check({ args, setResultAndStopExecution }: Hook): void {
    const errors = findErrors(args);
    if (errors.length > 0) setResultAndStopExecution({ errors });
  }

  return { onExecute: check, onSubscribe: check };
}

/** All that an estimate reads of the variables: which are given, their numbers and booleans, and the lists' lengths. */
function sizeKeyOf(variables: Variables): string {
  let key = "";
  for (const [name, value] of Object.entries(variables)) {
    const isPlain = value === null || typeof value === "number" || typeof value === "boolean";
    key += `${name}=${isPlain ? value : Array.isArray(value) ? value.length : ""} `;
  }
  return key;
}

/** `__type(name:)` is the one field whose estimate depends on a text. A long document keeps no source to look in. */
function mayNameType({ loc }: DocumentNode): boolean {
  return !loc || /\b__type\b/.test(loc.source.body);
}

function asBadInput({ message, nodes }: GraphQLError): GraphQLError {
  const argument = nodes?.[0]?.kind === Kind.VARIABLE_DEFINITION ? nodes[0].variable.name.value : undefined;
  return refusal(message, { code: "BAD_USER_INPUT", argument });
}
