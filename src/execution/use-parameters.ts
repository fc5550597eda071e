import type { GraphQLParams, Plugin } from "graphql-yoga";
import { badRequest } from "./refusal.ts";
import { ID_PARAMETERS } from "./use-persisted.ts";

/** Reads a GET's or a form's parameters. Yoga's own reader drops a persisted query's id, and takes bad JSON for a bug. */
export function useUrlParameters(): Plugin {
  return {
    onRequestParse({ request, setRequestParser }): void {
      if (request.method === "GET") {
        setRequestParser(({ url }) => read(new URL(url).searchParams));
      } else if (request.headers.get("content-type")?.startsWith("application/x-www-form-urlencoded")) {
        setRequestParser(async (form) => read(new URLSearchParams(await form.text())));
      }
    },
  };
}

/** GraphQL over HTTP has a server ignore the parameters that it does not know, where Yoga would refuse them. */
export function useKnownParameters(): Plugin {
  return {
    onParams({ params: { query, operationName, variables, extensions }, setParams }): void {
      setParams({ query, operationName, variables, extensions });
    },
  };
}

function read(parameters: URLSearchParams): GraphQLParams {
  const text = (name: string): string | undefined => parameters.get(name) || undefined;
  const json = (name: string): GraphQLParams["variables"] => {
    try {
      return JSON.parse(text(name) ?? "null") ?? undefined;
    } catch {
      throw badRequest(`The ${name} parameter is not valid JSON.`);
    }
  };
  return {
    ...Object.fromEntries(["query", "operationName", ...ID_PARAMETERS].map((name) => [name, text(name)])),
    variables: json("variables"),
    extensions: json("extensions"),
  };
}
