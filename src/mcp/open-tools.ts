// For what no persisted query foresaw. These two are the only tools with code of their own.
import { type GraphQLFormattedError, GraphQLNonNull, GraphQLScalarType, GraphQLString } from "graphql";
import { printSdl } from "../schema/schema.ts";
import { readArguments } from "./arguments.ts";
import { failure, MAX_ERRORS } from "./envelope.ts";
import { inputSchema, type Parameter } from "./input-schema.ts";
import { success, type Tool } from "./tool.ts";

const PARAMETERS: Parameter[] = [
  {
    name: "query",
    type: new GraphQLNonNull(GraphQLString),
    description: "One GraphQL query, with any fragments that it uses.",
  },
  {
    name: "variables",
    type: new GraphQLScalarType({ name: "_Any" }),
    description: "The values of its variables, by name.",
  },
];

const queryWiki: Tool = {
  isOpen: true,
  listing: {
    name: "query_wiki",
    description: [
      "Runs a read-only GraphQL query, for a question that no other tool answers in one call.",
      "Read get_wiki_schema first, and keep each `first` small. The result is the query's data. For example:",
      '{ workspace { page(name: "Pricing") { links(first: 5) { nodes { name mentions(first: 2) { nodes { text } } } } } } }',
    ].join(" "),
    inputSchema: inputSchema(PARAMETERS),
  },
  call: async (given, run) => {
    const { query, variables } = readArguments(PARAMETERS, given) as {
      query: string;
      variables?: Record<string, unknown>;
    };
    const { data, errors: [first, ...rest] = [] } = await run({ query, variables });
    if (!first) return success(data ?? {});
    if (data !== undefined) return failure([first, ...rest], data);
    // The query never ran. Told of all its faults at once, an agent can correct it in one try.
    return failure([{ ...first, message: [first, ...rest].slice(0, MAX_ERRORS).map(withPlace).join(" ") }]);
  },
};

function withPlace({ message, locations: [place] = [] }: GraphQLFormattedError): string {
  return place ? `Line ${place.line}, column ${place.column}: ${message}` : message;
}

const getWikiSchema: Tool = {
  isOpen: true,
  listing: {
    name: "get_wiki_schema",
    description: "Gives the wiki's GraphQL schema, with a description of every field, for writing a query_wiki query.",
    inputSchema: inputSchema([]),
  },
  call: async (given) => {
    readArguments([], given);
    return { content: [{ type: "text", text: printSdl() }] };
  },
};

export const OPEN_TOOLS: Tool[] = [queryWiki, getWikiSchema];
