import {
  type DocumentNode,
  GraphQLError,
  type GraphQLSchema,
  getEnterLeaveForKind,
  Kind,
  type OperationDefinitionNode,
  parse,
  SingleFieldSubscriptionsRule,
  type Source,
  separateOperations,
  specifiedRules,
  type ValidationRule,
  validate,
} from "graphql";
import { StartError } from "../errors.ts";
import { outOfRange } from "./ranges.ts";

/** A query or subscription that the operator has allowed, from a `.graphql` file or a manifest. */
export interface PersistedOperation {
  /** The text that each of its ids stands for. */
  texts: Map<string, string>;
  /** Its text as written, which tools and the command line run. */
  text: string;
  /** Its definition and the fragments that it uses, with their places and comments. */
  document: DocumentNode;
  definition: OperationDefinitionNode;
  /** Its file and line, for messages. */
  origin: string;
  locate: Locate;
}

/** GraphQL's own rules let an operation pass whose root type the schema lacks. */
const ReadOnlyRule: ValidationRule = (context) => ({
  OperationDefinition(node): void {
    if (context.getSchema().getRootType(node.operation)) return;
    context.reportError(new GraphQLError(`Wikis are read-only: there is no ${node.operation}.`, { nodes: node }));
  },
});

/** GraphQL's own rule throws at a condition that it cannot decide, which would end the whole validation. */
const OneSubscriptionRule: ValidationRule = (context) => {
  const { enter } = getEnterLeaveForKind(SingleFieldSubscriptionsRule(context), Kind.OPERATION_DEFINITION);
  return {
    OperationDefinition(...visited): void {
      try {
        enter?.(...visited);
      } catch (error) {
        if (!(error instanceof GraphQLError)) throw error;
        const message = "At the top of a subscription, @skip and @include take only true or false, not a variable.";
        context.reportError(new GraphQLError(message, { nodes: error.nodes }));
      }
    },
  };
};

/** What every operation must pass. */
export const RULES: readonly ValidationRule[] = [
  ...specifiedRules.map((rule) => (rule === SingleFieldSubscriptionsRule ? OneSubscriptionRule : rule)),
  ReadOnlyRule,
];

/** Says where an error in a persisted document lies, as the start of a message. */
export type Locate = (error: GraphQLError) => string;

/** Told of a fault in one line that starts with its place. If it returns, reading goes on without the faulty part. */
export type OnFault = (message: string) => void;

export const stopAtFault: OnFault = (message) => {
  throw new StartError(message);
};

export function tryParse(source: Source | string, locate: Locate, onFault: OnFault): DocumentNode | undefined {
  try {
    return parse(source);
  } catch (error) {
    const located = error instanceof GraphQLError ? error : new GraphQLError("It is nested too deeply to read.");
    onFault(`${locate(located)}: ${located.message}`);
    return undefined;
  }
}

export function isValid(
  schema: GraphQLSchema,
  document: DocumentNode,
  locate: Locate,
  onFault: OnFault,
  rules = RULES,
): boolean {
  const errors = validate(schema, document, rules, { maxErrors: Infinity });
  if (errors.length === 0) return true;
  // An invalid operation goes no further, so its other faults are told now.
  const ranges = Object.values(separateOperations(document)).flatMap((one) => outOfRange(schema, one));
  for (const error of [...errors, ...ranges]) onFault(`${locate(error)}: ${error.message}`);
  return false;
}
