import type { GraphQLFormattedError, GraphQLSchema } from "graphql";
import { isWikiError, WikiError } from "../errors.ts";
import type { PersistedOperation } from "../operations/operation.ts";
import { readArguments } from "./arguments.ts";
import { BOUNDED_TOOLS, bounded, type Outcome } from "./bounded.ts";
import { failure } from "./envelope.ts";
import { inputSchema } from "./input-schema.ts";
import { outputOf } from "./output-schema.ts";
import { snakeCase, success, type Tool } from "./tool.ts";
import { parametersOf, type Use, usesOf } from "./variables.ts";

/** A persisted query as a tool. All that it is, is derived from the query. */
export function operationTool(
  operation: PersistedOperation,
  operationName: string,
  description: string,
  schema: GraphQLSchema,
): Tool {
  const name = snakeCase(operationName);
  const uses = usesOf(operation, schema);
  const parameters = parametersOf(operation, uses, schema);
  const { wrappers, schema: outputSchema } = outputOf(operation, schema);

  return {
    listing: {
      name,
      description,
      inputSchema: inputSchema(parameters),
      outputSchema,
    },
    call: async (given, run) => {
      const variables = readArguments(parameters, given);
      const ask = async (limit?: number): Promise<Outcome> => {
        const asked = limit === undefined ? variables : { ...variables, limit };
        const { data, errors = [] } = await run({
          query: operation.text,
          operationName,
          variables: asked,
          isPersisted: true,
        });
        const result = wrappers.reduce((outer, key) => outer?.[key] as typeof data, data);
        return { result, errors: errors.map((error) => inToolTerms(error, uses, wrappers)) };
      };
      const limit = parameters.find((parameter) => parameter.name === "limit")?.defaultValue as number | undefined;
      const { result, errors } = await (BOUNDED_TOOLS.includes(name) ? bounded(ask, limit, variables) : ask());
      const [first, ...rest] = errors;
      if (first) return failure([first, ...rest], result);
      if (!result) throw new WikiError(`There is no such ${wrappers.at(-1)}.`, { code: "NOT_FOUND" });
      return success(result);
    },
  };
}

/** An agent knows the tool's parameters and result, not the fields' arguments and the wrappers. */
function inToolTerms(error: GraphQLFormattedError, uses: Use[], wrappers: string[]): GraphQLFormattedError {
  const unwrapped = { ...error, path: error.path?.slice(wrappers.length) };
  const name = isWikiError(error, "BAD_USER_INPUT") ? error.extensions.argument : undefined;
  const use = uses.find(({ responseKey, argument }) => argument.name === name && responseKey === error.path?.at(-1));
  if (!use) return unwrapped;
  const message = error.message.replace(new RegExp(`^${name}\\b`), use.variable);
  return { ...unwrapped, message, extensions: { ...error.extensions, argument: use.variable } };
}
