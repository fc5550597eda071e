import {
  type DocumentNode,
  GraphQLError,
  type GraphQLSchema,
  type OperationDefinitionNode,
  OperationTypeNode,
  parse,
  type Source,
  specifiedRules,
  type ValidationRule,
  validate,
} from "graphql";
import { StartError } from "../errors.ts";

/** A query that the operator has allowed, from a `.graphql` file or a manifest. */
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
}

/** GraphQL's own rules let an operation pass whose root type the schema lacks. */
export const OnlyQueriesRule: ValidationRule = (context) => ({
  OperationDefinition(node): void {
    if (node.operation === OperationTypeNode.QUERY) return;
    context.reportError(new GraphQLError(`Wikis are read-only: there is no ${node.operation}.`, { nodes: node }));
  },
});

/** Says where an error in a persisted document lies, as the start of a message. */
export type Locate = (error: GraphQLError) => string;

export function parseOrStop(source: Source | string, locate: Locate): DocumentNode {
  try {
    return parse(source);
  } catch (error) {
    const located = error instanceof GraphQLError ? error : new GraphQLError("It is nested too deeply to read.");
    throw new StartError(`${locate(located)}: ${located.message}`);
  }
}

export function validateOrStop(schema: GraphQLSchema, document: DocumentNode, locate: Locate): void {
  const [error] = validate(schema, document, [...specifiedRules, OnlyQueriesRule]);
  if (error) throw new StartError(`${locate(error)}: ${error.message}`);
}
