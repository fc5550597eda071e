import type { Plugin } from "graphql-yoga";

/** GraphQL over HTTP has a server ignore the parameters that it does not know, where Yoga would refuse them. */
export function useKnownParameters(): Plugin {
  return {
    onParams({ params: { query, operationName, variables, extensions }, setParams }): void {
      setParams({ query, operationName, variables, extensions });
    },
  };
}
