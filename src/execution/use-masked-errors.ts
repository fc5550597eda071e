import { GraphQLError } from "graphql";
import type { Plugin } from "graphql-yoga";
import { WikiError } from "../errors.ts";
import type { Log } from "../log.ts";
import type { RequestContext } from "./context.ts";

/** One fault can fail thousands of fields. */
const MAX_LOGGED = 3;

/**
 * Hides every error that is not the gateway's own or GraphQL's, and logs it under the request's id. Yoga's own masking
 * would hide a `WikiError` too, and knows no request.
 */
export function useMaskedErrors(log: Log): Plugin<object, RequestContext> {
  return {
    onResultProcess({ result, setResult, serverContext: { requestId } }): void {
      if (!("errors" in result) || !result.errors) return;
      let logged = 0;
      const errors = result.errors.map((error) => {
        const cause = rootCause(error);
        if (cause instanceof WikiError || cause instanceof GraphQLError) return error;
        if (logged++ < MAX_LOGGED) logUnexpected(log, cause, requestId);
        return new GraphQLError(`Unexpected error. The gateway's log has it under request ${requestId}.`, {
          nodes: error.nodes,
          path: error.path,
          extensions: { code: "INTERNAL_SERVER_ERROR", requestId, unexpected: true },
        });
      });
      setResult({ ...result, errors });
    },
  };
}

/** The message may quote wiki text, so only the kind of error and its place in the code are logged. */
export function logUnexpected(log: Log, error: unknown, requestId?: string): void {
  const { name, stack = "", message } = error instanceof Error ? error : new Error();
  const frames = stack.replace(message, "").match(/(?<=^\s+at ).+/gm);
  log.error({ requestId, error: name, frames }, "Unexpected error");
}

function rootCause(error: Error): Error {
  return error instanceof GraphQLError && error.originalError ? rootCause(error.originalError) : error;
}
