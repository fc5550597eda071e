import {
  type DocumentNode,
  GraphQLError,
  type GraphQLSchema,
  type OperationDefinitionNode,
  parse,
  type Source,
  specifiedRules,
  type ValidationRule,
  validate,
} from "graphql";
import { StartError } from "../errors.ts";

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
export const ReadOnlyRule: ValidationRule = (context) => ({
  OperationDefinition(node): void {
    if (context.getSchema().getRootType(node.operation)) return;
    context.reportError(new GraphQLError(`Wikis are read-only: there is no ${node.operation}.`, { nodes: node }));
  },
});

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

export function isValid(schema: GraphQLSchema, document: DocumentNode, locate: Locate, onFault: OnFault): boolean {
  const errors = validate(schema, document, [...specifiedRules, ReadOnlyRule], { maxErrors: Infinity });
  for (const error of errors) onFault(`${locate(error)}: ${error.message}`);
  return errors.length === 0;
}
